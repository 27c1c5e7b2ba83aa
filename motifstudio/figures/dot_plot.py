"""Each repeat as a line: across to where it lies, up to where it was copied from."""

from typing import Self

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from motifstudio.analyses.compare import Comparison, repeats
from motifstudio.core.arrays import Floats, Ints
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.plot import whole_ticks
from motifstudio.figures.theme import Theme

MOST_DRAWN = 2500
SHORTEST_LINE = 2.5
CLICK_RADIUS = 8
"""Pixels from a line within which a click takes it."""


class DotPlotFigure(Browser):
    """Sources in the context sequences are drawn below zero. A spot's row is a repeat's index."""

    top = 20.0

    def __init__(self, theme: Theme, comparison: Comparison) -> None:
        super().__init__(theme, len(comparison.sequences.codes), "copied from")
        self.comparison, self.repeats = comparison, comparison.repeats
        self.chosen: int | None = None
        before = len(comparison.context.codes) if comparison.context else 0
        shift, found = before * self.repeats.in_context, self.repeats
        self._from = np.where(found.reverse, found.source_end, found.source_start) - shift
        self._to = np.where(found.reverse, found.source_start, found.source_end) - shift
        self.y_title += " (context below 0)" * bool(before)
        self.y_ticks = whole_ticks
        self.fit_left_margin(10 * max(self.length, before))
        self.set_ranges((0, self.length), (-before, self.length))

    def display(self, chosen: int | None) -> None:
        self.chosen = chosen
        self.update()

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.chosen, copy.usual_height = self.chosen, 240.0
        return copy

    def _in_view(self) -> Ints:
        found = self.repeats
        first = np.searchsorted(found.end, self.span.start)
        last = np.searchsorted(found.start, self.span.stop)
        if last <= first:
            return np.arange(0)
        surplus = max(int(last - first) - MOST_DRAWN, 0)
        return first + np.argpartition(found.bits_saved[first:last], surplus)[surplus:]

    def _ends(self, chosen: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        found = self.repeats
        left, right = (self.to_x(edge[chosen].astype(float)) for edge in (found.start, found.end))
        low, high = (self.to_y(edge[chosen].astype(float)) for edge in (self._from, self._to))
        return left, low, np.maximum(right, left + SHORTEST_LINE), high

    def _lines(self, chosen: Ints) -> list[QLineF]:
        return [QLineF(*ends) for ends in np.column_stack(self._ends(chosen)).tolist()]

    def draw_marks(self, painter: Painter) -> None:
        theme, shown = self.theme, self._in_view()
        colours = theme.hues["blue"], theme.hues["red"]
        if self.comparison.sequences.alphabet.is_nucleotide:
            strands = "forward", "reverse complement"
            self.draw_legend(painter, list(zip(strands, colours, strict=True)))
        with painter.clipped(self.area):
            low, high = self.x_range
            corners = self.to_x(low), self.to_y(low), self.to_x(high), self.to_y(high)
            painter.line(*corners, theme.rule)
            if self.chosen is not None:
                (line,) = self._lines(np.array([self.chosen]))
                painter.circle(line.center(), 9, theme.highlight, theme.accent)
            for reverse, colour in enumerate(colours):
                painter.lines(
                    self._lines(shown[self.repeats.reverse[shown] == reverse]), colour, 2.2
                )

    def spot_at(self, point: QPointF) -> Spot | None:
        if not len(shown := self._in_view()):
            return None
        left, low, right, high = self._ends(shown)
        x = np.clip(point.x(), left, right)
        y = low + (high - low) * (x - left) / (right - left)
        distance = np.hypot(x - point.x(), y - point.y())
        return Spot(row=int(shown[distance.argmin()])) if distance.min() <= CLICK_RADIUS else None

    def describe(self, point: QPointF) -> str:
        row, _ = self.spot_at(point) or Spot()
        return "" if row is None else repeats.sentence(self.comparison, row)
