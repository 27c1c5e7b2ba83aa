"""Figures of many columns, set in lines like text."""

import math
from typing import Self

from PySide6.QtCore import QPointF

from motifstudio.figures.parts.figure import Figure, ScrollRange, Spot
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme


class Wrapped(Figure):
    """Lines share the height between `shortest_line` and `tallest_line`, and scroll beyond that."""

    left = 0.0
    right = 6.0
    narrowest_column = 14.0
    widest_column = 48.0
    columns_in_fives = True
    printed_whole = False
    """Even when only the part on screen is asked for."""
    shortest_line = 100.0
    usual_line = 120.0
    tallest_line = 260.0

    def __init__(self, theme: Theme, columns: range) -> None:
        super().__init__(theme)
        self.columns = columns

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        raise NotImplementedError

    def header_height(self) -> float:
        return 0.0

    def footer_height(self, width: float) -> float:
        return 0.0

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.columns = self.columns if whole or self.printed_whole else self.visible_columns()
        copy.fill_page()
        return copy

    def fill_page(self) -> None:
        """Paper cannot scroll, so there the lines take whatever height they are given."""
        self.shortest_line, self.tallest_line = 0.0, math.inf

    def per_line(self, width: float) -> int:
        fitting = max(int((width - self.left - self.right) / self.narrowest_column), 1)
        if len(self.columns) <= fitting:
            return max(len(self.columns), 1)
        return fitting - fitting % 5 * self.columns_in_fives or fitting

    def line_count(self, width: float) -> int:
        return max(math.ceil(len(self.columns) / self.per_line(width)), 1)

    @property
    def column_width(self) -> float:
        room = max(self.width - self.left - self.right, 1.0)
        return min(room / self.per_line(self.width), self.widest_column)

    @property
    def line_height(self) -> float:
        room = self.height - self.header_height() - self.footer_height(self.width)
        share = room / self.line_count(self.width)
        return max(self.shortest_line, min(share, self.tallest_line), 1.0)

    def line_top(self, line: int) -> float:
        return self.header_height() + line * self.line_height - self.scrolled_y

    def height_for(self, width: float) -> float:
        lines = self.line_count(width) * self.usual_line
        return self.header_height() + lines + self.footer_height(width)

    def scroll_ranges(self) -> tuple[ScrollRange, ScrollRange]:
        lines = self.line_count(self.width) * self.line_height
        needed = self.header_height() + lines + self.footer_height(self.width)
        return ScrollRange(), ScrollRange(max(round(needed - self.height), 0), int(self.height), 24)

    def _visible_lines(self) -> range:
        first = max(int(-self.line_top(0) // self.line_height), 0)
        last = math.ceil((self.height - self.line_top(0)) / self.line_height)
        return range(first, min(last, self.line_count(self.width)))

    def visible_columns(self) -> range:
        lines, per_line = self._visible_lines(), self.per_line(self.width)
        return self.columns[lines.start * per_line : lines.stop * per_line]

    def reveal(self, column: int) -> None:
        top = self.line_top((column - self.columns.start) // self.per_line(self.width))
        if top < 0 or top + self.line_height > self.height:
            self.scroll_to(0, round(self.scrolled_y + top))

    def draw(self, painter: Painter) -> None:
        per_line = self.per_line(self.width)
        for line in self._visible_lines():
            columns = self.columns[line * per_line : (line + 1) * per_line]
            if painter.shows(self.line_top(line), self.line_height):
                self.draw_line(painter, self.line_top(line), columns)

    def line_at(self, point: QPointF) -> int:
        line = int((point.y() - self.line_top(0)) // self.line_height)
        return max(0, min(line, self.line_count(self.width) - 1))

    def spot_at(self, point: QPointF) -> Spot | None:
        if not self.columns:
            return None
        per_line = self.per_line(self.width)
        along = max(0, min(int((point.x() - self.left) // self.column_width), per_line - 1))
        index = min(self.line_at(point) * per_line + along, len(self.columns) - 1)
        return Spot(column=self.columns[index])

    def column_at(self, point: QPointF) -> int | None:
        """Unlike `spot_at`, which takes the nearest column, this is None beside the columns."""
        along = (point.x() - self.left) / self.column_width
        line = (point.y() - self.line_top(0)) // self.line_height
        per_line = self.per_line(self.width)
        index = int(line * per_line + along // 1)
        inside = 0 <= along < per_line and 0 <= index < len(self.columns)
        return self.columns[index] if inside else None
