"""What a job has found so far: the logos of a search, or the models that have finished."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from motifstudio.analyses import logo
from motifstudio.analyses.compare import Comparison
from motifstudio.core import wording
from motifstudio.core.motif import Motif
from motifstudio.core.tally import Tally
from motifstudio.engine.discovery.results import MotifPreview
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.gui.controls.widgets import row
from motifstudio.gui.workspace import Workspace

if TYPE_CHECKING:
    from motifstudio.gui.controls.canvas import Canvas

SETTINGS = logo.LogoSettings(footnote=False)
HEIGHT = 190


class LivePanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.canvas: Canvas[Figure] | None = None
        self.found: Canvas[Figure] | None = None
        """The motifs that have paid, beside the one being sought."""
        self._shown: object = None
        self._layout = row(margin=10)
        self.setLayout(self._layout)
        self.setProperty("role", "live")
        self.hide()
        workspace.jobs.changed.connect(self._follow)

    def _follow(self) -> None:
        previews = ((job.title, job.progress.status.preview) for job in self.workspace.jobs.active)
        title, preview = next((each for each in previews if each[1] is not None), ("", None))
        if preview is self._shown:
            return
        self._shown = preview
        self.setVisible(preview is not None)
        if isinstance(preview, MotifPreview | Comparison):
            self._show(title, preview)

    def _show(self, title: str, preview: MotifPreview | Comparison) -> None:
        # Imported late, as pyqtgraph would hold up the window's first appearance.
        from motifstudio.figures.messages import MessagesFigure
        from motifstudio.figures.thumbnails import ThumbnailsFigure
        from motifstudio.gui.controls.canvas import Canvas

        theme, height = self.workspace.theme, HEIGHT
        figure: Figure
        found: list[tuple[str, logo.Logo]] = []
        if isinstance(preview, Comparison):
            figure = MessagesFigure(theme, preview.messages)
            height = max(HEIGHT, 90 + 18 * len(preview.messages))
        else:
            found = [
                (f"Found, with about {wording.counted(each.sites, 'site')}", _logo(each))
                for each in preview.found
            ]
            best = "The latest" if found else f"{title}: the best so far"
            heading = f"{best} has {wording.counted(preview.sites, 'site')}"
            figure = LogoFigure(theme, heading, one_line=True).display(_logo(preview))
        self.setFixedHeight(height)
        if self.canvas is None or self.found is None:
            self.found = Canvas(ThumbnailsFigure(theme, found), "Motifs found", scrolls=False)
            self.canvas = Canvas(figure, "Results so far", scrolls=False)
            self._layout.addWidget(self.found, 1)
            self._layout.addWidget(self.canvas, 1)
        else:
            self.found.display(ThumbnailsFigure(theme, found))
            self.canvas.display(figure)
        self.found.setVisible(bool(found))


def _logo(preview: MotifPreview) -> logo.Logo:
    return logo.run(Tally.of_matrix(Motif("", preview.alphabet, preview.counts)), SETTINGS)
