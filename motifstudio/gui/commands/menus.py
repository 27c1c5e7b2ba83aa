"""Commands as Qt actions, in menus and the toolbar."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolButton, QWidget

from motifstudio.figures.theme import Theme
from motifstudio.gui.commands.command import Command, Deed, Key, Menu
from motifstudio.gui.commands.layout import EXPORT_DATA, EXPORTS, toolbar_texts
from motifstudio.gui.controls import style
from motifstudio.gui.controls.widgets import tooltip

ICON_SIZE = QSize(18, 18)


class Actions:
    def __init__(self, window: QMainWindow, menus: Mapping[str, Menu]) -> None:
        self._window = window
        self._commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}
        for title, commands in menus.items():
            self._fill(window.menuBar().addMenu(title), commands)
        self._exports = self._list_exports()
        self._fill_toolbar()
        self.refresh()

    def __getitem__(self, text: str) -> QAction:
        return self._actions[text]

    def refresh(self) -> None:
        for text, command in self._commands.items():
            plan = command.plan()
            self[text].setEnabled(callable(plan))
            self[text].setToolTip(tooltip(plan if isinstance(plan, str) else command.tip))
            if command.ticked:
                self[text].setChecked(command.ticked())
        self._exports.setEnabled(any(self[text].isEnabled() for text in chain(*EXPORTS)))

    def recolour(self, theme: Theme) -> None:
        self._exports.setIcon(style.icon("table", theme, theme.accent))
        for text, command in self._commands.items():
            if command.icon:
                self[text].setIcon(style.icon(command.icon, theme, theme.accent))

    def _fill(self, menu: QMenu, commands: Menu) -> None:
        menu.setToolTipsVisible(True)
        submenus = {"": menu}
        for command in commands:
            if command is None:
                menu.addSeparator()
                continue
            submenu, _, text = command.text.rpartition("/")
            if submenu not in submenus:
                submenus[submenu] = menu.addMenu(submenu)
            if command.options:
                listing = submenus[submenu].addMenu(text)
                listing.aboutToShow.connect(partial(_relist, listing, command.options))
                listing.addAction("…")  # Some systems will not open an empty menu.
                action = listing.menuAction()
            else:
                action = submenus[submenu].addAction(text)
            action.setIconText(command.brief or text.rstrip("…"))
            action.setIconVisibleInMenu(False)
            action.setShortcuts(_keys(command.shortcut))
            action.setCheckable(command.ticked is not None)
            action.triggered.connect(partial(_perform, command))
            self._commands[text], self._actions[text] = command, action

    def _list_exports(self) -> QToolButton:
        made = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        made.setText(EXPORT_DATA)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setIconSize(ICON_SIZE)
        made.setProperty("role", "dropping")
        made.setToolTip(tooltip("Save numbers, sites as BED, motifs, methods or a report"))
        menu = QMenu(made, toolTipsVisible=True)
        for group in EXPORTS:
            menu.addSeparator()
            menu.addActions([self[text] for text in group])
        # The list takes the pointer away unannounced, and the button would stay lit.
        menu.aboutToHide.connect(
            partial(made.setAttribute, Qt.WidgetAttribute.WA_UnderMouse, False)
        )
        made.setMenu(menu)
        return made

    def _fill_toolbar(self) -> None:
        toolbar = self._window.addToolBar("Actions")
        toolbar.setMovable(False)
        toolbar.setIconSize(ICON_SIZE)
        toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        toolbar.toggleViewAction().setVisible(False)
        for text in toolbar_texts():
            if text == "|":
                toolbar.addSeparator()
            elif text == " ":
                stretch = QWidget()
                stretch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                toolbar.addWidget(stretch)
            elif text == EXPORT_DATA:
                toolbar.addWidget(self._exports)
            else:
                toolbar.addAction(self[text])


def _keys(shortcut: str | Key) -> list[QKeySequence]:
    if isinstance(shortcut, str):
        return [QKeySequence(shortcut)]
    # On most keyboards the plus needs Shift, which nobody presses to zoom.
    unshifted = [QKeySequence("Ctrl+=")] * (shortcut is Key.ZoomIn)
    return [*QKeySequence.keyBindings(shortcut), *unshifted]


def _perform(command: Command, *_: object) -> None:
    if callable(deed := command.plan()):
        deed()


def _relist(menu: QMenu, options: Callable[[], Iterable[tuple[str, Deed]]]) -> None:
    menu.clear()
    for text, deed in options():
        menu.addAction(text.replace("&", "&&")).triggered.connect(lambda *_, deed=deed: deed())
