"""Dirichlet mixture priors (Sjölander et al. 1996) on an alignment's columns, and BLOSUM62."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import PROTEIN, Alphabet
from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.dirichlet import log_evidence
from motifstudio.engine.models.background import background

# Henikoff and Henikoff 1992: scores in half bits.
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

_TERMS_PER_CALL = 150_000  # More means fewer calls, and a slower Cancel.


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
"""More pseudocounts reach remoter relatives from few rows, but blur a well-sampled column."""
_FREE_SHARE, _FREE_PSEUDOCOUNTS = 0.1, 20  # Columns like the background. More is warier.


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
        """(..., outcomes): the posterior mean of each column's probabilities."""
        joint = self._log2_joint(counts, progress)
        belief = np.exp2(joint - joint.max(axis=-1, keepdims=True))
        belief /= belief.sum(axis=-1, keepdims=True)
        belief /= counts.sum(axis=-1, keepdims=True) + self.pseudocounts.sum(axis=1)
        mean: Floats = counts * belief.sum(axis=-1, keepdims=True) + belief @ self.pseudocounts
        return mean

    def message_bits(self, counts: Floats, progress: Progress) -> Floats:
        """The adaptive code of each column's outcomes, which pays for the parameters too."""
        joint = self._log2_joint(counts, progress)
        best = joint.max(axis=-1)
        bits: Floats = -best - np.log2(np.exp2(joint - best[..., None]).sum(axis=-1))
        return bits

    def data_bits(self, counts: Floats, progress: Progress) -> Floats:
        """The part of `message_bits` that remains for someone who knows the estimate."""
        bits: Floats = -(counts * np.log2(self.estimate(counts, progress))).sum(axis=-1)
        return bits

    def _log2_joint(self, counts: Floats, progress: Progress) -> Floats:
        """(..., kinds): the probability of being of that kind and giving those outcomes."""
        columns = np.ascontiguousarray(counts, np.float64).reshape(-1, counts.shape[-1])
        evidence = np.zeros((len(columns), len(self.shares)))
        for first, last in progress.chunks(len(columns), _TERMS_PER_CALL // self.pseudocounts.size):
            evidence[first:last] = log_evidence(columns[first:last], self.pseudocounts)
        joint: Floats = evidence / math.log(2) + np.log2(self.shares)
        return joint.reshape(*counts.shape[:-1], len(self.shares))


def worth_naming(gains: Floats) -> tuple[Flags, float]:
    """The items whose gains in bits outweigh saying how many they are and which, and that cost.

    >>> worth_naming(np.array([9.0, 0.5, -3.0, 0.0, 0.0, 0.0, 0.0]))[0].tolist()
    [True, False, False, False, False, False, False]
    """
    count, taken = len(gains), np.arange(np.count_nonzero(gains > 1e-9))
    order = np.argsort(-gains, kind="stable")[taken]
    naming_bits = np.cumsum(np.log2(np.append(count + 1, (count - taken) / (taken + 1))))
    best = int((np.append(0, gains[order].cumsum()) - naming_bits).argmax())
    chosen = np.zeros(count, np.bool_)
    chosen[order[:best]] = True
    return chosen, float(naming_bits[best])


@cache
def residue_prior(alphabet: Alphabet) -> DirichletMixture:
    """For protein, a column descends from one residue and drifts as BLOSUM62 says, or is free."""
    if alphabet.is_nucleotide:
        return DirichletMixture.jeffreys(alphabet.size)
    frequencies, substitutes = background(alphabet), blosum62_substitutes()
    shares, pseudocounts = [np.array([_FREE_SHARE])], [_FREE_PSEUDOCOUNTS * frequencies[None]]
    for share, unchanged, total in _CONSERVATION:
        shares.append(share * frequencies)
        means = unchanged * np.eye(alphabet.size) + (1 - unchanged) * substitutes
        pseudocounts.append(total * means)
    return DirichletMixture(np.concatenate(shares), np.concatenate(pseudocounts))


def blosum62_substitutes() -> Floats:
    """(residue, residue): the chance of the second where a relative has the first."""
    odds = background(PROTEIN) * np.exp2(blosum62() / 2)
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def blosum62() -> Floats:
    lower = np.zeros((20, 20))
    lower[np.tril_indices(20)] = [int(word) for word in _BLOSUM62.split() if not word.isalpha()]
    return lower + np.tril(lower, -1).T
