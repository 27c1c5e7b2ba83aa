"""The logo of a search that is still running."""

from PySide6.QtWidgets import QFrame

from motifstudio.analyses import logo, wording
from motifstudio.engine.discovery.results import Preview
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.tally import Tally
from motifstudio.figures.logo import LogoFigure
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.widgets import column
from motifstudio.gui.workspace import Workspace

SETTINGS = logo.LogoSettings(footnote=False)


class LiveLogo(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._shown: Preview | None = None
        self.canvas = Canvas(
            LogoFigure(workspace.theme, one_line=True), "Best motif so far", scrolls=False
        )
        self.canvas.figure.widest_column = 36
        self.setProperty("role", "live")
        self.setLayout(column(self.canvas, margin=10))
        self.setFixedHeight(190)
        self.hide()
        workspace.jobs.changed.connect(self._follow)

    def _follow(self) -> None:
        for job in self.workspace.jobs.active:
            if isinstance(preview := job.progress.status.preview, Preview):
                if preview is not self._shown:
                    self._show(job.title, preview)
                return
        self.hide()

    def _show(self, title: str, preview: Preview) -> None:
        self._shown = preview
        tally = Tally.of_matrix(CountMatrix("", preview.alphabet, preview.counts))
        heading = f"{title}: the best so far has {wording.counted(preview.sites, 'site')}"
        self.canvas.figure.display(logo.run(tally, SETTINGS), heading)
        self.show()
