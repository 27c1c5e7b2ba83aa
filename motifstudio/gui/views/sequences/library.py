"""The motifs of a matrix file: a list to search, and the logo of the one chosen."""

import numpy as np

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.logo import contributions
from motifstudio.figures.views.motifs import LibraryPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import find_box
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View


class LibraryView(View[LibraryPresenter]):
    def build(self) -> None:
        self.matrices = self.presenter.content.matrices
        self.titles = [matrix.title for matrix in self.matrices]
        self.canvas = self.canvas_of("logo", "Logo", scrolls=True)
        self.finder = find_box("Find by name", self.theme)
        self.finder.textChanged.connect(self._filter)
        widths = DataColumn("", [matrix.width for matrix in self.matrices], "Width", 70)
        columns = [DataColumn("", self.titles, "Motif", 420), widths]
        self.names = ColumnTable("Motifs", self.theme, columns)
        self.names.visited.connect(self._choose)
        self.add_to_body((self.canvas, 1), self.finder, (self.names, 1))
        for widget in (self.finder, self.names):
            widget.setVisible(len(self.matrices) > 1)
        all_scores = all(matrix.contributions for matrix in self.matrices)
        unused = (*ONLY_FOR_LETTERS, *contributions.UNUSED_SETTINGS * all_scores)
        self.options = LogoOptions(self, self.matrices[0].alphabet, unused)
        self.add_to_inspector(self.options)

    def display(self) -> None:
        self.options.display()
        self.names.highlight_one(self.selection.first_row)

    def _filter(self, text: str) -> None:
        for first in self.names.keep_matching(self.titles, text)[:1]:
            self._choose(first)

    def _choose(self, index: int) -> None:
        self.select(self.selection.with_rows(np.arange(len(self.matrices)) == index))
