"""A site's score, letter by letter."""

from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses import wording
from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Floats
from motifstudio.figures.sketch import Sketch
from motifstudio.figures.theme import Theme
from motifstudio.figures.wrapped import Wrapped

LETTER_BAND = 18
LABEL_BAND = 12


class LetterBitsFigure(Wrapped):
    """Bars rise from the letters that help, and hang from those that hurt."""

    left, right = 24.0, 0.0
    narrowest_column, widest_column = 7.0, 34.0
    shortest_line, usual_line, tallest_line = 0.0, 112.0, 400.0

    def __init__(self, theme: Theme, alphabet: Alphabet, letters: str, bits: Floats) -> None:
        super().__init__(theme, range(len(letters)))
        self.alphabet, self.letters, self.bits = alphabet, letters, bits
        self.highest = max(float(bits.max(initial=0)), 1.0)
        self.lowest = min(float(bits.min(initial=0)), -1.0)

    def on_paper(self, theme: Theme, whole: bool) -> "LetterBitsFigure":
        return LetterBitsFigure(theme, self.alphabet, self.letters, self.bits)

    def draw_line(self, sketch: Sketch, top: float, columns: range) -> None:
        theme, pitch = self.theme, self.column_width
        scale = (self.line_height - LETTER_BAND - 2 * LABEL_BAND) / (self.highest - self.lowest)
        upper = top + LABEL_BAND + self.highest * scale
        lower, right = upper + LETTER_BAND, self.left + pitch * len(columns)
        for value in (int(self.highest), int(self.lowest)):
            y = (upper if value > 0 else lower) - value * scale
            sketch.line(self.left, y, right, y, theme.rule)
            sketch.text(self.left - 4, y, wording.signed(value, 0), align="right", size=10)
        sketch.text(self.left - 4, upper + LETTER_BAND / 2, "bits", align="right", size=10)
        for index, column in enumerate(columns):
            letter, bits = self.letters[column], float(self.bits[column])
            x, base = self.left + pitch * (index + 0.5), upper if bits > 0 else lower
            colour = theme.letter(self.alphabet, letter) if bits else theme.muted
            bar = QRectF(x - 0.4 * pitch, base, 0.8 * pitch, -bits * scale).normalized()
            sketch.box(bar, colour if bits > 0 else theme.tint(colour, 0.55))
            size = min(13, int(pitch) + 2)
            sketch.text(x, upper + LETTER_BAND / 2, letter, colour, "centre", size, bold=bool(bits))
            if pitch >= 22 and bits:
                y = bar.top() - 6 if bits > 0 else bar.bottom() + 7
                sketch.text(x, y, wording.number(bits), align="centre", size=9)

    def describe(self, point: QPointF) -> str:
        spot = self.spot_at(point)
        if spot is None or spot.column is None or not self.over_columns(point):
            return ""
        letter, bits = self.letters[spot.column], self.bits[spot.column]
        worth = f"{wording.signed(bits, 2)} bits" if bits else "a spacer, which is not scored"
        return f"{letter} at position {spot.column + 1}: {worth}"
