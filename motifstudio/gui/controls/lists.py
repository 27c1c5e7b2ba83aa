"""Tables and lists that ask for a row's text only when it is on screen."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QFrame, QHeaderView, QLineEdit, QListView, QTableView

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.core.arrays import Flags, Ints
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Align, Painter
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls.widgets import choice, find_box, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

ROW_HEIGHT = 22
PADDING = 6


class Records(QAbstractTableModel):
    def __init__(self, columns: Sequence[DataColumn] = ()) -> None:
        super().__init__()
        self.order: Ints = np.arange(len(columns[0].values) if columns else 0)
        """The record in each row."""
        self.columns = columns

    @called_by_qt
    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.order)

    @called_by_qt
    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    @called_by_qt
    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            column = self.columns[index.column()]
            return column.text(column.values[self.order[index.row()]])
        return None

    @called_by_qt
    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        side = Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
        answers: dict[int, object] = {
            Role.DisplayRole: column.title,
            Role.ToolTipRole: tooltip(column.meaning),
            Role.TextAlignmentRole: side | Qt.AlignmentFlag.AlignVCenter,
        }
        return answers.get(role)


class ColumnTable(QTableView):
    """Paints its own rows and takes its selection as a mask, which Qt's is too slow to hold."""

    visited = Signal(int)
    """The record under the cursor, after a click or a key."""
    picked = Signal(object, bool)
    """A mask of records, and whether Ctrl was held."""

    def __init__(self, name: str, theme: Theme, columns: Sequence[DataColumn] = ()) -> None:
        super().__init__()
        self.theme = theme
        self.records = Records()
        self.selected: Flags | None = None
        self.cell_painters: dict[str, Callable[[Painter, QRectF, int], None]] = {}
        """By title, for columns whose cells are painted in place of their text."""
        self._anchor = self._count = 0
        self.setModel(self.records)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.display(columns)

    def display(self, columns: Sequence[DataColumn]) -> None:
        """Those that have a title."""
        columns = [column for column in columns if column.title]
        self._count = len(columns[0].values) if columns else 0
        self.records.beginResetModel()
        self.records.order, self.records.columns = np.arange(self._count), columns
        self.records.endResetModel()
        for index, column in enumerate(columns):
            self.setColumnWidth(index, column.width)

    def reorder(self, order: Ints) -> None:
        self.records.beginResetModel()
        self.records.order = order
        self.records.endResetModel()
        self.scrollToTop()
        self.highlight(self.selected)

    def finder(self, titles: Sequence[str]) -> QLineEdit:
        """A box that keeps only the records whose title contains its text, and visits the first."""

        def keep_matching(text: str) -> None:
            wanted = text.strip().casefold()
            kept = [index for index, title in enumerate(titles) if wanted in title.casefold()]
            self.reorder(np.array(kept, np.int64))
            if kept:
                self.visited.emit(kept[0])

        box = find_box("Find by name", self.theme)
        box.textChanged.connect(keep_matching)
        return box

    def highlight(self, selected: Flags | None, focus: int | None = None) -> None:
        """Also scrolls to the `focus`, or else to the selection, if that is out of sight."""
        self.selected, order = selected, self.records.order
        wanted = selected if focus is None else np.arange(self._count) == focus
        if wanted is not None and len(order) and not wanted[order[self._visible_rows()]].any():
            first = int(wanted[order].argmax())
            self.verticalScrollBar().setValue(first)
            unselected = QItemSelectionModel.SelectionFlag.NoUpdate
            self.selectionModel().setCurrentIndex(self.records.index(first, 0), unselected)
        self.viewport().update()

    def highlight_one(self, record: int | None) -> None:
        self.highlight(np.arange(self._count) == record)

    def _visible_rows(self) -> range:
        first = max(self.rowAt(0), 0)
        fitting = self.viewport().height() // ROW_HEIGHT + 1
        return range(len(self.records.order))[first : first + fitting]

    @called_by_qt
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = self.theme, self.viewport().width()
        columns = [
            (column, column.numeric, self.columnViewportPosition(i), self.columnWidth(i))
            for i, column in enumerate(self.records.columns)
        ]
        with QPainter(self.viewport()) as qt:
            painter = Painter(qt, theme)
            for row in self._visible_rows():
                record, top = int(self.records.order[row]), self.rowViewportPosition(row)
                if self.selected is not None and self.selected[record]:
                    painter.box(QRectF(0, top, width, ROW_HEIGHT), theme.highlight)
                if self.hasFocus() and row == self.currentIndex().row():
                    painter.box(QRectF(0, top, 2, ROW_HEIGHT), theme.accent)
                for column, numeric, edge, breadth in columns:
                    left, room = edge + PADDING, breadth - 2 * PADDING
                    if draw := self.cell_painters.get(column.title):
                        draw(painter, QRectF(left, top + 2, room, ROW_HEIGHT - 4), record)
                        continue
                    align: Align = "right" if numeric else "left"
                    x, y = left + room * numeric, top + ROW_HEIGHT / 2
                    text = column.text(column.values[record])
                    painter.text(x, y, text, theme.ink, align, 12, room=room)

    @called_by_qt
    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.rowAt(round(event.position().y())) >= 0:
            self._pick(event.modifiers())

    @called_by_qt
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.currentIndex().row()
        super().mouseMoveEvent(event)
        if self.currentIndex().row() != before:
            self._pick(Qt.KeyboardModifier.ShiftModifier)

    @called_by_qt
    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        if event.matches(QKeySequence.StandardKey.SelectAll) and self._count:
            self.picked.emit(np.bincount(self.records.order, minlength=self._count) > 0, False)
            return
        super().keyPressEvent(event)
        if self.currentIndex().row() != before or event.key() == Qt.Key.Key_Space:
            self._pick(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)

    @called_by_qt
    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def _pick(self, modifiers: Qt.KeyboardModifier) -> None:
        row, order = self.currentIndex().row(), self.records.order
        if row < 0:
            return
        if not modifiers & Qt.KeyboardModifier.ShiftModifier:
            self._anchor = row
        mask = np.zeros(self._count, bool)
        mask[order[min(row, self._anchor) : max(row, self._anchor) + 1]] = True
        self.visited.emit(int(order[row]))
        self.picked.emit(mask, bool(modifiers & Qt.KeyboardModifier.ControlModifier))
        self.viewport().update()


def name_chooser(title: str, names: Sequence[str]) -> QComboBox:
    box = choice(title)
    box.setView(QListView(uniformItemSizes=True, layoutMode=QListView.LayoutMode.Batched))
    model = Records([DataColumn("", names, title)])
    model.setParent(box)
    box.setModel(model)
    return box
