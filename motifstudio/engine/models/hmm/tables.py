"""A profile HMM laid out for dynamic programming.

The table has a row for each number of residues read, and in it a cell for each state of each node.
Free flanks and reading backwards are only other weights, so one Forward kernel serves for all.
A batch is worked on in groups, with one sequence of the group in each vector slot.
"""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.engine.kernels import lean_kernel
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, ProfileHmm
from motifstudio.engine.models.interface import emission_odds
from motifstudio.engine.simd import SLOTS, Vector, load


class Tables(NamedTuple):
    moves: Floats
    """(node, from, to)"""
    emissions: Floats
    """(symbol, node): the odds in the next node's match state; 1 for End."""

    @classmethod
    def one_pass(cls, hmm: ProfileHmm) -> "Tables":
        odds = emission_odds(hmm.alphabet, hmm.match, hmm.background)
        return cls(hmm.transitions.copy(), np.pad(odds, [(0, 0), (0, 1)], constant_values=1).copy())

    @property
    def nodes(self) -> int:
        return len(self.moves)

    def with_free_flanks(self) -> "Tables":
        """The first and last insert states become the flanks, and cost nothing."""
        moves = self.moves.copy()
        entry = moves[0, MATCH, [MATCH, DELETE]]
        for state in (MATCH, INSERT):
            moves[0, state, [MATCH, DELETE]] = entry / entry.sum()
            moves[0, state, INSERT] = 1
        moves[-1, :, [MATCH, INSERT]] = 1
        return Tables(moves, self.emissions)

    def mirrored(self) -> "Tables":
        """Every arrow turned round: Forward on this and a reversed sequence is Backward."""
        emissions = np.roll(self.emissions[:, ::-1], -1, axis=1)
        return Tables(self.moves[::-1].transpose(0, 2, 1).copy(), emissions)

    def in_bits(self) -> "Tables":
        with np.errstate(divide="ignore"):
            return Tables(np.log2(self.moves), np.log2(self.emissions))

    def first_row_bits(self) -> Floats:
        """(state, node): before any residue is read, only deletes lead away from Begin."""
        steps = np.append(self.moves[0, MATCH, DELETE], self.moves[1:-1, DELETE, DELETE])
        row = np.full((3, self.nodes), -np.inf)
        row[MATCH, 0] = 0
        row[DELETE, 1:] = np.cumsum(np.log2(steps))
        return row


class Cells(NamedTuple):
    """Places in one sequence's table."""

    rows: Ints
    states: Ints
    nodes: Ints

    def mirrored(self, residues: int, length: int) -> "Cells":
        """The same places in the table of the mirrored model and the reversed sequence."""
        rows = residues - self.rows + (self.states != DELETE)
        return Cells(rows, self.states, length - self.nodes + (self.states != INSERT))


@lean_kernel
def move(moves: Floats, node: int, source: int, target: int) -> float:
    """`moves[node, source, target]`, with strides that the compiler knows, to spare registers."""
    weight: float = moves.flat[9 * node + 3 * source + target]
    return weight


@lean_kernel
def members(batch: Batch, group: int) -> range:
    """The sequences of a batch that are in this group's slots."""
    return range(group * SLOTS, min((group + 1) * SLOTS, len(batch.starts)))


@lean_kernel
def symbols_at(batch: Batch, group: int, position: int, scratch: Floats) -> Vector:
    """The group's letters here. A slot with nothing to read keeps its last one from `scratch`."""
    for slot, sequence in enumerate(members(batch, group)):
        if position < batch.lengths[sequence]:
            scratch[slot] = batch.codes[batch.starts[sequence] + position]
    return load(scratch, ())
