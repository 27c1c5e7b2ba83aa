"""The Forward algorithm: the odds of all paths together, one row at a time.

One scale for a whole row is not enough: across 2,000 nodes, cells that all matter differ by more
than a float's range. So each node has its own power of two, renewed every few rows.
"""

import numpy as np

from motifstudio.engine.arrays import Floats, Ints
from motifstudio.engine.batches import Batch
from motifstudio.engine.hmm.profile import DELETE, INSERT, MATCH
from motifstudio.engine.hmm.tables import Tables
from motifstudio.engine.kernels import kernel, vector_kernel
from motifstudio.engine.progress import Progress

_ROWS_PER_RESCALE = 16
"""A row changes a node by a few tens of bits at most, and a float has room for a thousand."""

_MANTISSA_BITS, _EXPONENT_BIAS = 52, 1023


class Forward:
    """The latest row of each sequence in a batch."""

    def __init__(self, tables: Tables, batch: Batch) -> None:
        self._tables, self._batch, self._read = tables, batch, 0
        bits, count = tables.first_row_bits(), len(batch.starts)
        exponents = bits.max(axis=0).astype(np.int64)
        self._cells = np.tile(np.exp2(bits - exponents), (count, 1, 1))
        self._exponents = np.tile(exponents, (count, 1))

    def read_to(self, row: int, progress: Progress) -> None:
        for first, last in self._batch.calls(self._read, row, self._tables.nodes):
            _read(self._tables, self._batch, first, last, self._cells, self._exponents)
            progress.report(last / self._batch.longest)
        self._read = row

    def bits_at(self, state: int, node: int) -> float:
        """The log-odds of the first sequence's paths so far that are now in this state."""
        with np.errstate(divide="ignore"):
            return float(np.log2(self._cells[0, state, node]) + self._exponents[0, node])

    def finish(self, progress: Progress) -> Floats:
        """The log-odds of each whole sequence."""
        self.read_to(self._batch.longest, progress)
        to_end = self._cells[:, :, -1] @ self._tables.moves[:, MATCH, -1]
        bits: Floats = np.log2(to_end) + self._exponents[:, -1]
        return bits


@vector_kernel
def _read(
    tables: Tables, batch: Batch, first: int, last: int, cells: Floats, exponents: Ints
) -> None:
    moves, nodes = tables.moves, cells.shape[2]
    exchange, arriving = np.empty(nodes), np.empty((2, nodes))
    for sequence, start in enumerate(batch.starts):
        row = cells[sequence]
        for position in range(first, min(last, batch.lengths[sequence])):
            if (position - first) % _ROWS_PER_RESCALE == 0:
                _rescale(row, exponents[sequence], exchange)
            odds = tables.emissions[batch.codes[start + position]]
            for k in range(nodes):
                arriving[MATCH, k] = _flow(row, moves, k, MATCH) * exchange[k] * odds[k]
                arriving[INSERT, k] = _flow(row, moves, k, INSERT)
            # Deletes read no residue, so they chain along the new row.
            match = delete = 0.0
            for k in range(nodes):
                insert = arriving[INSERT, k]
                row[MATCH, k], row[INSERT, k], row[DELETE, k] = match, insert, delete
                opened = match * moves[MATCH, DELETE, k] + insert * moves[INSERT, DELETE, k]
                delete = opened * exchange[k] + delete * (moves[DELETE, DELETE, k] * exchange[k])
                match = arriving[MATCH, k]


@vector_kernel
def _flow(row: Floats, moves: Floats, k: int, target: int) -> float:
    flow: float = (
        row[MATCH, k] * moves[MATCH, target, k]
        + row[INSERT, k] * moves[INSERT, target, k]
        + row[DELETE, k] * moves[DELETE, target, k]
    )
    return flow


@kernel
def _rescale(row: Floats, exponents: Ints, exchange: Floats) -> None:
    """Bring each node near 1, and set the rate of exchange from its units to the next node's."""
    nodes = len(exponents)
    for k in range(nodes):
        excess = _exponent(row[MATCH, k] + row[INSERT, k] + row[DELETE, k])
        exponents[k] += excess
        for state in range(3):
            row[state, k] *= _power_of_two(-excess)
    for k in range(nodes - 1):
        exchange[k] = _power_of_two(exponents[k] - exponents[k + 1])
    exchange[nodes - 1] = 0


# frexp and ldexp, on the bits, so that the loops around them fill the vector lanes.


@kernel
def _exponent(value: float) -> int:
    return int(np.float64(value).view(np.int64) >> _MANTISSA_BITS) - _EXPONENT_BIAS


@kernel
def _power_of_two(exponent: int) -> float:
    """Zero when it is too small for a float."""
    return float(np.int64(max(exponent + _EXPONENT_BIAS, 0) << _MANTISSA_BITS).view(np.float64))
