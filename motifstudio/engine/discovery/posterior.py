"""Each window's probability of being a site, summed over all the sets of sites that can be."""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.site_prior import SitePrior
from motifstudio.engine.kernels import lean_kernel

WINDOWS_AT_ONCE = 1 << 16


class Spans(NamedTuple):
    """The letters that each window would keep to itself, in order of `begin`."""

    begin: Ints
    end: Ints
    sequence: Ints


class SitePosterior(NamedTuple):
    """Both sides of each probability are kept, so that neither rounds away."""

    site: Floats
    other: Floats
    occupied: float
    """The expected number of sequences that have a site."""
    entropy: float
    """In bits, of the whole set of sites."""

    @property
    def log_odds(self) -> Floats:
        site, other = np.log2(np.maximum([self.site, self.other], 1e-300))
        return np.asarray(site - other)


def site_posterior(
    log_weights: Floats, spans: Spans, prior: SitePrior, progress: Progress
) -> SitePosterior:
    count = len(log_weights)
    if not count:
        return SitePosterior(np.zeros(0), np.zeros(0), 0.0, 0.0)
    weights = np.exp2(log_weights)
    firsts = np.flatnonzero(np.diff(spans.sequence, prepend=-1))
    sizes = np.diff(firsts, append=count)
    if prior.single:
        # The best window is summed apart, as its rivals would vanish in a subtraction from it.
        best = np.maximum.reduceat(weights, firsts)
        is_best = weights == np.repeat(best, sizes)
        ties = np.add.reduceat(is_best, firsts, dtype=np.float64) - 1
        rest = np.add.reduceat(weights * ~is_best, firsts) + ties * best + prior.empty
        site, other = weights, np.repeat(rest, sizes) + (np.repeat(best, sizes) - weights)
        totals, log_scale, empty = rest + best, 0.0, np.full(len(firsts), prior.empty)
    else:
        odds, site, other = np.empty(count), np.empty(count), np.zeros(count)
        reached = np.zeros(count + 1)
        reached[0] = 1
        for first, last in progress.chunks(count, WINDOWS_AT_ONCE):
            backward(weights, spans, count - last, count - first, odds, site)
        for first, last in progress.chunks(count, WINDOWS_AT_ONCE):
            _forward(odds, spans, first, last, reached, site, other)
        # So far a sequence with no site has had a weight of 1.
        log_sums = np.add.reduceat(np.log1p(odds), firsts)
        none = np.exp(-log_sums)
        log_scale, empty = log_sums.sum() / math.log(2), prior.empty * none
        totals = empty - np.expm1(-log_sums)
        other = np.maximum(other + np.repeat(empty - none, sizes), 0)
    scale = np.repeat(1 / totals, sizes)
    site, unoccupied = site * scale, float((empty / totals).sum())
    entropy = log_scale + np.log2(totals).sum() - site @ log_weights
    entropy -= unoccupied * math.log2(prior.empty or 1)
    return SitePosterior(site, other * scale, len(firsts) - unoccupied, float(entropy))


@lean_kernel
def backward(
    weights: Floats, spans: Spans, first: int, last: int, odds: Floats, passed: Floats
) -> None:
    """The backward pass, in odds, which cannot overflow. Arrays are (windows,).

    odds[c] = weights[c] × Π passed[r] over the later windows r that overlap c, and
    passed[c] = 1 / (1 + odds[c]). The sum over all sets of sites is then Π (1 + odds).
    """
    for c in range(last - 1, first - 1, -1):
        odds[c] = weights[c]
        rival = c + 1
        while rival < len(weights) and spans.begin[rival] < spans.end[c]:
            odds[c] *= passed[rival]
            rival += 1
        passed[c] = 1 / (1 + odds[c])


@lean_kernel
def _forward(
    odds: Floats, spans: Spans, first: int, last: int, reached: Floats, site: Floats, other: Floats
) -> None:
    """The forward pass: reached[c] is the probability that no earlier site covers window c.

    site[c] = reached[c] × odds[c] / (1 + odds[c]), and `other` is the rest, summed apart.
    """
    for c in range(first, last):
        passed = reached[c] / (1 + odds[c])
        site[c] = passed * odds[c]
        other[c] += passed
        reached[c + 1] += passed
        rival = c + 1
        while rival < len(odds) and spans.begin[rival] < spans.end[c]:
            other[rival] += site[c]
            rival += 1
        reached[rival] += site[c]
