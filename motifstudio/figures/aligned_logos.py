"""Logos one under another, with their columns in register."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.contrast import Contrast
from motifstudio.analyses.logo import Logo, LogoSettings
from motifstudio.analyses.logo import run as logo_of
from motifstudio.analyses.match import MotifMatch
from motifstudio.core import wording
from motifstudio.core.tally import Tally
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.stacks import draw_ruler, draw_scale, draw_stacks
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

TITLE, RULER = 24.0, 20.0
CONTRAST_SHARES = 2
"""The logo of differences is as tall as this many others."""


class Placed(NamedTuple):
    title: str
    remark: str
    logo: Logo
    offset: int = 0


def placed_match(found: MotifMatch, settings: LogoSettings) -> Placed:
    remark = f"E-value {wording.e_value(found.e_value)}" + " · reversed" * found.reverse
    drawn = logo_of(Tally.of_matrix(found.oriented), settings)
    return Placed(found.matrix.title, remark, drawn, found.offset)


class AlignedLogosFigure(Wrapped):
    left, printed_whole = 50.0, True
    narrowest_column, widest_column = 12.0, 34.0

    def __init__(
        self, theme: Theme, logos: Sequence[Placed], contrast: Contrast | None = None
    ) -> None:
        first = min(placed.offset for placed in logos)
        super().__init__(theme, range(max(p.offset + len(p.logo.columns) for p in logos) - first))
        self.logos, self.contrast = [p._replace(offset=p.offset - first) for p in logos], contrast
        self.bands = len(logos) + CONTRAST_SHARES * (contrast is not None)
        self.shortest_line, self.usual_line, self.tallest_line = (
            RULER + h * self.bands for h in (80, 88, 140)
        )

    @property
    def band_height(self) -> float:
        return (self.line_height - RULER) / self.bands

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        pitch, height = self.column_width, self.band_height
        width = pitch * len(columns)
        for index, (title, remark, logo, offset) in enumerate(self.logos):
            band = QRectF(self.left, top + index * height + TITLE, width, height - TITLE - 4)
            self._draw_title(painter, band, title, remark)
            draw_scale(painter, band, logo.ceiling, logo.settings.units)
            shown = range(max(columns.start, offset), min(columns.stop, offset + len(logo.columns)))
            if shown:
                left = band.left() + pitch * (shown.start - columns.start)
                letters = QRectF(left, band.top(), pitch * len(shown), band.height())
                draw_logo(painter, letters, logo, range(shown.start - offset, shown.stop - offset))
        bottom = top + self.line_height - RULER
        if self.contrast is not None:
            upper = bottom - CONTRAST_SHARES * height + TITLE
            band = QRectF(self.left, upper, width, bottom - upper)
            self._draw_contrast(painter, band, columns, self.contrast)
        uppermost = self.logos[0]
        numbering = uppermost.logo.settings.numbering.starting_at(-uppermost.offset)
        draw_ruler(painter, self.left, bottom + 9, pitch, columns, numbering)

    def _draw_title(self, painter: Painter, band: QRectF, title: str, remark: str) -> None:
        room, y = self.width - self.left - self.right, band.top() - 11
        aside = min(lettering.metrics().horizontalAdvance(remark) + 1, room / 2)
        painter.fitted_text(self.left, y, title, room - aside - 8, title=True)
        painter.fitted_text(self.left + room, y, remark, aside, "right")

    def _draw_contrast(
        self, painter: Painter, band: QRectF, columns: range, contrast: Contrast
    ) -> None:
        significant, alphabet = contrast.significant, contrast.first.alphabet
        remark = "" if significant is None else "pale letters are within chance"
        self._draw_title(painter, band, "First minus second", remark)
        reach = max(np.ceil(10 * contrast.heights.clip(0).sum(axis=1).max(initial=0)) / 10, 0.1)
        heights = contrast.heights[columns] / reach
        pale = None if significant is None else ~significant[columns]
        middle, logo = band.center().y(), self.logos[0].logo
        coloured, letters = painter.in_colours_of(logo), logo.letters[: alphabet.size]
        for sign, half in (
            (1, QRectF(band.topLeft(), QPointF(band.right(), middle))),
            (-1, QRectF(QPointF(band.left(), middle), band.bottomRight())),
        ):
            side = (sign * heights).clip(0)
            draw_stacks(coloured, half, alphabet, letters, side, pale=pale, hanging=sign < 0)
            y, end = middle - sign * (half.height() - 4), wording.signed(100 * sign * reach, 0)
            painter.text(band.left() - 8, y, f"{end}%", align="right")
        painter.line(band.left() - 4, band.top(), band.left() - 4, band.bottom())
        painter.line(band.left() - 4, middle, band.right(), middle)

    def describe(self, point: QPointF) -> str:
        if (column := self.column_at(point)) is None:
            return ""
        band = int((point.y() - self.line_top(self.line_at(point))) / self.band_height)
        if band < len(self.logos):
            _, _, logo, offset = self.logos[band]
            return logo.describe(column - offset) if column - offset in logo.columns else ""
        if self.contrast is None:
            return ""
        heights, residues = self.contrast.heights[column], self.contrast.first.alphabet.residues
        return "\n".join(
            f"{residues[r]}  {wording.signed(100 * heights[r])}%"
            for r in np.argsort(-heights)
            if heights[r]
        )
