"""Figures side by side on a page."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

NARROWEST_ROW = 400
"""Pixels. In less, as in one column of a journal, the figures go one under another."""


class Row(Figure):
    """Figures side by side on a page."""

    def __init__(self, figures: Sequence[Figure], shares: Sequence[float] = ()) -> None:
        super().__init__(figures[0].theme)
        shares = shares or [1] * len(figures)
        self.parts = [(f, share / sum(shares)) for f, share in zip(figures, shares, strict=True)]
        for figure in figures:
            figure.setParentItem(self)

    def on_paper(self, theme: Theme, whole: bool) -> "Row":
        """Always whole, since a row does not scroll."""
        figures, shares = zip(*self.parts, strict=True)
        return Row([figure.on_paper(theme, True) for figure in figures], shares)

    def draw(self, painter: Painter) -> None:
        """The figures draw themselves."""

    def height_for(self, width: float) -> float:
        if width < NARROWEST_ROW:
            return sum(figure.height_for(width) for figure, _ in self.parts)
        return max(figure.height_for(width * share) for figure, share in self.parts)

    @called_by_qt
    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        stacked, place = self.width < NARROWEST_ROW, QRectF()
        stretch = self.height / self.height_for(self.width)
        for figure, share in self.parts:
            if stacked:
                height = figure.height_for(self.width) * stretch
                place = QRectF(0, place.bottom(), self.width, height)
            else:
                place = QRectF(place.right(), 0, self.width * share, self.height)
            figure.setGeometry(place)
