"""One item's tabs, with the inspector of the tab in front."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, SignalInstance
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from motifstudio.analyses.common.dataset import Dataset, GenomeReference, Library, RegionSet
from motifstudio.figures.views.registry import presenters_for
from motifstudio.formats.gene_lists import GeneList
from motifstudio.gui.controls.widgets import column, framed, row, scrolling
from motifstudio.gui.shell.import_note import ImportNote
from motifstudio.gui.views.catalogue import views_for
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.figure_page import FigurePage

INSPECTOR_WIDTH = 304
FRONT = ""
"""In place of a view's id among the views' states, to keep which tab is in front."""


class ItemPage(QWidget):
    def __init__(
        self, workspace: Workspace, address: Address, preferred_tab: str, asked: SignalInstance
    ) -> None:
        super().__init__()
        self._asked = asked
        self.workspace, self.address = workspace, address
        self.content = content = workspace.document[address.key].content
        self._makers = views_for(workspace, address)
        self._views: dict[str, View[Any]] = {}
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Views")
        for kind in presenters_for(workspace.document, address).values():
            self.tabs.addTab(kind.title)
        self._stack, self._inspectors = QStackedWidget(), QStackedWidget()
        self._inspectors.setFixedWidth(INSPECTOR_WIDTH)
        centre = column(framed(row(self.tabs, None), "tabs"), (self._stack, 1), spacing=0)
        self.note = None
        if isinstance(content, Dataset | GeneList | GenomeReference | Library | RegionSet):
            self.note = ImportNote(workspace, address.key, content)
            centre.insertWidget(0, self.note)
        self.setLayout(row(centre, self._inspectors, spacing=0))
        left_on = workspace.view_states.get((address, FRONT), {}).get("tab")
        self.open_tab(preferred_tab or str(left_on))
        self.tabs.currentChanged.connect(lambda index: self.open_tab(list(self._makers)[index]))

    @property
    def view(self) -> View[Any]:
        return self._views[self._front]

    def serves(self, content: object) -> bool:
        """A figure page's view follows its edits, so as not to work its panels out again."""
        return content is self.content or isinstance(content, FigurePage)

    @property
    def outdated(self) -> bool:
        """Whether opening or removing some other file has changed which tabs it should have."""
        return list(views_for(self.workspace, self.address)) != list(self._makers)

    def open_tab(self, id: str) -> None:
        ids = list(self._makers)
        id = id if id in ids else ids[0]
        if id not in self._views:
            view = self._views[id] = self._makers[id]()
            view.asked.connect(self._asked)
            self._stack.addWidget(view)
            self._inspectors.addWidget(scrolling(view.inspector, "inspector"))
        if self._stack.isAncestorOf(self.focusWidget() or self):
            # Left alone, the focus would land in a text box, which takes Copy and Undo for itself.
            self._stack.setFocus()
        self._front = id
        self.workspace.view_states[self.address, FRONT] = {"tab": id}
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(ids.index(id))
        self._stack.setCurrentWidget(self._views[id])
        self._inspectors.setCurrentIndex(self._stack.currentIndex())
