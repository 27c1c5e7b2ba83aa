"""The main window: its frame, with the commands that act on it."""

from PySide6.QtCore import QByteArray, QSettings, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.commands.layout import menus, sidebar_texts
from motifstudio.gui.commands.menus import Actions
from motifstudio.gui.controls import style
from motifstudio.gui.shell.frame import Frame

TITLE_BAR = 40


class Window(Frame):
    def __init__(self) -> None:
        super().__init__()
        workspace = self.workspace
        self.commands = Actions(self, menus(self))
        self.commands.recolour(workspace.theme)
        self.sidebar.addActions([self.commands[text] for text in sidebar_texts()])
        self.setWindowIcon(style.application_icon())
        self.setAcceptDrops(True)
        # The status bar holds progress and Cancel, so it must not fall off a short screen.
        self.resize(1280, min(800, self.screen().availableGeometry().height() - TITLE_BAR))
        self.restoreGeometry(_remembered("geometry"))
        self._panes.restoreState(_remembered("panes"))
        self._leaving = False

        self.pages.asked.connect(self._answer)
        workspace.changed.connect(self._follow)
        workspace.refreshed.connect(self.commands.refresh)
        workspace.jobs.changed.connect(self.commands.refresh)
        QTimer.singleShot(0, self, self.saver.offer_recovery)
        self._follow()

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
        super()._restyle()
        self.commands.recolour(self.workspace.theme)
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
