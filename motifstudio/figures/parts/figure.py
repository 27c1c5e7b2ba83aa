"""What every figure can do: draw at any size, scroll, say what is under the pointer, be picked."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QGraphicsSceneMouseEvent,
    QGraphicsWidget,
    QStyleOptionGraphicsItem,
    QWidget,
)

from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme


class Spot(NamedTuple):
    """The row and column of the data under the pointer. Each figure says what they count.

    None means that the pointer is on no row, or no column, in particular.
    """

    row: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class Pick:
    """A click or drag: the rows and columns from where the mouse went down to where it is now."""

    rows: range | None
    columns: range | None
    toggle: bool
    """Ctrl was held."""
    released: bool
    latest: Spot


class ScrollRange(NamedTuple):
    """How far a figure scrolls along one axis, in units of its own choice."""

    maximum: int = 0
    page: int = 1
    step: int = 1


class Figure(QGraphicsWidget):
    picked = Signal(object)
    reshaped = Signal()
    """The content or the scroll position has changed, so scroll bars need updating."""

    _arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, _: object, *content: Any, **options: Any) -> Self:
        """Keeps the arguments that follow the theme, from which `on_paper` makes another."""
        figure = super().__new__(cls)
        figure._arguments = content, options
        return figure

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.scrolled_x = 0
        self.scrolled_y = 0
        self._anchor: Spot | None = None

    @property
    def width(self) -> float:
        return self.size().width()

    @property
    def height(self) -> float:
        return self.size().height()

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def height_for(self, width: float) -> float:
        """The height that shows everything at this width."""
        raise NotImplementedError

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        """A fresh figure of the same content: all of it, or the part that is on screen.

        A figure that changes after it is made extends this to pass the changes on.
        """
        content, options = self._arguments
        return type(self)(theme, *content, **options)

    def describe(self, point: QPointF) -> str:
        """The tooltip at this point."""
        return ""

    def spot_at(self, point: QPointF) -> Spot | None:
        return None

    def scroll_ranges(self) -> tuple[ScrollRange, ScrollRange]:
        """Horizontal, then vertical."""
        return ScrollRange(), ScrollRange()

    @property
    def shows_part(self) -> bool:
        """Whether some of it is scrolled or zoomed out of sight."""
        return any(axis.maximum for axis in self.scroll_ranges())

    def zoom(self, factor: float, around: float | None = None) -> None:
        """Figures that can be magnified override this. `around` is the x that stays put."""

    def pan(self, share: float) -> None:
        """Figures that move sideways without a scroll bar override this."""

    def scroll_to(self, x: int, y: int) -> None:
        across, down = self.scroll_ranges()
        self.scrolled_x = max(0, min(x, across.maximum))
        self.scrolled_y = max(0, min(y, down.maximum))
        self.update()
        self.reshaped.emit()

    def refit(self) -> None:
        self.scroll_to(self.scrolled_x, self.scrolled_y)

    @called_by_qt
    def paint(
        self, qt: QPainter, option: QStyleOptionGraphicsItem, /, widget: QWidget | None = None
    ) -> None:
        self.draw(Painter(qt, self.theme, self.width))

    @called_by_qt
    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        spot = self.spot_at(event.pos())
        if spot is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        if self._anchor is None or not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._anchor = spot
        self._pick(event, released=False)

    @called_by_qt
    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self._pick(event, released=False)

    @called_by_qt
    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self._pick(event, released=True)

    def _pick(self, event: QGraphicsSceneMouseEvent, released: bool) -> None:
        anchor, spot = self._anchor, self.spot_at(event.pos())
        if anchor is not None and spot is not None:
            toggle = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            rows, columns = _between(anchor.row, spot.row), _between(anchor.column, spot.column)
            self.picked.emit(Pick(rows, columns, toggle, released, spot))


def _between(anchor: int | None, end: int | None) -> range | None:
    if anchor is None:
        return None
    end = anchor if end is None else end
    return range(min(anchor, end), max(anchor, end) + 1)
