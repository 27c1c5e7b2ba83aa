"""What the views of one motif share: its sites, their selection, and "why?"."""

import numpy as np

from motifstudio.analyses.common.site_report import Findings
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.parts.figure import Pick
from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.views.sites.why_panel import WhyPanel
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.selection import Selection, toggled

MOST_OTHERS = 5


class MotifView(View):
    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address)
        self.index = address.motif or 0
        self.report = findings.reports[self.index]
        self.others = [report for report in findings.leading if report is not self.report][
            :MOST_OTHERS
        ]
        self.sites, self.sequences = self.report.sites, self.report.sequences

    @property
    def selected_sites(self) -> Flags | None:
        return self.selection.sites_of(self.sites)

    def describe_selected(self) -> str:
        if (sites := self.selected_sites) is None:
            return ""
        return f"The selection ({wording.counted(int(sites.sum()), 'site')}) is highlighted."

    def select_sites(self, sites: Flags | None, focus: int | None = None) -> None:
        """Unless one is named, the best match among them is the one to explain."""
        if sites is not None and sites.any() and (focus is None or not sites[focus]):
            focus = int(np.where(sites, self.sites.bits, -np.inf).argmax())
        self.select(self.selection.with_sites(self.sites, sites, focus, len(self.sequences)))

    def pick_bars(self, figure: HistogramFigure, pick: Pick) -> None:
        before = self.before(pick).sites_of(self.sites)
        if figure.histogram and pick.columns:
            self.select_sites(toggled(before, figure.histogram.sites_in(pick.columns), pick.toggle))


class InspectingView(MotifView):
    """A view whose inspector explains the site in focus."""

    hint = "Click a site to see its score letter by letter."

    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address, findings)
        self.why_panel: WhyPanel | None = None
        self._explained: int | None = None
        self._factors: bool = self.memory.keep(
            "as_probabilities", lambda: self._factors, False, (False, True)
        )
        self._hint = label(self.hint, "muted")
        self._clear = button(
            "Clear", lambda: self.select(Selection()), "Select nothing (Esc)", "link"
        )
        self._slot = column(
            row(label("WHY THIS SCORE?", "section", False), None, self._clear), self._hint
        )
        self.panel.addLayout(self._slot)

    def refresh(self) -> None:
        focus = self.selection.focus_in(self.sites)
        self._hint.setVisible(focus is None)
        self._clear.setVisible(self.selected_sites is not None)
        if focus == self._explained:
            return
        if self.why_panel is not None:
            self.why_panel.hide()
            self.why_panel.deleteLater()
        self._explained, self.why_panel = focus, None
        if focus is not None:
            self.why_panel = WhyPanel(self.theme, self.report, focus, self._factors)
            self.why_panel.as_probabilities.toggled.connect(self._keep_factors)
            self._slot.addWidget(self.why_panel)

    def _keep_factors(self, factors: bool) -> None:
        self._factors = factors
