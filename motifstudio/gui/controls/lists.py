"""Tables and lists that ask for a row's text only when it is on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
from PySide6.QtWidgets import QComboBox, QFrame, QHeaderView, QListView, QTableView

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.core.arrays import Flags, Ints
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.sketch import Align, Sketch
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls.widgets import choice, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

ROW_HEIGHT = 22
PADDING = 6


@dataclass(frozen=True)
class TableColumn:
    title: str
    meaning: str
    width: int
    text: Callable[[int], str]
    numeric: bool = False
    draw: Callable[[Sketch, QRectF, int], None] | None = None
    """Paints the cell in place of its text."""


class Records(QAbstractTableModel):
    def __init__(self, count: int = 0, columns: Sequence[TableColumn] = ()) -> None:
        super().__init__()
        self.order: Ints = np.arange(count)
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
            return self.columns[index.column()].text(int(self.order[index.row()]))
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

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.records = Records()
        self.selected: Flags | None = None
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

    def display(self, count: int, columns: Sequence[TableColumn]) -> None:
        self._count = count
        self.records.beginResetModel()
        self.records.order, self.records.columns = np.arange(count), columns
        self.records.endResetModel()
        for index, column in enumerate(columns):
            self.setColumnWidth(index, column.width)

    def display_columns(
        self, columns: Sequence[DataColumn], first: Sequence[str] = ()
    ) -> "ColumnTable":
        """Those that have a title. The ids in `first` go in front."""

        def shown(column: DataColumn) -> TableColumn:
            _, values, title, width, meaning, text = column
            return TableColumn(title, meaning, width, lambda i: text(values[i]), column.numeric)

        columns = sorted(columns, key=lambda column: column.id not in first)
        count = max((len(column.values) for column in columns), default=0)
        self.display(count, [shown(column) for column in columns if column.title])
        return self

    def reorder(self, order: Ints) -> None:
        self.records.beginResetModel()
        self.records.order = order
        self.records.endResetModel()
        self.scrollToTop()
        self.highlight(self.selected)

    def keep_matching(self, titles: Sequence[str], text: str) -> list[int]:
        """Show only the records whose title contains the text, and return them."""
        wanted = text.strip().casefold()
        kept = [index for index, title in enumerate(titles) if wanted in title.casefold()]
        self.reorder(np.array(kept, np.int64))
        return kept

    def highlight(self, selected: Flags | None, focus: int | None = None) -> None:
        """Also scrolls to the `focus`, or else to the selection, if that is out of sight."""
        self.selected, order = selected, self.records.order
        wanted = selected if focus is None else np.arange(self._count) == focus
        if wanted is not None and len(order) and not wanted[order[self._visible_rows()]].any():
            first = int(wanted[order].argmax())
            self.verticalScrollBar().setValue(first)
            cursor = self.records.index(first, 0)
            self.selectionModel().setCurrentIndex(
                cursor, QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self.viewport().update()

    def _visible_rows(self) -> range:
        first = max(self.rowAt(0), 0)
        return range(len(self.records.order))[
            first : first + self.viewport().height() // ROW_HEIGHT + 1
        ]

    @called_by_qt
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = self.theme, self.viewport().width()
        columns = [
            (
                column,
                self.columnViewportPosition(index) + PADDING,
                self.columnWidth(index) - 2 * PADDING,
            )
            for index, column in enumerate(self.records.columns)
        ]
        with QPainter(self.viewport()) as painter:
            sketch = Sketch(painter, theme)
            for row in self._visible_rows():
                record, top = int(self.records.order[row]), self.rowViewportPosition(row)
                if self.selected is not None and self.selected[record]:
                    sketch.box(QRectF(0, top, width, ROW_HEIGHT), theme.highlight)
                if self.hasFocus() and row == self.currentIndex().row():
                    sketch.box(QRectF(0, top, 2, ROW_HEIGHT), theme.accent)
                for column, left, room in columns:
                    if column.draw:
                        column.draw(sketch, QRectF(left, top + 2, room, ROW_HEIGHT - 4), record)
                        continue
                    align: Align = "right" if column.numeric else "left"
                    x, y = left + room * column.numeric, top + ROW_HEIGHT / 2
                    sketch.text(x, y, column.text(record), theme.ink, align, 12, room=room)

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
    model = Records(len(names), [TableColumn(title, "", 0, names.__getitem__)])
    model.setParent(box)
    box.setModel(model)
    return box
