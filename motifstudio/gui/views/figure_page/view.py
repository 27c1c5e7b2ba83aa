"""A page of lettered panels, with the controls that arrange it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from motifstudio.analyses.common.columns import DataColumn, LazyValues
from motifstudio.figures.theme import LIGHT
from motifstudio.figures.views.page import PagePresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.lists import ROW_HEIGHT, ColumnTable
from motifstudio.gui.controls.widgets import (
    button,
    choice,
    column,
    framed,
    icon_button,
    label,
    row,
    scrolling,
)
from motifstudio.gui.views.figure_page.printed import WIDEST, PrintedPage
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.figure_page import FigurePage, Panel
from motifstudio.project.snapshots import take_snapshot

HINT = "To add a panel, go to any view and choose Add to page, in the Figure menu."
UPDATE = "Give this panel the selection and options that its view has now."
LISTED = 8


class PageView(View[PagePresenter]):
    def build(self) -> None:
        self._laid_out: object = None
        self.printed, self.legend = PrintedPage(), label(role="muted")
        self.legend.setMaximumWidth(WIDEST)
        contents = column(self.printed, self.legend, None, spacing=12)
        contents.setContentsMargins(0, 0, 6, 12)
        self.scroller = scrolling(framed(contents))
        # A bar that came and went would change the page's width, and with it its height.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.body.addWidget(self.scroller, 1)
        self.arranger = Arranger(self.workspace, self.presenter)
        self.printed.clicked.connect(self.arranger.choose)
        self.arranger.chose.connect(self.printed.mark)
        self.arranger.panel_list.visited.connect(self._reveal)
        self.add_to_inspector(self.arranger, label(HINT, "muted"))

    def display(self) -> None:
        page = self.presenter
        self.arranger.display()
        self.printed.mark(page.chosen.value)
        if page.laid_out is None or page.laid_out is not self._laid_out:
            self._laid_out = page.laid_out
            self.printed.display(partial(page.figure, LIGHT) if page.laid_out else None)
            self.legend.setText(page.caption() if page.laid_out else "")

    def _reveal(self, index: int) -> None:
        for place in self.printed.places[index : index + 1]:
            centre = place.center().toPoint()
            self.scroller.ensureVisible(centre.x(), centre.y(), 0, round(place.height() / 2))


class Arranger(QWidget):
    """The controls of a page. Every change is an edit of the project, and so can be undone."""

    chose = Signal(int)

    def __init__(self, workspace: Workspace, presenter: PagePresenter) -> None:
        super().__init__()
        theme = workspace.theme
        self.workspace, self.presenter, self.chosen = workspace, presenter, presenter.chosen
        self.columns = choice("", {"One": 1, "Two": 2, "Three": 3})
        self.letters = choice("", {"A, B, C": True, "a, b, c": False})
        form = form_layout(
            ("Columns", self.columns, "How many panels go side by side."),
            ("Letters", self.letters, "As the journal asks."),
        )
        for box in (self.columns, self.letters):
            box.activated.connect(self._store_page)

        self.panel_list = ColumnTable("Panels", theme)
        self.panel_list.setFixedHeight((LISTED + 1) * ROW_HEIGHT + 8)
        self.panel_list.visited.connect(self.choose)
        self.earlier = icon_button("Move earlier", "arrow-up", theme, partial(self._move, -1))
        self.later = icon_button("Move later", "arrow-down", theme, partial(self._move, 1))
        self.remove = icon_button("Remove from the page", "trash", theme, self._remove)
        self.heading = label(role="section", wrap=False)
        self.wide, self.whole = QCheckBox(), QCheckBox()
        switches = form_layout(
            ("Full width", self.wide, "Across the page, and not in one column."),
            ("Whole figure", self.whole, "And not just the part that was on screen."),
        )
        for switch in (self.wide, self.whole):
            switch.clicked.connect(self._store_panel)
        self.visit = button("Go to its view", self._visit, role="link")
        self.renew = button("Update from its view", self._renew, UPDATE, "link")
        tools = row(self.heading, None, self.earlier, self.later, self.remove, spacing=2)
        links = row(self.visit, None, self.renew)
        self._panel_controls = framed(column(self.panel_list, tools, switches, links))
        self.setLayout(column(label("PAGE", "section"), form, self._panel_controls, spacing=10))

    def display(self) -> None:
        page, drawings = self.presenter.content, self.presenter.drawings
        self.columns.choose(page.columns)
        self.letters.choose(page.capitals)
        columns = [
            DataColumn("", LazyValues(len(drawings), page.letter), " ", 26, "The panel's letter."),
            DataColumn("", [drawing.title for drawing in drawings], "View", 92),
            DataColumn("", [drawing.source for drawing in drawings], "Of", 142),
        ]
        self.panel_list.selected = None
        self.panel_list.display(columns)
        self._panel_controls.setVisible(bool(page.panels))
        self._show_chosen()

    def choose(self, index: int) -> None:
        self.chosen.value = index
        self._show_chosen()
        self.chose.emit(index)

    @property
    def _panel(self) -> Panel:
        return self.presenter.content.panels[self.chosen.value]

    def _show_chosen(self) -> None:
        page = self.presenter.content
        if not (count := len(page.panels)):
            return
        index = self.chosen.value = min(self.chosen.value, count - 1)
        drawing = self.presenter.drawings[index]
        self.panel_list.highlight_one(index)
        self.heading.setText(f"PANEL {page.letter(index)}")
        self.earlier.setEnabled(index > 0)
        self.later.setEnabled(index < count - 1)
        self.wide.setChecked(self._panel.wide)
        self.wide.setVisible(page.columns > 1)
        self.whole.setChecked(self._panel.whole)
        self.whole.setVisible(drawing.ready is not None and drawing.ready.shows_part)
        for link in (self.visit, self.renew):
            link.setVisible(drawing.kind is not None)

    def _store(self, page: FigurePage) -> None:
        self.workspace.replace(replace(self.presenter.item, content=page))

    def _store_page(self) -> None:
        page = self.presenter.content
        columns, capitals = self.columns.currentData(), self.letters.currentData()
        if (columns, capitals) != (page.columns, page.capitals):
            self._store(replace(page, columns=columns, capitals=capitals))

    def _store_panel(self) -> None:
        panel = replace(self._panel, wide=self.wide.isChecked(), whole=self.whole.isChecked())
        self._store(self.presenter.content.replacing(self.chosen.value, panel))

    def _move(self, step: int) -> None:
        self.chosen.value += step
        self._store(self.presenter.content.moving(self.chosen.value - step, self.chosen.value))

    def _remove(self) -> None:
        self._store(self.presenter.content.removing(self.chosen.value))

    def _visit(self) -> None:
        snapshot = self._panel.snapshot
        self.workspace.go(snapshot.address)
        self.workspace.tab_wanted.emit(snapshot.view)

    def _renew(self) -> None:
        old = self._panel.snapshot
        new = take_snapshot(self.workspace.project, old.address, old.view)
        panel = replace(self._panel, snapshot=new)
        self._store(self.presenter.content.replacing(self.chosen.value, panel))
