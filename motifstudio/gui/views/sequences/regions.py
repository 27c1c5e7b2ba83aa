"""The regions of a BED or GFF3 file."""

from collections.abc import Callable

import numpy as np

from motifstudio.analyses.common.dataset import RegionSet
from motifstudio.analyses.common.histogram import binned, round_edges
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

GUIDE = {
    "Extract regions": "With the genome open, this cuts the regions out as sequences to search.",
    "Add as features": "This draws them under the sequences, on maps and tracks.",
}
STRANDS = {1: "+", -1: "-", 0: "."}


class RegionsView(View):
    title = "Regions"

    def __init__(self, workspace: Workspace, address: Address, content: RegionSet) -> None:
        super().__init__(workspace, address)
        self.regions = regions = content.regions
        self.summary = content.summary
        self.headline.setText(
            "Open their genome, then choose Extract regions or Add as features under Analyse."
        )
        lengths = (regions.ends - regions.starts).astype(float)
        self.lengths = Canvas(HistogramFigure(self.theme, "region"), "Lengths", scrolls=False)
        self.lengths.figure.display(
            binned("length", round_edges(lengths, least_step=1), ["regions"], [lengths])
        )
        listed = ColumnTable("Regions", self.theme)
        listed.display(
            len(lengths),
            [
                TableColumn("Sequence", "", 130, regions.names.__getitem__),
                TableColumn(
                    "Start", "Counted from 1.", 104, lambda i: f"{regions.starts[i] + 1:,}", True
                ),
                TableColumn("End", "Inclusive.", 104, lambda i: f"{regions.ends[i]:,}", True),
                TableColumn("±", "The strand.", 28, lambda i: STRANDS[regions.strands[i]]),
                TableColumn("Kind", "", 120, regions.kinds.__getitem__),
                TableColumn("Label", "", 230, regions.labels.__getitem__),
            ],
        )
        self.body.addWidget(panes((self.lengths, 1), (listed, 2)), 1)
        self.add_to_inspector(label("REGIONS", "section"))
        self.explain_terms(GUIDE)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.lengths.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        return f"Histogram of the lengths in {self.subject} ({self.summary})."

    def table(self) -> Callable[[], Table]:
        regions = self.regions
        return lambda: {
            "sequence": regions.names,
            "start": regions.starts + 1,
            "end": regions.ends,
            "strand": np.array([".", "+", "-"])[regions.strands],
            "kind": regions.kinds,
            "label": regions.labels,
        }
