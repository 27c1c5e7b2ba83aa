"""The prior over sets of sites, and the posterior of each window once they compete.

A sequence may hold any number of sites (ANR), zero or one (ZOOPS), or exactly one (OOPS), as in
MEME (Bailey and Elkan 1995).
"""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import Cutoff
from motifstudio.engine.discovery.model import SitesPerSequence
from motifstudio.engine.discovery.text import SearchText
from motifstudio.engine.kernels import lean_kernel

GUESS_STRENGTH = 8.0
"""The shape of the prior round an expected number of sites: it allows about 35% either way."""


class SiteCountPrior(NamedTuple):
    """The prior odds of one more site after n: (n + shape) e^(crowding n) / (limit − drain n).

    The rate of sites is integrated out, so it is learned and not guessed.
    """

    shape: float
    crowding: float
    limit: float
    drain: float


@lean_kernel
def odds_of_another(count_prior: SiteCountPrior, sites: float) -> float:
    """The prior odds of one more site, as `SiteCountPrior` gives them."""
    crowded = math.exp(count_prior.crowding * sites)
    return (sites + count_prior.shape) * crowded / (count_prior.limit - count_prior.drain * sites)


class SitePrior(NamedTuple):
    """A prior over the sets of sites of one motif: first how many, then which windows."""

    mode: SitesPerSequence
    count_prior: SiteCountPrior
    text: SearchText
    width: int
    strands: int

    @classmethod
    def of(
        cls,
        text: SearchText,
        mode: SitesPerSequence,
        width: int,
        strands: int,
        expected: int | None,
    ) -> "SitePrior":
        windows = text.windows(width)
        sequences = int(np.count_nonzero(windows.per_sequence))
        shape = 0.5 if expected is None else GUESS_STRENGTH
        if mode == "any":
            # Negative binomial. Each site rules out the windows it overlaps, so the next has
            # fewer to choose from.
            mean = expected or max(sequences, windows.total / 1000, 1)
            count_prior = SiteCountPrior(
                shape, windows.overlaps / max(windows.total, 1), 1 + shape / mean, 0.0
            )
        else:
            # Beta-binomial, over the sequences that have a site.
            share = 0.5 if expected is None else min(expected / max(sequences, 1), 0.95)
            count_prior = SiteCountPrior(
                shape, 0.0, max(sequences - 1, 0) + shape * (1 - share) / share, 1.0
            )
        return cls(mode, count_prior, text, width, strands)

    def odds(self, other_sites: float) -> float:
        """The prior odds of another site, somewhere."""
        if self.mode == "one":
            return 1.0
        most = self.count_prior.limit - 1e-3 if self.count_prior.drain else np.inf
        return odds_of_another(self.count_prior, float(max(min(other_sites, most), 0)))

    def choice_bits(self, starts: Ints) -> Floats:
        """What it costs to say which window, and which strand, a site is at."""
        windows = self.text.windows(self.width)
        if self.mode == "any":
            return np.full(len(starts), math.log2(self.strands * max(windows.total, 1)))
        per_sequence = windows.per_sequence[self.text.sequence_of(starts)]
        return np.asarray(np.log2(self.strands * np.maximum(per_sequence, 1.0)))

    def number_bits(self, sites: float) -> float:
        """What the rest of the sites' positions cost, given that their order does not matter."""
        if self.mode == "one":
            return 0.0
        shape, crowding, limit, _ = self.count_prior
        log_p = math.lgamma(sites + shape) - math.lgamma(shape)
        if self.mode == "any":
            log_p += shape * math.log(1 - 1 / limit) - sites * math.log(limit)
            log_p += crowding * sites * (sites - 1) / 2
        else:
            unsited = limit + 1 - np.count_nonzero(self.text.windows(self.width).per_sequence)
            log_p += math.lgamma(limit + 1 - sites) - math.lgamma(unsited)
            log_p += math.lgamma(shape + unsited) - math.lgamma(shape + limit + 1)
        return -log_p / math.log(2)

    def cutoff(self, sites: float, depth: float) -> Cutoff:
        """Keeps every window whose odds of being a site could be 2^-depth or better."""
        places = self.strands * max(self.text.windows(self.width).total, 1)
        if self.mode == "any":
            return Cutoff(math.log2(places / self.odds(sites)) - depth)
        return Cutoff(math.log2(places / max(sites, 1)) - depth, slack=depth)


class SitePosterior(NamedTuple):
    """Each candidate's posterior, with both sides kept so that neither rounds away."""

    site: Floats
    other: Floats
    log_total: float
    """log2 of the summed weight of every allowed set of sites."""

    @property
    def log_odds(self) -> Floats:
        site, other = np.log2(np.maximum([self.site, self.other], 1e-300))
        return np.asarray(site - other)


def posterior_anr(weights: Floats, begin: Ints, end: Ints, progress: Progress) -> SitePosterior:
    """Sum over all sets of candidates that do not overlap. `begin` must be sorted."""
    count = len(weights)
    odds, site, other = np.empty(count), np.empty(count), np.zeros(count)
    reached = np.zeros(count + 1)
    reached[0] = 1
    for first, last in progress.chunks(count, 1 << 16):
        _backward(weights, begin, end, count - last, count - first, odds, site)
    for first, last in progress.chunks(count, 1 << 16):
        _forward(odds, begin, end, first, last, reached, site, other)
    return SitePosterior(site, other, float(np.log1p(odds).sum()) / math.log(2))


def posterior_zoops(weights: Floats, sequence: Ints, may_be_empty: bool) -> SitePosterior:
    """Sum over all ways to give each sequence one site, or at most one. `sequence` is sorted."""
    firsts = np.flatnonzero(np.diff(sequence, prepend=-1))
    sizes = np.diff(firsts, append=len(weights))
    # The best window is summed apart, as its rivals would vanish in a subtraction from it.
    best = np.repeat(np.maximum.reduceat(weights, firsts), sizes)
    is_best = weights == best
    ties = np.add.reduceat(is_best, firsts, dtype=np.float64) - 1
    rest = np.add.reduceat(weights * ~is_best, firsts) + ties * best[firsts] + may_be_empty
    rivals = np.repeat(rest, sizes) + (best - weights)
    total = rivals + weights
    return SitePosterior(weights / total, rivals / total, float(np.log2(total[firsts]).sum()))


@lean_kernel
def _backward(
    weights: Floats, begin: Ints, end: Ints, first: int, last: int, odds: Floats, passed: Floats
) -> None:
    """The backward pass, in odds, which cannot overflow. Arrays are (candidates,).

    odds[c] = weights[c] × Π passed[r] over the later candidates r that overlap c, and
    passed[c] = 1 / (1 + odds[c]). The sum over all sets of sites is then Π (1 + odds).
    """
    for c in range(last - 1, first - 1, -1):
        odds[c] = weights[c]
        rival = c + 1
        while rival < len(weights) and begin[rival] < end[c]:
            odds[c] *= passed[rival]
            rival += 1
        passed[c] = 1 / (1 + odds[c])


@lean_kernel
def _forward(
    odds: Floats,
    begin: Ints,
    end: Ints,
    first: int,
    last: int,
    reached: Floats,
    site: Floats,
    other: Floats,
) -> None:
    """The forward pass: reached[c] is the probability that no earlier site covers candidate c.

    site[c] = reached[c] × odds[c] / (1 + odds[c]), and `other` is the rest, summed apart.
    """
    for c in range(first, last):
        passed = reached[c] / (1 + odds[c])
        site[c] = passed * odds[c]
        other[c] += passed
        reached[c + 1] += passed
        rival = c + 1
        while rival < len(odds) and begin[rival] < end[c]:
            other[rival] += site[c]
            rival += 1
        reached[rival] += site[c]
