"""Where a motif's sites lie: along the sequences, on which strand, and how far apart."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from motifstudio.analyses.common.histogram import Histogram, binned, round_edges
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats

BINS = 24
CLOSE = 100
"""Letters. Spacing is shown up to here when a fair share of neighbours are this close."""


@dataclass(frozen=True, eq=False)
class SitePositions:
    histograms: tuple[Histogram, ...]
    sentence: str


def run(report: SiteReport, counted: Flags) -> SitePositions:
    sites, sequences = report.sites, report.sequences

    def histogram(axis: str, edges: ArrayLike, values: ArrayLike) -> Histogram:
        return binned(axis, np.asarray(edges), [report.name], [np.where(counted, values, np.nan)])

    room = sequences.lengths[sites.sequence] - sites.width + 1
    along = (sites.start + 0.5) / room
    if sequences.width is None:
        position = histogram("position (% of the way along)", np.linspace(0, 100, 21), 100 * along)
    else:
        step = -(-sequences.width // BINS)
        edges = np.arange(1, sequences.width + 1 + step, step)
        position = histogram(
            "position of the site's middle", edges, sites.start + (sites.width + 1) / 2
        )
    strand = replace(
        histogram("strand", np.arange(3.0), sites.reverse + 0.5), categories=("plus", "minus")
    )

    gaps = _gaps_to_next(report, counted)
    known = gaps[~np.isnan(gaps)]
    reach = CLOSE if not len(known) or (known < CLOSE).mean() > 0.1 else np.inf
    gaps[gaps >= reach] = np.nan
    axis = "gap to the next site" + f" (under {CLOSE})" * bool((known >= reach).any())
    spacing = histogram(axis, round_edges(gaps, BINS, 1), gaps)

    histograms = (position, strand, spacing) if report.oriented else (position, spacing)
    return SitePositions(histograms, _sentence(report, counted, along[counted]))


def _gaps_to_next(report: SiteReport, counted: Flags) -> Floats:
    sites, order = report.sites, np.flatnonzero(counted)
    gaps = np.full(len(sites), np.nan)
    together = np.diff(sites.sequence[order]) == 0
    gaps[order[:-1][together]] = np.diff(sites.start[order])[together] - sites.width
    return gaps


def _sentence(report: SiteReport, counted: Flags, along: Floats) -> str:
    if not len(along):
        return "No site is called, so there is nothing to map."
    fifths = np.bincount((5 * along).astype(int).clip(0, 4), minlength=5) / len(along)
    # The fullest fifth of an even spread passes three standard errors about once in 100.
    if fifths.max() - 0.2 > 3 * 0.4 / np.sqrt(len(along)):
        part = ("first", "second", "middle", "fourth", "last")[fifths.argmax()]
        spread = f"{fifths.max():.0%} lie in the {part} fifth of their sequence"
    else:
        spread = "no part of the sequence is clearly favoured"
    strands = (
        f", {1 - report.sites.reverse[counted].mean():.0%} on the plus strand" * report.oriented
    )
    return f"{wording.counted(len(along), 'site')}{strands}; {spread}."
