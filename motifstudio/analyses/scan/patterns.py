"""Scanning where some motifs are patterns, which match exactly or only at a sequence's ends."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.scanning.backgrounds import Backgrounds
from motifstudio.engine.scanning.pattern import Pattern, PatternHits
from motifstudio.engine.scanning.search import Scanner
from motifstudio.engine.scanning.stream import Source, Stream

_OUT_OF_REACH = 1e-300
"""A p-value that no word reaches, so that only the best words pass."""


class Rule(NamedTuple):
    exact: bool
    at_start: bool
    at_end: bool


class RuledScanner:
    """A `Scanner` for each rule.

    An anchored pattern scans only the windows that it may match, so its q-values and expected
    hits count only those.
    """

    def __init__(
        self,
        patterns: Sequence[Pattern],
        rules: Sequence[Rule],
        backgrounds: Backgrounds,
        p_value: float,
        best_words: bool,
        progress: Progress,
    ) -> None:
        groups: defaultdict[tuple[Rule, int], list[int]] = defaultdict(list)
        for index, (pattern, rule) in enumerate(zip(patterns, rules, strict=True)):
            groups[rule, pattern.width * (rule.at_start or rule.at_end)].append(index)
        self._groups = [
            (
                rule,
                width,
                members,
                Scanner(
                    [patterns[index] for index in members],
                    backgrounds,
                    _OUT_OF_REACH if rule.exact else p_value,
                    rule.exact or best_words,
                    progress.part(number / len(groups), (number + 1) / len(groups)),
                ),
            )
            for number, ((rule, width), members) in enumerate(groups.items())
        ]
        self.best_only = tuple(
            members[at] for *_, members, scanner in self._groups for at in scanner.best_only
        )
        """The patterns that pass only their best words."""

    def scan(self, sequences: Source, progress: Progress) -> tuple[PatternHits, ...]:
        found: dict[int, PatternHits] = {}
        for number, (rule, width, members, scanner) in enumerate(self._groups):
            share = progress.part(number / len(self._groups), (number + 1) / len(self._groups))
            if not width:
                found.update(zip(members, scanner.scan(sequences, share), strict=True))
                continue
            ends, places = _ends(sequences, rule, width, share)
            for index, each in zip(members, scanner.scan(ends, share), strict=True):
                found[index] = replace(each, place=places[each.place // width])
        return tuple(found[index] for index in sorted(found))


def _ends(sequences: Source, rule: Rule, width: int, progress: Progress) -> tuple[Sequences, Ints]:
    """Each sequence's anchored window, unknown letters if it has none, and where it starts."""
    places = sequences.offsets[:-1] if rule.at_start else sequences.offsets[1:] - width
    lengths, alphabet = sequences.lengths, sequences.alphabet
    fits = lengths == width if rule.at_start and rule.at_end else lengths >= width
    if isinstance(sequences, Stream):
        sequences.keep_windows(places[fits], width, progress)
        sequences = sequences.kept()
    codes = np.full((len(sequences), width), alphabet.encode(b"X")[0], np.uint8)
    for column in range(width):
        codes[fits, column] = sequences.at(places[fits] + column)
    offsets = np.arange(len(sequences) + 1) * width
    return Sequences(alphabet, codes.ravel(), offsets, sequences.names), places
