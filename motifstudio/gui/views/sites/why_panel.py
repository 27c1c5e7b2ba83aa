"""The inspector for one site."""

from PySide6.QtWidgets import QCheckBox, QWidget

from motifstudio.analyses.common import breakdown, threshold
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.discover.why import as_probabilities
from motifstudio.figures.letter_bits import LetterBits, LetterBitsFigure
from motifstudio.figures.odds_curve import OddsCurveFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import column, label
from motifstudio.gui.views.key_value_panel import KeyValuePanel

USUAL_WIDTH = 262


class WhyPanel(QWidget):
    """The inspector for one site."""

    def __init__(self, theme: Theme, report: SiteReport, site: int, factors: bool) -> None:
        super().__init__()
        self.why = why = report.why(site)
        bits = breakdown.rounded(why.letter_bits, why.bits)
        score = LetterBits(report.sequences.alphabet, report.letters(site), bits)
        self.terms, self.as_probabilities = KeyValuePanel(why.ledger), QCheckBox("As probabilities")
        self.as_probabilities.toggled.connect(
            lambda on: self.terms.display(as_probabilities(report, site, why) if on else why.ledger)
        )
        self.letters = LetterBitsFigure(theme, score)
        self.as_probabilities.setChecked(factors)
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
