"""A page as it will be saved."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from motifstudio.figures.export import Pace, Page
from motifstudio.figures.parts.overrides import called_by_qt

MARGIN = 14
SQUARE = 8
NARROWEST_SHARE = 0.2
"""Of the room. A page that would have to be thinner than this to fit is cut off instead."""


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
        sheet = QRectF(self.rect().topLeft(), QSizeF(self.image.size()) / self.devicePixelRatio())
        sheet.moveTopLeft(((QRectF(self.rect()).center() - sheet.center()).toPoint()).toPointF())
        with QPainter(self) as painter:
            painter.setBrushOrigin(sheet.topLeft())
            painter.fillRect(sheet, _chequer())
            painter.drawImage(sheet, self.image)


def _chequer() -> QBrush:
    tile = QImage(2 * SQUARE, 2 * SQUARE, QImage.Format.Format_RGB32)
    tile.fill(QColor("#ffffff"))
    with QPainter(tile) as painter:
        for corner in (0, SQUARE):
            painter.fillRect(corner, corner, SQUARE, SQUARE, QColor("#e4e4e4"))
    return QBrush(tile)
