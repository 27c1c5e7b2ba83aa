"""Binomial and Fisher's exact tests, in natural logs since p-values soon underflow.

Importing scipy for these would slow every scan's start. The tests check them against it.
"""

import math
from collections.abc import Callable

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress

_TERMS_AT_ONCE = 32  # More means fewer passes, but more terms summed after a series has ended.


def binomial(hits: Floats, trials: Floats, chance: Floats, progress: Progress) -> Floats:
    """log P(at least this many hits).

    >>> np.exp(binomial(np.array([0, 1, 3]), np.full(3, 3), np.full(3, 0.5), Progress()))
    array([1.   , 0.875, 0.125])
    """
    # Terms are summed away from the mean, so a common outcome goes by way of its opposite.
    common = hits <= trials * chance
    count = np.where(common, trials - hits + 1, hits)
    chance = chance.clip(1e-250, 1 - 1e-15)
    outcomes = np.array([np.log(chance), np.log1p(-chance)])
    counted, other = np.where(common, outcomes[::-1], outcomes)
    first = _log_choose(trials, count) + count * counted + (trials - count) * other
    odds = np.exp(counted - other) * (count <= trials)
    tail = _sum_onwards(first, count, lambda k: (trials - k) / (k + 1) * odds, progress)
    return np.where(common, _opposite(tail), tail)


def fisher(a: Floats, b: Floats, c: Floats, d: Floats, progress: Progress) -> Floats:
    """log of the two-sided p-value of the table [[a, b], [c, d]]: twice its smaller tail."""
    swap = a * d < b * c
    a, b, c, d = np.where(swap, [b, a, d, c], [a, b, c, d])
    first = _log_choose(a + b, a) + _log_choose(c + d, c) - _log_choose(a + b + c + d, a + c)
    tail = _sum_onwards(
        first, 0 * a, lambda k: (b - k) * (c - k) / ((a + k + 1) * (d + k + 1)), progress
    )
    return np.minimum(tail + math.log(2), 0)


def false_discovery_rates(p_values: Floats) -> Floats:
    """Benjamini and Hochberg's q-values.

    >>> false_discovery_rates(np.array([0.04, 0.01, 0.9, 0.03]))
    array([0.05333333, 0.04      , 0.9       , 0.05333333])
    """
    falling = np.argsort(-p_values)
    q_values = np.empty(len(p_values))
    ranks = np.arange(len(p_values), 0, -1)
    q_values[falling] = np.minimum.accumulate(p_values[falling] * len(p_values) / ranks)
    return q_values


def _sum_onwards(
    log_first: Floats, start: Floats, ratio: Callable[[Floats], Floats], progress: Progress
) -> Floats:
    """The log of a series in which term `k + 1` is `ratio(k)` times term `k`, until one is 0."""
    total, term = np.ones(len(start)), np.ones(len(start))
    steps = start + np.arange(_TERMS_AT_ONCE)[:, None]
    while (term > 1e-16 * total).any():
        progress.check()
        terms = term * np.maximum(ratio(steps), 0).cumprod(axis=0)
        total, term, steps = total + terms.sum(axis=0), terms[-1], steps + _TERMS_AT_ONCE
    return np.asarray(np.minimum(log_first + np.log(total), 0))


def _opposite(log_p: Floats) -> Floats:
    return np.asarray(np.log1p(-np.minimum(np.exp(log_p), 1 - 1e-16)))


def _log_choose(n: Floats, k: Floats) -> Floats:
    arguments = np.maximum([n, k, n - k], 0) + 1
    whole, chosen, rest = np.vectorize(math.lgamma, otypes=[float])(arguments)
    return np.where(k > n, -np.inf, whole - chosen - rest)
