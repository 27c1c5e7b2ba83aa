"""The inspector for one site."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from motifstudio.analyses.site_report import SiteReport, Why
from motifstudio.figures.figure import Figure
from motifstudio.figures.letter_bits import LetterBits, LetterBitsFigure
from motifstudio.figures.odds_curve import OddsCurveFigure
from motifstudio.figures.theme import Theme
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.widgets import column, label, tooltip

USUAL_WIDTH = 262


class WhyPanel(QWidget):
    def __init__(self, theme: Theme, report: SiteReport, site: int) -> None:
        super().__init__()
        self.why = why = report.why(site)
        score = LetterBits(report.sequences.alphabet, report.letters(site), why.letter_bits)
        self.letters = LetterBitsFigure(theme, score)
        layout = column(
            label(report.place(site), "strong"),
            _small(self.letters, "Score, letter by letter"),
            _ledger(why),
        )
        if why.probability is not None:
            layout.addWidget(_small(OddsCurveFigure(theme, why), "From bits to probability"))
        layout.addWidget(label(why.sentence, "quote"))
        self.setLayout(layout)


def _small(figure: Figure, name: str) -> QWidget:
    canvas = Canvas(figure, name, scrolls=False)
    canvas.setFixedHeight(round(figure.height_for(USUAL_WIDTH)))
    return canvas


def _ledger(why: Why) -> QGridLayout:
    ledger = QGridLayout()
    ledger.setVerticalSpacing(3)
    for line, entry in enumerate(why.ledger):
        for place, text in enumerate((entry.label, entry.value)):
            cell = label(text, "strong" if entry.total else "", wrap=False)
            cell.setToolTip(tooltip(entry.meaning))
            side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
            ledger.addWidget(cell, line, place, side)
    return ledger
