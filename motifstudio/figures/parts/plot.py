"""A figure with axes. pyqtgraph supplies the ranges, panning and zooming."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsSceneResizeEvent

from motifstudio.analyses.common.histogram import round_step
from motifstudio.core.arrays import Floats
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

TICK = 4

Values = TypeVar("Values", float, Floats)
Ticks = Sequence[tuple[float, str]]
Ticker = Callable[[float, float, float], Ticks]
"""From the ends of an axis and the number of labels that fit on it, to its ticks."""


def round_ticks(low: float, high: float, fitting: float, least_step: float = 0) -> Ticks:
    """Written out in full, since genome coordinates all look alike in six digits."""
    step = round_step(max((high - low) / max(fitting, 1), least_step, 1e-12))
    decimals = max(-math.floor(math.log10(step) + 1e-9), 0)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [(m * step, f"{m * step:z,.{decimals}f}".replace("-", "−")) for m in multiples]


def whole_ticks(low: float, high: float, fitting: float) -> Ticks:
    return round_ticks(low, high, fitting, least_step=1)


def decade_ticks(low: float, high: float, fitting: float) -> Ticks:
    """Ticks at powers of ten, for an axis that runs over log10 of its values."""
    powers = [round(power) for power, _ in whole_ticks(low, high, fitting)]
    return [(power, f"{10.0**power:,.{max(-power, 0)}f}") for power in powers]


class Plot(Figure):
    """Subclasses draw their marks in pixels, by way of `to_x` and `to_y`.

    Pens then keep their width on paper, and SVG's six digits suffice at any coordinate.
    """

    left, top, right, bottom = 58.0, 16.0, 16.0, 38.0
    under = 0.0
    """Room kept between the plot and its horizontal axis."""
    usual_height = 180.0
    x_label_width = 56.0

    def __init__(self, theme: Theme, x_title: str = "", y_title: str = "") -> None:
        super().__init__(theme)
        self.x_title, self.y_title = x_title, y_title
        self.x_ticks: Ticker | None = round_ticks
        self.y_ticks: Ticker | None = round_ticks
        """None for no axis."""
        self.box = pg.ViewBox(self, enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.setAcceptHoverEvents(False)
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self.box.sigRangeChanged.connect(self._redraw)

    def draw_marks(self, painter: Painter) -> None:
        raise NotImplementedError

    def fit_left_margin(self, highest: float) -> None:
        self.left = 34 + lettering.metrics().horizontalAdvance(f"{max(highest, 10):,.0f}")

    @property
    def area(self) -> QRectF:
        width, height = self.width - self.left - self.right, self.height - self.top - self.bottom
        return QRectF(self.left, self.top, max(width, 1), max(height - self.under, 1))

    @property
    def x_range(self) -> tuple[float, float]:
        low, high = self.box.viewRange()[0]
        return low, high

    @property
    def y_range(self) -> tuple[float, float]:
        low, high = self.box.viewRange()[1]
        return low, high

    def set_ranges(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.box.setRange(xRange=x, yRange=y, padding=0)
        self.box.setGeometry(self.area)
        self.update()

    def to_x(self, value: Values) -> Values:
        (low, high), area = self.x_range, self.area
        return area.left() + (value - low) * (area.width() / (high - low))

    def to_y(self, value: Values) -> Values:
        (low, high), area = self.y_range, self.area
        return area.bottom() - (value - low) * (area.height() / (high - low))

    def value_at(self, pixel: float) -> float:
        (low, high), area = self.x_range, self.area
        return low + (pixel - area.left()) / area.width() * (high - low)

    def curve(self, xs: Floats, ys: Floats) -> QPainterPath:
        path: QPainterPath = pg.arrayToQPath(self.to_x(xs), self.to_y(ys), connect="all")
        return path

    def draw_legend(self, painter: Painter, entries: Sequence[tuple[str, str]]) -> None:
        """Labels and their colours, along the top margin."""
        x, y = self.area.left(), self.top / 2 - 1
        widths = [lettering.metrics().horizontalAdvance(label) + 1 for label, _ in entries]
        squeeze = min((self.width - x - 26 * len(entries)) / max(sum(widths), 1), 1)
        for (label, colour), width in zip(entries, widths, strict=True):
            painter.box(QRectF(x, y - 4, 9, 9), colour)
            painter.fitted_text(x + 14, y, label, width * squeeze)
            x += width * squeeze + 26

    def height_for(self, width: float) -> float:
        return self.usual_height

    def draw(self, painter: Painter) -> None:
        area = self.area
        half = min(lettering.metrics().horizontalAdvance(self.x_title), self.width) / 2
        middle = max(half, min(area.center().x(), self.width - half))
        painter.fitted_text(middle, self.height - 8, self.x_title, self.width, "centre")
        painter.upright_text(8, area.center().y(), self.y_title, area.height() + 2 * self.top)
        self.draw_marks(painter)
        if self.x_ticks:
            fitting = max(area.width() / self.x_label_width, 2)
            ticks = self.x_ticks(*self.x_range, fitting)
            # One number gives no scale.
            denser = ticks if len(ticks) > 1 else self.x_ticks(*self.x_range, 2 * fitting)
            self._draw_x_axis(painter, denser)
        if self.y_ticks:
            self._draw_y_axis(painter, self.y_ticks(*self.y_range, max(area.height() / 26, 2)))

    def _draw_x_axis(self, painter: Painter, ticks: Ticks) -> None:
        area, y = self.area, self.area.bottom() + self.under + 0.5
        painter.line(area.left() - 1, y, area.right(), y)
        free_from = -math.inf
        for value, text in ticks:
            x, room = self.to_x(float(value)), lettering.metrics().horizontalAdvance(text)
            painter.line(x, y, x, y + TICK)
            if (start := min(x - room / 2, self.width - room)) >= free_from:
                painter.text(start, y + TICK + 9, text)
                free_from = start + room + 1

    def _draw_y_axis(self, painter: Painter, ticks: Ticks) -> None:
        area, x = self.area, self.area.left() - 0.5
        painter.line(x, area.top(), x, area.bottom())
        for value, text in ticks:
            y = self.to_y(float(value))
            painter.line(x - TICK, y, x, y)
            painter.text(x - TICK - 4, y, text, align="right")

    @called_by_qt
    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        self.box.setGeometry(self.area)

    def _redraw(self, *_: object) -> None:
        self.update()
