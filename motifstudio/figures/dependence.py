"""Which columns of an alignment go together, and with which letters."""

from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.dependence import Dependence, Pair, both
from motifstudio.analyses.dependence.study import MOST_RANKED, ColumnPairs, strongest_pairs
from motifstudio.analyses.logo import Logo
from motifstudio.core import wording
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.plot import Plot
from motifstudio.figures.parts.stacks import draw_ruler, draw_scale
from motifstudio.figures.theme import Theme

ARCS, LETTERS = 0.17, 0.27
"""The shares of the height that the arcs and the logo take."""
RULER = 20
SHADES = 10
MOST_CELLS = 1500
MOST_ARCS = 40
WIDEST_COLUMN = 64
MOST_SHOWN = 14
NARROWEST_PAIR = 22


class DependenceFigure(Browser):
    """A logo, with the Chow-Liu tree as arcs above it and pairwise mutual information below.

    In the triangle, a spot's row and column are the two columns of a pair.

    In the logo, the row is negative: `-1 - row` is the index of the letter.
    """

    top, bottom = 4.0, 22.0
    usual_height = 360.0

    def __init__(
        self, theme: Theme, dependence: Dependence, cells: ColumnPairs, logo: Logo
    ) -> None:
        super().__init__(theme, len(logo.columns))
        self.dependence, self.cells, self.logo = dependence, cells, logo
        self.pair: tuple[int, int] | None = None
        self.x_title, self.left = "", 50.0
        self.x_ticks = self.y_ticks = None

    def display(self, pair: tuple[int, int] | None) -> None:
        self.pair = pair
        self.update()

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.pair = self.pair
        return copy

    @property
    def area(self) -> QRectF:
        room = super().area
        spare = max(room.width() - WIDEST_COLUMN * self.length, 0) / 2
        return room.adjusted(spare, 0, -spare, 0)

    @property
    def letters_area(self) -> QRectF:
        area = self.area
        top, height = area.top() + ARCS * area.height(), LETTERS * area.height()
        return QRectF(area.left(), top, area.width(), height)

    @property
    def _drop(self) -> float:
        """How much lower a pair hangs for each column between its two."""
        return (self.area.bottom() - self.letters_area.bottom() - RULER) / max(len(self.span), 2)

    def pair_centre(self, first: int, second: int) -> QPointF:
        y = self.letters_area.bottom() + RULER + self._drop * (second - first)
        return QPointF(self.to_x((first + second + 1) / 2), y)

    @property
    def _diamond_radii(self) -> tuple[float, float]:
        return max(self.letter_width / 2, 1.5), max(self._drop, 1.5)

    def draw_marks(self, painter: Painter) -> None:
        theme, letters, span = self.theme, self.letters_area, self.span
        draw_scale(painter, letters, self.logo.ceiling, self.logo.settings.units)
        with painter.clipped(self.area):
            left, pitch = self.to_x(float(span.start)), self.letter_width
            top, height, numbering = letters.top(), letters.height(), self.logo.settings.numbering
            for column in self.pair or ():
                painter.box(QRectF(self.to_x(float(column)), top, pitch, height), theme.highlight)
            draw_logo(painter, QRectF(left, top, pitch * len(span), height), self.logo, span)
            draw_ruler(painter, left, letters.bottom() + 11, pitch, span, numbering)
            self._draw_arcs(painter)
            self._draw_pairs(painter)
        key = "Grey: within chance."
        if self.cells.significant.any():
            key = f"Blue: more than chance, up to {self.cells.bits.max():.2g} bits. {key}"
        painter.fitted_text(self.left, self.height - 8, key, self.width - self.left)

    def _draw_arcs(self, painter: Painter) -> None:
        edges, floor, span = self.dependence.edges, self.letters_area.top() - 2, self.span
        in_view = [e for e in edges if e[0] in span or e[1] in span]
        for edge in reversed(in_view[:MOST_ARCS]):
            first, second = sorted(edge[:2])
            left, right = self.to_x(first + 0.5), self.to_x(second + 0.5)
            rise = (floor - self.area.top()) * min(0.3 + (second - first) / len(span), 1) / 0.76
            arc = QPainterPath(QPointF(left, floor))
            arc.cubicTo(left, floor - rise, right, floor - rise, right, floor)
            colour = self.theme.accent if (first, second) == self.pair else self.theme.hues["blue"]
            width = 0.8 + 2.4 * max(edge.saved_bits, 0) / max(edges[0].saved_bits, 1)
            painter.shape(arc, None, colour, width)

    def _draw_pairs(self, painter: Painter) -> None:
        theme, span = self.theme, self.span
        if len(span) > 1:
            corners = (span.start, span.start), (span[-1], span[-1]), (span.start, span[-1])
            start, end, tip = (self.pair_centre(*corner) for corner in corners)
            down = QPointF(0, self._drop)
            painter.polygon([start + down, end + down, tip + down], theme.panel)
        # Close up there is time to rank the pairs in view, however weak beside the rest.
        close = len(span) ** 2 <= 2 * MOST_RANKED
        cells = strongest_pairs(self.dependence, span) if close else self.cells
        shown = np.flatnonzero((cells.first >= span.start) & (cells.second < span.stop))
        first, second, bits, significant = (each[shown[-MOST_CELLS:]] for each in cells)
        shades = np.ceil(np.sqrt(bits / self.cells.bits.max(initial=1e-9)).clip(0, 1) * SHADES)
        xs = self.to_x((first + second + 1) / 2)
        ys = self.letters_area.bottom() + RULER + self._drop * (second - first)
        kinds = set(zip(significant.tolist(), shades.tolist(), strict=True))
        for is_significant, shade in sorted(kinds):
            if is_significant:
                colour = theme.tint(theme.hues["blue"], 0.15 + 0.85 * shade / SHADES)
            else:
                colour = theme.tint(theme.muted, 0.06 + 0.25 * shade / SHADES)
            alike = (significant == is_significant) & (shades == shade)
            painter.diamonds(xs[alike], ys[alike], *self._diamond_radii, colour)
        if self.pair:
            centre = self.pair_centre(*self.pair)
            painter.diamond(centre, *self._diamond_radii, None, theme.hues["amber"], 2)

    def spot_at(self, point: QPointF) -> Spot | None:
        letters, along = self.letters_area, self.value_at(point.x())
        if letters.contains(point) and int(along) in self.span:
            heights = self.logo.heights[int(along)]
            order = np.argsort(heights, kind="stable")
            level = (letters.bottom() - point.y()) / letters.height() * self.logo.ceiling
            rank = min(int(np.searchsorted(heights[order].cumsum(), level)), len(order) - 1)
            return Spot(-1 - int(order[rank]), int(along)) if heights.any() else None
        apart = (point.y() - letters.bottom() - RULER) / self._drop
        first, second = (int(np.floor(along + side * apart / 2)) for side in (-1, 1))
        return Spot(first, second) if self.span.start <= first < second < self.span.stop else None

    def describe(self, point: QPointF) -> str:
        spot = self.spot_at(point)
        if spot is None or spot.row is None or spot.column is None:
            return ""
        if spot.row < 0:
            letter = self.logo.letters[-1 - spot.row]
            position = self.logo.label(spot.column)
            return f"Click to split by {letter} at position {position}"
        bits, q = self.dependence.information[spot], float(self.dependence.q_values[spot])
        positions = f"Positions {both(spot.row, spot.column, self.dependence.numbering)}"
        return f"{positions}\n{bits:.3f} bits shared\nq-value {wording.probability(q)}"


class CombinationsFigure(Plot):
    """The letters of two columns: as seen together, and as a matrix predicts."""

    top = 24.0

    def __init__(self, theme: Theme, pair: Pair, numbering: Numbering) -> None:
        positions = f"letters at positions {both(pair.first, pair.second, numbering)}"
        super().__init__(theme, positions, "% of sequences")
        self.pair, self.numbering = pair, numbering
        seen, predicted = 100 * pair.seen.ravel() / max(pair.total, 1), 100 * pair.predicted.ravel()
        shown = np.argsort(-np.maximum(seen, predicted), kind="stable")[:MOST_SHOWN]
        names = [first + second for first in pair.first_letters for second in pair.second_letters]
        self._commonest = [(names[i], float(seen[i]), float(predicted[i])) for i in shown]
        self.x_ticks = lambda *_: [(i + 0.5, bar[0]) for i, bar in enumerate(self.bars)]
        self.left = 46.0
        self._fit_ranges()

    @property
    def bars(self) -> list[tuple[str, float, float]]:
        """As many as there is room to name."""
        return self._commonest[: max(int(self.area.width() / NARROWEST_PAIR), 4)]

    def _fit_ranges(self) -> None:
        tallest = max([1.0, *(max(bar[1:]) for bar in self.bars)])
        self.set_ranges((0, max(len(self.bars), 4)), (0, 1.12 * tallest))

    @called_by_qt
    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        self._fit_ranges()

    def draw_marks(self, painter: Painter) -> None:
        theme, floor = self.theme, self.area.bottom()
        phantoms = {phantom.letters for phantom in self.pair.phantoms}
        blue, grey = theme.hues["blue"], theme.tint(theme.muted, 0.45)
        legend = [("seen", blue), ("predicted by a matrix", grey)]
        legend += [("predicted, never seen", theme.hues["red"])] * bool(phantoms)
        self.draw_legend(painter, legend)
        width = min(0.38 * (self.to_x(1.0) - self.to_x(0.0)), 36)
        for index, (letters, seen, predicted) in enumerate(self.bars):
            middle = self.to_x(index + 0.5)
            other = theme.hues["red"] if letters in phantoms else grey
            for left, share, colour in ((middle - width, seen, blue), (middle, predicted, other)):
                top = self.to_y(share)
                painter.box(QRectF(left, top, width - 1, floor - top), colour)
                if width >= 14:
                    painter.text(left + width / 2, top - 7, f"{share:.0f}", align="centre", size=9)
