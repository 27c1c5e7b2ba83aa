"""Drawing in pixels, with pens of real width, so that every output format agrees."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from motifstudio.analyses.logo import Logo
from motifstudio.core.arrays import Floats
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.lettering import TEXT_SIZE
from motifstudio.figures.theme import Theme

Colour = str | None
"""None leaves a shape unfilled or without an edge, and gives text and lines the muted ink."""
Align = Literal["left", "centre", "right"]
SMALLEST_TEXT = 8
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


@lru_cache(1024)
def brush(colour: str, opacity: float = 1.0) -> QBrush:
    paint = QColor(colour)
    paint.setAlphaF(opacity)
    return QBrush(paint)


@lru_cache(1024)
def pen(colour: str, width: float = 1.0, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(brush(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def rectangles(*sides: ArrayLike) -> list[QRectF]:
    """From their lefts, tops, widths and heights, each an array or one number for all."""
    return [QRectF(*each) for each in np.column_stack(np.broadcast_arrays(*sides)).tolist()]


class Painter:
    """A `QPainter` with a theme, and the shapes and text that figures are drawn from."""

    def __init__(
        self,
        qt: QPainter,
        theme: Theme,
        width: float = math.inf,
        reached: Callable[[float], None] | None = None,
    ) -> None:
        """`reached` is called with each y that `shows` is asked about, to report progress."""
        self.width, self._reached = width, reached
        self.qt = qt
        self.theme = theme
        qt.setRenderHint(QPainter.RenderHint.Antialiasing)

    def in_colours_of(self, logo: Logo) -> "Painter":
        theme = self.theme.for_logo(logo.alphabet, logo.settings)
        return Painter(self.qt, theme, self.width, self._reached)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: Colour = None,
        align: Align = "left",
        size: int = TEXT_SIZE,
        bold: bool = False,
        room: float | None = None,
    ) -> None:
        """One line whose capitals are centred on `y`, shortened if it needs more than `room`."""
        measure = lettering.metrics(size, bold)
        if room is not None and measure.horizontalAdvance(text) > room:
            text = measure.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
        if align != "left":
            x -= _SHIFT[align] * measure.horizontalAdvance(text)
        self.qt.setFont(lettering.plain_font(size, bold))
        self.qt.setPen(pen(colour or self.theme.muted))
        self.qt.drawText(QPointF(x, y + 0.36 * size), text)

    def fitted_text(
        self, x: float, y: float, text: str, room: float, align: Align = "left", title: bool = False
    ) -> None:
        """Text that is set in a smaller size to fit `room`, and elided only as a last resort."""
        sizes = range(TEXT_SIZE + title, SMALLEST_TEXT - 1, -1)
        fitting = (s for s in sizes if lettering.metrics(s, title).horizontalAdvance(text) < room)
        colour = self.theme.ink if title else None
        self.text(x, y, text, colour, align, next(fitting, SMALLEST_TEXT), title, room)

    def centred_text(self, x: float, y: float, text: str) -> None:
        """A tick's number, moved in if it would run off the figure's right edge."""
        half = lettering.metrics().horizontalAdvance(text) / 2
        self.text(min(x, self.width - half), y, text, align="centre")

    def upright_text(self, x: float, y: float, text: str, room: float = math.inf) -> None:
        """An axis title, reading upwards."""
        self.qt.save()
        self.qt.translate(x, y)
        self.qt.rotate(-90)
        self.fitted_text(0, 0, text, room, "centre")
        self.qt.restore()

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        colour: Colour = None,
        width: float = 1.0,
        dashed: bool = False,
    ) -> None:
        self.qt.setPen(pen(colour or self.theme.muted, width, dashed))
        self.qt.drawLine(QLineF(x1, y1, x2, y2))

    def box(self, rect: QRectF, colour: str, opacity: float = 1.0) -> None:
        self.qt.fillRect(rect, brush(colour, opacity))

    def boxes(self, rects: Sequence[QRectF], colour: str, opacity: float = 1.0) -> None:
        self.qt.setPen(Qt.PenStyle.NoPen)
        self.qt.setBrush(brush(colour, opacity))
        self.qt.drawRects(rects)
        self.qt.setBrush(Qt.BrushStyle.NoBrush)

    def diamonds(self, xs: Floats, ys: Floats, across: float, down: float, colour: str) -> None:
        """Filled diamonds, as squares in a skewed frame so that one call draws them all."""
        left, top = (xs / across + ys / down - 1) / 2, (ys / down - xs / across - 1) / 2
        upright = self.qt.transform()
        self.qt.setTransform(QTransform(across, down, -across, down, 0, 0), combine=True)
        self.boxes(rectangles(left, top, 1, 1), colour)
        self.qt.setTransform(upright)

    def rounded(self, rect: QRectF, fill: Colour, edge: Colour = None, width: float = 1.0) -> None:
        path = QPainterPath()
        path.addRoundedRect(rect, 4, 4)
        self.shape(path, fill, edge, width)

    def shape(
        self, path: QPainterPath, fill: Colour, edge: Colour = None, width: float = 1.0
    ) -> None:
        if fill:
            self.qt.fillPath(path, brush(fill))
        if edge:
            self.qt.strokePath(path, pen(edge, width))

    def polyline(self, path: QPainterPath, colour: str) -> None:
        """Drawn segment by segment, since Qt is slow to stroke a long jagged path."""
        points = path.toSubpathPolygons()[0].toList() if path.elementCount() > 1 else []
        self.lines([QLineF(start, end) for start, end in pairwise(points)], colour, 1.1)

    def circle(
        self, centre: QPointF, radius: float, fill: Colour, edge: Colour = None, width: float = 1.0
    ) -> None:
        path = QPainterPath()
        path.addEllipse(centre, radius, radius)
        self.shape(path, fill, edge, width)

    def polygon(
        self, corners: Sequence[QPointF], fill: Colour, edge: Colour = None, width: float = 1.0
    ) -> None:
        path = QPainterPath()
        path.addPolygon(QPolygonF(corners))
        path.closeSubpath()
        self.shape(path, fill, edge, width)

    def diamond(
        self, centre: QPointF, x: float, y: float, fill: Colour, edge: str, width: float
    ) -> None:
        """`x` and `y` are half its width and height."""
        tips = ((0, -y), (x, 0), (0, y), (-x, 0))
        self.polygon([centre + QPointF(*tip) for tip in tips], fill, edge, width)

    def lines(self, lines: Sequence[QLineF], colour: str, width: float) -> None:
        self.qt.setPen(pen(colour, width))
        self.qt.drawLines(lines)

    def arrows(self, lines: Sequence[QLineF], colour: str, width: float) -> None:
        head, shafts = 2.5 + 1.3 * width, []
        for line in lines:
            back = (line.p1() - line.p2()) * (head / max(line.length(), head))
            neck, across = line.p2() + back, QPointF(-back.y(), back.x()) / 2
            shafts.append(QLineF(line.p1(), neck - back * 0.1))
            self.polygon([line.p2(), neck + across, neck - across], colour)
        self.lines(shafts, colour, width)

    def glyph(
        self, letter: str, left: float, top: float, width: float, height: float, colour: str
    ) -> None:
        """A logo letter, stretched to fill its box."""
        stretched = QTransform(width, 0, 0, height, left, top).map(lettering.outline(letter))
        self.qt.fillPath(stretched, brush(colour))

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        outer, was_clipped = self.qt.clipBoundingRect(), self.qt.hasClipping()
        self.qt.setClipRect(rect & outer if was_clipped else rect)
        yield
        # Set back by hand: after `restore`, Qt's SVG writer goes on clipping whatever follows.
        self.qt.setClipRect(outer)
        self.qt.setClipping(was_clipped)

    def shows(self, top: float, height: float) -> bool:
        """Whether any of this band falls on what is being painted."""
        if self._reached:
            self._reached(top)
        clip = self.qt.clipBoundingRect()
        return not self.qt.hasClipping() or clip.top() - height < top < clip.bottom()
