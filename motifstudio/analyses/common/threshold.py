"""A cut-off in bits, and how many of the sites above it chance would explain."""

from dataclasses import dataclass

import numpy as np

from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.scan import SIGNIFICANT
from motifstudio.core.arrays import Flags
from motifstudio.core.sites import Hits
from motifstudio.engine.discovery.results import ChanceCurve

STEPS_PER_BIT = 10


@dataclass(frozen=True, eq=False)
class Threshold:
    bits: float
    passing: Flags
    expected: float
    significant: int = 0
    """How many of a scan's passing hits stand out by their own q-values."""
    is_proven: bool = True

    @property
    def seen(self) -> int:
        return int(self.passing.sum())

    @property
    def real(self) -> float:
        # Noise in a large count of chance hits can swamp a few that are surely real.
        return max(self.seen - self.expected, self.significant * (1 - SIGNIFICANT), 0)

    @property
    def sentence(self) -> str:
        expected = f"{self.expected:,.0f}" if self.expected >= 9.5 else f"{self.expected:.1f}"
        expected = "under 0.1" if self.expected < 0.05 else expected
        lead = ""
        if 0 < self.significant < self.seen:
            best = "hit stands" if self.significant == 1 else f"{self.significant:,} hits stand"
            lead = f"The best {best} out from chance (q ≤ {SIGNIFICANT}). "
        return (
            f"{lead}At {self.bits:.1f} bits or more: {self.seen:,} seen, {expected} expected by "
            f"chance, about {self.real:,.0f} real{'' if self.is_proven else ' if the motif is'}."
        )


def at(report: SiteReport, chance: ChanceCurve, bits: float | None) -> Threshold:
    """With no `bits`, the threshold that passes about as many sites as are believed."""
    scores = report.sites.bits
    if bits is None:
        believed = max(int(report.believed.sum()), 1)
        cut = np.partition(scores, -believed)[-believed] if len(scores) else 0
        bits = np.floor(cut * STEPS_PER_BIT) / STEPS_PER_BIT
    bits = float(np.clip(bits, chance.bits[0], chance.bits[-1]))
    logs = np.log(np.maximum(chance.expected, 1e-300))
    sites, passing = report.sites, scores >= bits
    significant = (sites.q_value[passing] <= SIGNIFICANT).sum() if isinstance(sites, Hits) else 0
    expected = float(np.exp(np.interp(bits, chance.bits, logs)))
    return Threshold(bits, passing, expected, int(significant), report.is_proven)
