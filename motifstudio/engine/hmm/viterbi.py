"""The Viterbi algorithm: the single best path.

A long sequence is read in stretches. Only the first row of each is kept, and a stretch is filled in
again when the path is traced back through it, so memory grows as the root of the length.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.arrays import Codes, Flags, Floats, Ints
from motifstudio.engine.batches import CELLS_PER_CALL, Batch
from motifstudio.engine.hmm.profile import DELETE, INSERT, MATCH
from motifstudio.engine.hmm.tables import Tables
from motifstudio.engine.kernels import kernel
from motifstudio.engine.progress import Progress

_BYTES_PER_KEPT_NODE = 24


class _Trace(NamedTuple):
    """Each sequence's path, known from its end back to a move out of (row, node) into a state."""

    row: Ints
    node: Ints
    target: Ints
    matched: Flags
    before: NDArray[np.int32]


def best_paths(tables: Tables, batch: Batch, progress: Progress) -> tuple[Flags, NDArray[np.int32]]:
    """`matched` and `before`, as in `Scores`."""
    count, nodes, rows = len(batch.starts), tables.nodes, batch.longest + 1
    stretch = min(rows, max(CELLS_PER_CALL // nodes, math.isqrt(_BYTES_PER_KEPT_NODE * rows)))
    origins = np.empty((count, stretch, nodes), np.uint8)
    bits = tables.in_bits()

    def fill(start: int, cells: Floats) -> Floats:
        cells = cells.copy()
        for first, last in batch.calls(start, min(start + stretch, rows), nodes):
            _read(bits, batch, first, last, cells, origins)
            progress.report(last / rows)
        return cells

    starts = range(0, rows, stretch)
    kept = [np.tile(tables.first_row_bits(), (count, 1, 1))]
    for start in starts[:-1]:
        kept.append(fill(start, kept[-1]))

    trace = _Trace(
        row=batch.lengths.copy(),
        node=np.full(count, nodes - 1),
        target=np.full(count, MATCH),
        matched=np.empty((count, nodes - 1), np.bool_),
        before=np.empty((count, nodes - 1), np.int32),
    )
    for start in reversed(starts):
        if trace.node.any():
            fill(start, kept.pop())
            _trace_back(origins, start, trace)
    return trace.matched, trace.before


@kernel
def _read(bits: Tables, batch: Batch, first: int, last: int, cells: Floats, origins: Codes) -> None:
    """`origins` gets two bits for each move out of a node: the state that it is best made from."""
    moves, nodes = bits.moves, cells.shape[2]
    arriving = np.empty((2, nodes))
    for sequence, start in enumerate(batch.starts):
        row, length = cells[sequence], batch.lengths[sequence]
        for position in range(first, min(last, length + 1)):
            origin = origins[sequence, position % origins.shape[1]]
            for k in range(nodes):
                arriving[MATCH, k], to_match = _best(row, moves, k, MATCH)
                arriving[INSERT, k], to_insert = _best(row, moves, k, INSERT)
                _, to_delete = _best(row, moves, k, DELETE)
                origin[k] = (
                    to_match << 2 * MATCH | to_insert << 2 * INSERT | to_delete << 2 * DELETE
                )
            if position == length:
                break
            emitted = bits.emissions[batch.codes[start + position]]
            match = delete = -np.inf
            for k in range(nodes):
                insert = arriving[INSERT, k]
                row[MATCH, k], row[INSERT, k], row[DELETE, k] = match, insert, delete
                opened = max(match + moves[MATCH, DELETE, k], insert + moves[INSERT, DELETE, k])
                delete = max(opened, delete + moves[DELETE, DELETE, k])
                match = arriving[MATCH, k] + emitted[k]


@kernel
def _best(row: Floats, moves: Floats, k: int, target: int) -> tuple[float, int]:
    """A tie goes to the insert state, so that the first of two equal hits is chosen."""
    match = row[MATCH, k] + moves[MATCH, target, k]
    insert = row[INSERT, k] + moves[INSERT, target, k]
    delete = row[DELETE, k] + moves[DELETE, target, k]
    best = max(match, insert, delete)
    return best, INSERT if insert == best else MATCH if match == best else DELETE


@kernel
def _trace_back(origins: Codes, first_row: int, trace: _Trace) -> None:
    for sequence in range(len(origins)):
        row, node, state = trace.row[sequence], trace.node[sequence], trace.target[sequence]
        while node > 0 and row >= first_row:
            state = origins[sequence, row - first_row, node] >> 2 * state & 3
            if state != DELETE:
                row -= 1
            if state != INSERT:
                node -= 1
                trace.matched[sequence, node], trace.before[sequence, node] = state == MATCH, row
        trace.row[sequence], trace.node[sequence], trace.target[sequence] = row, node, state
