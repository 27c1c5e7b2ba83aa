"""Where sites fall before their letters are seen, and how that is learned.

A sequence may hold any number of sites (ANR), zero or one (ZOOPS), or exactly one (OOPS), as in
MEME (Bailey and Elkan 1995). Left open, ANR competes with a hurdle model that includes the other
two: a share of the sequences have sites, and those have a Poisson number of them, but not none.
"""

import math
from typing import Literal, NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.engine.discovery.positions import EVEN, fit_positions, position_bits
from motifstudio.engine.discovery.results import MotifFit
from motifstudio.engine.discovery.text import WindowPlaces

SitesPerSequence = Literal["any", "zero-or-one", "one"]

GUESS_STRENGTH = 8.0
"""The shape of the prior round an expected number of sites: it allows about 35% either way."""
OCCUPIED, UNOCCUPIED = 1.5, 1.0
"""Pseudocounts of sequences with and without a site. People bring those that should have one."""
POISSON_MEANS = np.geomspace(0.02, 12, 28)
_MEAN_PRIOR = POISSON_MEANS * np.exp(-POISSON_MEANS)
_LOG_MEAN_PRIOR = np.log(_MEAN_PRIOR / _MEAN_PRIOR.sum())
_LOG_MEANS, _LOG_NONZERO = np.log(POISSON_MEANS), np.log(np.expm1(POISSON_MEANS))
HURDLE_SHARE = 0.7
FEWEST_SEQUENCES = 3


class SitePrior(NamedTuple):
    """A set of sites in a sequence has the product of their weights, and no site has `empty`."""

    rate: float
    """Under ANR the weight of a window, and otherwise that of all a sequence's windows."""
    occupancy: float | None = None
    """The share of sequences that have a site. None under ANR."""
    single: bool = False
    """Whether a sequence has one site at most."""
    density: Floats = EVEN
    """Of sites along a sequence."""

    @staticmethod
    def of(motif: MotifFit) -> "SitePrior":
        """Near enough to the one that it was found with for refitting to start from."""
        density = EVEN if motif.position_density is None else motif.position_density
        if motif.occupancy is None:
            return SitePrior(motif.rate, density=density)
        single = motif.sites_if_any == 1
        return SitePrior(
            1.0 if single else 2 * (motif.sites_if_any - 1), motif.occupancy, single, density
        )

    @property
    def empty(self) -> float:
        if self.occupancy is None:
            return 1.0
        return (1 / self.occupancy - 1) * (self.rate if self.single else math.expm1(self.rate))

    @property
    def sites_if_any(self) -> float:
        """The mean number in a sequence that has some, under the hurdle model."""
        return 1.0 if self.single else self.rate / -math.expm1(-self.rate)

    def window_bits(self, places: WindowPlaces, strands: int) -> Floats:
        """log2 of each window's weight, on one of the strands."""
        bits = position_bits(self.density, places) + math.log2(self.rate / strands)
        return bits if self.occupancy is None else bits - np.log2(places.in_sequence)

    def usual_bits(self, places: WindowPlaces, strands: int) -> Floats:
        """log2 of the share of windows that are sites, in each window's sequence."""
        if self.occupancy is None:
            return np.full(len(places.rank), math.log2(self.rate / strands))
        return np.log2(self.occupancy * self.sites_if_any / strands / places.in_sequence)

    def no_site_bits(self, places: WindowPlaces) -> float:
        """log2 of the probability that no sequence has a site, or 0 where all must."""
        if self.occupancy is None:
            return -self.rate * places.total / math.log(2)
        return places.sequences * math.log2(1 - self.occupancy) if self.occupancy < 1 else 0.0


class SitePriorFit(NamedTuple):
    prior: SitePrior
    bits: float
    """log2 of the probability of the sites' places, with the prior's parameters integrated out."""
    position_bits: float
    """The part of that which comes from their gathering at a position."""


def first_prior(mode: SitesPerSequence | None, places: WindowPlaces, sites: float) -> SitePrior:
    """For a chain that guesses at this many sites."""
    sequences = max(places.sequences, 1)
    if mode in ("zero-or-one", "one"):
        return SitePrior(1.0, 1.0 if mode == "one" else min(sites / sequences, 0.9), single=True)
    if mode == "any" or sequences < FEWEST_SEQUENCES or sites > 1.5 * sequences:
        return SitePrior(sites / max(places.total, sites))
    return SitePrior(0.1, min(sites / sequences, 0.9))


def fit_site_prior(
    mode: SitesPerSequence | None,
    expected: int | None,
    places: WindowPlaces,
    strands: int,
    probability: Floats,
    occupied: float,
    hurdle_share: float = HURDLE_SHARE,
) -> SitePriorFit:
    """From each window's probability, and the expected number of sequences that have a site."""
    sites, fits = max(float(probability.sum()), 0.01), []
    occupied = min(occupied, sites, places.sequences)
    if mode in (None, "any"):
        fits.append(_any_number(expected, places, sites))
    if mode != "any" and (mode or places.sequences >= FEWEST_SEQUENCES):
        prior, nats = _hurdle(mode, expected, places.sequences, sites, occupied)
        fits.append((prior, nats - float(probability @ np.log(places.in_sequence))))
    shares = (1 - hurdle_share, hurdle_share) if len(fits) > 1 else (1.0,)
    evidence = [nats + math.log(share) for (_, nats), share in zip(fits, shares, strict=True)]
    positions = fit_positions(places, probability)
    prior = fits[evidence.index(max(evidence))][0]._replace(density=positions.density)
    bits = float(np.logaddexp.reduce(evidence)) / math.log(2) - sites * math.log2(strands)
    return SitePriorFit(prior, bits + positions.bits, positions.bits)


def _any_number(
    expected: int | None, places: WindowPlaces, sites: float
) -> tuple[SitePrior, float]:
    """A negative binomial number of sites. Each rules out the windows that it overlaps."""
    windows = max(places.total, 1)
    shape = 0.5 if expected is None else GUESS_STRENGTH
    limit = 1 + shape / (expected or max(places.sequences, windows / 1000, 1))
    crowding = places.overlaps / windows
    nats = math.lgamma(sites + shape) - math.lgamma(shape) + shape * math.log(1 - 1 / limit)
    nats += crowding * sites * (sites - 1) / 2 - sites * math.log(limit * windows)
    rate = (sites + shape - 0.5) * math.exp(min(crowding * sites, 5)) / (limit * windows)
    return SitePrior(rate), nats


def _hurdle(
    mode: SitesPerSequence | None, expected: int | None, count: int, sites: float, occupied: float
) -> tuple[SitePrior, float]:
    """A beta-binomial number of occupied sequences, less the cost of each site's window."""
    if mode == "one":
        return SitePrior(1.0, 1.0, single=True), 0.0
    a, b = OCCUPIED, UNOCCUPIED
    if expected is not None:
        a, b = GUESS_STRENGTH, GUESS_STRENGTH * (1 / min(expected / max(count, 1), 0.95) - 1)
    nats = _log_beta(a + occupied, b + count - occupied) - _log_beta(a, b)
    occupancy = (a + occupied) / (a + b + count)
    if mode == "zero-or-one":
        return SitePrior(1.0, occupancy, single=True), nats
    joint = _LOG_MEAN_PRIOR + sites * _LOG_MEANS - occupied * _LOG_NONZERO
    weights = np.exp(joint - joint.max())
    mean = math.exp(weights @ _LOG_MEANS / weights.sum())
    return SitePrior(mean, occupancy), nats + joint.max() + math.log(weights.sum())


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
