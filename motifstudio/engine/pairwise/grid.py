"""The table that both recurrences fill: one sequence along the columns, many down the rows.

Each row sequence has a vector slot. Row and column 0 stand before the first letter.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.engine.kernels import kernel
from motifstudio.engine.pairwise.scoring import Moves, Profiles
from motifstudio.engine.simd import SLOTS, Vector, load, slot_runs

PAIR, DOWN, ACROSS = range(3)
"""The states: two letters paired, a row letter against a gap, a column letter against a gap."""

_CELLS_PER_CALL = 4_000_000  # More means fewer calls, and a slower Cancel.
_ROW_OVERHEAD = 32
"""Starting a row takes about as long as this many cells."""


class Grid(NamedTuple):
    """Factors and moves are odds for summing, and bits or scores for finding the best."""

    column_codes: Codes
    column_factors: Floats
    """(partner, column)"""
    rows: Profiles
    starts: Ints
    """(group, slot): where each row sequence starts in `rows`."""
    lengths: Ints
    """(group, slot): 0 in the spare slots."""
    moves: Moves
    local: bool

    @classmethod
    def of(cls, column: Profiles, rows: Profiles, chosen: Ints, moves: Moves, local: bool) -> Self:
        starts, lengths = np.zeros((2, -(-len(chosen) // SLOTS), SLOTS), np.int64)
        starts.flat[: len(chosen)] = rows.offsets[chosen]
        lengths.flat[: len(chosen)] = rows.offsets[chosen + 1] - rows.offsets[chosen]
        factors = np.ascontiguousarray(column.factors.T, np.float64)
        return cls(column.codes, factors, rows, starts, lengths, moves, local)

    @classmethod
    def of_pair(cls, column: Profiles, row: Profiles, moves: Moves, local: bool) -> Self:
        return cls.of(column, row, np.zeros(1, np.int64), moves, local)

    @property
    def width(self) -> int:
        return len(self.column_codes)

    @property
    def height(self) -> int:
        return int(self.lengths.max())

    def calls(self) -> Iterator[tuple[int, int]]:
        """Ranges of row letters that each take a few milliseconds."""
        step = max(_rows_per_call(self.width) // self.starts.size, 1)
        return ((row, min(row + step, self.height)) for row in range(0, self.height, step))

    def first_row(self, moves_in_bits: Moves) -> Floats:
        """(state, column) in bits. A global alignment starts as if after a pair."""
        bits = np.full((3, self.width + 1), -np.inf)
        if not self.local:
            bits[PAIR, 0] = 0
            bits[ACROSS, 1:] = moves_in_bits.open + moves_in_bits.extend * np.arange(self.width)
        return bits


def batches(falling_lengths: Ints, width: int) -> Iterator[slice]:
    """Runs of row sequences that one call finishes, or else that fill the slots once."""
    return slot_runs(falling_lengths + _ROW_OVERHEAD, _rows_per_call(width))


def _rows_per_call(width: int) -> int:
    return _CELLS_PER_CALL // (width + _ROW_OVERHEAD)


@kernel
def read_row(grid: Grid, group: int, row: int, beyond: float, factors: Floats) -> Vector:
    """Each slot's letter, with its factors put in `factors`: (partners + 1, slot)."""
    partners = len(factors) - 1
    for slot in range(SLOTS):
        inside = row < grid.lengths[group, slot]
        letter = grid.starts[group, slot] + row if inside else 0
        for partner in range(partners):
            factors[partner, slot] = grid.rows.factors[letter, partner] if inside else beyond
        factors[partners, slot] = grid.rows.codes[letter]
    return load(factors, (partners,))
