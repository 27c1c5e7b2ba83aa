"""A figure on screen, with scroll bars, hover values and keyboard scrolling."""

from typing import Generic, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsScene,
    QGraphicsView,
    QGridLayout,
    QScrollBar,
    QToolTip,
    QWidget,
)

from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.controls.widgets import keep_room_when_hidden, tooltip

Shown = TypeVar("Shown", bound=Figure)

WHEEL_NOTCH = 120
STEPS_PER_NOTCH = 3
ZOOM_STEP = 1.4
PAN_STEP = 0.2


class Canvas(QWidget, Generic[Shown]):
    def __init__(self, figure: Shown, name: str, scrolls: bool = True) -> None:
        super().__init__()
        self.figure = figure
        self._wheel_remainder = QPointF()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(60, 30)

        self._scene = pg.GraphicsScene(parent=self)
        # An index is of no use for a few items, and can keep pointing at one that was removed.
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.view = QGraphicsView(self._scene)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.view.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setMinimumSize(1, 1)
        self.view.setFocusProxy(self)
        self.view.setAcceptDrops(False)
        self.view.viewport().setMouseTracking(True)
        self.view.viewport().installEventFilter(self)

        self.across = QScrollBar(Qt.Orientation.Horizontal)
        self.down = QScrollBar(Qt.Orientation.Vertical)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.view, 0, 0)
        layout.addWidget(self.down, 0, 1)
        layout.addWidget(self.across, 1, 0)
        # A bar that took room only when needed would rewrap the figure, and could flicker.
        if scrolls:
            keep_room_when_hidden(self.down)
        for bar in (self.across, self.down):
            bar.valueChanged.connect(self._scroll_figure)
        self._adopt()

    def display(self, figure: Shown) -> None:
        self._scene.removeItem(self.figure)
        self.figure.deleteLater()
        self.figure = figure
        self._adopt()

    def _adopt(self) -> None:
        self._scene.setBackgroundBrush(QColor(self.figure.theme.ground))
        self._scene.addItem(self.figure)
        self.figure.reshaped.connect(self._fit_bars)
        self._fit_figure()

    def _fit_figure(self) -> None:
        rect = QRectF(self.view.viewport().rect())
        self.view.setSceneRect(rect)
        self.figure.setGeometry(rect)
        self.figure.refit()

    def _fit_bars(self) -> None:
        figure = self.figure
        positions = (figure.scrolled_x, figure.scrolled_y)
        bars = (self.across, self.down)
        for bar, axis, position in zip(bars, figure.scroll_ranges(), positions, strict=True):
            with QSignalBlocker(bar):
                bar.setRange(0, axis.maximum)
                bar.setPageStep(axis.page)
                bar.setSingleStep(axis.step)
                bar.setValue(position)
            bar.setVisible(axis.maximum > 0)

    def _scroll_figure(self) -> None:
        self.figure.scroll_to(self.across.value(), self.down.value())

    @called_by_qt
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_figure()
        elif isinstance(event, QWheelEvent):
            return self._wheel(event)
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            text = "" if event.buttons() else self.figure.describe(event.position())
            QToolTip.showText(event.globalPosition().toPoint(), tooltip(text), self)
        return event.type() == QEvent.Type.ToolTip

    def _wheel(self, event: QWheelEvent) -> bool:
        """Whether the wheel was used here. If not, a plot may zoom with it."""
        if not (self.across.maximum() or self.down.maximum() or event.modifiers()):
            return False
        turned = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.figure.zoom(ZOOM_STEP if turned.y() > 0 else 1 / ZOOM_STEP, event.position().x())
            return True
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not turned.x():
            turned = turned.transposed()
        # Touchpads send fractions of a step, which add up.
        steps = QPointF(turned.x() * self.across.singleStep(), turned.y() * self.down.singleStep())
        total = self._wheel_remainder + steps * (STEPS_PER_NOTCH / WHEEL_NOTCH)
        whole = total.toPoint()
        self._wheel_remainder = total - QPointF(whole)
        self.figure.scroll_to(self.across.value() - whole.x(), self.down.value() - whole.y())
        return True

    @called_by_qt
    def keyPressEvent(self, event: QKeyEvent) -> None:
        sideways = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if sideways and not self.across.maximum():
            self.figure.pan(PAN_STEP if event.key() == Qt.Key.Key_Right else -PAN_STEP)
        else:
            (self.across if sideways else self.down).event(event)
