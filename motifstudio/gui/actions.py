"""Commands as Qt actions, in menus and the toolbar."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QWidget

from motifstudio.figures.theme import Theme
from motifstudio.gui import style
from motifstudio.gui.commands import TOOLBAR, Command
from motifstudio.gui.widgets import tooltip


class Actions:
    def __init__(self, window: QMainWindow, commands: Sequence[Command]) -> None:
        self._window = window
        self._menus: dict[str, QMenu] = {}
        self._commands = {command.text: command for command in commands}
        self._actions = {command.text: self._make(command) for command in commands}
        self._fill_toolbar()
        self.refresh()

    def __getitem__(self, text: str) -> QAction:
        return self._actions[text]

    def refresh(self) -> None:
        for text, command in self._commands.items():
            plan = command.plan()
            self[text].setEnabled(callable(plan))
            self[text].setToolTip(tooltip(plan if isinstance(plan, str) else command.tip))

    def recolour(self, theme: Theme) -> None:
        for text, command in self._commands.items():
            if command.icon:
                self[text].setIcon(style.icon(command.icon, theme, theme.accent))

    def _make(self, command: Command) -> QAction:
        menu = self._menu(command.menu)
        if command.starts_group:
            menu.addSeparator()
        action = menu.addAction(command.text)
        action.setIconText(command.text.rstrip("…"))
        action.setIconVisibleInMenu(False)
        action.setShortcut(QKeySequence(command.shortcut))
        action.triggered.connect(partial(_perform, command))
        return action

    def _menu(self, path: str) -> QMenu:
        if path not in self._menus:
            above, _, title = path.rpartition("/")
            menu = (
                self._menu(above).addMenu(title)
                if above
                else self._window.menuBar().addMenu(f"&{title}")
            )
            menu.setToolTipsVisible(True)
            self._menus[path] = menu
        return self._menus[path]

    def _fill_toolbar(self) -> None:
        toolbar = self._window.addToolBar("Actions")
        toolbar.setMovable(False)
        toolbar.setIconSize(QSize(18, 18))
        toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        toolbar.toggleViewAction().setVisible(False)
        for text in TOOLBAR:
            if text == "|":
                toolbar.addSeparator()
            elif text == " ":
                stretch = QWidget()
                stretch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                toolbar.addWidget(stretch)
            else:
                toolbar.addAction(self[text])


def _perform(command: Command, *_: object) -> None:
    if callable(deed := command.plan()):
        deed()
