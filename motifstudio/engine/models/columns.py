"""Counting an alignment's columns for a model: weights, fragments, and the columns to match."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats, Ints, for_kernel
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel

MATCH_OCCUPANCY = 0.5  # Lower makes more match states, and so more deletions.
MOST_COLUMNS = 50_000  # A model's time and memory grow with its length.
FRAGMENT_LENGTH = 0.75
"""A row is a fragment below this share of the length that a tenth of the rows reach. Higher also
excuses real deletions at the ends.
"""

_CELLS_PER_CALL = 2_000_000  # More means fewer calls, and a slower Cancel.
_ROW_OVERHEAD = 16
"""Starting a row takes about as long as this many cells."""


class Rows(NamedTuple):
    """Rows of an alignment, each with its weight and the columns that it has evidence about."""

    codes: Codes
    weights: Floats
    starts: Ints
    ends: Ints
    gap: int

    def take(self, chosen: slice | Ints) -> "Rows":
        codes, weights, starts, ends, gap = self
        return Rows(codes[chosen], weights[chosen], starts[chosen], ends[chosen], gap)

    def spans(self, passes: int, progress: Progress) -> Iterator[slice]:
        """As many rows at a time as one kernel call should go over so many times."""
        count, width = self.codes.shape
        step = max(_CELLS_PER_CALL // (passes * (width + _ROW_OVERHEAD)), 1)
        for first in range(0, count, step):
            progress.report(first / count)
            yield slice(first, first + step)

    def blocks(self, progress: Progress) -> Iterator["Rows"]:
        return map(self.take, self.spans(1, progress))


def residue_counts(alphabet: Alphabet, symbols: Floats) -> Floats:
    """From counts of symbols. An ambiguity code is shared out, unless it could be anything."""
    shares = alphabet.shares
    counts: Floats = symbols @ np.where(shares.all(axis=1, keepdims=True), 0, shares)
    return counts


@dataclass(frozen=True, eq=False)
class ColumnCounts:
    """Unlike a logo's `Tally`, it weighs each row, and keeps the rows for a model to walk."""

    alphabet: Alphabet
    rows: Rows
    symbols: Floats
    """(columns, symbols): the weight of the rows that have that symbol there."""

    @classmethod
    def of(cls, alphabet: Alphabet, rows: Rows, progress: Progress) -> "ColumnCounts":
        symbols = np.zeros((rows.codes.shape[1], len(alphabet.symbols)))
        for block in rows.blocks(progress):
            _count_symbols(block, symbols)
        return cls(alphabet, rows, symbols)

    @classmethod
    def as_written(cls, alignment: Sequences, progress: Progress) -> "ColumnCounts":
        """Every row counts once, from end to end."""
        if len(alignment.codes) == 0:
            raise UserError("The alignment is empty, so there is nothing to build a model from.")
        count, width = alignment.rows.shape
        if width > MOST_COLUMNS:
            raise UserError(
                f"The alignment has {width:,} columns, and a model can have at most "
                f"{MOST_COLUMNS:,}. Cut it down to the region of interest."
            )
        codes = for_kernel(alignment.rows)
        starts, ends = np.zeros(count, np.int64), np.full(count, width)
        rows = Rows(codes, np.ones(count), starts, ends, alignment.alphabet.gap)
        return cls.of(alignment.alphabet, rows, progress)

    @property
    def gaps(self) -> Floats:
        return self.symbols[:, self.alphabet.gap]

    @property
    def letters(self) -> Floats:
        """(columns,): the weight of everything but gaps."""
        total: Floats = np.delete(self.symbols, self.alphabet.gap, axis=1).sum(axis=1)
        return total

    @property
    def residues(self) -> Floats:
        """(columns, residues): the weighted count of each."""
        return residue_counts(self.alphabet, self.symbols)

    def occupied(self, occupancy: float) -> Ints:
        """The columns where at least this share of the rows have a letter."""
        letters = self.letters
        # The allowance keeps rounding in the weights from deciding a tie.
        enough = letters >= (occupancy - 1e-9) * (letters + self.gaps)
        return np.flatnonzero(enough & (letters > 0))

    def match_columns(self, occupancy: float) -> Ints:
        columns = self.occupied(occupancy)
        if len(columns) == 0:
            raise UserError(
                f"No column has letters in {occupancy:.0%} of the sequences, so the model would "
                f"be empty. Check that they are aligned, or ask for a lower occupancy."
            )
        return columns

    def without_missing_ends(self, progress: Progress) -> "ColumnCounts":
        """A fragment's end gaps are letters that were not read, rather than deletions."""
        starts, ends, lengths = extents = np.empty((3, len(self.rows.codes)), np.int64)
        done = 0
        for block in self.rows.blocks(progress.part(0, 0.5)):
            extents[:, done : done + len(block.codes)] = _extents(block).T
            done += len(block.codes)
        # The 90th percentile, rounded down, without a sort.
        rank = int(0.9 * (len(lengths) - 1))
        full_length = np.searchsorted(np.bincount(lengths).cumsum(), rank, side="right")
        progress.check()
        fragment = lengths < FRAGMENT_LENGTH * full_length
        if not fragment.any():
            return self
        rows = self.rows._replace(
            starts=np.where(fragment, starts, self.rows.starts),
            ends=np.where(fragment, ends, self.rows.ends),
        )
        return self.of(self.alphabet, rows, progress.part(0.5, 1))

    def weighted(self, progress: Progress) -> "ColumnCounts":
        """Position-based weights (Henikoff and Henikoff 1994), so that near-copies share a vote.

        Each well-filled column shares one vote among its kinds of residue, and each kind's share
        among the rows that have it. A row's weight is its mean share, scaled so that the most
        distinctive row counts as one sequence.
        """
        columns, size = self.occupied(MATCH_OCCUPANCY), self.alphabet.size
        counts = self.symbols[columns, :size]
        votes = np.zeros_like(self.symbols)
        kinds = np.count_nonzero(counts, axis=1, keepdims=True)
        votes[columns, :size] = (counts > 0) / np.maximum(kinds * counts, 1)
        blocks = self.rows.blocks(progress.part(0, 0.5))
        weights = np.concatenate([_mean_votes(block, votes) for block in blocks])
        if not weights.any():
            return self
        progress.check()
        rows = self.rows._replace(weights=weights / weights.max())
        return self.of(self.alphabet, rows, progress.part(0.5, 1))


@kernel
def _count_symbols(rows: Rows, symbols: Floats) -> None:
    """symbols[column, symbol] += the row's weight, from each row's start up to its end."""
    for row, weight in enumerate(rows.weights):
        for column in range(rows.starts[row], rows.ends[row]):
            symbols[column, rows.codes[row, column]] += weight


@kernel
def _extents(rows: Rows) -> Ints:
    """(rows, 3): where each row's letters start and end, and how many there are."""
    count, width = rows.codes.shape
    extents = np.empty((count, 3), np.int64)
    for row in range(count):
        start, end, letters = width, 0, 0
        for column in range(width):
            is_letter = rows.codes[row, column] != rows.gap
            start = min(start, column if is_letter else width)
            end = max(end, column + 1 if is_letter else 0)
            letters += is_letter
        extents[row, 0], extents[row, 1], extents[row, 2] = start, end, letters
    return extents


@kernel
def _mean_votes(rows: Rows, votes: Floats) -> Floats:
    """(rows,): the mean of each row's nonzero votes[column, its symbol there]."""
    count, width = rows.codes.shape
    means = np.empty(count)
    for row in range(count):
        total, voters = 0.0, 0
        for column in range(width):
            vote = votes[column, rows.codes[row, column]]
            total += vote
            voters += vote > 0
        means[row] = total / max(voters, 1)
    return means
