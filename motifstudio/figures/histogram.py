"""The histogram of sites, whose bars can be picked."""

from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.common.histogram import Histogram
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Ints
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.plot import Plot, round_ticks, whole_ticks
from motifstudio.figures.theme import Theme

LOWEST_BAR = 1.5


class HistogramFigure(Plot):
    top = 22.0

    def __init__(self, theme: Theme, noun: str = "site") -> None:
        super().__init__(theme, y_title=f"{noun}s")
        self.noun = noun
        self.histogram: Histogram | None = None
        self.selected: Flags | None = None
        self.selected_counts: Ints | None = None
        self.y_ticks = whole_ticks

    def display(self, histogram: Histogram, selected: Flags | None = None) -> Self:
        self.histogram, self.selected, self.x_title = histogram, selected, histogram.axis
        self.selected_counts = None if selected is None else histogram.counts_of(selected)
        named = [(index + 0.5, name) for index, name in enumerate(histogram.categories)]
        self.x_ticks = (lambda *_: named) if named else round_ticks
        widest = f"{histogram.edges[-1]:,.0f}"
        self.x_label_width = lettering.metrics().horizontalAdvance(widest) + 30
        tallest = max(int(histogram.counts.sum(axis=0).max()), 1)
        self.fit_left_margin(tallest)
        self.set_ranges((histogram.edges[0], histogram.edges[-1]), (0, 1.14 * tallest))
        return self

    def on_paper(self, theme: Theme, whole: bool) -> "HistogramFigure":
        copy = HistogramFigure(theme, self.noun)
        return copy.display(self.histogram, self.selected) if self.histogram else copy

    def draw_marks(self, painter: Painter) -> None:
        if (histogram := self.histogram) is None:
            return
        theme, edges = self.theme, self.to_x(histogram.edges).tolist()
        colours = [theme.series(index) for index in range(len(histogram.names))]
        if len(colours) > 1:
            self.draw_legend(painter, list(zip(histogram.names, colours, strict=True)))
        self._draw_calling_line(painter, histogram)
        labelled = edges[1] - edges[0] > lettering.metrics(9).horizontalAdvance("000")
        for index, counts in enumerate(histogram.counts.T.tolist()):
            left, right, below = edges[index] + 0.75, edges[index + 1] - 0.75, 0
            for count, colour in zip(counts, colours, strict=True):
                faded = colour if self.selected is None else theme.tint(colour, 0.45)
                self._draw_bar(painter, left, right, below, count, faded)
                below += count
            if self.selected_counts is not None:
                self._draw_bar(painter, left, right, 0, self.selected_counts[index], theme.accent)
            if below and labelled:
                y = min(self.to_y(float(below)), self.area.bottom() - LOWEST_BAR) - 7
                painter.text((left + right) / 2, y, _short(below), align="centre", size=9)

    def _draw_bar(
        self, painter: Painter, left: float, right: float, below: int, count: int, colour: str
    ) -> None:
        if count:
            floor = self.to_y(float(below))
            height = max(floor - self.to_y(float(below + count)), LOWEST_BAR)
            painter.box(QRectF(left, floor - height, right - left, height), colour)

    def _draw_calling_line(self, painter: Painter, histogram: Histogram) -> None:
        threshold, (low, high) = histogram.called_at, self.x_range
        if threshold is not None and low < threshold < high:
            x, area, grey = self.to_x(threshold), self.area, self.theme.tint(self.theme.muted, 0.6)
            painter.line(x, area.top(), x, area.bottom(), grey, dashed=True)
            painter.text(x + 5, area.top() + 4, "called →", size=10)

    def spot_at(self, point: QPointF) -> Spot | None:
        if self.histogram is None:
            return None
        inner_edges = self.histogram.edges[1:-1]
        return Spot(column=int(np.searchsorted(inner_edges, self.value_at(point.x()), "right")))

    def describe(self, point: QPointF) -> str:
        spot = self.spot_at(point)
        if not (self.histogram and spot and spot.column is not None and self.area.contains(point)):
            return ""
        sites = wording.counted(self.histogram.counts[0, spot.column], self.noun)
        return f"{sites}: {self.histogram.label(spot.column)}"


def _short(count: int) -> str:
    return f"{count:,}" if count < 10_000 else f"{count / 1000:,.0f}k"
