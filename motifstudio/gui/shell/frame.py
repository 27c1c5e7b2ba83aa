"""The parts of the main window, laid out. Commands act on these."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter

from motifstudio.gui.actions.exporting import Exporter
from motifstudio.gui.actions.locating import ask_for_genome
from motifstudio.gui.actions.opening import Opener
from motifstudio.gui.actions.saving import Saver
from motifstudio.gui.controls import style
from motifstudio.gui.controls.banners import Banners
from motifstudio.gui.controls.widgets import column, framed, label
from motifstudio.gui.launch.runner import Runner
from motifstudio.gui.shell.live import LivePanel
from motifstudio.gui.shell.pages import Pages
from motifstudio.gui.shell.sidebar import Sidebar
from motifstudio.gui.shell.status import StatusBar
from motifstudio.gui.workspace import Workspace


class Frame(QMainWindow):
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

        heading = label("PROJECT", "section")
        heading.setContentsMargins(8, 4, 0, 0)
        self._project = framed(column(heading, self.sidebar, margin=6, spacing=4), "sidebar")
        self._project.setMinimumWidth(150)
        centre = column(self.banners, self.live, (self.pages, 1), spacing=0)
        self._panes = panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        panes.addWidget(self._project)
        panes.addWidget(framed(centre))
        panes.setStretchFactor(1, 1)
        panes.setSizes([204, 1076])
        self.setCentralWidget(panes)
        self.setStatusBar(self.status)
        workspace.failed.connect(self.banners.report)
        workspace.jobs.genome_missing.connect(partial(ask_for_genome, self, workspace))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def set_appearance(self, appearance: str) -> None:
        self.appearance = appearance
        QSettings().setValue("appearance", appearance)
        self._restyle()

    def _restyle(self) -> None:
        self.workspace.theme = style.theme_for(self.appearance)
        style.apply(self, self.workspace.theme)
        self.sidebar.relist()
        self.pages.rebuild()
