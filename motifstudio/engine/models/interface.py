"""What every model of an alignment can do, so that models can be compared and swapped."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Codes, Flags, Floats, Ints
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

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


class Remainder(NamedTuple):
    """A part of a score that belongs to no letter."""

    label: str
    bits: float


@dataclass(frozen=True, eq=False)
class LetterCosts:
    """One sequence's score, shared out along its best path."""

    bits: float
    """The sum of `letter_bits` and the remainders."""
    letter_bits: Floats
    """(residues,): what each saves against the background, the move that reaches it included."""
    columns: tuple[int | None, ...]
    """The zero-based alignment column that each residue matched."""
    inserted: Flags
    flanking: Flags
    remainders: tuple[Remainder, ...]
    """Only those that are not zero."""
    lane: int = 0

    @classmethod
    def of(
        cls,
        bits: float,
        letter_bits: Floats,
        columns: Ints,
        remainders: list[Remainder],
        lane: int = 0,
        inserted: Flags | None = None,
    ) -> "LetterCosts":
        """An unmatched residue's column is -1. What is left over is owed to other paths."""
        inserted = np.zeros(len(columns), np.bool_) if inserted is None else inserted
        rest = bits - float(letter_bits.sum()) - sum(part.bits for part in remainders)
        parts = [*remainders, Remainder("other alignments", rest)]
        return cls(
            bits,
            letter_bits,
            tuple(None if column < 0 else column for column in columns.tolist()),
            inserted,
            (columns < 0) & ~inserted,
            tuple(part for part in parts if abs(part.bits) > 1e-9),
            lane,
        )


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
