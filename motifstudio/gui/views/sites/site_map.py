"""Where the sites lie."""

from collections.abc import Callable
from functools import partial

import numpy as np

from motifstudio.analyses.common import site_positions
from motifstudio.analyses.common.site_positions import SitePositions
from motifstudio.analyses.common.site_report import Findings
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.parts.row import Row
from motifstudio.figures.site_map import MapFigure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import choice, column, framed, label, panes, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.sites.motif_view import InspectingView
from motifstudio.gui.views.zoom_bar import ZoomBar
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.selection import toggled

KEY = "The taller a block, the better the match."
STRANDS = " Those below the line are on the minus strand."
WORK_PER_SITE = 30


class MapView(InspectingView):
    title = "Map"

    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address, findings)
        self.canvas = Canvas(
            MapFigure(self.theme, self.sequences, [self.report, *self.others]), "Map of sites"
        )
        self.figure = self.zoomable = self.canvas.figure
        self.figure.picked.connect(self._pick_site)
        self.zoom_bar = ZoomBar(self.figure)
        self._revealed = -1
        shares = (3, 2, 3) if self.report.oriented else (1, 1)
        self.spreads = [
            Canvas(HistogramFigure(self.theme), "Where the sites lie", scrolls=False)
            for _ in shares
        ]
        spreads = row(*self.spreads, spacing=0)
        for place, canvas in enumerate(self.spreads):
            spreads.setStretch(place, shares[place])
            canvas.figure.picked.connect(partial(self.pick_bars, canvas.figure))
        self._shares = shares
        upper = framed(column(self.zoom_bar, self.canvas, spacing=2))
        self.body.addWidget(panes((upper, 2), (framed(spreads), 1)), 1)

        subsets = self.report.subsets
        self.among = choice("", {name: name for name in subsets})
        self.among.setCurrentText(
            next((n for n in subsets if subsets[n] is self.report.believed), "")
        )
        self.memory.keep_controls(among=self.among)
        self.among.currentIndexChanged.connect(self.refresh)
        form = form_layout()
        add_row(form, "Show", self.among, "Which sites to map and count.")
        key = label(KEY + STRANDS * self.report.oriented, "muted")
        self.add_to_inspector(label("MAP", "section"), framed(form), key)

    @property
    def shows_part(self) -> bool:
        return self.figure.scrolls or self.figure.zoomed

    def refresh(self) -> None:
        super().refresh()
        subset, selected = self.among.currentData(), self.selected_sites
        shown = [report.subsets[subset] for report in self.figure.reports]
        counted = shown[0]
        self.figure.display(
            [counted if selected is None else counted | selected, *shown[1:]], selected
        )
        focus = self.selection.focus_in(self.sites)
        if focus is not None and focus != self._revealed:
            self._revealed = focus
            self.figure.reveal(focus)
        size = WORK_PER_SITE * len(self.sites)
        self.compute(
            "Mapping sites", size, lambda _: site_positions.run(self.report, counted), self._show
        )

    def _show(self, found: SitePositions) -> None:
        self.headline.setText(found.sentence)
        for canvas, bars in zip(self.spreads, found.histograms, strict=True):
            canvas.figure.display(bars, self.selected_sites)

    def _pick_site(self, pick: Pick) -> None:
        before, site = self.before(pick).sites_of(self.sites), pick.latest.row
        self.select_sites(toggled(before, np.arange(len(self.sites)) == site, pick.toggle), site)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        spreads = [canvas.figure.on_paper(theme, whole) for canvas in self.spreads]
        return [self.figure.on_paper(theme, whole), Row(spreads, self._shares)]

    def caption(self, whole: bool = True) -> str:
        figure, subset = self.figure, self.among.currentData()
        others = captions.listed([report.name for report in self.others])
        spreads = ["position", *["strand"] * self.report.oriented, "gap to the next site"]
        return captions.paragraph(
            f"Map of the sites of {self.subject} "
            f"({subset}, n = {self.report.subsets[subset].sum():,}).",
            captions.map_extent(figure, whole),
            KEY + STRANDS * self.report.oriented,
            others and f"Paler blocks in other colours are the sites of {others}.",
            self.sequences.features and captions.FEATURES,
            f"Beneath are histograms of their {captions.listed(spreads)}, over all of the input.",
            self.describe_selected(),
        )

    def table(self) -> Callable[[], Table]:
        tables = [c.figure.histogram.table() for c in self.spreads if c.figure.histogram]
        return lambda: {name: [cell for t in tables for cell in t[name]] for name in tables[0]}
