"""A score, letter by letter."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF

from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

LETTER_BAND = 18
LABEL_BAND = 12


@dataclass(frozen=True, eq=False)
class LetterBits:
    alphabet: Alphabet
    letters: str
    bits: Floats
    """Rounded so that they add up as they are labelled."""
    title: str = ""
    remark: str = ""
    notes: Mapping[int, str] = field(default_factory=dict)
    """By index, a tooltip for each letter that matched no column. Those are drawn in lower case."""
    reach: Floats | None = None
    """Values that the axis must cover, to share it with other figures."""


class LetterBitsFigure(Wrapped):
    """Bars rise from the letters that help, and hang from those that hurt."""

    left, right, printed_whole = 26.0, 0.0, True
    narrowest_column, widest_column = 7.0, 34.0
    shortest_line, usual_line, tallest_line = 90.0, 112.0, 400.0

    def __init__(self, theme: Theme, score: LetterBits) -> None:
        super().__init__(theme, range(len(score.letters)))
        self.score = score
        reach = score.bits if score.reach is None else score.reach
        self.highest, self.lowest = float(reach.max(initial=1)), float(reach.min(initial=-1))

    def header_height(self) -> float:
        return 36.0 if self.score.title else 0.0

    def draw(self, painter: Painter) -> None:
        top, room = -self.scrolled_y, self.width - self.left
        title, ink = self.score.title, self.theme.ink
        painter.text(self.left, top + 12, title, ink, size=13, bold=True, room=room)
        painter.fitted_text(self.left, top + 28, self.score.remark, room)
        super().draw(painter)

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        theme, pitch, score = self.theme, self.column_width, self.score
        scale = (self.line_height - LETTER_BAND - 2 * LABEL_BAND) / (self.highest - self.lowest)
        upper = top + LABEL_BAND + self.highest * scale
        lower, right = upper + LETTER_BAND, self.left + pitch * len(columns)
        for value in (int(self.highest), int(self.lowest)):
            y = (upper if value > 0 else lower) - value * scale
            painter.line(self.left, y, right, y, theme.rule)
            painter.text(self.left - 4, y, wording.signed(value, 0), align="right", size=10)
        painter.text(self.left - 4, upper + LETTER_BAND / 2, "bits", align="right", size=10)
        for index, column in enumerate(columns):
            letter, bits = score.letters[column], float(score.bits[column])
            x, base = self.left + pitch * (index + 0.5), upper if bits > 0 else lower
            scored = bool(bits) and column not in score.notes
            colour = theme.letter(score.alphabet, letter) if scored else theme.muted
            bar = QRectF(x - 0.4 * pitch, base, 0.8 * pitch, -bits * scale).normalized()
            painter.box(bar, colour if bits > 0 else theme.tint(colour, 0.55))
            shown = letter.lower() if column in score.notes else letter
            size = min(13, int(pitch) + 2)
            painter.text(x, upper + LETTER_BAND / 2, shown, colour, "centre", size, bold=scored)
            if pitch >= 22 and bits:
                y = bar.top() - 6 if bits > 0 else bar.bottom() + 7
                painter.text(x, y, wording.number(bits), align="centre", size=9)

    def describe(self, point: QPointF) -> str:
        column, score = self.column_at(point), self.score
        if column is None:
            return ""
        letter, bits = score.letters[column], score.bits[column]
        note = score.notes.get(column, "")
        return f"{letter} at {column + 1}: {wording.signed(bits)} bits\n{note}".strip()
