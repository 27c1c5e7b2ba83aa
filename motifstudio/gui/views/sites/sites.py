"""A motif's logo, the histogram of its sites, and their table, sharing one selection."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox

from motifstudio.analyses import logo
from motifstudio.analyses.common import histogram
from motifstudio.analyses.common.histogram import Binning, Histogram
from motifstudio.analyses.common.site_report import Findings
from motifstudio.core import wording
from motifstudio.core.tally import Tally
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.row import Row
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import choice, framed, label, panes, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.sites.motif_view import InspectingView
from motifstudio.gui.views.sites.site_table import SiteTable
from motifstudio.gui.views.view import Extent
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

WORK_PER_SITE = 10


class SitesView(InspectingView):
    title = "Sites"
    hint = "Click a bar to select its sites, or a site to see its score letter by letter."

    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address, findings)
        self.headline.setText(self.report.sentence)
        self.full_logo, self.selection_logo = (
            Canvas(LogoFigure(self.theme, one_line=True), name, scrolls=False)
            for name in ("Logo of all sites", "Logo of the selection")
        )
        self.bars = Canvas(HistogramFigure(self.theme), "Histogram of sites", scrolls=False)
        self.bars.figure.picked.connect(partial(self.pick_bars, self.bars.figure))
        self._binned: tuple[Binning, bool] | None = None
        self.site_list = SiteTable(self)
        logos = framed(row(self.full_logo, self.selection_logo))
        self.body.addWidget(panes((logos, 3), (self.bars, 3), (self.site_list, 4)), 1)

        measures = self.report.measures
        self.quantity = choice("", {measure.title: i for i, measure in enumerate(measures)})
        self.among = choice("", {name: name for name in self.report.subsets})
        self.log_odds, self.stacked = QCheckBox(), QCheckBox()
        self._switches = form_layout()
        add_row(
            self._switches,
            "Quantity",
            self.quantity,
            "\n".join(f"{m.title}: {m.meaning}" for m in measures),
        )
        add_row(self._switches, "Among", self.among, "Which sites to count.")
        add_row(self._switches, "Log-odds axis", self.log_odds, "Open up the piles at 0 and 1.")
        add_row(self._switches, "Stack all motifs", self.stacked, "Add the other motifs' sites.")
        self.memory.keep_controls(
            quantity=self.quantity, among=self.among, log_odds=self.log_odds, stacked=self.stacked
        )
        for edited in (
            self.quantity.currentIndexChanged,
            self.among.currentIndexChanged,
            self.log_odds.toggled,
            self.stacked.toggled,
        ):
            edited.connect(lambda: self._bin())
        self.options = LogoOptions(self, self.sequences.alphabet, ONLY_FOR_LETTERS)
        self.add_to_inspector(label("HISTOGRAM", "section"), framed(self._switches), self.options)
        self._switches.setRowVisible(self.stacked, bool(self.others))

    def refresh(self) -> None:
        super().refresh()
        chosen = self.selected_sites
        self.full_logo.figure.display(
            self.report.as_logo(self.options.current()), self.report.matrix.title
        )
        self.site_list.refresh()
        self._bin()
        self.selection_logo.setVisible(chosen is not None)
        if chosen is not None:
            size = WORK_PER_SITE * int(np.count_nonzero(chosen)) * self.sites.width
            work = partial(self.report.tally_of, chosen)
            self.compute("Counting the selected sites", size, work, self._show_selection)

    def _show_selection(self, tally: Tally) -> None:
        settings = self.logo_settings.changed(title=None)
        if tally.depth == 1:
            # Corrected for its size, the logo of a single site is blank.
            settings = settings.model_copy(update={"correction": False})
        title = f"{wording.counted(round(tally.depth), 'site')} selected"
        self.selection_logo.figure.display(logo.run(tally, settings), title)

    def _bin(self) -> None:
        binning = Binning(
            self.quantity.currentData(), self.among.currentData(), self.log_odds.isChecked()
        )
        self._switches.setRowVisible(
            self.log_odds, self.report.measures[binning.measure].log_odds is not None
        )
        wanted = (binning, self.stacked.isChecked())

        def show(bars: Histogram) -> None:
            self._binned = wanted
            self.bars.figure.display(bars, self.selected_sites)

        if wanted == self._binned and self.bars.figure.histogram:
            self.abandon("Binning sites")
            show(self.bars.figure.histogram)
            return
        reports = [self.report, *(self.others if self.stacked.isChecked() else [])]
        size = WORK_PER_SITE * sum(len(report.sites) for report in reports)
        self.compute("Binning sites", size, lambda _: histogram.by_measure(reports, binning), show)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        logos = [
            c.figure.on_paper(theme, True)
            for c in (self.full_logo, self.selection_logo)
            if not c.isHidden()
        ]
        return [Row(logos), self.bars.figure.on_paper(theme, True)]

    def caption(self, whole: bool = True) -> str:
        full, bars = self.full_logo.figure.logo, self.bars.figure.histogram
        if bars is None:
            return ""
        stacked = captions.listed(list(bars.names[1:]))
        low, high = bars.edges[[0, -1]]
        return captions.paragraph(
            self._logo_caption,
            self.selected_sites is not None
            and "The second logo is of the selected sites, each counted once"
            f"{captions.logo_facts(self.selection_logo.figure.logo)}.",
            captions.logo_key(full),
            f"Beneath, sites ({self.among.currentText()}, n = {bars.counts[0].sum():,}) "
            f"by the {bars.axis}.",
            stacked and f"Those of {stacked} are stacked on them.",
            bars.called_at is not None
            and low < bars.called_at < high
            and "Sites to the right of the dashed line are called.",
            self.describe_selected(),
        )

    def extents(self) -> dict[str, Extent]:
        figure = self.full_logo.figure
        alone = Extent(
            lambda theme: [figure.on_paper(theme, True)],
            lambda: captions.paragraph(self._logo_caption, captions.logo_key(figure.logo)),
        )
        return {**super().extents(), "Logo alone": alone}

    @property
    def _logo_caption(self) -> str:
        return f"Sequence logo of {self.subject}{captions.logo_facts(self.full_logo.figure.logo)}."

    def table(self) -> Callable[[], Table]:
        return partial(self.report.numbered_table, np.ones(len(self.sites), bool))
