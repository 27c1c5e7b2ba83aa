"""A motif's logo, the histogram of its sites, and their table, sharing one selection."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from motifstudio.analyses import histogram, logo, motif_logo, motif_summary, wording
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.histogram import Histogram, HistogramSettings
from motifstudio.engine.arrays import Flags, Ints
from motifstudio.engine.tally import Tally
from motifstudio.figures.figure import Figure, Pick
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.row import Row
from motifstudio.figures.theme import Theme
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import Table
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.forms import SettingsForm
from motifstudio.gui.lists import ColumnTable
from motifstudio.gui.selection import toggled
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.motif_view import InspectingView
from motifstudio.gui.views.site_table import SiteColumns
from motifstudio.gui.widgets import framed, label, row
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address

WORK_PER_SITE = 10


class SitesView(InspectingView):
    title = "Sites"
    hint = "Click a bar to select its sites, or a site to see its score letter by letter."

    def __init__(self, workspace: Workspace, address: Address, discovery: Discovery) -> None:
        super().__init__(workspace, address, discovery)
        self.headline.setText(motif_summary.sentence(discovery, self.motif))
        self.full_logo = Canvas(
            LogoFigure(self.theme, one_line=True), "Logo of all sites", scrolls=False
        )
        self.selection_logo = Canvas(
            LogoFigure(self.theme, one_line=True), "Logo of the selection", scrolls=False
        )
        self.bars = Canvas(HistogramFigure(self.theme), "Histogram of sites", scrolls=False)
        self.bars.figure.picked.connect(self._pick_bars)

        self.site_columns = SiteColumns(self.sites, self.sequences, discovery.both_strands)
        self.site_list = ColumnTable("Sites", self.theme)
        self.site_list.display(len(self.sites), self.site_columns.columns)
        self.site_list.picked.connect(self._pick_rows)
        self._sorted_by: tuple[str, bool] | None = None
        header = self.site_list.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicator(len(self.site_columns.columns) - 2, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(self._sort)

        panes = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for pane in (framed(row(self.full_logo, self.selection_logo)), self.bars, self.site_list):
            panes.addWidget(pane)
        panes.setSizes([1800, 1800, 2400])
        self.body.addWidget(panes, 1)

        alone = ["stacked"] if len(discovery.motifs) == 1 else []
        self.binning = SettingsForm(HistogramSettings(), alone)
        self.binning.edited.connect(self.refresh)
        self.options = LogoOptions(self, self.sequences.alphabet, ONLY_FOR_LETTERS)
        for widget in (label("HISTOGRAM", "section"), self.binning, self.options):
            self.panel.addWidget(widget)

    def refresh(self) -> None:
        super().refresh()
        chosen = self.selected_sites
        whole = logo.run(motif_logo.whole(self.discovery, self.motif), self.options.current())
        self.full_logo.figure.display(whole, self.motif.name)
        self.site_list.highlight(chosen)
        self._sort()
        self._bin()
        self.selection_logo.setVisible(chosen is not None)
        if chosen is not None:
            work = partial(motif_logo.of_selection, self.discovery, self.motif, chosen)
            size = WORK_PER_SITE * int(np.count_nonzero(chosen)) * self.sites.width
            self.compute("Counting the selected sites", size, work, self._show_selection)

    def _show_selection(self, tally: Tally) -> None:
        settings = self.item.logo
        if tally.depth == 1:
            # Corrected for its size, the logo of a single site is blank.
            settings = settings.model_copy(update={"correction": False})
        title = f"{wording.counted(round(tally.depth), 'site')} selected"
        self.selection_logo.figure.display(logo.run(tally, settings), title)

    def _bin(self) -> None:
        settings, known = self.binning.value(), self.bars.figure.histogram
        self.binning.show_field("log_odds", settings.quantity == "probability")
        if known and known.settings != settings:
            known = None
        motifs, index = self.discovery.motifs, self.index
        size = 0 if known else WORK_PER_SITE * sum(len(motif.sites) for motif in motifs)
        self.compute(
            "Binning sites",
            size,
            lambda _: known or histogram.run(motifs, index, settings),
            self._show_bars,
        )

    def _show_bars(self, bars: Histogram) -> None:
        chosen = self.selected_sites
        self.bars.figure.display(bars, None if chosen is None else bars.counts_of(chosen))

    def _sort(self) -> None:
        header = self.site_list.horizontalHeader()
        title = self.site_columns.columns[header.sortIndicatorSection()].title
        key = (title, header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder)

        def show(order: Ints) -> None:
            if self._sorted_by != key:
                self._sorted_by = key
                self.site_list.reorder(order)

        known = self.site_list.records.order if key == self._sorted_by else None
        size = 4 * WORK_PER_SITE * len(self.sites) if known is None else 0
        self.compute(
            "Sorting sites",
            size,
            lambda _: self.site_columns.order(*key) if known is None else known,
            show,
        )

    def _pick_bars(self, pick: Pick) -> None:
        before = self.before(pick).sites_of(self.sites)
        if (bars := self.bars.figure.histogram) and pick.columns:
            self.select_sites(toggled(before, bars.sites_in(pick.columns), pick.toggle))

    def _pick_rows(self, picked: Flags, toggle: bool) -> None:
        focus = int(self.site_list.records.order[self.site_list.currentIndex().row()])
        self.select_sites(toggled(self.selected_sites, picked, toggle), focus)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        logos = [
            c.figure.on_paper(theme, True)
            for c in (self.full_logo, self.selection_logo)
            if not c.isHidden()
        ]
        return [Row(logos), self.bars.figure.on_paper(theme, True)]

    def table(self) -> Callable[[], Table]:
        return partial(site_table, [(str(self.index + 1), self.sites)], self.sequences)
