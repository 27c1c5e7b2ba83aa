"""Whether sites gather at one place along their sequences, such as a peak's summit.

A site's place is its share of the way along its sequence. The prior is a mixture: half on even
spread, and half on bell curves of many centres, widths and heights.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.engine.discovery.text import WindowPlaces
from motifstudio.engine.kernels import lean_kernel

BINS = 64
EVEN = np.ones(BINS)
SPREADS = (1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 64)
GATHERED_SHARES = (0.9, 0.6, 0.3)
LANDMARK_WEIGHT = 6.0
"""For the two ends and the middle, where people put a start site or a summit."""
GATHERS_BITS = 7.0
"""The evidence at which sites are said to gather."""


class PositionFit(NamedTuple):
    density: Floats
    """(BINS,), with a mean of 1."""
    bits: float
    """How much cheaper than under even spread the places are to state, the curve included."""


def fit_positions(places: WindowPlaces, probability: Floats) -> PositionFit:
    histogram = np.zeros(BINS)
    _histogram(places.sequence, places.rank, places.in_sequence, probability, histogram)
    curves, log_curves, log_prior = _curves()
    joint = log_prior + log_curves @ histogram
    weights = np.exp2(joint - joint.max())
    return PositionFit(weights @ curves / weights.sum(), joint.max() + math.log2(weights.sum()))


def position_bits(density: Floats, places: WindowPlaces) -> Floats:
    """log2 of how much likelier than the average of its sequence each window is to be a site."""
    ratios = np.empty(len(places.rank))
    _mean_densities(
        np.append(0, density.cumsum()), density, places.rank, places.in_sequence, ratios
    )
    return np.log2(ratios)


@cache
def _curves() -> tuple[Floats, Floats, Floats]:
    """(curves, BINS) densities, their logs, and the log of each one's prior."""
    along = (np.arange(BINS) + 0.5) / BINS
    curves, weights = [EVEN], []
    for rank, spread in enumerate(SPREADS):
        centres = np.linspace(0, 1, round(1 / spread) + 1)
        bells = np.exp(-0.5 * ((along - centres[:, None]) / spread) ** 2)
        by_centre = np.where(centres % 0.5 == 0, LANDMARK_WEIGHT, 1)
        for order, share in enumerate(GATHERED_SHARES):
            curves += list(1 - share + share * bells / bells.mean(axis=1, keepdims=True))
            weights += list(by_centre / by_centre.sum() / 2 ** (rank + order))
    prior = np.append(1, weights / np.sum(weights)) / 2
    return np.array(curves), np.log2(curves), np.log2(prior)


@lean_kernel
def _histogram(sequence: Ints, rank: Ints, count: Ints, weights: Floats, histogram: Floats) -> None:
    """Spread each weight over the bins from rank / count to (rank + 1) / count.

    A sequence counts once at most, so that one cluster of sites is no evidence for a place.
    """
    first = 0
    while first < len(rank):
        last, total = first, 0.0
        while last < len(rank) and sequence[last] == sequence[first]:
            last, total = last + 1, total + weights[last]
        for c in range(first, last):
            step = BINS / count[c]
            low, high, height = rank[c] * step, (rank[c] + 1) * step, weights[c] / max(total, 1)
            for b in range(int(low), min(int(high) + 1, BINS)):
                histogram[b] += height * (min(high, b + 1) - max(low, b)) / step
        first = last


@lean_kernel
def _mean_densities(below: Floats, density: Floats, rank: Ints, count: Ints, means: Floats) -> None:
    """means[c] = the density's mean from rank / count to (rank + 1) / count.

    `below` (BINS + 1,) is its running sum.
    """
    for c in range(len(rank)):
        step = BINS / count[c]
        low, high = rank[c] * step, (rank[c] + 1) * step
        a, b = int(low), min(int(high), BINS - 1)
        means[c] = (below[b] + (high - b) * density[b] - below[a] - (low - a) * density[a]) / step
