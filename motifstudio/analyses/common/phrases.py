"""What the methods paragraphs share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, wraps
from importlib import metadata
from typing import NamedTuple, ParamSpec

from motifstudio.analyses.common.references import Cite
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted

Facts = ParamSpec("Facts")
Sentences = Iterator[str]

SHORTEST = "chosen by message length"

_QUOTED = re.compile(r"“[^”]*”")
_CLAUSE = re.compile(r".+?(?:[.?](?=\s|$)|$|(?=;|, (?:so|which|or|but) ))")
_ADVICE = re.compile(
    r"^\W*(?:so |or |but )?(?:to|if|use|choose|give|raise|lower|try|open|set|say|save|put|check)\b"
    r"|\b(?:can|may|should|you|your|hmmfetch)\b|--\w",
    re.IGNORECASE,
)


class Provenance(NamedTuple):
    """What a result's paragraph needs that the result does not hold."""

    name: str
    input_name: str
    sources: Mapping[str, str]
    """The names of the other inputs, by role."""
    program: str


def paragraph(sentences: Callable[Facts, Sentences]) -> Callable[Facts, str]:
    @wraps(sentences)
    def joined(*args: Facts.args, **kwargs: Facts.kwargs) -> str:
        return " ".join(sentences(*args, **kwargs))

    return joined


def facts(notices: Iterable[str]) -> Sentences:
    """What notices say was done or found, without what they advise. Quoted text is the user's.

    >>> [*facts(["Skipped “If. You”. To see more, raise it.", "It is odd, so check it."])]
    ['Skipped “If. You”.', 'It is odd.']
    """
    for notice in notices:
        masked, kept, advising = _QUOTED.sub(lambda q: "_" * len(q[0]), notice), "", False
        for clause in _CLAUSE.finditer(masked):
            # Advice runs to the end of its sentence.
            advising = advising or bool(_ADVICE.search(clause[0]))
            kept += "" if advising else notice[clause.start() : clause.end()]
            if clause[0].endswith((".", "?")):
                kept += "." * (bool(kept) and not kept.endswith("."))
                advising = False
        if kept:
            yield kept.strip()


@cache
def this_version() -> str:
    return metadata.version("motifstudio")


def program(version: str = "") -> str:
    """The release that made a result, or else this one, for what a view works out afresh."""
    return f"Motif Studio {version or this_version()}"


def kind_of(alphabet: Alphabet) -> str:
    return alphabet.label if alphabet.is_nucleotide else alphabet.name


def described(name: str, sequences: Sequences) -> str:
    alphabet = sequences.alphabet
    count = counted(len(sequences), f"{kind_of(alphabet)} sequence")
    return f"{name} ({count}, {counted(sequences.letter_count, alphabet.unit)})"


def described_alignment(name: str, alignment: Sequences) -> str:
    rows, columns = alignment.rows.shape
    return f"{name} (n = {counted(rows, 'sequence')}, {counted(columns, 'column')})"


def strands(both: bool, alphabet: Alphabet) -> str:
    """A phrase such as " on both strands", with its space, or nothing for a protein."""
    return (" on both strands" if both else " on the given strand") * alphabet.is_nucleotide


def letter_prior(alphabet: Alphabet) -> str:
    if alphabet.is_nucleotide:
        return "half a pseudocount for each base"
    return f"a mixture of Dirichlet priors made from BLOSUM62 ({Cite.BLOSUM})"


def listed(things: Sequence[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))
