"""What every model of an alignment can do, so that models can be compared and swapped."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

ModelName = Literal["matrix", "tree", "profile", "branched"]
MODEL_NAMES: tuple[ModelName, ...] = ("matrix", "tree", "profile", "branched")
"""Simplest first."""


@dataclass(frozen=True, eq=False)
class Scores:
    """How each of some sequences fares under a model, and its best path through the positions."""

    bits: Floats
    """Log-odds against the background, summed over paths, with free flanks."""
    log2_probability: Floats
    """Of the whole sequence as one pass; NaN where the model cannot emit that length."""
    lane: Ints
    """The likeliest lane, which the path is in; 0 in a model that has no others."""
    matched: Flags
    """(sequences, positions): whether the position takes a residue."""
    before: NDArray[np.int32]
    """(sequences, positions): how many residues come before the position."""

    @classmethod
    def blank(cls, count: int, length: int) -> "Scores":
        paths = np.zeros((count, length), np.bool_), np.zeros((count, length), np.int32)
        return cls(np.zeros(count), np.zeros(count), np.zeros(count, np.int64), *paths)


class Term(NamedTuple):
    """One addend of a score in bits, and so one factor of its odds."""

    label: str
    bits: float
    residue: int | None = None
    """The zero-based residue that it emits or leads to."""
    group: str = ""
    """What it counts under if it belongs to no residue; by default, its own label."""
    step: int | None = None
    """Its place in an HMM's path."""
    background: float | None = None
    """For a letter, its probability under the background."""
    is_probability: bool = False
    """Whether it is the logarithm of a probability, as a move is, rather than of a ratio."""


@dataclass(frozen=True, eq=False)
class LetterCosts:
    """One sequence's score, shared out along its best path."""

    bits: float
    terms: tuple[Term, ...]
    """In the path's order. They sum to `bits`."""
    columns: tuple[int | None, ...]
    """The zero-based alignment column that each residue matched."""
    inserted: Flags
    flanking: Flags
    lane: int = 0
    reverse: bool = False
    """Whether the path is on the minus strand. Residues are still counted as written."""

    @classmethod
    def of(
        cls,
        bits: float,
        terms: list[Term],
        columns: Ints,
        lane: int = 0,
        inserted: Flags | None = None,
    ) -> "LetterCosts":
        """An unmatched residue's column is -1. What is left over is owed to other paths."""
        inserted = np.zeros(len(columns), np.bool_) if inserted is None else inserted
        rest = bits - sum(term.bits for term in terms)
        return cls(
            bits,
            (*terms, *[Term("other alignments", rest)] * (abs(rest) > 1e-9)),
            tuple(None if column < 0 else column for column in columns.tolist()),
            inserted,
            (columns < 0) & ~inserted,
            lane,
        )

    @property
    def letter_bits(self) -> Floats:
        """(residues,): what each saves against the background, with the move that reaches it."""
        bits = np.zeros(len(self.columns))
        for term in self.terms:
            if term.residue is not None:
                bits[term.residue] += term.bits
        return bits

    @property
    def remainders(self) -> dict[str, float]:
        """The parts of the score that belong to no letter."""
        parts: dict[str, float] = {}
        for term in self.terms:
            if term.residue is None:
                name = term.group or term.label
                parts[name] = parts.get(name, 0) + term.bits
        return parts

    def on_minus_strand(self) -> "LetterCosts":
        """From the costs of a sequence's reverse complement, those of the sequence."""
        last = len(self.columns) - 1
        terms = tuple(
            term if term.residue is None else term._replace(residue=last - term.residue)
            for term in self.terms
        )
        flags = self.inserted[::-1], self.flanking[::-1]
        return LetterCosts(self.bits, terms, self.columns[::-1], *flags, self.lane, True)


@dataclass(frozen=True, eq=False)
class Paths:
    """Sequences without gaps, and a path for each, as in `Scores`."""

    sequences: Sequences
    matched: Flags
    before: NDArray[np.int32]

    def aligned(self) -> tuple[Sequences, Ints]:
        """The alignment that the paths imply, without flanks, and each position's column in it."""
        sequences, matched = self.sequences, self.matched
        taken = np.column_stack([np.diff(self.before), matched[:, -1]])
        room = 1 + (taken - matched).max(axis=0, initial=0)
        columns, width = np.cumsum(room) - room, int(room.sum())
        positions = np.arange(len(room)).repeat(room)
        depth = np.arange(width) - columns[positions] - ~matched[:, positions]
        filled = (depth >= 0) & (depth < taken[:, positions])
        sources = sequences.offsets[:-1, None] + self.before[:, positions] + depth
        rows = np.full(filled.shape, sequences.alphabet.gap, np.uint8)
        rows[filled] = sequences.codes[sources[filled]]
        offsets = np.arange(len(rows) + 1) * width
        return Sequences(sequences.alphabet, rows.ravel(), offsets, sequences.names), columns


class Scorer(Protocol):
    """A fitted model at work. Sequences are in its alphabet and have no gaps."""

    def score(self, sequences: Sequences, progress: Progress) -> Scores: ...

    def letter_costs(self, codes: Codes, progress: Progress) -> LetterCosts: ...


def is_weighted_by_default(alphabet: Alphabet, has_gaps: bool) -> bool:
    """Nucleotides without gaps are taken for sites, which are separate observations."""
    return has_gaps or not alphabet.is_nucleotide


def numbered(alphabet: Alphabet, codes: Codes, lengths: Ints) -> Sequences:
    names = [str(number + 1) for number in range(len(lengths))]
    return Sequences(alphabet, codes, np.append(0, np.cumsum(lengths)), names)


def draw(probabilities: Floats, random: np.random.Generator) -> Codes:
    """One outcome from each row of (rows, outcomes)."""
    steps = probabilities.cumsum(axis=1)
    passed = steps[:, :-1] <= random.random((len(steps), 1)) * steps[:, -1:]
    outcomes: Codes = passed.sum(axis=1, dtype=np.uint8)
    return outcomes


def meanings(alphabet: Alphabet) -> Floats:
    """(symbols, residues): 1 for each residue that a symbol may be. A stop may be any."""
    possible = alphabet.shares > 0
    return np.where(possible.any(axis=1, keepdims=True), possible, 1.0)


def emission_odds(alphabet: Alphabet, probabilities: Floats, background: Floats) -> Floats:
    """(symbols, positions): how much likelier each symbol is there than in the background."""
    possible = meanings(alphabet)
    odds: Floats = (possible @ probabilities.T) / (possible @ background)[:, None]
    return odds
