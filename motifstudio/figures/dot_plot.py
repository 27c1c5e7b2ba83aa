"""Each repeat as a line: across to where it lies, up to where it was copied from."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from motifstudio.analyses.compare import Comparison, repeats
from motifstudio.core.arrays import Floats, Ints
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.plot import whole_ticks
from motifstudio.figures.parts.sketch import Sketch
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

    def on_paper(self, theme: Theme, whole: bool) -> "DotPlotFigure":
        copy = DotPlotFigure(theme, self.comparison)
        copy.chosen, copy.usual_height = self.chosen, 240.0
        if not whole:
            copy.look_at(*self.x_range)
        return copy

    def _in_view(self) -> Ints:
        found = self.repeats
        first, last = (
            np.searchsorted(found.end, self.span.start),
            np.searchsorted(found.start, self.span.stop),
        )
        surplus = max(int(last - first) - MOST_DRAWN, 0)
        return (
            first + np.argpartition(found.bits_saved[first:last], surplus)[surplus:]
            if last > first
            else np.arange(0)
        )

    def _ends(self, chosen: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        left, right = (
            self.to_x(edge[chosen].astype(float)) for edge in (self.repeats.start, self.repeats.end)
        )
        low, high = (self.to_y(edge[chosen].astype(float)) for edge in (self._from, self._to))
        return left, low, np.maximum(right, left + SHORTEST_LINE), high

    def _lines(self, chosen: Ints) -> list[QLineF]:
        return [
            QLineF(*ends) for ends in zip(*(e.tolist() for e in self._ends(chosen)), strict=True)
        ]

    def draw_marks(self, sketch: Sketch) -> None:
        theme, shown = self.theme, self._in_view()
        colours = theme.hues["blue"], theme.hues["red"]
        if self.comparison.sequences.alphabet.is_nucleotide:
            strands = "forward", "reverse complement"
            self.draw_legend(sketch, list(zip(strands, colours, strict=True)))
        with sketch.clipped(self.area):
            low, high = self.x_range
            sketch.line(
                self.to_x(low), self.to_y(low), self.to_x(high), self.to_y(high), theme.rule
            )
            if self.chosen is not None:
                (line,) = self._lines(np.array([self.chosen]))
                sketch.circle(line.center(), 9, theme.highlight, theme.accent)
            for reverse, colour in enumerate(colours):
                sketch.arrows(
                    self._lines(shown[self.repeats.reverse[shown] == reverse]),
                    colour,
                    2.2,
                    headed=False,
                )

    def spot_at(self, point: QPointF) -> Spot | None:
        if not len(shown := self._in_view()):
            return None
        left, low, right, high = self._ends(shown)
        x = np.clip(point.x(), left, right)
        distance = np.hypot(
            x - point.x(), low + (high - low) * (x - left) / (right - left) - point.y()
        )
        return Spot(row=int(shown[distance.argmin()])) if distance.min() <= CLICK_RADIUS else None

    def describe(self, point: QPointF) -> str:
        spot = self.spot_at(point)
        return (
            "" if spot is None or spot.row is None else repeats.sentence(self.comparison, spot.row)
        )
