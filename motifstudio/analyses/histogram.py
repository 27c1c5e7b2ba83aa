"""The sites of a search, binned by one of their three quantities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from motifstudio.analyses import wording
from motifstudio.analyses.settings import Labels, Settings
from motifstudio.engine.arrays import Flags, Floats, Ints
from motifstudio.engine.discovery.results import Motif
from motifstudio.engine.sites import Sites
from motifstudio.formats.tables import Table

BINS = 20
MOST_BINS = 40
LEFT_OUT = -1


class HistogramSettings(Settings):
    quantity: Literal["probability", "bits", "frequency"] = Field(
        "probability",
        title="Quantity",
        description="Probability: how likely a site is to be real. Bits: how well it matches. "
        "Frequency: how often the sampler held it.",
    )
    among: Annotated[
        Literal["all", "called", "map"],
        Labels(all="All candidates", called="Called sites", map="MAP solution"),
    ] = Field(
        "all",
        title="Among",
        description="Called sites have a probability of at least 0.5. The MAP solution is the "
        "single most probable set of sites.",
    )
    log_odds: bool = Field(
        False, title="Log-odds axis", description="Open up the piles at probability 0 and 1."
    )
    stacked: bool = Field(
        False, title="Stack all motifs", description="Add the other motifs of this search."
    )


@dataclass(frozen=True, eq=False)
class Histogram:
    settings: HistogramSettings
    edges: Floats
    names: tuple[str, ...]
    """The motif in view, then any that are stacked on it."""
    counts: Ints
    """(motifs, bins)"""
    bins: Ints
    """The bin of each site of the motif in view, or LEFT_OUT."""

    @property
    def on_log_odds(self) -> bool:
        return self.settings.log_odds and self.settings.quantity == "probability"

    def sites_in(self, bins: range) -> Flags:
        return (self.bins >= bins.start) & (self.bins < bins.stop)

    def counts_of(self, sites: Flags) -> Ints:
        return _tally(self.bins[sites], len(self.edges) - 1)

    def label(self, bins: range) -> str:
        low, high = (
            wording.number(self.edges[i], 2).removesuffix(".00") for i in (bins.start, bins.stop)
        )
        return f"{'log odds' if self.on_log_odds else self.settings.quantity} {low} to {high}"

    def table(self) -> Table:
        quantity = "log2_odds" if self.on_log_odds else self.settings.quantity
        names = [
            f"{name} ({self.names[:i].count(name) + 1})" if name in self.names[:i] else name
            for i, name in enumerate(self.names)
        ]
        return {
            f"{quantity}_from": self.edges[:-1],
            f"{quantity}_to": self.edges[1:],
            **dict(zip(names, self.counts, strict=True)),
        }


def run(motifs: Sequence[Motif], index: int, settings: HistogramSettings) -> Histogram:
    others = [motif for i, motif in enumerate(motifs) if settings.stacked and i != index]
    shown = [motifs[index], *others]
    values = [_values(motif.sites, settings) for motif in shown]
    members = [_members(motif.sites, settings) for motif in shown]
    if settings.quantity == "bits" or (settings.quantity == "probability" and settings.log_odds):
        edges = _round_edges(np.concatenate([v[m] for v, m in zip(values, members, strict=True)]))
    else:
        edges = np.arange(BINS + 1) / BINS
    bins = [
        np.where(member, np.searchsorted(edges[1:-1], value, side="right"), LEFT_OUT)
        for value, member in zip(values, members, strict=True)
    ]
    counts = np.array([_tally(each, len(edges) - 1) for each in bins])
    return Histogram(settings, edges, tuple(motif.name for motif in shown), counts, bins[0])


def _values(sites: Sites, settings: HistogramSettings) -> Floats:
    probability = sites.log_odds if settings.log_odds else sites.probability
    return {"probability": probability, "bits": sites.bits, "frequency": sites.frequency}[
        settings.quantity
    ]


def _members(sites: Sites, settings: HistogramSettings) -> Flags:
    everything = np.ones(len(sites), bool)
    return {"all": everything, "called": sites.called, "map": sites.in_map}[settings.among]


def _round_edges(values: Floats) -> Floats:
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    step = 2.0 ** max(math.ceil(math.log2(max(high - low, 1) / MOST_BINS)), -1)
    return np.arange(math.floor(low / step), math.floor(high / step) + 2) * step


def _tally(bins: Ints, count: int) -> Ints:
    return np.bincount(bins[bins != LEFT_OUT], minlength=count)
