"""The Forward algorithm for a profile HMM (Durbin et al. 1998, ch. 5): the odds of all paths.

One scale for a whole row is not enough: across 2,000 nodes, cells that all matter differ by more
than a float's range. So each node has its own power of two, renewed every few rows.
"""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import kernel, lean_kernel
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH
from motifstudio.engine.models.hmm.tables import Cells, Tables, members, move, symbols_at
from motifstudio.engine.simd import SLOTS, Vector, gather, in_slots, load, spread, store

_ROWS_PER_RESCALE = 16
"""More is quicker, but a row can use tens of a float's thousand bits of range."""

_MANTISSA_BITS, _EXPONENT_BIAS = 52, 1023


class _Front(NamedTuple):
    cells: Floats
    """(group, state, node, slot): the latest row."""
    exponents: Ints
    """(group, node, slot): a node's cells are in units of two to this power."""
    exchange: Floats
    """(group, node, slot): from a node's units to the next node's."""
    bits: Floats
    """(sequence,): filled in as each sequence ends."""


class Forward:
    """One reading of a batch. Only the latest row is kept, so it answers one question."""

    def __init__(self, tables: Tables, batch: Batch) -> None:
        self._tables, self._batch, self._row = tables, batch, 0
        bits = tables.first_row_bits()
        exponents = bits.max(axis=0).astype(np.int64)
        cells = np.exp2(bits - exponents)
        self._front = _Front(
            cells=in_slots(batch.groups, cells),
            exponents=in_slots(batch.groups, exponents),
            exchange=in_slots(batch.groups, np.zeros(tables.nodes)),
            bits=np.empty(len(batch.starts)),
        )

    def totals(self, progress: Progress) -> Floats:
        """The log-odds of each whole sequence."""
        self._read_to(self._batch.longest + 1, progress)
        return self._front.bits

    def bits_at(self, cells: Cells, progress: Progress) -> Floats:
        """The log-odds of the first sequence's paths up to each of these cells."""
        odds, exponents = np.empty(len(cells.rows)), np.empty(len(cells.rows))
        order = np.argsort(cells.rows, kind="stable")
        for same_row in np.split(order, np.flatnonzero(np.diff(cells.rows[order])) + 1):
            self._read_to(cells.rows[same_row].item(0), progress)
            states, nodes = cells.states[same_row], cells.nodes[same_row]
            odds[same_row] = self._front.cells[0, states, nodes, 0]
            exponents[same_row] = self._front.exponents[0, nodes, 0]
        with np.errstate(divide="ignore"):
            bits: Floats = np.log2(odds) + exponents
        return bits

    def row_bits(self, row: int, progress: Progress) -> Floats:
        """(node, state, sequence): the log-odds of the paths up to each cell of a later row."""
        self._read_to(row, progress)
        count = len(self._batch.starts)
        used = slice(min(count, SLOTS))
        with np.errstate(divide="ignore"):
            bits = np.log2(self._front.cells[..., used]) + self._front.exponents[:, None, :, used]
        by_node: Floats = bits.transpose(2, 1, 0, 3).reshape(self._tables.nodes, 3, -1)
        return by_node[:, :, :count]

    def _read_to(self, row: int, progress: Progress) -> None:
        for first, last in self._batch.calls(self._row, row, self._tables.nodes):
            _forward_rows(self._tables, self._batch, first, last, self._front)
            progress.report(last / (self._batch.longest + 1))
        self._row = row


@kernel
def _forward_rows(tables: Tables, batch: Batch, first: int, last: int, front: _Front) -> None:
    """Takes `front` through rows `first` up to `last`. A sequence ends with Σ s × t[last, s, M]."""
    moves, end = tables.moves, len(tables.moves) - 1
    scratch = np.zeros(SLOTS)
    for group in range(len(front.cells)):
        row, exponents, exchange = front.cells[group], front.exponents[group], front.exchange[group]
        for position in range(first, min(last, batch.lengths[group * SLOTS] + 1)):
            for slot, sequence in enumerate(members(batch, group)):
                if position == batch.lengths[sequence]:
                    total = 0.0
                    for state in range(3):
                        total += row[state, end, slot] * moves[end, state, MATCH]
                    front.bits[sequence] = np.log2(total) + exponents[end, slot]
            if (position - first) % _ROWS_PER_RESCALE == 0:
                _rescale(row.reshape(3, -1), exponents.reshape(-1), exchange.reshape(-1))
            _next_row(row, tables, symbols_at(batch, group, position, scratch), exchange)


@lean_kernel
def _next_row(row: Floats, tables: Tables, symbols: Vector, exchange: Floats) -> None:
    """Replaces row i − 1 (state, node, slot) by row i. With s over M, I and D, and moves t:

      M[i, k + 1] = Σ s[i − 1, k] × t[k, s, M] × emission odds[letter, k]
      I[i, k]     = Σ s[i − 1, k] × t[k, s, I]
      D[i, k + 1] = Σ s[i, k] × t[k, s, D]

    `exchange` (node, slot) converts node k's units to node k + 1's.
    """
    moves, emissions = tables
    match = delete = spread(0.0)
    for k in range(len(moves)):
        old = load(row, (MATCH, k)), load(row, (INSERT, k)), load(row, (DELETE, k))
        new = match, _flow(old, moves, k, INSERT), delete
        store(row, (MATCH, k), new[MATCH])
        store(row, (INSERT, k), new[INSERT])
        store(row, (DELETE, k), new[DELETE])
        match = _flow(old, moves, k, MATCH) * load(exchange, (k,)) * gather(emissions, symbols, k)
        # A delete reads no residue, so it comes from the new row.
        delete = _flow(new, moves, k, DELETE) * load(exchange, (k,))


@lean_kernel
def _flow(node: tuple[Vector, Vector, Vector], moves: Floats, k: int, target: int) -> Vector:
    """Σ node[s] × t[k, s, target], over the three states s."""
    flow: Vector = (
        node[MATCH] * move(moves, k, MATCH, target)
        + node[INSERT] * move(moves, k, INSERT, target)
        + node[DELETE] * move(moves, k, DELETE, target)
    )
    return flow


@lean_kernel
def _rescale(row: Floats, exponents: Ints, exchange: Floats) -> None:
    """Bring each node near 1, and set the rate of exchange from its units to the next node's.

    Nodes and slots are one axis here.
    """
    for i in range(len(exponents)):
        excess = _exponent(row[MATCH, i] + row[INSERT, i] + row[DELETE, i])
        exponents[i] += excess
        for state in range(3):
            row[state, i] *= _power_of_two(-excess)
    for i in range(len(exponents) - SLOTS):
        exchange[i] = _power_of_two(exponents[i] - exponents[i + SLOTS])


# frexp and ldexp, on the bits, so that the compiler can vectorise the loops around them.


@lean_kernel
def _exponent(value: float) -> int:
    """⌊log₂ value⌋"""
    return int(np.float64(value).view(np.int64) >> _MANTISSA_BITS) - _EXPONENT_BIAS


@lean_kernel
def _power_of_two(exponent: int) -> float:
    """Zero when it is too small for a float."""
    return float(np.int64(max(exponent + _EXPONENT_BIAS, 0) << _MANTISSA_BITS).view(np.float64))
