"""Figures side by side on a page."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.sketch import Sketch


class Row(Figure):
    def __init__(self, figures: Sequence[Figure], shares: Sequence[float] = ()) -> None:
        super().__init__(figures[0].theme)
        shares = shares or [1] * len(figures)
        self.parts = [(f, share / sum(shares)) for f, share in zip(figures, shares, strict=True)]
        for figure in figures:
            figure.setParentItem(self)

    def draw(self, sketch: Sketch) -> None:
        """The figures draw themselves."""

    def height_for(self, width: float) -> float:
        return max(figure.height_for(width * share) for figure, share in self.parts)

    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        left = 0.0
        for figure, share in self.parts:
            figure.setGeometry(QRectF(left, 0, self.width * share, self.height))
            left += self.width * share
