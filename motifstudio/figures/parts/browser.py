"""A plot along a sequence, which zooms from the whole of it down to its letters."""

from functools import partial
from typing import Self

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QGraphicsSceneMouseEvent

from motifstudio.core.arrays import Codes
from motifstudio.core.sequences import Sequences
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.cells import draw_cells
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.plot import Plot, Ticks, whole_ticks
from motifstudio.figures.theme import Theme

FEWEST_LETTERS = 20
NARROWEST_LETTER = 8
DRAG_THRESHOLD = 3
"""Pixels that the mouse may move during a click."""


class Browser(Plot):
    """As in a genome browser. Letter `i`, counted from 0, covers `i` to `i + 1` of the axis."""

    def __init__(self, theme: Theme, length: int, y_title: str = "") -> None:
        super().__init__(theme, "position", y_title)
        self.length = max(length, 1)
        self._dragged = False
        self.x_label_width = lettering.metrics().horizontalAdvance(f"{length:,}") + 28
        self.x_ticks = _position_ticks
        self.box.setMouseEnabled(x=True, y=False)
        self.box.setLimits(xMin=0, xMax=self.length, minXRange=min(FEWEST_LETTERS, self.length))
        self.set_ranges((0, self.length), (0, 1))

    @property
    def span(self) -> range:
        """The letters in view."""
        low, high = self.x_range
        return range(max(int(low), 0), min(int(np.ceil(high)), self.length))

    @property
    def zoomed(self) -> bool:
        return len(self.span) < self.length

    @property
    def shows_part(self) -> bool:
        return self.zoomed or super().shows_part

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        if not whole:
            copy.look_at(*self.x_range)
        return copy

    @property
    def letter_width(self) -> float:
        return self.to_x(1.0) - self.to_x(0.0)

    def look_at(self, start: float, end: float) -> None:
        self.box.setXRange(start, end, padding=0)

    def link(self, other: "Browser") -> None:
        """From now on the two show the same stretch, between the same margins."""

        def follow(leader: Browser, follower: Browser, *_: object) -> None:
            if follower.x_range != leader.x_range:
                follower.look_at(*leader.x_range)

        self.left = other.left
        self.box.sigXRangeChanged.connect(partial(follow, self, other))
        other.box.sigXRangeChanged.connect(partial(follow, other, self))

    def frame(self, start: int, end: int) -> None:
        """Show a stretch with room on either side."""
        margin = max((end - start) / 2, 25)
        self.look_at(start - margin, end + margin)

    def zoom(self, factor: float, around: float | None = None) -> None:
        low, high = self.x_range
        pivot = (low + high) / 2 if around is None else self.value_at(around)
        factor = min(factor, (high - low) / min(FEWEST_LETTERS, self.length))
        self.look_at(pivot - (pivot - low) / factor, pivot + (high - pivot) / factor)

    def pan(self, share: float) -> None:
        low, high = self.x_range
        self.look_at(low + share * (high - low), high + share * (high - low))

    @called_by_qt
    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self._dragged = False

    @called_by_qt
    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        travelled = event.pos() - event.buttonDownPos(Qt.MouseButton.LeftButton)
        self._dragged = self._dragged or abs(travelled.x()) > DRAG_THRESHOLD
        if self._dragged:
            self.pan((event.lastPos().x() - event.pos().x()) / self.area.width())

    @called_by_qt
    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        """A drag moves along the sequence, so only a click picks."""
        if not self._dragged and event.button() == Qt.MouseButton.LeftButton:
            self._anchor = self.spot_at(event.pos())
            super().mouseReleaseEvent(event)

    def draw_letters(
        self, painter: Painter, top: float, height: float, sequences: Sequences, within: range
    ) -> bool:
        """The letters `within` of the concatenated sequences, if they are wide enough to see."""
        if self.letter_width < NARROWEST_LETTER:
            return False
        if shown := within[self.span.start : self.span.stop]:
            left, width = self.to_x(float(self.span.start)), self.letter_width * len(shown)
            cells = self.codes_of(sequences, shown)[None]
            draw_cells(painter, QRectF(left, top, width, height), sequences.alphabet, cells)
        return True

    def codes_of(self, sequences: Sequences, shown: range) -> Codes:
        return sequences.between(shown.start, shown.stop)


def _position_ticks(low: float, high: float, fitting: float) -> Ticks:
    """People count from 1, and the tick stands at the middle of its letter."""
    return [(value - 0.5, text) for value, text in whole_ticks(low + 0.5, high + 0.5, fitting)]
