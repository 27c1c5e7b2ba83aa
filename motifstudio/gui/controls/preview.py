"""A page as it will be saved, and the bar that shows it being drawn."""

import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QProgressBar
from shiboken6 import isValid

from motifstudio.core.errors import Cancelled
from motifstudio.figures.export import Pace, Page
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.controls.widgets import keep_room_when_hidden

MARGIN = 14
SQUARE = 8
NARROWEST_SHARE = 0.2
"""Of the room. A page that would have to be thinner than this to fit is cut off instead."""
Result = TypeVar("Result")

SLICE_SECONDS = 0.04
STEPS = 1000


class PagePreview(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=MARGIN)
        self.setProperty("role", "preview")
        self.setAccessibleName("Preview")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMinimumSize(600, 430)
        self.image: QImage | None = None

    def share_shown(self, page: Page) -> float:
        bounds = self._bounds(page)
        return min(bounds.height() / bounds.width() * page.rect.width() / page.rect.height(), 1)

    def draw(self, page: Page, pace: Pace) -> QImage:
        return page.top_of(self._bounds(page), pace)

    def display(self, content: QImage | str) -> None:
        """A picture, or the reason why there is none."""
        self.image = None if isinstance(content, str) else content
        self.setText(content if isinstance(content, str) else "")
        self.update()

    @property
    def _room(self) -> QSizeF:
        return QSizeF(self.size() - QSize(2 * MARGIN, 2 * MARGIN))

    def _bounds(self, page: Page) -> QSize:
        room = self._room * self.devicePixelRatio()
        whole = page.rect.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).width()
        fits = whole >= NARROWEST_SHARE * room.width()
        return QSize(int(whole if fits else room.width() / 2), int(room.height()))

    @called_by_qt
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.image is None:
            return
        paper = QRectF(self.rect().topLeft(), QSizeF(self.image.size()) / self.devicePixelRatio())
        paper.moveTopLeft(((QRectF(self.rect()).center() - paper.center()).toPoint()).toPointF())
        with QPainter(self) as painter:
            painter.setBrushOrigin(paper.topLeft())
            painter.fillRect(paper, _chequer())
            painter.drawImage(paper, self.image)


def _chequer() -> QBrush:
    tile = QImage(2 * SQUARE, 2 * SQUARE, QImage.Format.Format_RGB32)
    tile.fill(QColor("#ffffff"))
    with QPainter(tile) as painter:
        for corner in (0, SQUARE):
            painter.fillRect(corner, corner, SQUARE, SQUARE, QColor("#e4e4e4"))
    return QBrush(tile)


class DrawingBar(QProgressBar):
    """Progress for drawing, which Qt allows only on the GUI thread.

    It is for a modal dialog, since events are handled in the middle of the drawing.
    """

    def __init__(self) -> None:
        super().__init__(textVisible=False, maximum=STEPS)
        self.setAccessibleName("Drawing")
        keep_room_when_hidden(self)
        self._turn = 0
        self.hide()

    def run(self, draw: Callable[[Pace], Result]) -> Result | None:
        """Draws in slices. Gives None if stopped, or overtaken by another drawing."""
        self.stop()
        turn, due = self._turn, time.monotonic() + SLICE_SECONDS

        def overtaken() -> bool:
            return turn != self._turn or not isValid(self)

        def pace(share: float) -> None:
            nonlocal due
            if time.monotonic() < due:
                return
            self.setValue(max(self.value(), min(round(STEPS * share), STEPS)))
            self.show()
            QApplication.processEvents()
            if overtaken():
                raise Cancelled
            due = time.monotonic() + SLICE_SECONDS

        try:
            return draw(pace)
        except Cancelled:
            return None
        finally:
            if not overtaken():
                self.stop()

    def stop(self) -> None:
        self._turn += 1
        self.setValue(0)
        self.hide()
