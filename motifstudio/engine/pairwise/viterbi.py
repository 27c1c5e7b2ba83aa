"""Viterbi for a pair HMM: Smith-Waterman or Needleman-Wunsch, with affine gaps (Gotoh 1982)."""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import kernel
from motifstudio.engine.pairwise.grid import ACROSS, DOWN, PAIR, Grid, read_row
from motifstudio.engine.simd import (
    SLOTS,
    Vector,
    gather,
    if_equal,
    in_slots,
    larger,
    load,
    spread,
    store,
)

_SCORE, _FIRST, _LAST = range(3)

Path = tuple[Vector, Vector]
"""A score, and the number of the cell of the first pair: row letter × width + column letter."""


class PairViterbi(NamedTuple):
    cells: Floats
    """(group, score or first cell, state, column, slot): the latest row."""
    leader: Floats
    """(group, score or first cell or last cell, slot): the best local alignment so far."""

    @classmethod
    def start(cls, grid: Grid) -> Self:
        scores, groups = grid.first_row(grid.moves), len(grid.starts)
        cells = np.array([scores, np.zeros_like(scores)])
        return cls(in_slots(groups, cells), in_slots(groups, np.array([-np.inf, 0, 0])))

    @classmethod
    def of(cls, grid: Grid, progress: Progress) -> Self:
        best = cls.start(grid)
        for first, last in grid.calls():
            best.advance(grid, first, last)
            progress.report(last / grid.height)
        return best

    def advance(self, grid: Grid, first: int, last: int) -> None:
        _advance(grid, first, last, self)

    def row(self) -> Floats:
        """(state, column): the first slot's scores."""
        return self.cells[0, _SCORE, :, :, 0].copy()

    @property
    def scores(self) -> Floats:
        return self.leader[:, _SCORE].ravel()

    def ends(self, grid: Grid) -> Ints:
        """(slot, row or column, start or end): zero-based and half-open."""
        cells = self.leader[:, _FIRST:].transpose(0, 2, 1).reshape(-1, 2).astype(np.int64)
        ends: Ints = np.stack(np.divmod(cells, grid.width), axis=1) + np.array([0, 1])
        return ends


@kernel
def _advance(grid: Grid, first: int, last: int, best: PairViterbi) -> None:
    """Takes every group of `best` through the row letters from `first` up to `last`."""
    factors = np.empty((len(grid.column_factors) + 1, SLOTS))
    for group in range(len(grid.starts)):
        for row in range(first, last):
            letters = read_row(grid, group, row, -np.inf, factors)
            _next_row(grid, row, letters, factors, best.cells[group], best.leader[group])


@kernel
def _next_row(
    grid: Grid, row: int, letters: Vector, factors: Floats, cells: Floats, leader: Floats
) -> None:
    """Replaces row i − 1 of one group of `cells` by row i. Each cell carries where it began.

      PAIR[i, j]   = bits + max(PAIR + stay, either gap + close, at [i − 1, j − 1]; 0 if local)
      DOWN[i, j]   = max(PAIR[i − 1, j] + open, DOWN[i − 1, j] + extend)
      ACROSS[i, j] = max(PAIR[i, j − 1] + open, ACROSS[i, j − 1] + extend)

    `factors` is (partner, slot), from `read_row`.
    """
    stay, opening, extend, close = grid.moves
    width = len(grid.column_codes)
    start = spread(0.0 if grid.local else -np.inf)
    diagonal = across = pair = spread(-np.inf), spread(0.0)
    top, top_cell = (load(leader, (_SCORE,)), load(leader, (_FIRST,))), load(leader, (_LAST,))
    here = spread(row * width)
    for j in range(width + 1):
        if j > 0:
            bits = load(factors, (grid.column_codes[j - 1],))
            bits = bits + gather(grid.column_factors, letters, j - 1)
            pair = _plus(_better((start, here), diagonal), bits)
            top_cell = _better((top[0], top_cell), (pair[0], here))[1]
            top = _better(top, pair)
            here = here + 1.0
        pair_above = load(cells, (_SCORE, PAIR, j)), load(cells, (_FIRST, PAIR, j))
        down_above = load(cells, (_SCORE, DOWN, j)), load(cells, (_FIRST, DOWN, j))
        across_above = load(cells, (_SCORE, ACROSS, j)), load(cells, (_FIRST, ACROSS, j))
        gap_above = _better(down_above, across_above)
        diagonal = _better(_plus(pair_above, spread(stay)), _plus(gap_above, spread(close)))
        down = _better(_plus(pair_above, spread(opening)), _plus(down_above, spread(extend)))
        for field in (_SCORE, _FIRST):
            store(cells, (field, PAIR, j), pair[field])
            store(cells, (field, DOWN, j), down[field])
            store(cells, (field, ACROSS, j), across[field])
        across = _better(_plus(pair, spread(opening)), _plus(across, spread(extend)))
    store(leader, (_SCORE,), top[0])
    store(leader, (_FIRST,), top[1])
    store(leader, (_LAST,), top_cell)


@kernel
def _plus(path: Path, score: Vector) -> Path:
    """The same path, with more score."""
    return path[0] + score, path[1]


@kernel
def _better(a: Path, b: Path) -> Path:
    """In each slot, the path with the higher score; the first, if they tie."""
    score = larger(a[0], b[0])
    return score, if_equal(score, a[0], a[1], b[1])
