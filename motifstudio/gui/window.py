"""The main window, which puts the parts together."""

from PySide6.QtCore import QByteArray, QSettings, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
)
from PySide6.QtWidgets import QMainWindow, QSplitter

from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.actions.exporting import Exporter
from motifstudio.gui.actions.opening import Opener
from motifstudio.gui.actions.saving import Saver
from motifstudio.gui.commands.layout import SIDEBAR_MENU, menus
from motifstudio.gui.commands.menus import Actions
from motifstudio.gui.controls import style
from motifstudio.gui.controls.widgets import column, framed, label
from motifstudio.gui.launch.runner import Runner
from motifstudio.gui.shell.banners import Banners
from motifstudio.gui.shell.live import LivePanel
from motifstudio.gui.shell.pages import Pages
from motifstudio.gui.shell.sidebar import Sidebar
from motifstudio.gui.shell.status import StatusBar
from motifstudio.gui.workspace import Workspace

TITLE_BAR = 40


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.appearance = str(QSettings().value("appearance", "system"))
        self.workspace = workspace = Workspace(self, style.theme_for(self.appearance))
        style.apply(self, workspace.theme)
        self.runner = Runner(self, workspace)
        self.banners = Banners()
        self.saver = Saver(self, workspace, self.banners)
        self.opener = Opener(self.runner, self.saver)
        self.exporter = Exporter(self, workspace)
        self.pages = Pages(workspace, self.opener)
        self.sidebar = Sidebar(workspace)
        self.live = LivePanel(workspace)
        self.status = StatusBar(workspace)
        self.commands = Actions(self, menus(self))
        self.commands.recolour(workspace.theme)
        self.sidebar.addActions([self.commands[text] for text in SIDEBAR_MENU])

        heading = label("PROJECT", "section")
        heading.setContentsMargins(8, 4, 0, 0)
        self._project = framed(column(heading, self.sidebar, margin=6, spacing=4), "sidebar")
        self._project.setMinimumWidth(150)
        centre = column(self.banners, self.live, self.pages, spacing=0)
        centre.setStretchFactor(self.pages, 1)
        self._panes = panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        panes.addWidget(self._project)
        panes.addWidget(framed(centre))
        panes.setStretchFactor(1, 1)
        panes.setSizes([204, 1076])
        self.setCentralWidget(panes)
        self.setStatusBar(self.status)
        self.setWindowIcon(style.application_icon())
        self.setAcceptDrops(True)
        # The status bar holds progress and Cancel, so it must not fall off a short screen.
        self.resize(1280, min(800, self.screen().availableGeometry().height() - TITLE_BAR))
        self.restoreGeometry(_remembered("geometry"))
        panes.restoreState(_remembered("panes"))
        self._leaving = False

        self.pages.asked.connect(self._answer)
        workspace.changed.connect(self._follow)
        workspace.refreshed.connect(self.commands.refresh)
        workspace.jobs.changed.connect(self.commands.refresh)
        workspace.failed.connect(self.banners.report)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        QTimer.singleShot(0, self, self.saver.offer_recovery)
        self._follow()

    def set_appearance(self, appearance: str) -> None:
        self.appearance = appearance
        QSettings().setValue("appearance", appearance)
        self._restyle()

    def _answer(self, request: str) -> None:
        """A view's button asks for a command by its text, or for something to compare with."""
        match request:
            case "open beside":
                self.opener.choose_files(beside=True)
            case "paste beside":
                self.opener.paste(beside=True)
            case _:
                self.commands[request].trigger()

    def _restyle(self) -> None:
        theme = self.workspace.theme = style.theme_for(self.appearance)
        style.apply(self, theme)
        self.commands.recolour(theme)
        self.sidebar.relist()
        self.pages.rebuild()
        self.commands.refresh()

    def _follow(self) -> None:
        source = self.workspace.input
        name = self.saver.name or (source.name if source else "")
        # Qt puts its mark for unsaved changes in place of "[*]".
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – " * bool(name) + "Motif Studio")
        self.setWindowModified(bool(name) and self.saver.unsaved)
        self._project.setVisible(bool(self.workspace.document.items))
        self.commands.refresh()

    @called_by_qt
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    @called_by_qt
    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.receive(event.mimeData())

    def leave(self) -> None:
        """Close without asking."""
        self._leaving = True
        self.close()

    @called_by_qt
    def closeEvent(self, event: QCloseEvent) -> None:
        if self.saver.at_risk and not self._leaving:
            event.ignore()
            self.saver.when_safe(self.leave)
            return
        QSettings().setValue("geometry", self.saveGeometry())
        QSettings().setValue("panes", self._panes.saveState())
        self.hide()
        self.saver.close()
        self.workspace.close()


def _remembered(name: str) -> QByteArray:
    value = QSettings().value(name)
    return value if isinstance(value, QByteArray) else QByteArray()
