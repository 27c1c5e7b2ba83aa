"""Labelled numbers, one to a line, each with its meaning as a tooltip."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from motifstudio.analyses.common.site_report import KeyValue
from motifstudio.gui.controls.widgets import label, tooltip


class KeyValuePanel(QWidget):
    def __init__(self, entries: Sequence[KeyValue] = ()) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self.display(entries)

    def display(self, entries: Sequence[KeyValue]) -> None:
        for old in self.findChildren(QLabel):
            old.hide()
            old.deleteLater()
        for line, entry in enumerate(entries):
            for place, text in enumerate((entry.label, entry.value)):
                cell = label(text, "strong" if entry.total else "", wrap=False)
                cell.setToolTip(tooltip(entry.meaning))
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                self._grid.addWidget(cell, line, place, side)
