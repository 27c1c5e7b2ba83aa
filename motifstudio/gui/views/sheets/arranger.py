"""The controls of a page. Every change is an edit of the project, and so can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from motifstudio.gui.controls import style
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.lists import ROW_HEIGHT, ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import button, choice, column, framed, label, row
from motifstudio.gui.views.sheets.cast import absence
from motifstudio.gui.views.sheets.posing import pose_of
from motifstudio.gui.views.view import View
from motifstudio.project.sheet import MOST_PANELS, Panel, Sheet

UPDATE = "Give this panel the selection and options that its view has now."
LISTED = 8


class Arranger(QWidget):
    chose = Signal(int)

    def __init__(self, view: View, sheet: Sheet) -> None:
        super().__init__()
        self.view, self.sheet = view, sheet
        self.chosen: int = view.memory.keep("panel", lambda: self.chosen, 0, range(MOST_PANELS))
        self.columns = choice("", {"One": 1, "Two": 2, "Three": 3})
        self.letters = choice("", {"A, B, C": True, "a, b, c": False})
        page = form_layout()
        add_row(page, "Columns", self.columns, "How many panels go side by side.")
        add_row(page, "Letters", self.letters, "As the journal asks.")
        for box in (self.columns, self.letters):
            box.activated.connect(self._store_page)

        self.panel_list = ColumnTable("Panels", view.theme)
        self.panel_list.setFixedHeight((LISTED + 1) * ROW_HEIGHT + 8)
        self.panel_list.visited.connect(self.choose)
        self.earlier = self._tool("Move earlier", "arrow-up", partial(self._move, -1))
        self.later = self._tool("Move later", "arrow-down", partial(self._move, 1))
        self.remove = self._tool("Remove from the page", "trash", self._remove)
        self.heading = label(role="section", wrap=False)
        self.wide, self.whole = QCheckBox(), QCheckBox()
        switches = form_layout()
        add_row(switches, "Full width", self.wide, "Across the page, and not in one column.")
        add_row(switches, "Whole figure", self.whole, "And not just the part that was on screen.")
        for switch in (self.wide, self.whole):
            switch.clicked.connect(self._store_panel)
        self.visit = button("Go to its view", self._visit, role="link")
        self.renew = button("Update from its view", self._renew, UPDATE, "link")
        tools = row(self.heading, None, self.earlier, self.later, self.remove, spacing=2)
        links = row(self.visit, None, self.renew)
        self._panel_controls = framed(column(self.panel_list, tools, switches, links))
        self.setLayout(column(label("PAGE", "section"), page, self._panel_controls, spacing=10))

    def _tool(self, name: str, icon: str, act: Callable[[], object]) -> QPushButton:
        made = button("", act, name, "tool")
        made.setIcon(style.icon(icon, self.view.theme))
        made.setAccessibleName(name)
        return made

    def display(self, sheet: Sheet, sources: Sequence[str], cropped: Sequence[bool]) -> None:
        """For each panel, the name of its source and whether part of it was out of sight."""
        self.sheet, self._cropped = sheet, cropped
        self.columns.setCurrentIndex(self.columns.findData(sheet.columns))
        self.letters.setCurrentIndex(self.letters.findData(sheet.capitals))
        columns = [
            TableColumn("", "The panel's letter.", 26, sheet.letter),
            TableColumn("View", "", 92, lambda i: sheet.panels[i].pose.tab),
            TableColumn("Of", "", 142, sources.__getitem__),
        ]
        self.panel_list.selected = None
        self.panel_list.display(len(sheet.panels), columns)
        self._panel_controls.setVisible(bool(sheet.panels))
        self._show_chosen()

    def choose(self, index: int) -> None:
        self.chosen = index
        self._show_chosen()
        self.chose.emit(index)

    @property
    def _panel(self) -> Panel:
        return self.sheet.panels[self.chosen]

    def _show_chosen(self) -> None:
        if not (count := len(self.sheet.panels)):
            return
        self.chosen = min(self.chosen, count - 1)
        self.panel_list.highlight(np.arange(count) == self.chosen)
        self.heading.setText(f"PANEL {self.sheet.letter(self.chosen)}")
        self.earlier.setEnabled(self.chosen > 0)
        self.later.setEnabled(self.chosen < count - 1)
        self.wide.setChecked(self._panel.wide)
        self.wide.setVisible(self.sheet.columns > 1)
        self.whole.setChecked(self._panel.whole)
        self.whole.setVisible(self._cropped[self.chosen])
        for link in (self.visit, self.renew):
            link.setVisible(not absence(self._panel.pose, self.view.workspace))

    def _store(self, sheet: Sheet) -> None:
        workspace = self.view.workspace
        workspace.edit(workspace.document.replacing(replace(self.view.item, content=sheet)))

    def _store_page(self) -> None:
        columns, capitals = self.columns.currentData(), self.letters.currentData()
        if (columns, capitals) != (self.sheet.columns, self.sheet.capitals):
            self._store(replace(self.sheet, columns=columns, capitals=capitals))

    def _store_panel(self) -> None:
        panel = replace(self._panel, wide=self.wide.isChecked(), whole=self.whole.isChecked())
        self._store(self.sheet.replacing(self.chosen, panel))

    def _move(self, step: int) -> None:
        self.chosen += step
        self._store(self.sheet.moving(self.chosen - step, self.chosen))

    def _remove(self) -> None:
        self._store(self.sheet.removing(self.chosen))

    def _visit(self) -> None:
        pose, workspace = self._panel.pose, self.view.workspace
        workspace.go(pose.address)
        workspace.tab_wanted.emit(pose.tab)

    def _renew(self) -> None:
        old, size = self._panel.pose, (self.view.width(), self.view.height())
        pose = pose_of(self.view.workspace, old.address, old.tab, size)
        self._store(self.sheet.replacing(self.chosen, replace(self._panel, pose=pose)))
