"""Sites in bins: by one of their measures, or by where they lie."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.formats.tables import Table

SHARE_BINS = 20
MOST_BINS = 40
LEFT_OUT = -1
LOG_ODDS_AXIS = "log odds that the site is real (bits; −10 is about 1 in 1,000)"

POSITION_BINS = 24
CLOSE = 100
"""Letters. Spacing is shown up to here when a fair share of neighbours are this close."""


@dataclass(frozen=True, eq=False)
class Histogram:
    axis: str
    edges: Floats
    names: tuple[str, ...]
    """The motif in view, then any that are stacked on it."""
    counts: Ints
    """(motifs, bins)"""
    bins: Ints
    """The bin of each site of the motif in view, or LEFT_OUT."""
    called_at: float | None = None
    categories: tuple[str, ...] = ()
    """The bins' names, when they are kinds and not ranges."""

    def sites_in(self, bins: range) -> Flags:
        return (self.bins >= bins.start) & (self.bins < bins.stop)

    def counts_of(self, sites: Flags) -> Ints:
        return _count(self.bins[sites], len(self.edges) - 1)

    def label(self, index: int) -> str:
        if self.categories:
            return self.categories[index]
        low, high = (f"{edge:,.10g}".replace("-", "−") for edge in self.edges[index : index + 2])
        return f"from {low} to under {high}"

    def table(self) -> Table:
        motifs, bins = np.indices(self.counts.shape).reshape(2, -1)
        return {
            "quantity": [self.axis] * len(bins),
            "motif": [self.names[motif] for motif in motifs],
            "bin": [self.label(index) for index in bins],
            "sites": self.counts.ravel(),
        }


class Binning(NamedTuple):
    measure: int = 0
    subset: str | None = None
    """None for the first."""
    log_odds: bool = False


def by_measure(reports: Sequence[SiteReport], binning: Binning) -> Histogram:
    """The first report's sites, with those of any others stacked on them."""
    measures = [report.measures[binning.measure] for report in reports]
    measure, subset = measures[0], binning.subset or next(iter(reports[0].subsets))
    opened = binning.log_odds and measure.log_odds is not None
    values = [
        np.where(
            report.subsets[subset],
            m.log_odds if opened and m.log_odds is not None else m.values,
            np.nan,
        )
        for report, m in zip(reports, measures, strict=True)
    ]
    if measure.is_p_value:
        values = [-np.log10(each) for each in values]
    plain_share = measure.is_share and not opened
    edges = (
        np.arange(SHARE_BINS + 1) / SHARE_BINS
        if plain_share
        else round_edges(np.concatenate(values))
    )
    axis, called_at = (LOG_ODDS_AXIS, 0.0) if opened else (measure.axis, measure.called_at)
    return binned(axis, edges, [report.name for report in reports], values, called_at)


def binned(
    axis: str,
    edges: Floats,
    names: Sequence[str],
    values: Sequence[Floats],
    called_at: float | None = None,
) -> Histogram:
    """NaN is left out, and the outer bins take whatever lies beyond them."""
    bins = [
        np.where(np.isnan(v), LEFT_OUT, np.searchsorted(edges[1:-1], v, "right")) for v in values
    ]
    counts = np.array([_count(each, len(edges) - 1) for each in bins])
    return Histogram(axis, edges, tuple(names), counts, bins[0], called_at)


def round_edges(values: Floats, most_bins: int = MOST_BINS, least_step: float = 0.5) -> Floats:
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    step = round_step(max((high - low) / most_bins, least_step))
    return np.arange(math.floor(low / step), math.floor(high / step) + 2) * step


def round_step(least: float) -> float:
    """
    >>> round_step(0.3), round_step(1), round_step(17)
    (0.5, 1.0, 20.0)
    """
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * m for m in (1, 2, 5, 10) if power * m >= least * 0.999)


def _count(bins: Ints, count: int) -> Ints:
    return np.bincount(bins - LEFT_OUT, minlength=count + 1)[1:]


@dataclass(frozen=True, eq=False)
class SitePositions:
    histograms: tuple[Histogram, ...]
    sentence: str


def by_position(report: SiteReport, counted: Flags) -> SitePositions:
    """Along the sequences, on which strand, how far apart, and how far from any genes."""
    sites, sequences = report.sites, report.sequences

    def histogram(axis: str, edges: ArrayLike, values: ArrayLike) -> Histogram:
        return binned(axis, np.asarray(edges), [report.name], [np.where(counted, values, np.nan)])

    room = sequences.lengths[sites.sequence] - sites.width + 1
    along = (sites.start + 0.5) / room
    if sequences.width is None:
        position = histogram("position (% of the way along)", np.linspace(0, 100, 21), 100 * along)
    else:
        step = -(-sequences.width // POSITION_BINS)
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
    spacing = histogram(axis, round_edges(gaps, POSITION_BINS, 1), gaps)

    histograms = (position, strand, spacing) if report.oriented else (position, spacing)
    sentence = _sentence(report, counted, along[counted])
    if (nearest := PlacedStretches.of(sites, sequences).nearest_genes()) is None:
        return SitePositions(histograms, sentence)
    distances = np.where(counted, nearest[1], np.nan)
    known = distances[~np.isnan(distances)]
    if len(known):
        sentence += f" {(known < 0).mean():.0%} are upstream of the nearest gene’s start."
    return SitePositions((*histograms, _from_gene_starts(report.name, distances, known)), sentence)


def _from_gene_starts(name: str, distances: Floats, known: Floats) -> Histogram:
    """Even about the start, and wide enough for nine sites in ten."""
    half = POSITION_BINS // 2
    step = round_step((np.quantile(np.abs(known), 0.9) + 1) / half + 1) if len(known) else 1.0
    edges = np.arange(-half, half + 1) * step
    beyond = (distances < edges[0]) | (distances >= edges[-1])
    axis = "from gene start" + f" (within {edges[-1]:,.0f})" * bool(beyond.any())
    return binned(axis, edges, [name], [np.where(beyond, np.nan, distances)])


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
