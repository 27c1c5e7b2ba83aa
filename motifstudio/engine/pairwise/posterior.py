"""One pair in full: its best alignment, and the probability of every pairing of letters.

Both walk the table from its last row to its first. Only every so many rows are kept on the way
down, and the rest are worked out again, so memory grows with the root of the height.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.pairwise.forward import PairForward
from motifstudio.engine.pairwise.grid import ACROSS, DOWN, PAIR, Grid
from motifstudio.engine.pairwise.scoring import Moves, Profiles
from motifstudio.engine.pairwise.viterbi import PairViterbi
from motifstudio.engine.simd import SLOTS

Front = TypeVar("Front", PairForward, PairViterbi)

DENSITY_PIXELS = 600  # A side. More shows finer detail, for more memory.
_SMALL_TABLE = 1_000_000  # Cells that are simply kept. More recomputes less, for more memory.


class Posterior(NamedTuple):
    path: Ints
    """(steps + 1, 2): the letters of each sequence before each step, and after the last."""
    confidence: Floats
    """(steps,): that the two letters are paired, or that the one letter has no partner."""
    density: Floats
    """(first, second): in each block, the share of the possible pairs that are expected."""
    scale: tuple[int, int]
    """The letters of each sequence in a block."""

    def turned(self) -> "Posterior":
        return Posterior(self.path[:, ::-1], self.confidence, self.density.T, self.scale[::-1])


def posterior(
    first: Profiles, second: Profiles, moves: Moves, local: bool, ends: Ints, progress: Progress
) -> Posterior:
    """`ends` are where the best alignment stops in each sequence."""
    if len(second.codes) > len(first.codes):
        return posterior(second, first, moves, local, ends[::-1], progress).turned()
    bits = Grid.of_pair(second.in_bits(progress), first.in_bits(progress), moves.in_bits(), local)
    path = _best_path(bits, int(ends[0]), int(ends[1]), progress.part(0, 0.3))
    paired = np.diff(path, axis=0).all(axis=1)
    partners = np.zeros(len(first.codes), np.int64)
    partners[path[:-1][paired, 0]] = path[:-1][paired, 1]

    height, width = len(first.codes), len(second.codes)
    scale = -(-height // DENSITY_PIXELS), -(-width // DENSITY_PIXELS)
    blocks = np.arange(0, width, scale[1])
    density = np.zeros((-(-height // scale[0]), len(blocks)))
    with_partner, row_paired, column_paired = np.zeros(height), np.zeros(height), np.zeros(width)
    for row, pairing in _pairings(first, second, moves, local, progress.part(0.3, 1)):
        with_partner[row], row_paired[row] = pairing[partners[row]], pairing.sum()
        column_paired += pairing
        density[row // scale[0]] += np.add.reduceat(pairing, blocks)

    rows, columns = (path[1:] - 1).T
    alone = np.where(np.diff(path[:, 0]), 1 - row_paired[rows], 1 - column_paired[columns])
    confidence = np.where(paired, with_partner[rows], alone)
    return Posterior(path, confidence.clip(0, 1), (density / min(scale)).clip(0, 1), scale)


def _best_path(grid: Grid, i: int, j: int, progress: Progress) -> Ints:
    stay, opening, extend, close = grid.moves
    into = np.array([[stay, close, close], [opening, extend, -np.inf], [opening, -np.inf, extend]])
    rows = _rows_backwards(grid, PairViterbi.start(grid), i, progress)
    scores = next(rows)
    state = PAIR if grid.local else int(np.argmax(scores[:, j] + into[PAIR]))
    path = [(i, j)]
    while i or j:
        progress.check()
        if state != ACROSS:
            i, scores = i - 1, next(rows)
        if state != DOWN:
            j -= 1
        path.append((i, j))
        arriving = scores[:, j] + into[state]
        if grid.local and state == PAIR and arriving.max() <= 0:
            break
        state = int(arriving.argmax())
    return np.array(path[::-1])


def _pairings(
    first: Profiles, second: Profiles, moves: Moves, local: bool, progress: Progress
) -> Iterator[tuple[int, Floats]]:
    """For each letter of `first`, the probability of its pairing with each letter of `second`.

    The model reads the same backwards, so the reversed pair gives what follows each cell.
    """
    grid = Grid.of_pair(second, first, moves, local)
    mirror = Grid.of_pair(second.one(0, -1), first.one(0, -1), moves, local)
    sums, mirrored = PairForward.start(grid), PairForward.start(mirror)
    rows = _rows_backwards(grid, sums, grid.height, progress)
    for done, row in enumerate(reversed(range(grid.height))):
        before = next(rows)[1:]
        mirrored.advance(mirror, done, done + 1)
        # Both halves include the pair itself.
        odds = grid.column_factors[first.codes[row]] * first.factors[row, second.codes]
        yield row, np.exp2(before + mirrored.row()[:0:-1] - sums.bits[0, 0]) / odds


def _rows_backwards(grid: Grid, front: Front, last: int, progress: Progress) -> Iterator[Floats]:
    """Rows `last` down to 0. `front` has reached `last` by the time the first is given."""
    step = max(math.isqrt(last), _SMALL_TABLE // grid.width)
    checkpoints = []
    for row in range(last + 1):
        progress.report(0.2 * row / last)
        if row % step == 0:
            checkpoints.append((row, [array[..., :1].copy() for array in front]))
        if row < last:
            front.advance(grid, row, row + 1)
    while checkpoints:
        start, first_slots = checkpoints.pop()
        resumed = type(front)(*(array.repeat(SLOTS, axis=-1) for array in first_slots))
        rows = [resumed.row()]
        for row in range(start, min(start + step - 1, last)):
            progress.check()
            resumed.advance(grid, row, row + 1)
            rows.append(resumed.row())
        while rows:
            progress.report(1 - 0.8 * (start + len(rows) - 1) / last)
            yield rows.pop()
