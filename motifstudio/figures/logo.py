"""The sequence logo."""

from typing import Self

from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.logo import Logo
from motifstudio.analyses.logo.contributions import ContributionLogo
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.stacks import (
    SIGNED_SCALE_WIDTH,
    draw_error_bars,
    draw_ruler,
    draw_scale,
    draw_signed_scale,
    draw_stacks,
)
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

NOTE_SIZE = 10
NOTE_LINE = 14
RULER_HEIGHT = 24


def draw_logo(painter: Painter, rect: QRectF, logo: Logo, columns: range | None = None) -> None:
    """The letters alone, of all the logo's columns or some."""
    shown, first = columns or logo.columns, logo.columns.start
    part = slice(shown.start - first, shown.stop - first)
    painter = painter.in_colours_of(logo)
    if isinstance(logo, ContributionLogo):
        _draw_contributions(painter, rect, logo, part)
        return
    heights = logo.heights[part] / logo.ceiling
    draw_stacks(painter, rect, logo.alphabet, logo.letters, heights, logo.occupancy[part])
    if logo.intervals is not None:
        draw_error_bars(painter, rect, logo.intervals[part] / logo.ceiling, logo.occupancy[part])


def _draw_contributions(
    painter: Painter, rect: QRectF, logo: ContributionLogo, part: slice
) -> None:
    above = rect.height() * logo.ceiling / (logo.ceiling - logo.floor)
    sides = (
        (logo.ceiling, rect.adjusted(0, 0, 0, above - rect.height())),
        (logo.floor, rect.adjusted(0, above, 0, 0)),
    )
    for end, side in sides:
        if end:
            heights = (logo.scores[part] / end).clip(min=0)
            draw_stacks(painter, side, logo.alphabet, logo.letters, heights, hanging=end < 0)


class LogoFigure(Wrapped):
    left = 46.0
    narrowest_column = 13.0
    widest_column = 64.0
    shortest_line = 110.0

    def __init__(self, theme: Theme, title: str = "", one_line: bool = False) -> None:
        super().__init__(theme, range(0))
        self.logo: Logo | None = None
        self.title = title
        self.marked: range | None = None
        self.one_line, self.footnoted = one_line, True
        if one_line:
            self.narrowest_column, self.shortest_line = 1e-6, 0.0

    def display(self, logo: Logo, title: str | None = None) -> Self:
        self.logo, self.columns = logo, logo.columns
        self.left = SIGNED_SCALE_WIDTH if isinstance(logo, ContributionLogo) else type(self).left
        self.title = self.title if title is None else title
        self.refit()
        return self

    def mark(self, columns: range | None) -> None:
        self.marked = columns
        self.update()

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.logo, copy.title, copy.left = self.logo, self.title, self.left
        return copy

    def per_line(self, width: float) -> int:
        asked = self.logo.settings.stacks_per_line if self.logo else None
        return min(asked, max(len(self.columns), 1)) if asked else super().per_line(width)

    @property
    def heading(self) -> str:
        return (self.logo.settings.title if self.logo else None) or self.title

    def header_height(self) -> float:
        return 20.0 if self.heading else 0.0

    def footer_height(self, width: float) -> float:
        return NOTE_LINE * len(self._footnote(width))

    @property
    def footnote(self) -> str:
        wanted = self.footnoted and self.logo is not None and self.logo.settings.footnote
        return self.logo.footnote if self.logo and wanted else ""

    def _footnote(self, width: float) -> list[str]:
        if not self.footnote:
            return []
        room = width - self.left - self.right
        clauses = lettering.wrap(self.footnote, room, NOTE_SIZE, separator=" · ")
        return [line for clause in clauses for line in lettering.wrap(clause, room, NOTE_SIZE)]

    def draw(self, painter: Painter) -> None:
        if self.heading:
            y, room = 10 - self.scrolled_y, self.width - self.left
            painter.fitted_text(self.left, y, self.heading, room, title=True)
        super().draw(painter)
        top = self.line_top(self.line_count(self.width))
        for index, line in enumerate(self._footnote(self.width)):
            painter.text(self.left, top + NOTE_LINE * (index + 0.4), line, size=NOTE_SIZE)

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        if self.logo is None:
            return
        pitch = self.column_width
        height = max(self.line_height - RULER_HEIGHT - 8, 1)
        rect = QRectF(self.left, top + 8, pitch * len(columns), height)
        if self.marked:
            left = self.left + pitch * (self.marked.start - columns.start)
            band = QRectF(left, rect.top(), pitch * len(self.marked), height)
            painter.box(band.intersected(rect), self.theme.highlight)
        if isinstance(self.logo, ContributionLogo):
            draw_signed_scale(painter, rect, self.logo.floor, self.logo.ceiling, "contribution")
        else:
            draw_scale(painter, rect, self.logo.ceiling, self.logo.settings.units)
        draw_logo(painter, rect, self.logo, columns)
        numbering = self.logo.settings.numbering
        draw_ruler(painter, self.left, rect.bottom() + 11, pitch, columns, numbering)

    def describe(self, point: QPointF) -> str:
        column = self.column_at(point)
        if self.logo is None or column is None:
            return ""
        return self.logo.describe(column - self.logo.columns.start)


def whole_logo(theme: Theme, logo: Logo) -> list[Figure]:
    return [LogoFigure(theme).display(logo).on_paper(theme, whole=True)]
