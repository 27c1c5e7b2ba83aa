"""A figure with axes. pyqtgraph supplies the ticks, panning and zooming."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsSceneResizeEvent

from motifstudio.analyses.histogram import round_step
from motifstudio.engine.arrays import Floats
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.theme import Theme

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
    """For an axis that runs over log10 of its values."""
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
        self.x_ticks: Ticker = round_ticks
        self.y_ticks: Ticker = round_ticks
        self.box = pg.ViewBox(self, enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.setAcceptHoverEvents(False)
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self._x_axis, self._y_axis = self._axis("bottom"), self._axis("left")
        self.box.sigRangeChanged.connect(self._retick)

    def draw_marks(self, sketch: Sketch) -> None:
        raise NotImplementedError

    def hide_axes(self, *sides: str) -> None:
        for axis in (self._x_axis, self._y_axis):
            axis.setVisible(axis.orientation not in sides)

    def fit_left_margin(self, highest: float) -> None:
        self.left = 34 + lettering.metrics().horizontalAdvance(f"{max(highest, 10):,.0f}")

    def _axis(self, side: str) -> pg.AxisItem:
        axis = pg.AxisItem(side, parent=self)
        axis.setStyle(
            tickFont=lettering.font(),
            tickLength=4,
            hideOverlappingLabels=False,
            textFillLimits=[(0, 2.0)],
            autoExpandTextSpace=False,
        )
        # It only lays the ticks out. Its own painting leaks a clip into SVG, hiding what follows.
        axis.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        return axis

    def _draw_axis(self, sketch: Sketch, axis: pg.AxisItem) -> None:
        sketch.painter.setFont(lettering.font())
        spine, ticks, labels = axis.generateDrawSpecs(sketch.painter)
        origin = axis.pos()
        for _, start, end in (spine, *ticks):
            sketch.line(*(origin + start).toTuple(), *(origin + end).toTuple())
        for box, _, text in labels:
            centre = origin + box.center()
            sketch.text(centre.x(), centre.y(), text, align="centre")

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
        self._arrange()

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

    def draw_legend(self, sketch: Sketch, entries: Sequence[tuple[str, str]]) -> None:
        """Labels and their colours, along the top margin."""
        x, y = self.area.left(), self.top / 2 - 1
        widths = [lettering.metrics().horizontalAdvance(label) + 1 for label, _ in entries]
        squeeze = min((self.width - x - 26 * len(entries)) / max(sum(widths), 1), 1)
        for (label, colour), width in zip(entries, widths, strict=True):
            sketch.box(QRectF(x, y - 4, 9, 9), colour)
            sketch.text(x + 14, y, label, room=width * squeeze)
            x += width * squeeze + 26

    def height_for(self, width: float) -> float:
        return self.usual_height

    def draw(self, sketch: Sketch) -> None:
        area = self.area
        sketch.text(
            area.center().x(), self.height - 8, self.x_title, align="centre", room=self.width
        )
        sketch.upright_text(8, area.center().y(), self.y_title)
        self.draw_marks(sketch)
        for axis in (self._x_axis, self._y_axis):
            if axis.isVisibleTo(self):
                self._draw_axis(sketch, axis)

    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        area = self.area
        self.box.setGeometry(area)
        self._x_axis.setHeight(self.bottom)
        self._x_axis.setGeometry(
            QRectF(area.left(), area.bottom() + self.under, area.width(), self.bottom)
        )
        self._y_axis.setWidth(self.left)
        self._y_axis.setGeometry(QRectF(0, area.top(), self.left, area.height()))
        self._retick()

    def _retick(self, *_: object) -> None:
        area = self.area
        self._x_axis.setRange(*self.x_range)
        self._x_axis.setTicks([self.x_ticks(*self.x_range, area.width() / self.x_label_width)])
        self._y_axis.setRange(*self.y_range)
        self._y_axis.setTicks([self.y_ticks(*self.y_range, area.height() / 26)])
        self.update()
