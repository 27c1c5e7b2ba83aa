"""A profile HMM, and one sequence's way through it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Flags, Floats, Ints

MATCH, INSERT, DELETE = 0, 1, 2


@dataclass(frozen=True, eq=False)
class ProfileHmm:
    """A row of nodes, each with a match, an insert and a delete state.

    Insert states emit the background.
    """

    alphabet: Alphabet
    columns: Ints
    """(length,): the zero-based alignment column of each match state."""
    match: Floats
    """(length, residues): emission probabilities."""
    background: Floats
    transitions: Floats
    """(length + 1, 3, 3): probabilities, indexed [node, from, to].

    Moves to MATCH and DELETE lead to the next node; a move to INSERT stays. Node 0's match state
    is Begin, and the last node's move to MATCH is to End. Moves that do not exist are 0.
    """

    @property
    def length(self) -> int:
        return len(self.match)


@dataclass(frozen=True, eq=False)
class Decoding:
    """A sequence's scores, and its best path as parallel arrays, without the flanks."""

    bits: float
    """Log-odds against the background, summed over paths, with free flanks."""
    log2_probability: float | None
    """Of the whole sequence as one pass through the model; None if there is no such pass."""
    states: Ints
    """MATCH, INSERT or DELETE."""
    nodes: Ints
    """One-based; I2 follows M2."""
    positions: Ints
    """The index of the emitted residue, or -1 for a delete."""
    confidence: Floats
    """The posterior probability that the state emits that residue, or that a delete is visited."""
    step_bits: Floats
    """The log-odds of each emission; 0 for inserts and deletes."""

    @property
    def path(self) -> list[str]:
        return list(state_names(int(self.nodes.max(initial=0)))[self.nodes, self.states])


def state_names(length: int) -> NDArray[np.object_]:
    """(length + 1, 3): "M1", "I1", "D1" and so on, indexed [node, state]."""
    return np.array([[f"{kind}{node}" for kind in "MID"] for node in range(length + 1)], object)


def path_steps(matched: Flags, before: NDArray[np.int32]) -> tuple[Ints, Ints, Ints]:
    """Spell out paths given as in `Scores`: all their states and nodes, and each one's length.

    >>> path_steps(np.array([[True, False, True]]), np.array([[4, 6, 6]], np.int32))
    (array([0, 1, 2, 0]), array([1, 1, 2, 3]), array([4]))
    """
    count, length = matched.shape
    visits = np.ones((count, length, 2), np.int64)
    visits[:, :-1, 1] = np.diff(before) - matched[:, :-1]
    visits[:, -1, 1] = 0
    states = np.full_like(visits, INSERT)
    states[:, :, 0] = np.where(matched, MATCH, DELETE)
    nodes = np.tile(np.arange(1, length + 1), count).repeat(visits.sum(axis=2).ravel())
    return states.repeat(visits.ravel()), nodes, visits.sum(axis=(1, 2))
