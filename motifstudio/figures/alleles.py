"""The two alleles of a variant, under the logo of a motif."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.logo import Logo
from motifstudio.analyses.variants.alleles import FLANK
from motifstudio.analyses.variants.lines import AlleleLine
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.stacks import draw_scale
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

TITLE, ROW, GAP = 30.0, 30.0, 8.0


class AllelesFigure(Wrapped):
    left, right, printed_whole = 66.0, 104.0, True
    narrowest_column, widest_column = 9.0, 34.0

    def __init__(self, theme: Theme, title: str, logo: Logo, lines: list[AlleleLine]) -> None:
        super().__init__(theme, range(len(logo.columns) + 2 * FLANK))
        self.title, self.logo, self.lines = title, logo, lines
        self.shortest_line, self.usual_line, self.tallest_line = (
            height + ROW * len(lines) + 2 * GAP for height in (60, 90, 150)
        )

    def header_height(self) -> float:
        return TITLE

    def draw(self, painter: Painter) -> None:
        painter.fitted_text(4, 13 - self.scrolled_y, self.title, self.width - 8, title=True)
        super().draw(painter)

    @property
    def _logo_height(self) -> float:
        return self.line_height - ROW * len(self.lines) - 2 * GAP

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        pitch, logo = self.column_width, self.logo
        band = QRectF(self.left, top, pitch * len(columns), self._logo_height)
        draw_scale(painter, band, logo.ceiling, logo.settings.units)
        own = range(max(columns.start - FLANK, 0), min(columns.stop - FLANK, len(logo.columns)))
        if own:
            left = self.left + pitch * (own.start + FLANK - columns.start)
            draw_logo(painter, QRectF(left, top, pitch * len(own), band.height()), logo, own)
        for index, line in enumerate(self.lines):
            y = band.bottom() + GAP + ROW * (index + 0.5)
            self._draw_letters(painter.in_colours_of(logo), y, line, columns)
            self._draw_labels(painter, self.left - 6, y, line.name, line.place, right=True)
            if columns.stop == self.columns.stop:
                self._draw_labels(painter, band.right() + 8, y, line.score, line.remark)

    def _draw_labels(
        self, painter: Painter, x: float, y: float, upper: str, lower: str, right: bool = False
    ) -> None:
        ink = self.theme.ink
        painter.text(x, y - 6, upper, ink, "right" if right else "left", bold=True)
        painter.text(x, y + 7, lower, align="right" if right else "left", size=10)

    def _draw_letters(self, painter: Painter, y: float, line: AlleleLine, columns: range) -> None:
        theme, pitch = painter.theme, self.column_width
        first, last = self.left + pitch * (np.array(line.change) - columns.start)
        low, high = self.left, self.left + pitch * len(columns)
        if first == last and low <= first <= high:
            painter.line(first, y - ROW / 2 + 2, first, y + ROW / 2 - 2, theme.accent, 2)
        elif (first := max(first, low)) < (last := min(last, high)):
            box = QRectF(first, y - ROW / 2 + 2, last - first, ROW - 4)
            painter.rounded(box, theme.highlight, theme.accent)
        for index, column in enumerate(columns):
            letter, in_site = line.letters[column], column - FLANK in self.logo.columns
            colour = theme.letter(self.logo.alphabet, letter) if in_site else theme.muted
            x, size = self.left + pitch * (index + 0.5), min(17, int(pitch) + 2)
            painter.text(
                x, y, letter if in_site else letter.lower(), colour, "centre", size, in_site
            )

    def describe(self, point: QPointF) -> str:
        column = self.column_at(point)
        if column is None or column - FLANK not in self.logo.columns:
            return ""
        return self.logo.describe(column - FLANK)
