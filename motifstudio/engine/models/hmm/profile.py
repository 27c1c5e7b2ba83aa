"""A profile HMM, several side by side, and one sequence's way through them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.engine.models.interface import LetterCosts, Paths, draw, numbered

MATCH, INSERT, DELETE = 0, 1, 2
MOST_LANES = 12  # More can show more subfamilies; fitting and scoring slow in proportion.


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
class BranchedHmm:
    """Profiles over the same columns. A path picks one lane, and keeps to it from Begin to End."""

    lanes: tuple[ProfileHmm, ...]
    shares: Floats

    @classmethod
    def of(cls, profile: ProfileHmm) -> "BranchedHmm":
        return cls((profile,), np.ones(1))

    @property
    def alphabet(self) -> Alphabet:
        return self.lanes[0].alphabet

    @property
    def columns(self) -> Ints:
        return self.lanes[0].columns

    @property
    def length(self) -> int:
        return self.lanes[0].length

    def generate(self, count: int, random: np.random.Generator) -> Paths:
        """Passes from the first node to the last, without flanks."""
        moves = np.array([lane.transitions for lane in self.lanes])
        match = np.array([lane.match for lane in self.lanes])
        moves[:, 0, :, INSERT] = moves[:, -1, :, INSERT] = 0
        lanes, states = draw(np.tile(self.shares, (count, 1)), random), np.zeros(count, np.uint8)
        matched = np.zeros((count, self.length), np.bool_)
        before, letters = np.zeros(matched.shape, np.int32), np.zeros(matched.shape, np.uint8)
        lengths = np.zeros(count, np.int64)
        for node in range(self.length):
            moving = np.arange(count)
            while len(moving):
                states[moving] = draw(moves[lanes[moving], node, states[moving]], random)
                moving = moving[states[moving] == INSERT]
                lengths[moving] += 1
            matched[:, node], before[:, node] = states == MATCH, lengths
            letters[:, node] = draw(match[lanes, node], random)
            lengths += matched[:, node]
        codes = random.choice(self.alphabet.size, lengths.sum(), p=self.lanes[0].background)
        sequences = numbered(self.alphabet, codes.astype(np.uint8), lengths)
        sequences.codes[(sequences.offsets[:-1, None] + before)[matched]] = letters[matched]
        return Paths(sequences, matched, before)


def normalised_moves(weights: Floats) -> Floats:
    """(..., node, from, to): probabilities, with none for the moves that do not exist."""
    moves = weights.copy()
    moves[..., -1, :, DELETE] = 0
    moves /= moves.sum(axis=-1, keepdims=True)
    moves[..., 0, DELETE, :] = 0
    return moves


@dataclass(frozen=True, eq=False)
class Decoding:
    """A sequence's scores, and its best path as parallel arrays, without the flanks."""

    bits: float
    """Log-odds against the background, summed over paths, with free flanks."""
    log2_probability: float | None
    """Of the whole sequence as one pass through the model; None if there is no such pass."""
    lane: int
    """The likeliest lane, zero-based. The whole path is in it."""
    lane_probabilities: Floats
    """(lanes,): the posterior of each."""
    states: Ints
    """MATCH, INSERT or DELETE."""
    nodes: Ints
    """One-based; I2 follows M2."""
    positions: Ints
    """The index of the emitted residue, or -1 for a delete."""
    confidence: Floats
    """Given the lane, the probability that the state emits that residue, or is a visited delete."""
    step_bits: Floats
    """The log-odds of each emission; 0 for inserts and deletes."""
    costs: LetterCosts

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
