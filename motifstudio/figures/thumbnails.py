"""Small logos in a grid, with a line of text over each."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from motifstudio.analyses.logo import Logo
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

ROWS, ROW_HEIGHT, TITLE, GAP, WIDEST_COLUMN = 3, 56, 18, 12, 12


class ThumbnailsFigure(Figure):
    def __init__(self, theme: Theme, titled: Sequence[tuple[str, Logo]]) -> None:
        super().__init__(theme)
        self.titled = titled

    def height_for(self, width: float) -> float:
        return ROWS * ROW_HEIGHT

    def draw(self, painter: Painter) -> None:
        step = self.width / max(math.ceil(len(self.titled) / ROWS), 1)
        for index, (title, logo) in enumerate(self.titled):
            left, top, room = step * (index // ROWS), ROW_HEIGHT * (index % ROWS), step - GAP
            painter.text(left, top + TITLE / 2, title, self.theme.ink, "left", 11, room=room)
            width = min(room, WIDEST_COLUMN * len(logo.columns))
            draw_logo(painter, QRectF(left, top + TITLE, width, ROW_HEIGHT - TITLE - 4), logo)
