"""Lettered panels in rows, each with the figures of one view."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

LETTER_SIZE = 15
HEADER = 18.0
BETWEEN_COLUMNS, BETWEEN_ROWS, BETWEEN_FIGURES = 18.0, 14.0, 8.0
NARROWEST_PANEL = 190.0
"""Pixels. A page too narrow for its columns has fewer."""
LEAST_TUCKED = 0.7
"""The share of a panel that must fit in the gap under a short one, for it to go there."""


class Lettered(NamedTuple):
    letter: str
    figures: Sequence[Figure]
    """From top to bottom."""
    wide: bool

    def heights(self, width: float) -> list[float]:
        return [figure.height_for(width) + BETWEEN_FIGURES for figure in self.figures]


class PanelsFigure(Figure):
    """Panels run in reading order, and fill the gap that a tall neighbour leaves."""

    def __init__(self, theme: Theme, panels: Sequence[Lettered], columns: int) -> None:
        super().__init__(theme)
        self.panels, self.columns = panels, columns
        self.places: list[QRectF] = []
        for panel in panels:
            for figure in panel.figures:
                figure.setParentItem(self)

    def _natural_places(self, width: float) -> list[QRectF]:
        fitting = int((width + BETWEEN_COLUMNS) / (NARROWEST_PANEL + BETWEEN_COLUMNS))
        columns = max(min(self.columns, fitting), 1)
        pitch = (width + BETWEEN_COLUMNS) / columns
        places: list[QRectF] = []
        floors, taken = [0.0] * columns, 0
        for panel in self.panels:
            span = columns if panel.wide else 1
            room = span * pitch - BETWEEN_COLUMNS
            height, first = HEADER + sum(panel.heights(room)), taken
            if taken + span > columns:
                if not panel.wide and max(floors) - min(floors) >= LEAST_TUCKED * height:
                    first = floors.index(min(floors))
                else:
                    floors, first, taken = [max(floors)] * columns, 0, 0
            places.append(QRectF(first * pitch, floors[first], room, height))
            floors[first : first + span] = [places[-1].bottom() + BETWEEN_ROWS] * span
            taken += span
        return places

    def height_for(self, width: float) -> float:
        return max((place.bottom() for place in self._natural_places(width)), default=HEADER)

    @called_by_qt
    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        stretch = self.height / self.height_for(self.width)
        self.places = [
            QRectF(place.x(), place.y() * stretch, place.width(), place.height() * stretch)
            for place in self._natural_places(self.width)
        ]
        for panel, place in zip(self.panels, self.places, strict=True):
            heights, top = panel.heights(place.width()), place.top() + HEADER
            share = max(place.height() - HEADER, 0) / sum(heights)
            for figure, height in zip(panel.figures, heights, strict=True):
                room = max(height * share - BETWEEN_FIGURES, 1)
                figure.setGeometry(QRectF(place.left(), top, place.width(), room))
                top += height * share

    def draw(self, painter: Painter) -> None:
        """The figures draw themselves."""
        for panel, place in zip(self.panels, self.places, strict=True):
            x, y = place.left(), place.top() + HEADER / 2
            painter.text(x, y, panel.letter, self.theme.ink, size=LETTER_SIZE, bold=True)
