"""The manual's window, and the section of it that explains the view in front."""

import math
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem, QWidget

from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.controls.dialogs import Dialog
from motifstudio.gui.controls.widgets import button, column, find_box, framed, label, row
from motifstudio.gui.help.pages import VIEWS, ManualSection, explanation, pages
from motifstudio.gui.help.reader import Reader
from motifstudio.gui.shell.frame import Frame
from motifstudio.gui.workspace import Workspace

LINK = Qt.ItemDataRole.UserRole
HELP_WIDTH = 276


class Place(NamedTuple):
    page: str
    scrolled: int


class Manual(QWidget):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.workspace, self.page = workspace, ""
        self._theme = workspace.theme
        self._trail: list[Place] = []
        self._entries: dict[str, QTreeWidgetItem] = {}
        self.setWindowTitle("Motif Studio manual")

        self.reader = Reader("Manual", margin=28)
        self.reader.anchorClicked.connect(self.follow)
        self.contents = QTreeWidget()
        self.contents.setHeaderHidden(True)
        self.contents.setIndentation(14)
        self.contents.setAccessibleName("Contents")
        self.contents.setFrameShape(QFrame.Shape.NoFrame)
        self._list_contents()
        self.contents.itemActivated.connect(self._choose)
        self.contents.itemClicked.connect(self._choose)
        self.back = button("Back", self._go_back, "Return to where you were (Alt+Left)")
        self.finder = find_box("Find in the manual", workspace.theme)
        self.finder.setToolTip("Enter finds the next, on this page and then on the others.")
        self.finder.textEdited.connect(self._find_afresh)
        self.finder.returnPressed.connect(self._find_next)
        self.verdict = label(role="muted", wrap=False)

        sidebar = framed(column(self.contents, margin=8), "sidebar")
        sidebar.setFixedWidth(250)
        bar = framed(row(self.back, None, self.verdict, self.finder, margin=8), "tabs")
        self.setLayout(row(sidebar, column(bar, self.reader, spacing=0), spacing=0))
        self.resize(1050, 740)
        QShortcut(QKeySequence.StandardKey.Find, self, self.finder.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)
        for key in (QKeySequence.StandardKey.Close, QKeySequence.StandardKey.Cancel):
            QShortcut(key, self, self.close)

    def follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
            return
        if self.page and self._here not in self._trail[-1:]:
            self._trail.append(self._here)
        page = link.path() or self.page
        self._turn_to(page)
        self.reader.verticalScrollBar().setValue(0)
        self.reader.scrollToAnchor(link.fragment())
        self._mark(f"{page}#{link.fragment()}")

    @called_by_qt
    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._theme is not self.workspace.theme:
            self._theme, here, self.page = self.workspace.theme, self._here, ""
            self._return_to(here)
        super().changeEvent(event)

    @property
    def _here(self) -> Place:
        return Place(self.page, self.reader.verticalScrollBar().value())

    def _list_contents(self) -> None:
        for name, page in pages().items():
            self._entries[name] = top = QTreeWidgetItem(self.contents, [page.title])
            for section in page.sections:
                if section.level == 2:
                    link = f"{name}#{section.anchor}"
                    self._entries[link] = QTreeWidgetItem(top, [section.heading])
        for link, entry in self._entries.items():
            entry.setData(0, LINK, link)

    def _choose(self, entry: QTreeWidgetItem, *_: object) -> None:
        self.follow(QUrl(entry.data(0, LINK)))

    def _turn_to(self, page: str) -> None:
        self.back.setEnabled(bool(self._trail))
        if page != self.page:
            self.page = page
            html = "".join(
                f'<h{part.level}><a name="{part.anchor}"></a>{escape(part.heading)}</h{part.level}>'
                + part.body
                for part in pages()[page].sections
            )
            self.reader.display(html, self._theme)
            self.reader.document().size()  # Lays it all out, so that it can be scrolled at once.
            self._mark(page)

    def _mark(self, link: str) -> None:
        self.contents.blockSignals(True)
        for name in pages():
            self._entries[name].setExpanded(name == self.page)
        self.contents.setCurrentItem(self._entries.get(link, self._entries[self.page]))
        self.contents.blockSignals(False)

    def _go_back(self) -> None:
        if self._trail:
            self._return_to(self._trail.pop())

    def _return_to(self, place: Place) -> None:
        self._turn_to(place.page)
        self.reader.verticalScrollBar().setValue(place.scrolled)

    def _find_afresh(self) -> None:
        cursor = self.reader.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self.reader.setTextCursor(cursor)
        self._find_next()

    def _find_next(self) -> None:
        wanted, names = self.finder.text().strip(), list(pages())
        after = names.index(self.page) + 1
        holders = [
            name
            for name in names[after:] + names[:after]
            if wanted.casefold() in pages()[name].text.casefold()
        ]
        found = f"On {len(holders)} of {len(names)} pages" if holders else "Not found"
        self.verdict.setText(found * bool(wanted))
        if wanted and holders and not self.reader.find(wanted):
            self._turn_to(holders[0])
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(wanted)


def open_manual(window: QWidget, workspace: Workspace, link: QUrl | None = None) -> None:
    """Show the manual at a link or, with none, where it was left."""
    manual = window.findChild(Manual) or Manual(window, workspace)
    manual.show()
    manual.raise_()
    manual.activateWindow()
    if link or not manual.page:
        manual.follow(link or QUrl(next(iter(pages()))))


class ViewHelp(Dialog):
    """What am I looking at? It follows the view in front.

    It is not modal, so that views can be tried while it is read.
    """

    def __init__(self, window: Frame) -> None:
        super().__init__(window, "What am I looking at?")
        self._window = window
        self._shown: object = None
        self.heading = label(role="headline", wrap=False)
        self.reader = Reader("Explanation", margin=0)
        self.reader.setLineWrapMode(Reader.LineWrapMode.FixedPixelWidth)
        self.reader.setLineWrapColumnOrWidth(HELP_WIDTH)
        self.reader.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.reader.anchorClicked.connect(self._read_on)
        self.more = button(
            "Open the manual", lambda: self._read_on(QUrl(f"#{self._section.anchor}")), role="link"
        )
        close = button("Close", self.accept, role="primary")
        layout = column(self.heading, self.reader, row(self.more, None, close), margin=14)
        self.lay_out(layout, close)
        window.workspace.changed.connect(self._follow)
        window.workspace.refreshed.connect(self._follow)
        self._follow()
        # Over the inspector, clear of the view itself.
        corner = window.pages.mapToGlobal(window.pages.rect().topRight())
        self.move(corner.x() - self.sizeHint().width(), corner.y())

    @property
    def _section(self) -> ManualSection:
        view = self._window.pages.view
        return explanation(view.title if view else "Welcome")

    def _follow(self) -> None:
        section, theme = wanted = self._section, self._window.workspace.theme
        if wanted != self._shown:
            self._shown = wanted
            self.heading.setText(section.heading)
            self.reader.display(section.body, theme)
            self.reader.setFixedSize(
                HELP_WIDTH, math.ceil(self.reader.document().size().height()) + 2
            )

    def _read_on(self, link: QUrl) -> None:
        self.accept()
        link.setPath(link.path() or VIEWS)
        open_manual(self._window, self._window.workspace, link)


def explain(window: Frame) -> None:
    shown = next(filter(ViewHelp.isVisible, window.findChildren(ViewHelp)), None)
    shown = shown or ViewHelp(window)
    shown.show()
    shown.activateWindow()
