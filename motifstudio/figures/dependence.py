"""A logo, with the Chow-Liu tree as arcs above it and pairwise mutual information below."""

from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from motifstudio.analyses.dependence import Dependence, both
from motifstudio.analyses.dependence.study import MOST_RANKED, ColumnPairs, strongest_pairs
from motifstudio.analyses.logo import Logo
from motifstudio.core import wording
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.parts.stacks import draw_ruler, draw_scale
from motifstudio.figures.theme import Theme

ARCS, LETTERS = 0.17, 0.27
"""The shares of the height that the arcs and the logo take."""
RULER = 20
SHADES = 10
MOST_CELLS = 1500
MOST_ARCS = 40
WIDEST_COLUMN = 64


class DependenceFigure(Browser):
    """In the triangle, a spot's row and column are the two columns of a pair.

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

    def draw_marks(self, sketch: Sketch) -> None:
        theme, letters, span = self.theme, self.letters_area, self.span
        draw_scale(sketch, letters, self.logo.ceiling, self.logo.settings.units)
        with sketch.clipped(self.area):
            left, pitch = self.to_x(float(span.start)), self.letter_width
            top, height, numbering = letters.top(), letters.height(), self.logo.settings.numbering
            for column in self.pair or ():
                sketch.box(QRectF(self.to_x(float(column)), top, pitch, height), theme.highlight)
            draw_logo(sketch, QRectF(left, top, pitch * len(span), height), self.logo, span)
            draw_ruler(sketch, left, letters.bottom() + 11, pitch, span, numbering)
            self._draw_arcs(sketch)
            self._draw_pairs(sketch)
        key = "Grey: within chance."
        if self.cells.significant.any():
            key = f"Blue: more than chance, up to {self.cells.bits.max():.2g} bits. {key}"
        sketch.fitted_text(self.left, self.height - 8, key, self.width - self.left)

    def _draw_arcs(self, sketch: Sketch) -> None:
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
            sketch.shape(arc, None, colour, width)

    def _draw_pairs(self, sketch: Sketch) -> None:
        theme, span = self.theme, self.span
        if len(span) > 1:
            corners = (span.start, span.start), (span[-1], span[-1]), (span.start, span[-1])
            start, end, tip = (self.pair_centre(*corner) for corner in corners)
            down = QPointF(0, self._drop)
            sketch.polygon([start + down, end + down, tip + down], theme.panel)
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
            sketch.diamonds(xs[alike], ys[alike], *self._diamond_radii, colour)
        if self.pair:
            centre = self.pair_centre(*self.pair)
            sketch.diamond(centre, *self._diamond_radii, None, theme.hues["amber"], 2)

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
