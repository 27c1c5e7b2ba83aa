"""What a column of an alignment is expected to hold, before it is seen."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Floats
from motifstudio.engine.kernels import kernel
from motifstudio.engine.progress import Progress

# Henikoff and Henikoff 1992: scores in half bits, and the residues' frequencies per thousand.
_BLOSUM62 = """
    A  4
    C  0  9
    D -2 -3  6
    E -1 -4  2  5
    F -2 -2 -3 -3  6
    G  0 -3 -1 -2 -3  6
    H -2 -3 -1  0 -1 -2  8
    I -1 -1 -3 -3  0 -4 -3  4
    K -1 -3 -1  1 -3 -2 -1 -3  5
    L -1 -1 -4 -3  0 -4 -3  2 -2  4
    M -1 -1 -3 -2  0 -3 -2  1 -1  2  5
    N -2 -3  1  0 -3  0  1 -3  0 -3 -2  6
    P -1 -3 -1 -1 -4 -2 -2 -3 -1 -3 -2 -2  7
    Q -1 -3  0  2 -3 -2  0 -3  1 -2  0  0 -1  5
    R -1 -3 -2  0 -3 -2  0 -3  2 -2 -1  0 -2  1  5
    S  1 -1  0  0 -2  0 -1 -2  0 -2 -1  1 -1  0 -1  4
    T  0 -1 -1 -1 -2 -2 -2 -1 -1 -1 -1  0 -1 -1 -1  1  5
    V  0 -1 -3 -2 -1 -3 -3  3 -2  1  1 -3 -2 -2 -3 -2  0  4
    W -3 -2 -4 -3  1 -2 -2 -3 -3 -2 -1 -4 -4 -2 -3 -3 -2 -3 11
    Y -2 -2 -3 -2  3 -3  2 -1 -2 -1 -1 -2 -3 -1 -2 -2 -2 -1  2  7
"""
_FREQUENCIES = (74, 25, 54, 54, 47, 74, 26, 68, 58, 99, 25, 45, 39, 34, 52, 57, 51, 73, 13, 32)

_COLUMNS_PER_CALL = 128


class _Conservation(NamedTuple):
    """One way for a protein column to descend from a residue."""

    share: float
    unchanged: float
    """The share of the pseudocounts kept by that residue; the rest follow BLOSUM62."""
    pseudocounts: float


_CONSERVATION = (
    _Conservation(share=0.25, unchanged=0.6, pseudocounts=1.5),
    _Conservation(share=0.45, unchanged=0.0, pseudocounts=6),
    _Conservation(share=0.2, unchanged=0.0, pseudocounts=25),
)
_FREE_SHARE, _FREE_PSEUDOCOUNTS = 0.1, 20


@dataclass(frozen=True, eq=False)
class DirichletMixture:
    """A column is of one of several kinds, each with its own pseudocounts.

    >>> coin = DirichletMixture.jeffreys(2)
    >>> coin.estimate(np.array([[3.0, 0.0]]), Progress()).tolist()
    [[0.875, 0.125]]
    """

    shares: Floats
    """(kinds,): how common each kind of column is."""
    pseudocounts: Floats
    """(kinds, outcomes)"""

    @classmethod
    def single(cls, pseudocounts: Floats) -> "DirichletMixture":
        return cls(np.ones(1), np.array([pseudocounts]))

    @classmethod
    def jeffreys(cls, outcomes: int) -> "DirichletMixture":
        return cls.single(np.full(outcomes, 0.5))

    def estimate(self, counts: Floats, progress: Progress) -> Floats:
        """(columns, outcomes): the posterior mean of each column's probabilities."""
        joint = self._log2_joint(counts, progress)
        belief = np.exp2(joint - joint.max(axis=1, keepdims=True))
        belief /= belief.sum(axis=1, keepdims=True)
        belief /= counts.sum(axis=1, keepdims=True) + self.pseudocounts.sum(axis=1)
        mean: Floats = counts * belief.sum(axis=1, keepdims=True) + belief @ self.pseudocounts
        return mean

    def message_bits(self, counts: Floats, progress: Progress) -> float:
        """The adaptive code of every column's outcomes, which pays for the parameters too."""
        return -float(np.logaddexp2.reduce(self._log2_joint(counts, progress), axis=1).sum())

    def _log2_joint(self, counts: Floats, progress: Progress) -> Floats:
        """(columns, kinds): the probability of being of that kind and giving those outcomes."""
        counts = np.ascontiguousarray(counts, np.float64)
        evidence = np.zeros((len(counts), len(self.shares)))
        for first in range(0, len(counts), _COLUMNS_PER_CALL):
            progress.check()
            block = slice(first, first + _COLUMNS_PER_CALL)
            _add_log_evidence(counts[block], self.pseudocounts, evidence[block])
        joint: Floats = evidence / math.log(2) + np.log2(self.shares)
        return joint


@kernel
def _add_log_evidence(counts: Floats, pseudocounts: Floats, evidence: Floats) -> None:
    for column in range(len(counts)):
        for kind in range(len(pseudocounts)):
            seen = imagined = 0.0
            for outcome in range(counts.shape[1]):
                count, pseudocount = counts[column, outcome], pseudocounts[kind, outcome]
                if count > 0:
                    evidence[column, kind] += _log_rising(pseudocount, count)
                seen += count
                imagined += pseudocount
            evidence[column, kind] -= _log_rising(imagined, seen)


@kernel
def _log_rising(base: float, steps: float) -> float:
    return math.lgamma(base + steps) - math.lgamma(base)


def background(alphabet: Alphabet) -> Floats:
    frequencies = np.ones(alphabet.size) if alphabet.is_nucleotide else np.array(_FREQUENCIES)
    shares: Floats = frequencies / frequencies.sum()
    return shares


@cache
def residue_prior(alphabet: Alphabet) -> DirichletMixture:
    """For protein, a column descends from one residue and drifts as BLOSUM62 says, or is free."""
    if alphabet.is_nucleotide:
        return DirichletMixture.jeffreys(alphabet.size)
    frequencies = background(alphabet)
    substitutes = frequencies * np.exp2(_blosum62() / 2)
    substitutes /= substitutes.sum(axis=1, keepdims=True)
    shares, pseudocounts = [np.array([_FREE_SHARE])], [_FREE_PSEUDOCOUNTS * frequencies[None]]
    for share, unchanged, total in _CONSERVATION:
        shares.append(share * frequencies)
        means = unchanged * np.eye(alphabet.size) + (1 - unchanged) * substitutes
        pseudocounts.append(total * means)
    return DirichletMixture(np.concatenate(shares), np.concatenate(pseudocounts))


def _blosum62() -> Floats:
    lower = np.zeros((20, 20))
    lower[np.tril_indices(20)] = [int(word) for word in _BLOSUM62.split() if not word.isalpha()]
    return lower + np.tril(lower, -1).T
