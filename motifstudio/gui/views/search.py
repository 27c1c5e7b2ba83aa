"""A search as a whole: what it found, or that it found nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from motifstudio.analyses import motif_logo, motif_summary
from motifstudio.analyses.discover import Discovery
from motifstudio.figures.figure import Figure, Pick
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.search import search_logos
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.gui.widgets import column, framed, label, scrolling
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address


class SearchView(View):
    title = "Motifs"

    def __init__(self, workspace: Workspace, address: Address, discovery: Discovery) -> None:
        super().__init__(workspace, address)
        self.discovery = discovery
        self.headline.setText(motif_summary.overall(discovery))
        self.canvases = [
            Canvas(LogoFigure(self.theme, one_line=True), m.name, scrolls=False)
            for m in discovery.motifs
        ]
        for index, canvas in enumerate(self.canvases):
            canvas.setFixedHeight(180)
            canvas.setCursor(Qt.CursorShape.PointingHandCursor)
            canvas.figure.picked.connect(partial(self._open, index))
        self.body.addWidget(scrolling(framed(column(*self.canvases, None))), 1)
        self.options = LogoOptions(self, discovery.sequences.alphabet, ONLY_FOR_LETTERS)
        method = [motif_summary.method(discovery), *discovery.notices]
        for widget in (label("METHOD", "section"), *map(label, method), self.options):
            self.panel.addWidget(widget)
        self.options.setVisible(bool(discovery.motifs))

    def refresh(self) -> None:
        logos = motif_logo.titled(self.discovery, self.options.current())
        for canvas, (title, shown) in zip(self.canvases, logos, strict=True):
            canvas.figure.display(shown, title)

    def _open(self, index: int, pick: Pick) -> None:
        if pick.released:
            self.workspace.go(Address(self.address.key, index))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return search_logos(theme, self.discovery, self.item.logo)

    def table(self) -> Callable[[], Table]:
        return partial(motif_summary.table, self.discovery)
