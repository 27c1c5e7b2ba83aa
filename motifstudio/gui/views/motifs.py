"""Lists of motifs to search: those of a matrix file, and those of a library scan by rank."""

from functools import partial

import numpy as np

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.logo import contributions
from motifstudio.figures.views.motifs import LibraryPresenter, RankingPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import button, label, row
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.project.address import Address


class LibraryView(View[LibraryPresenter]):
    def build(self) -> None:
        self.matrices = self.presenter.content.matrices
        titles = [matrix.title for matrix in self.matrices]
        self.canvas = self.canvas_of("logo", "Logo", scrolls=True)
        widths = DataColumn("", [matrix.width for matrix in self.matrices], "Width", 70)
        columns = [DataColumn("", titles, "Motif", 420), widths]
        self.names = ColumnTable("Motifs", self.theme, columns)
        self.names.visited.connect(self._choose)
        self.finder = self.names.finder(titles)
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

    def _choose(self, index: int) -> None:
        self.select(self.selection.with_rows(np.arange(len(self.matrices)) == index))


class RankingView(View[RankingPresenter]):
    def build(self) -> None:
        scan, self.rank = self.presenter.content, self.presenter.rank
        titles = [scan.motifs[index].title for index in scan.ranking.motif]
        self.canvas = self.canvas_of("logo", "Logo of the chosen motif")
        self.canvas.setFixedHeight(170)
        self.ranks = ColumnTable("Ranking", self.theme, self.presenter.columns)
        self.ranks.visited.connect(partial(self.choose_option, self.rank))
        self.ranks.activated.connect(self._open)
        self.finder = finder = self.ranks.finder(titles)
        self.open_button = button("Show its hits", self._open, role="primary")
        self.add_to_body(self.canvas, row(finder, None, self.open_button), (self.ranks, 1))
        self.add_section("METHOD", *map(label, self.presenter.findings.method))

    def display(self) -> None:
        self.ranks.highlight_one(self.rank.value)

    def _open(self) -> None:
        self.workspace.go(Address(self.address.key, self.rank.value))
