"""The information in a column of letters."""

import math
from functools import cache

import numpy as np

from motifstudio.engine.arrays import Floats


def relative_entropy(probabilities: Floats, background: Floats) -> Floats:
    """Bits in each row of (columns, letters) against the background.

    >>> relative_entropy(np.array([[1.0, 0, 0, 0], [0.5, 0.5, 0, 0]]), np.full(4, 0.25))
    array([2., 1.])
    """
    ratios = np.where(probabilities > 0, probabilities / background, 1.0)
    bits: Floats = (probabilities * np.log2(ratios)).sum(axis=-1)
    return bits


def sampling_bias(depth: Floats, letters: int) -> Floats:
    """Bits that a random column of this depth seems to hold (Schneider et al. 1986).

    The usual approximation overshoots with very few sequences, enough to blank a protein logo of
    three rows, so it is capped by the exact expectation.
    """
    usual = (letters - 1) / (2 * math.log(2) * np.maximum(depth, 1))
    exact = np.interp(depth, np.arange(1, letters + 1), _exact_bias(letters), right=np.inf)
    bias: Floats = np.minimum(usual, exact)
    return bias


@cache
def _exact_bias(letters: int) -> list[float]:
    """For depths 1 to `letters`."""
    p = 1 / letters

    def expected_entropy(n: int) -> float:
        return letters * sum(
            math.comb(n, k) * p**k * (1 - p) ** (n - k) * k / n * math.log2(n / k)
            for k in range(1, n + 1)
        )

    return [math.log2(letters) - expected_entropy(n) for n in range(1, letters + 1)]
