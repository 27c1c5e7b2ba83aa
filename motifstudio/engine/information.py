"""The information in a column of letters."""

import math
from functools import cache

import numpy as np

from motifstudio.core.arrays import Floats

Z_95 = 1.96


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


def confidence_interval(
    probabilities: Floats, background: Floats, depth: Floats
) -> tuple[Floats, Floats]:
    """Bounds that hold each column's true bits in about 95% of samples, or more if n is small.

    A sample overstates the bits, on average by something between 0 and log2(1 + (K - 1) / n), so
    the lower bound allows for the most and the upper for none. The spread is the delta method's,
    to second order.
    """
    free, n = probabilities.shape[1] - 1, np.maximum(depth, 1e-9)
    # As in Agresti and Coull's interval, added counts keep a unanimous column from seeming certain.
    smoothed = (probabilities * n[:, None] + Z_95**2 / (free + 1)) / (n[:, None] + Z_95**2)
    scores = np.log2(smoothed / background)
    scatter = (smoothed * (scores - relative_entropy(smoothed, background)[:, None]) ** 2).sum(1)
    reach = Z_95 * np.sqrt(scatter / n + free / (2 * (n * math.log(2)) ** 2))
    seen, most = relative_entropy(probabilities, background), -math.log2(background.min())
    low = np.maximum(seen - np.log2(1 + free / n) - reach, 0)
    return low, np.minimum(seen + reach, most) * (depth > 0)


@cache
def _exact_bias(letters: int) -> list[float]:
    """The expected bits of a random column, for depths 1 to `letters`."""
    p = 1 / letters

    def expected_entropy(n: int) -> float:
        return letters * sum(
            math.comb(n, k) * p**k * (1 - p) ** (n - k) * k / n * math.log2(n / k)
            for k in range(1, n + 1)
        )

    return [math.log2(letters) - expected_entropy(n) for n in range(1, letters + 1)]
