"""A reader's guesses, which the user may overrule, and the questions that the user must answer."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from motifstudio.core.errors import UserError
from motifstudio.core.wording import printable, quoted, some_of

LABELS = {
    "sheet": "Sheet",
    "sequences": "Sequences in",
    "marks": "Peptide marks",
    "counts": "Weight by",
    "alignment": "Alignment",
    "layout": "Layout",
    "lowercase": "Lower case",
    "rows": "Rows are",
    "values": "Numbers are",
    "kind": "Features",
    "list": "The list holds",
    "part": "Open",
    "introns": "Introns",
    "strand": "Strand in column",
    "starts": "Starts count from",
}
"""The key of every question that some reader asks."""


class Choice(NamedTuple):
    key: str
    label: str
    options: tuple[str, ...]
    chosen: str


class Ambiguous(UserError):
    """The file can be read in several ways. Read it again with `answers={key: option}`."""

    def __init__(self, question: str, key: str, previews: Mapping[str, str]) -> None:
        ways = [f"--read {shlex.quote(f'{key}={option}')}" for option in previews]
        flags = " or ".join(ways[:4] + ["the like"] * (len(ways) > 4))
        super().__init__(printable(f"{question} Say which with {flags}."))
        self.question, self.key, self.previews = question, key, previews


@dataclass
class Questions:
    answers: Mapping[str, str] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)

    def choose(self, key: str, options: Iterable[str], guess: str) -> str:
        """An answer may be in any case, and “2” is enough for the option “2: kinase”."""
        options = tuple(options)
        if len(options) < 2 and key not in self.answers:
            return guess
        answer = self.answers.get(key, guess)
        fits = (o for o in options if answer.lower() in (o.lower(), o.partition(":")[0]))
        chosen = answer if answer in options else next(fits, None)
        if chosen is None:
            raise UserError(
                f"{quoted(answer)} is not an option for “{key}”. It has "
                f"{some_of(options, len(options))}."
            )
        self.choices.append(Choice(key, LABELS[key], options, chosen))
        return chosen

    def insist(self, key: str, question: str, previews: Mapping[str, str]) -> None:
        """Stop unless the user has answered, or there is only one way."""
        if len(previews) > 1 and key not in self.answers:
            raise Ambiguous(question, key, previews)
