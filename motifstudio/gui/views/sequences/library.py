"""The motifs of a matrix file: a list to search, and the logo of the one chosen."""

from collections.abc import Callable

import numpy as np

from motifstudio.analyses.common.dataset import Library
from motifstudio.analyses.logo import contributions
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import find_box
from motifstudio.gui.views import captions
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address


class LibraryView(View):
    title = "Motifs"

    def __init__(self, workspace: Workspace, address: Address, library: Library) -> None:
        super().__init__(workspace, address)
        self.matrices = library.matrices
        self.titles = [matrix.title for matrix in self.matrices]
        self.canvas = Canvas(LogoFigure(self.theme), "Logo")
        self.finder = find_box("Find by name", self.theme)
        self.finder.textChanged.connect(self._filter)
        self.names = ColumnTable("Motifs", self.theme)
        self.names.display(
            len(self.matrices),
            [
                TableColumn("Motif", "", 420, self.titles.__getitem__),
                TableColumn("Width", "", 70, lambda i: str(self.matrices[i].width), numeric=True),
            ],
        )
        self.names.visited.connect(self._choose)
        self.body.addWidget(self.canvas, 1)
        for widget, stretch in ((self.finder, 0), (self.names, 1)):
            self.body.addWidget(widget, stretch)
            widget.setVisible(len(self.matrices) > 1)
        all_scores = all(matrix.contributions for matrix in self.matrices)
        unused = (*ONLY_FOR_LETTERS, *contributions.UNUSED_SETTINGS * all_scores)
        self.options = LogoOptions(self, self.matrices[0].alphabet, unused)
        self.add_to_inspector(self.options)

    def refresh(self) -> None:
        chosen = self.selection.first_row
        shown = contributions.of_matrix(self.matrices[chosen], self.options.current())
        self.headline.setText(shown.summary)
        self.canvas.figure.display(shown, self.titles[chosen])
        self.names.highlight(np.arange(len(self.matrices)) == chosen)

    def _filter(self, text: str) -> None:
        for first in self.names.keep_matching(self.titles, text)[:1]:
            self._choose(first)

    def _choose(self, index: int) -> None:
        self.select(self.selection.with_rows(np.arange(len(self.matrices)) == index))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole=True)]

    def caption(self, whole: bool = True) -> str:
        figure = self.canvas.figure
        return captions.paragraph(
            f"Sequence logo of {self.titles[self.selection.first_row]} from {self.subject}"
            f"{captions.logo_extent(figure, whole=True)}{captions.logo_facts(figure.logo)}.",
            captions.logo_key(figure.logo),
        )

    def table(self) -> Callable[[], Table]:
        return self.canvas.figure.logo.table if self.canvas.figure.logo else dict
