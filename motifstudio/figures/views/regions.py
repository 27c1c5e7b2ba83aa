"""The regions of a BED or GFF3 file."""

from collections.abc import Callable

import numpy as np

from motifstudio.analyses.common.columns import DataColumn, table_of
from motifstudio.analyses.common.dataset import RegionSet
from motifstudio.analyses.common.histogram import binned, round_edges
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table


class RegionsPresenter(Presenter[RegionSet]):
    id, title = "regions", "Regions"

    def setup(self) -> None:
        regions = self.content.regions
        self.headline = (
            "Open their genome, then choose Extract regions or Add as features under Analyse."
        )
        lengths = (regions.ends - regions.starts).astype(float)
        bars = binned("length", round_edges(lengths, least_step=1), ["regions"], [lengths])
        self.add("lengths", HistogramFigure(self.theme, "region").display(bars))
        strands = np.array([".", "+", "-"])[regions.strands]
        self.columns = [
            DataColumn("sequence", regions.names, "Sequence", 130),
            DataColumn("start", regions.starts + 1, "Start", 104, "Counted from 1."),
            DataColumn("end", regions.ends, "End", 104, "Inclusive."),
            DataColumn("strand", strands, "±", 28, "The strand."),
            DataColumn("kind", regions.kinds, "Kind", 120),
            DataColumn("label", regions.labels, "Label", 230),
        ]

    def caption(self, whole: bool = True) -> str:
        return f"Histogram of the lengths in {self.subject} ({self.content.summary})."

    def table(self) -> Callable[[], Table]:
        return lambda: table_of(self.columns)
