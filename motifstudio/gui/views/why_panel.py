"""The inspector for one site."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from motifstudio.analyses.why import Why
from motifstudio.engine.alphabet import Alphabet
from motifstudio.figures.letter_bits import LetterBitsFigure
from motifstudio.figures.odds_curve import OddsCurveFigure
from motifstudio.figures.theme import Theme
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.widgets import column, label, tooltip

USUAL_WIDTH = 262


class WhyPanel(QWidget):
    def __init__(self, theme: Theme, alphabet: Alphabet, why: Why) -> None:
        super().__init__()
        self.why = why
        self.letters = Canvas(
            LetterBitsFigure(theme, alphabet, why.letters, why.letter_bits),
            "Score, letter by letter",
            scrolls=False,
        )
        self.curve = Canvas(OddsCurveFigure(theme, why), "From bits to probability", scrolls=False)
        for canvas in (self.letters, self.curve):
            canvas.setFixedHeight(round(canvas.figure.height_for(USUAL_WIDTH)))
        ledger = QGridLayout()
        ledger.setVerticalSpacing(3)
        for line, entry in enumerate(why.ledger):
            role = "strong" if entry.total else ""
            for place, text in enumerate((entry.label, entry.value)):
                cell = label(text, role, wrap=False)
                cell.setToolTip(tooltip(entry.meaning))
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                ledger.addWidget(cell, line, place, side)
        self.sentence = label(why.sentence, "quote")
        self.setLayout(
            column(label(why.place, "strong"), self.letters, ledger, self.curve, self.sentence)
        )
