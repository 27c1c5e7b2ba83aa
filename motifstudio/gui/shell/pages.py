"""The centre of the window: the welcome page, or the page of the chosen item."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from motifstudio.gui.actions.opening import Opener
from motifstudio.gui.shell.welcome import Welcome
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

if TYPE_CHECKING:
    from motifstudio.gui.shell.page import ItemPage
    from motifstudio.gui.views.view import View

PAGES_KEPT = 12


class Pages(QStackedWidget):
    """Recent pages are kept, so that going back finds them as they were left."""

    asked = Signal(str)

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__()
        self.workspace, self.opener = workspace, opener
        self.welcome: Welcome | None = None
        self._pages: dict[Address, ItemPage] = {}
        workspace.changed.connect(self._follow)
        workspace.tab_wanted.connect(self._turn_to)
        self._follow()

    @property
    def page(self) -> "ItemPage | None":
        return self._pages.get(self.workspace.address) if self.workspace.address else None

    @property
    def view(self) -> "View[Any] | None":
        return self.page.view if self.page else None

    def rebuild(self) -> None:
        self._drop(list(self._pages))
        self._drop_welcome()
        self._follow()

    def _follow(self) -> None:
        document, address = self.workspace.document, self.workspace.address
        for old in list(self._pages):
            if old.key not in document or not self._pages[old].serves(document[old.key].content):
                self._drop([old])
        if address is None:
            self.welcome = self.welcome or Welcome(self.workspace.theme, self.opener)
            self._front(self.welcome)
            return
        # Imported late, as the views' libraries would hold up the window's first appearance.
        from motifstudio.gui.shell.page import ItemPage

        if address in self._pages and self._pages[address].outdated:
            self._drop([address])
        tab = self._tab_to_keep(address)
        page = self._pages.pop(address, None) or ItemPage(self.workspace, address, tab, self.asked)
        self._pages[address] = page
        if tab:
            page.open_tab(tab)
        self._front(page)
        self._drop(list(self._pages)[:-PAGES_KEPT])
        self._drop_welcome()

    def _turn_to(self, tab: str) -> None:
        if self.page:
            self.page.open_tab(tab)

    def _tab_to_keep(self, address: Address) -> str:
        """Someone stepping through the motifs of one run wants the same view of each."""
        front = self.currentWidget()
        for old, page in self._pages.items():
            if page is front and old.key == address.key and None not in (old.motif, address.motif):
                return str(page.view.presenter.id)
        return ""

    def _front(self, widget: QWidget) -> None:
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        has_focus = self.isAncestorOf(self.window().focusWidget() or widget)
        if has_focus and widget is not self.currentWidget():
            # Left alone, the focus would land on the alphabet box, where a stray key is an edit.
            self.setFocus()
        self.setCurrentWidget(widget)

    def _drop(self, addresses: list[Address]) -> None:
        for address in addresses:
            self._discard(self._pages.pop(address))

    def _drop_welcome(self) -> None:
        if self.welcome is not None:
            self._discard(self.welcome)
            self.welcome = None

    def _discard(self, widget: QWidget) -> None:
        widget.hide()
        self.removeWidget(widget)
        widget.deleteLater()
