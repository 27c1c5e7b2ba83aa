"""A profile HMM laid out for dynamic programming.

The table has a row for each number of residues read, and in it a cell for each state of each node.
Free flanks and reading backwards are only other weights, so one Forward kernel serves for all.
"""

from typing import NamedTuple

import numpy as np

from motifstudio.engine.arrays import Floats
from motifstudio.engine.hmm.profile import DELETE, INSERT, MATCH, ProfileHmm
from motifstudio.engine.models import emission_odds


class Tables(NamedTuple):
    moves: Floats
    """(from, to, node)"""
    emissions: Floats
    """(symbol, node): the odds in the next node's match state; 1 for End."""

    @classmethod
    def one_pass(cls, hmm: ProfileHmm) -> "Tables":
        odds = emission_odds(hmm.alphabet, hmm.match, hmm.background)
        moves = hmm.transitions.transpose(1, 2, 0).copy()
        return cls(moves, np.pad(odds, [(0, 0), (0, 1)], constant_values=1))

    @property
    def nodes(self) -> int:
        return int(self.moves.shape[2])

    def with_free_flanks(self) -> "Tables":
        """The first and last insert states become the flanks, and cost nothing."""
        moves = self.moves.copy()
        entry = moves[MATCH, [MATCH, DELETE], 0]
        for state in (MATCH, INSERT):
            moves[state, [MATCH, DELETE], 0] = entry / entry.sum()
            moves[state, INSERT, 0] = 1
        moves[:, [MATCH, INSERT], -1] = 1
        return Tables(moves, self.emissions)

    def mirrored(self) -> "Tables":
        """Every arrow turned round: Forward on this and a reversed sequence is Backward."""
        emissions = np.roll(self.emissions[:, ::-1], -1, axis=1)
        return Tables(self.moves.transpose(1, 0, 2)[:, :, ::-1].copy(), emissions)

    def in_bits(self) -> "Tables":
        with np.errstate(divide="ignore"):
            return Tables(np.log2(self.moves), np.log2(self.emissions))

    def first_row_bits(self) -> Floats:
        """(state, node): before any residue is read, only deletes lead away from Begin."""
        steps = np.append(self.moves[MATCH, DELETE, 0], self.moves[DELETE, DELETE, 1:-1])
        row = np.full((3, self.nodes), -np.inf)
        row[MATCH, 0] = 0
        row[DELETE, 1:] = np.cumsum(np.log2(steps))
        return row
