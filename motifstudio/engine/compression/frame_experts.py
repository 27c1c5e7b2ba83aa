"""Two experts that follow the reading frame, without being told where the genes are.

They share a hidden Markov model. Its states are the three places in a codon on this strand, the
three on the other, and two for anything else. Each state learns what follows a short and a long
context, from each base in proportion to the belief that the state held.
"""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Floats, Singles
from motifstudio.engine.compression.packed_bases import Strands, last, opposite_word, word_before
from motifstudio.engine.kernels import lean_kernel

EXPERTS = 2

_STATES = 8
_NEXT = (1, 2, 0, 4, 5, 3, 6, 7)
_OPPOSITE = (4, 3, 5, 1, 0, 2, 6, 7)
"""The state in which the other strand ends the same word, if the word is whole codons long."""
_SHORT, _LONG = 2, 5  # Markov orders. Higher ones see more, and learn more slowly.
_JUMP = np.float32(0.003)  # Of leaving the cycle. Higher finds genes sooner, but holds less.
_CODON_PRIOR_COUNTS = 30  # In counts. More fixes the frames sooner, but adapts to the genome later.
_BACKOFF = np.float32(60)  # Counts of the short context in the long. More is steadier.


class Frames(NamedTuple):
    belief: Singles
    """(states,): before the next base."""
    posterior: Singles
    """(states,): after it."""
    short: Singles
    """(words, states): counts."""
    long: Singles
    chances: Singles
    """(experts, bases, states): of the next base."""

    @classmethod
    def new(cls) -> Self:
        belief = np.full(_STATES, 1 / _STATES, np.float32)
        short = np.array(_CODON_PRIOR_COUNTS * _codon_prior().reshape(-1, _STATES), np.float32)
        long = np.zeros((4 ** (_LONG + 1), _STATES), np.float32)
        return cls(belief, belief.copy(), short, long, np.zeros((EXPERTS, 4, _STATES), np.float32))


def _codon_prior() -> Floats:
    """(4, 4, 4, states): what tells states apart at first. Codons open on purines, rarely stop."""
    codons = np.einsum("i,j,k->ijk", [1.1, 0.9, 1.3, 0.7], [1.2, 0.9, 0.7, 1.2], np.ones(4))
    codons[3, 0, 0] = codons[3, 0, 2] = codons[3, 2, 0] = 0.05
    strands = codons, codons[::-1, ::-1, ::-1].T
    coding = [odds for c in strands for odds in (c.mean(axis=(1, 2)), c.mean(axis=2), c)]
    return np.stack(np.broadcast_arrays(*coding, np.array([1.2, 0.8, 0.8, 1.2]), 1.0), axis=-1)


@lean_kernel
def predict(frames: Frames, strands: Strands, start: int, predictions: Singles) -> None:
    """The Forward algorithm, learning as it goes. `predictions` is (experts, positions, 4).

    P(base) = Σ belief[s] × P(base | context, s), and the posterior of each state s is its share of
    that sum. Then belief[next(s)] = (1 − jump) × posterior[s] + jump / states.
    """
    belief, posterior, short, long, chances = frames
    for step in range(predictions.shape[1]):
        position = start + step
        word = word_before(strands, position)
        near, far = 4 * last(_SHORT, word), 4 * last(_LONG, word)
        _emissions(frames, near, far)
        for expert in range(EXPERTS):
            for base in range(4):
                chance = np.float32(0)
                for state in range(_STATES):
                    chance += belief[state] * chances[expert, base, state]
                predictions[expert, step, base] = chance

        seen = strands.text[position]
        if seen >= 4:
            continue
        for state in range(_STATES):
            posterior[state] = belief[state] * chances[1, seen, state] / predictions[1, step, seen]
        _learn(short, near + seen, opposite_word(strands, position + 1, _SHORT + 1), posterior)
        _learn(long, far + seen, opposite_word(strands, position + 1, _LONG + 1), posterior)
        for state in range(_STATES):
            belief[_NEXT[state]] = posterior[state] * (1 - _JUMP) + _JUMP / _STATES


@lean_kernel
def _emissions(frames: Frames, near: int, far: int) -> None:
    """chances = the short context's shares, and (long count + backoff × those) / their sum."""
    _, _, short, long, chances = frames
    for state in range(_STATES):
        few, many = _BACKOFF, np.float32(0)
        for base in range(4):
            many += short[near + base, state]
            few += long[far + base, state]
        for base in range(4):
            rough = short[near + base, state] / many
            chances[0, base, state] = rough
            chances[1, base, state] = (long[far + base, state] + _BACKOFF * rough) / few


@lean_kernel
def _learn(counts: Singles, word: int, opposite: int, posterior: Singles) -> None:
    """Adds the posterior to a k-mer's row of `counts` (k-mers, states), and to its opposite's."""
    for state in range(_STATES):
        counts[word, state] += posterior[state]
    for state in range(_STATES):
        counts[opposite, state] += posterior[_OPPOSITE[state]]
