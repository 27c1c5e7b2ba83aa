"""What the views of one motif share: its sites, their selection, and "why?"."""

from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QCheckBox, QWidget

from motifstudio.analyses.common import breakdown, threshold
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.discover.why import as_probabilities
from motifstudio.core.arrays import Flags
from motifstudio.figures.chance import OddsCurveFigure
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.letter_bits import LetterBits, LetterBitsFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.sites import MotifPresenter
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import column, label, row
from motifstudio.gui.views.scoring import KeyValuePanel
from motifstudio.gui.views.view import View
from motifstudio.project.selection import toggled

OfMotif = TypeVar("OfMotif", bound=MotifPresenter)
USUAL_WIDTH = 262


class MotifView(View[OfMotif]):
    """Its inspector explains the site in focus."""

    hint = "Click a site to see its score letter by letter."

    def build(self) -> None:
        self.report = self.presenter.report
        self.sites, self.sequences = self.report.sites, self.report.sequences
        self.why_panel: WhyPanel | None = None
        self._explained: int | None = None
        self._hint, self._clear = label(self.hint, "muted"), self.clear_button()
        heading = row(label("WHY THIS SCORE?", "section", False), None, self._clear)
        self._slot = column(heading, self._hint)
        self.panel.addLayout(self._slot)

    def select_sites(self, sites: Flags | None, focus: int | None = None) -> None:
        """Unless one is named, the best match among them is the one to explain."""
        if sites is not None and sites.any() and (focus is None or not sites[focus]):
            focus = int(np.where(sites, self.sites.bits, -np.inf).argmax())
        self.select(self.selection.with_sites(self.sites, sites, focus, len(self.sequences)))

    def pick_bars(self, figure: HistogramFigure, pick: Pick) -> None:
        before = self.before(pick).sites_of(self.sites)
        if figure.histogram and pick.columns:
            self.select_sites(toggled(before, figure.histogram.sites_in(pick.columns), pick.toggle))

    def display(self) -> None:
        focus = self.selection.focus_in(self.sites)
        self._hint.setVisible(focus is None)
        self._clear.setVisible(self.presenter.selected_sites is not None)
        if focus == self._explained:
            return
        if self.why_panel is not None:
            self.why_panel.hide()
            self.why_panel.deleteLater()
        self._explained, self.why_panel = focus, None
        if focus is not None:
            self.why_panel = WhyPanel(self.theme, self.report, focus, self.probability_switch())
            self._slot.addWidget(self.why_panel)


class WhyPanel(QWidget):
    """The inspector for one site."""

    def __init__(self, theme: Theme, report: SiteReport, site: int, switch: QCheckBox) -> None:
        super().__init__()
        self.why = why = report.why(site)
        bits = breakdown.rounded(why.letter_bits, why.bits)
        score = LetterBits(report.sequences.alphabet, report.letters(site), bits)
        self.terms, self.as_probabilities = KeyValuePanel(), switch

        def list_terms(as_factors: bool) -> None:
            self.terms.display(as_probabilities(report, site, why) if as_factors else why.ledger)

        list_terms(switch.isChecked())
        switch.toggled.connect(list_terms)
        self.letters = LetterBitsFigure(theme, score)
        layout = column(
            label(report.place(site), "strong"),
            label(why.sentence, "quote"),
            _small(self.letters, "Score, letter by letter"),
            self.terms,
            self.as_probabilities,
        )
        if report.chance is not None:
            as_good = threshold.at(report, report.chance, float(report.sites.bits[site]))
            layout.addWidget(label(as_good.sentence, "muted"))
        if why.probability is not None:
            layout.addWidget(_small(OddsCurveFigure(theme, why), "From bits to probability"))
        self.setLayout(layout)


def _small(figure: Figure, name: str) -> QWidget:
    canvas = Canvas(figure, name, scrolls=False)
    canvas.setFixedHeight(round(figure.height_for(USUAL_WIDTH)))
    return canvas
