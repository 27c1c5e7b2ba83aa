"""The Viterbi algorithm for a profile HMM (Durbin et al. 1998, ch. 5): the single best path.

A long sequence is read in stretches. Only the first row of each is kept, and a stretch is filled in
again when the path is traced back through it, so memory grows as the root of the length.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import kernel, lean_kernel
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH
from motifstudio.engine.models.hmm.tables import Tables, move, symbols_at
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

_BYTES_PER_KEPT_NODE = 3 * 8
_ROOMY_BYTES = 40_000_000  # For a stretch. More spares more sequences a second pass.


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
    busy = min(count, SLOTS)
    leanest = math.isqrt(rows * _BYTES_PER_KEPT_NODE * busy // SLOTS)
    stretch = min(rows, max(leanest, _ROOMY_BYTES // (nodes * SLOTS)))
    origins = np.empty((batch.groups, stretch, nodes, SLOTS), np.uint8)
    bits, cells = tables.in_bits(), in_slots(batch.groups, tables.first_row_bits())

    def fill(start: int, progress: Progress) -> None:
        for first, last in batch.calls(start, min(start + stretch, rows), nodes):
            _viterbi_rows(bits, batch, first, last, cells, origins)
            progress.report(last / rows)

    starts, kept = range(0, rows, stretch), []
    for start in starts:
        kept.append(cells[..., :busy].copy())
        fill(start, progress)

    trace = _Trace(
        row=batch.lengths.copy(),
        node=np.full(count, nodes - 1),
        target=np.full(count, MATCH),
        matched=np.empty((count, nodes - 1), np.bool_),
        before=np.empty((count, nodes - 1), np.int32),
    )
    _trace_back(origins, starts[-1], trace)
    for start, first_row in zip(starts[-2::-1], kept[-2::-1], strict=True):
        if trace.node.any():
            cells[..., :busy] = first_row
            fill(start, progress)
            _trace_back(origins, start, trace)
    return trace.matched, trace.before


@kernel
def _viterbi_rows(
    bits: Tables, batch: Batch, first: int, last: int, cells: Floats, origins: Codes
) -> None:
    """Takes every group's `cells` (group, state, node, slot) through rows `first` up to `last`.

    `origins` is (group, row of the stretch, node, slot).
    """
    scratch = np.zeros(SLOTS)
    for group in range(len(cells)):
        row, stretch = cells[group], origins[group]
        for position in range(first, min(last, batch.lengths[group * SLOTS] + 1)):
            symbols = symbols_at(batch, group, position, scratch)
            _next_row(row, bits, symbols, stretch[position % len(stretch)])


@lean_kernel
def _next_row(row: Floats, bits: Tables, symbols: Vector, origins: Codes) -> None:
    """Replaces row i − 1 (state, node, slot) by row i. With s over M, I and D, and moves t in bits:

      M[i, k + 1] = max(s[i − 1, k] + t[k, s, M]) + emission[letter, k]
      I[i, k]     = max(s[i − 1, k] + t[k, s, I])
      D[i, k + 1] = max(s[i, k] + t[k, s, D])

    `origins` (node, slot) gets the old row's best s for each target, as digits in base 4.
    """
    moves, emissions = bits
    match = delete = spread(-np.inf)
    for k in range(len(moves)):
        old = load(row, (MATCH, k)), load(row, (INSERT, k)), load(row, (DELETE, k))
        onward, to_match = _best(old, moves, k, MATCH)
        insert, to_insert = _best(old, moves, k, INSERT)
        _, to_delete = _best(old, moves, k, DELETE)
        store(origins, (k,), to_match + to_insert * 4 + to_delete * 16)
        store(row, (MATCH, k), match)
        store(row, (INSERT, k), insert)
        store(row, (DELETE, k), delete)
        delete, _ = _best((match, insert, delete), moves, k, DELETE)
        match = onward + gather(emissions, symbols, k)


@lean_kernel
def _best(
    node: tuple[Vector, Vector, Vector], moves: Floats, k: int, target: int
) -> tuple[Vector, Vector]:
    """max(node[s] + t[k, s, target]), and s. Ties go to insert, so the first equal hit wins."""
    match = node[MATCH] + move(moves, k, MATCH, target)
    insert = node[INSERT] + move(moves, k, INSERT, target)
    delete = node[DELETE] + move(moves, k, DELETE, target)
    best = larger(larger(match, insert), delete)
    return best, if_equal(insert, best, INSERT, if_equal(match, best, MATCH, DELETE))


@kernel
def _trace_back(origins: Codes, first_row: int, trace: _Trace) -> None:
    """Follows `origins` (group, row, node, slot) back to `first_row`, extending each `trace`."""
    for sequence in range(len(trace.row)):
        group, slot = divmod(sequence, SLOTS)
        row, node, state = trace.row[sequence], trace.node[sequence], trace.target[sequence]
        while node > 0 and row >= first_row:
            state = (origins[group, row - first_row, node, slot] >> 2 * state) & 3
            if state != DELETE:
                row -= 1
            if state != INSERT:
                node -= 1
                trace.matched[sequence, node], trace.before[sequence, node] = state == MATCH, row
        trace.row[sequence], trace.node[sequence], trace.target[sequence] = row, node, state
