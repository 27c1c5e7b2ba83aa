"""Probabilities over a grid, as shaded cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from motifstudio.analyses.common.numbering import ResidueNumbers
from motifstudio.core import wording
from motifstudio.core.arrays import Floats
from motifstudio.figures.parts.painter import Painter, rectangles
from motifstudio.figures.parts.plot import Plot, Ticks, whole_ticks
from motifstudio.figures.theme import Theme

SHADES = 12
FAINTEST = 0.004
MOST_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class HeatMapLayer:
    name: str
    hue: str
    values: Floats
    """(rows, columns), from 0 to 1."""
    shift: float = 0.0
    """Cells to the right, for a layer that lies between the columns."""


@dataclass(frozen=True, eq=False)
class HeatMap:
    x_title: str
    y_title: str
    layers: Sequence[HeatMapLayer]
    cell: tuple[float, float] = (1, 1)
    """How many positions a cell covers, across and up."""
    origin: tuple[float, float] = (0, 0)
    """How many positions come before the first cell."""
    line: tuple[Floats, Floats] | None = None
    """A path to draw on top, in positions counted from 1."""
    numbers: tuple[ResidueNumbers, ResidueNumbers] = (ResidueNumbers(), ResidueNumbers())
    """What those positions are labelled, across and up."""


def _ticks(numbers: ResidueNumbers, low: float, high: float, fitting: float) -> Ticks:
    """At round residue numbers, on an axis of positions counted from 1."""
    first, step = numbers
    ends = sorted(first + step * (end - 1) for end in (low, high))
    ticks = whole_ticks(ends[0], ends[1], fitting)
    return sorted((step * (number - first) + 1, label) for number, label in ticks)


class HeatMapFigure(Plot):
    top = 24.0
    usual_height = 320.0

    def __init__(self, theme: Theme, heat: HeatMap) -> None:
        super().__init__(theme, heat.x_title, heat.y_title)
        self.heat = heat
        rows, columns = heat.layers[0].values.shape
        x, y = (
            (start + 0.5, start + 0.5 + size * max(count, 1))
            for start, size, count in zip(heat.origin, heat.cell, (columns, rows), strict=True)
        )
        self.x_ticks, self.y_ticks = (partial(_ticks, each) for each in heat.numbers)
        self.fit_left_margin(max(heat.numbers[1].of(round(end)) for end in y))
        self.set_ranges(x, y)

    def draw_marks(self, painter: Painter) -> None:
        theme, area, heat = self.theme, self.area, self.heat
        legend = [(layer.name, theme.hues[layer.hue]) for layer in heat.layers]
        self.draw_legend(
            painter, legend + [("best alignment", theme.ink)] * (heat.line is not None)
        )
        with painter.clipped(area):
            for layer in heat.layers:
                self._draw_layer(painter, layer)
            if heat.line is not None:
                painter.shape(self.curve(*heat.line), None, theme.ink, 0.8)

    def _draw_layer(self, painter: Painter, layer: HeatMapLayer) -> None:
        area, values = self.area, layer.values
        rows, columns = np.nonzero(values >= FAINTEST)
        strongest = np.argsort(values[rows, columns])[-MOST_CELLS:]
        rows, columns = rows[strongest], columns[strongest]
        # The square root keeps the unlikely alternatives in sight.
        shades = np.ceil(np.sqrt(values[rows, columns].clip(0, 1)) * SHADES)
        pitch, height = area.width() / values.shape[1], area.height() / max(len(values), 1)
        width = pitch / 2 if layer.shift else pitch
        lefts = area.left() + pitch * (columns + 0.5 + layer.shift) - width / 2
        tops = area.bottom() - height * (rows + 1)
        for shade in np.unique(shades).tolist():
            alike = shades == shade
            boxes = rectangles(lefts[alike], tops[alike], max(width, 1.5), max(height, 1.5))
            painter.boxes(boxes, self.theme.tint(self.theme.hues[layer.hue], shade / SHADES))

    def describe(self, point: QPointF) -> str:
        heat, area = self.heat, self.area
        if not heat.layers[0].values.size or not area.contains(point):
            return ""
        rows, columns = heat.layers[0].values.shape
        row = min(int(rows * (area.bottom() - point.y()) / area.height()), rows - 1)
        column = min(int(columns * (point.x() - area.left()) / area.width()), columns - 1)
        x, y = (
            n.of(round(o + c * i))
            for n, o, c, i in zip(heat.numbers, heat.origin, heat.cell, (column, row), strict=True)
        )
        values = (
            f"{each.name}: {wording.probability(float(each.values[row, column]))}"
            for each in heat.layers
        )
        return "\n".join([f"{heat.x_title} {x:,}", f"{heat.y_title} {y:,}", *values])
