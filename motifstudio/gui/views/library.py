"""The motifs of a matrix file: a list to search, and the logo of the one chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QListWidget

from motifstudio.analyses import logo
from motifstudio.analyses.dataset import Library
from motifstudio.engine.tally import Tally
from motifstudio.figures.figure import Figure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address


class LibraryView(View):
    title = "Motifs"

    def __init__(self, workspace: Workspace, address: Address, library: Library) -> None:
        super().__init__(workspace, address)
        self.matrices = library.matrices
        self._listed = list(self.matrices)
        self._chosen = self.matrices[0]
        self.canvas = Canvas(LogoFigure(self.theme), "Logo")
        self.finder = QLineEdit(placeholderText="Find by name", clearButtonEnabled=True)
        self.finder.setAccessibleName("Find")
        self.names = QListWidget()
        self.names.setUniformItemSizes(True)
        self.names.setAccessibleName("Motifs")
        self.body.addWidget(self.canvas, 1)
        for widget, stretch in ((self.finder, 0), (self.names, 1)):
            self.body.addWidget(widget, stretch)
            widget.setVisible(len(self.matrices) > 1)
        self.options = LogoOptions(self, self._chosen.alphabet, ONLY_FOR_LETTERS)
        self.panel.addWidget(self.options)
        self._filter("")
        self.finder.textChanged.connect(self._filter)
        self.names.currentRowChanged.connect(self._choose)

    def refresh(self) -> None:
        shown = logo.run(Tally.of_matrix(self._chosen), self.options.current())
        self.headline.setText(shown.summary)
        self.canvas.figure.display(shown, self._chosen.title)

    def _filter(self, text: str) -> None:
        self._listed = [m for m in self.matrices if text.strip().casefold() in m.title.casefold()]
        self.names.clear()
        self.names.addItems([matrix.title for matrix in self._listed])
        self.names.setCurrentRow(0)

    def _choose(self, row: int) -> None:
        if 0 <= row < len(self._listed):
            self._chosen = self._listed[row]
            self.refresh()

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole=True)]

    def table(self) -> Callable[[], Table]:
        return self.canvas.figure.logo.table if self.canvas.figure.logo else dict
