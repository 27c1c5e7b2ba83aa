"""What a search learned of one motif besides its letters, in words."""

import math

import numpy as np

from motifstudio.core import wording
from motifstudio.core.arrays import Floats
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.results import ABOUT_ONE, MotifFit
from motifstudio.engine.discovery.search import MARGIN_BITS, SIGNIFICANT

NEAR = 0.04
"""The share of a sequence's length within which sites are said to be at its middle or an end."""
ALIKE = 1.1
"""How many times longer than others most sequences may be, for a place to be given in letters."""


def e_value(value: float) -> str:
    """`MotifFit.e_value` stops near the ends of what a float holds.

    >>> [e_value(value) for value in (2.0**-996, 2.5e-7, 0.31, 35.2, 3.2e5)]
    ['E < 1e−299', 'E = 2.5e−7', 'E = 0.31', 'E = 35', 'E = 3.2e5']
    """
    if not 1e-299 < value < 1e299:
        return "E < 1e−299" if value < 1 else "E > 1e299"
    large = f"{value:.1e}".replace("e+0", "e").replace("e+", "e")
    return f"E = {wording.e_value(value) if value < 1e4 else large}"


def pays(fit: MotifFit) -> bool:
    """As it stands now. An edit can change that, but not whether it counts as proven."""
    return fit.evidence_bits > MARGIN_BITS


def shortfall(fit: MotifFit) -> str:
    """By how much an unproven candidate fails to pay."""
    if pays(fit):
        return "it paid only after it was edited"
    if fit.enrichment_bits == -math.inf:
        return "no commoner than in the control"
    bits = wording.whole_bits(max(MARGIN_BITS - fit.evidence_bits, 1))
    blame = " against the control" * bool(fit.enrichment_bits < fit.saved_bits)
    return f"{e_value(fit.e_value)}, {bits} short of paying{blame}"


def caveat(fit: MotifFit) -> str:
    if fit.is_proven:
        return "" if pays(fit) else f"As edited, it no longer pays (E ≤ {SIGNIFICANT})."
    return (
        f"Unproven: {shortfall(fit)}. It may be chance, and its sites and probabilities hold "
        "only if it is real."
    )


def spread(fit: MotifFit) -> str:
    """The id of how its sites are shared among the sequences."""
    if fit.occupancy is None:
        return "anywhere"
    return "one" if fit.sites_if_any < ABOUT_ONE else "several"


def gathers_at(fit: MotifFit, sequences: Sequences) -> float:
    """The share of the way along a sequence round which the middles of its sites gather, or NaN.

    The fitted curve gives only the breadth, as it runs over the letters that were searched.
    """
    if (density := fit.position_density) is None or not len(sites := fit.sites):
        return math.nan
    shares = (sites.start + sites.width / 2) / sequences.lengths[sites.sequence]
    steps, reach = (shares * len(density)).astype(int), _half_width(density)
    weights = np.bincount(steps, sites.probability, len(density))
    densest = np.convolve(weights, np.hanning(2 * reach + 3))[reach + 1 :].argmax()
    near = np.abs(steps - densest) <= reach
    return float(np.average(shares[near], weights=sites.probability[near] + 1e-9))


def _half_width(density: Floats) -> int:
    """In steps, at half the height of its peak."""
    return int(np.count_nonzero(density > (density.max() + density.min()) / 2)) // 2 + 1


def gathering(fit: MotifFit, sequences: Sequences) -> str:
    """Where the middles of its sites gather, or nothing."""
    if math.isnan(share := gathers_at(fit, sequences)):
        return ""
    for landmark, at in (("middle", 0.5), ("start", 0), ("end", 1)):
        if abs(share - at) < NEAR:
            return f"near the {landmark}"
    short, length, long = np.quantile(sequences.lengths, [0.1, 0.5, 0.9])
    if long > ALIKE * short:
        return f"about {round(20 * share) * 5}% of the way along"
    distance = min(share, 1 - share) * length
    step = 10 ** max(math.floor(math.log10(length / 20)), 0)
    letters = wording.counted(round(distance / step) * step, sequences.alphabet.unit)
    return f"about {letters} {'after the start' if share < 0.5 else 'before the end'}"


def habits(fit: MotifFit, sequences: Sequences) -> list[str]:
    """Sentences on how its sites are spread, and on where they gather."""
    many = {
        "anywhere": "A sequence may have any number.",
        "one": "Most sequences with a site have just one.",
        "several": f"Sequences with a site have about {fit.sites_if_any:.1f} each.",
    }
    said = [many[spread(fit)]] * (len(sequences) > 1)
    place = gathering(fit, sequences)
    return [*said, f"Sites gather {place}."] if place else said
