"""The page as it will be printed, whose panels can be clicked."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from motifstudio.figures import export
from motifstudio.figures.panels import PanelsFigure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import LIGHT
from motifstudio.gui.controls.preview import SLICE_SECONDS

BORDER = 14
WIDEST = 940
BAND = 96
"""The page is drawn this many rows of pixels at a time, as they come into sight."""


class PrintedPage(QWidget):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The page")
        self.setMaximumWidth(WIDEST)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._compose: Callable[[], PanelsFigure] | None = None
        self._page_size = QSizeF(1, 1)
        self._places: list[QRectF] = []
        self._page: export.Page | None = None
        self._bands: dict[int, QImage] = {}
        self._marked = -1

    def display(self, compose: Callable[[], PanelsFigure] | None) -> None:
        self._compose, self._places, self._bands, self._page = compose, [], {}, None
        self.hide()
        if compose is not None:
            page = export.Page([figure := compose()], export.USUAL_WIDTH_MM)
            self._page_size = page.rect.size()
            self._places = [figure.mapRectToScene(place) for place in figure.places]
            self._fit()
            self.show()

    def mark(self, panel: int) -> None:
        self._marked = panel
        self.update()

    @property
    def _scale(self) -> float:
        return max(self.width() - 2 * BORDER, 1) / self._page_size.width()

    @property
    def places(self) -> list[QRectF]:
        return [
            QRectF(place.topLeft() * self._scale, place.size() * self._scale)
            .translated(BORDER, BORDER)
            .adjusted(-6, -4, 6, 2)
            for place in self._places
        ]

    def _fit(self) -> None:
        self.setFixedHeight(round(self._page_size.height() * self._scale) + 2 * BORDER)

    @called_by_qt
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @called_by_qt
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._compose is None:
            return
        ratio = self.devicePixelRatio()
        width = round(max(self.width() - 2 * BORDER, 1) * ratio)
        if any(band.width() != width for band in self._bands.values()):
            self._bands = {}
        rows = int(width * self._page_size.height() / self._page_size.width())
        first, last = (
            int((y - BORDER) * ratio) // BAND
            for y in (event.rect().top(), event.rect().bottom() + 1)
        )
        exposed = range(max(first, 0), min(last + 1, math.ceil(rows / BAND)))
        self._draw_bands(exposed, width, self._compose)
        with QPainter(self) as qt:
            painter = Painter(qt, LIGHT)
            paper = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.rounded(paper, LIGHT.ground, LIGHT.rule)
            qt.save()
            qt.setClipRect(self.rect().adjusted(BORDER, BORDER, -BORDER, -BORDER))
            qt.translate(BORDER, BORDER)
            qt.scale(1 / ratio, 1 / ratio)
            for index in self._bands.keys() & exposed:
                qt.drawImage(0, index * BAND, self._bands[index])
            qt.restore()
            if self._marked in range(len(self._places)):
                painter.rounded(self.places[self._marked], None, LIGHT.tint(LIGHT.accent, 0.6), 1.5)

    def _draw_bands(self, wanted: range, width: int, compose: Callable[[], PanelsFigure]) -> None:
        """As many as there is time for. The rest wait for the next paint."""
        due = time.monotonic() + SLICE_SECONDS
        for index in (index for index in wanted if index not in self._bands):
            if time.monotonic() > due:
                QTimer.singleShot(0, self, self.update)
                return
            self._page = self._page or export.Page([compose()], export.USUAL_WIDTH_MM)
            self._bands[index] = self._page.band(index * BAND, QSize(width, BAND))

    @called_by_qt
    def hideEvent(self, event: QHideEvent) -> None:
        self._page = None  # Its scene has a timer, and so must be freed on this thread.

    @called_by_qt
    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, place in enumerate(self.places):
            if place.contains(event.position()):
                self.clicked.emit(index)
