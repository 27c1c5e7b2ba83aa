"""Forward for a pair HMM (Durbin et al. 1998, ch. 4): the odds of all alignments together.

Cells of one row that all matter can differ by more than a float's range, so each tile of columns
has its own scale, renewed every few rows.
"""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import kernel
from motifstudio.engine.pairwise.grid import ACROSS, DOWN, PAIR, Grid, read_row
from motifstudio.engine.simd import SLOTS, Vector, gather, in_slots, larger, load, spread, store

_TILE, _ROWS_PER_RESCALE = 48, 32
"""Larger is quicker, but each step can use ten of a float's thousand bits of range."""

_SCALE, _EXCHANGE, _START, _ENDED = range(4)
"""A tile's unit in bits; then in that unit the tile before's unit, the odds of starting a local
alignment, and the odds of those that have ended in the tile since it was last rescaled."""


class PairForward(NamedTuple):
    cells: Floats
    """(group, state, column, slot): the latest row."""
    tiles: Floats
    """(group, quantity, tile, slot)"""
    bits: Floats
    """(group, slot): the log-odds of the alignments that have ended."""

    @classmethod
    def start(cls, grid: Grid) -> Self:
        bits, groups = grid.first_row(grid.moves.in_bits()), len(grid.starts)
        tiles = np.zeros((4, grid.width // _TILE + 1))
        if not grid.local:
            tiles[_SCALE] = bits[:, ::_TILE].max(axis=0)
        cells = np.exp2(bits - tiles[_SCALE].repeat(_TILE)[: grid.width + 1])
        ended = np.full(grid.starts.shape, -np.inf)
        return cls(in_slots(groups, cells), in_slots(groups, tiles), ended)

    def advance(self, grid: Grid, first: int, last: int) -> None:
        _advance(grid, first, last, self)

    def row(self) -> Floats:
        """(column,): for the first slot, the log-odds of the alignments up to each pair."""
        scales = self.tiles[0, _SCALE, :, 0].repeat(_TILE)[: self.cells.shape[2]]
        with np.errstate(divide="ignore"):
            bits: Floats = np.log2(self.cells[0, PAIR, :, 0]) + scales
        return bits


def summed_bits(grid: Grid, progress: Progress) -> Floats:
    """For each slot, the log-odds summed over alignments, before any charge for their ends."""
    sums = PairForward.start(grid)
    for first, last in grid.calls():
        sums.advance(grid, first, last)
        progress.report(last / grid.height)
    return sums.bits.ravel()


@kernel
def _advance(grid: Grid, first: int, last: int, sums: PairForward) -> None:
    """Takes every group of `sums` through these row letters, totalling each slot as it ends."""
    factors = np.empty((len(grid.column_factors) + 1, SLOTS))
    for group in range(len(grid.starts)):
        cells, tiles, bits = sums.cells[group], sums.tiles[group], sums.bits[group]
        for row in range(first, last):
            if row % _ROWS_PER_RESCALE == 0:
                for slot in range(SLOTS if grid.local else 0):
                    bits[slot] = _with_ended(bits[slot], tiles, slot)
                _rescale(cells, tiles, grid.local)
            _next_row(grid, read_row(grid, group, row, 0.0, factors), factors, cells, tiles)
            for slot in range(SLOTS):
                if row + 1 == grid.lengths[group, slot]:
                    if grid.local:
                        bits[slot] = _with_ended(bits[slot], tiles, slot)
                    else:
                        gaps = cells[DOWN, -1, slot] + cells[ACROSS, -1, slot]
                        odds = cells[PAIR, -1, slot] * grid.moves.stay + gaps * grid.moves.close
                        bits[slot] = np.log2(odds) + tiles[_SCALE, -1, slot]


@kernel
def _next_row(grid: Grid, letters: Vector, factors: Floats, cells: Floats, tiles: Floats) -> None:
    """Replaces row i − 1 of `cells` (state, column, slot) by row i.

      PAIR[i, j]   = odds × (PAIR × stay + both gaps × close, at [i − 1, j − 1]; + 1 if local)
      DOWN[i, j]   = PAIR[i − 1, j] × open + DOWN[i − 1, j] × extend
      ACROSS[i, j] = PAIR[i, j − 1] × open + ACROSS[i, j − 1] × extend

    `factors` is (partner, slot), from `read_row`, and `tiles` is (quantity, tile, slot).
    """
    stay, opening, extend, close = grid.moves
    diagonal = across = spread(0.0)
    for tile in range(tiles.shape[1]):
        exchange, start = load(tiles, (_EXCHANGE, tile)), load(tiles, (_START, tile))
        diagonal, across, ended = diagonal * exchange, across * exchange, spread(0.0)
        for j in range(tile * _TILE, min((tile + 1) * _TILE, cells.shape[1])):
            pair = spread(0.0)
            if j > 0:
                odds = load(factors, (grid.column_codes[j - 1],))
                pair = (diagonal + start) * (odds * gather(grid.column_factors, letters, j - 1))
            pair_above, down_above = load(cells, (PAIR, j)), load(cells, (DOWN, j))
            diagonal = pair_above * stay + (down_above + load(cells, (ACROSS, j))) * close
            store(cells, (PAIR, j), pair)
            store(cells, (DOWN, j), pair_above * opening + down_above * extend)
            store(cells, (ACROSS, j), across)
            across = across * extend + pair * opening
            ended = ended + pair
        store(tiles, (_ENDED, tile), load(tiles, (_ENDED, tile)) + ended)


@kernel
def _with_ended(bits: float, tiles: Floats, slot: int) -> float:
    """Move the odds of a slot's ended alignments out of its tiles and into its total."""
    unit = bits
    for tile in range(tiles.shape[1]):
        unit = max(unit, tiles[_SCALE, tile, slot])
    odds = np.exp2(bits - unit)
    for tile in range(tiles.shape[1]):
        odds += tiles[_ENDED, tile, slot] * np.exp2(tiles[_SCALE, tile, slot] - unit)
        tiles[_ENDED, tile, slot] = 0
    return float(np.log2(odds) + unit) if odds > 0 else bits


@kernel
def _rescale(cells: Floats, tiles: Floats, local: bool) -> None:
    """Make each tile's largest cell, or else the start of a local alignment, its unit."""
    shrink = np.empty((1, SLOTS))
    for tile in range(tiles.shape[1]):
        columns = range(tile * _TILE, min((tile + 1) * _TILE, cells.shape[1]))
        peak = spread(0.0)
        for j in columns:
            for state in range(3):
                peak = larger(peak, load(cells, (state, j)))
        store(shrink, (0,), peak)
        for slot in range(SLOTS):
            old = tiles[_SCALE, tile, slot]
            new = max(old + np.log2(shrink[0, slot]), 0.0 if local else -np.inf)
            shrink[0, slot] = np.exp2(old - new)
            tiles[_SCALE, tile, slot] = new
            tiles[_EXCHANGE, tile, slot] = np.exp2(tiles[_SCALE, max(tile - 1, 0), slot] - new)
            tiles[_START, tile, slot] = np.exp2(-new) if local else 0.0
        for j in columns:
            for state in range(3):
                store(cells, (state, j), load(cells, (state, j)) * load(shrink, (0,)))
