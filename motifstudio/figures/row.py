"""Figures side by side on a page."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.figures.figure import Figure
from motifstudio.figures.sketch import Sketch


class Row(Figure):
    def __init__(self, figures: Sequence[Figure]) -> None:
        super().__init__(figures[0].theme)
        self.figures = figures
        for figure in figures:
            figure.setParentItem(self)

    def draw(self, sketch: Sketch) -> None:
        """The figures draw themselves."""

    def height_for(self, width: float) -> float:
        return max(figure.height_for(width / len(self.figures)) for figure in self.figures)

    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        share = self.width / len(self.figures)
        for index, figure in enumerate(self.figures):
            figure.setGeometry(QRectF(index * share, 0, share, self.height))
