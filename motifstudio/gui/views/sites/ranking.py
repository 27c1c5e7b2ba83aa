"""The motifs of a library scan, ranked by their excess of hits."""

from functools import partial

from motifstudio.figures.views.motifs import RankingPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import button, find_box, label, row
from motifstudio.gui.views.view import View
from motifstudio.project.address import Address


class RankingView(View[RankingPresenter]):
    def build(self) -> None:
        scan, self.rank = self.presenter.content, self.presenter.rank
        self.titles = [scan.motifs[index].title for index in scan.ranking.motif]
        self.canvas = self.canvas_of("logo", "Logo of the chosen motif")
        self.canvas.setFixedHeight(170)
        self.ranks = ColumnTable("Ranking", self.theme, self.presenter.columns)
        self.ranks.visited.connect(partial(self.choose_option, self.rank))
        self.ranks.activated.connect(self._open)
        self.finder = finder = find_box("Find by name", self.theme)
        finder.textChanged.connect(self._filter)
        self.open_button = button("Show its hits", self._open, role="primary")
        self.add_to_body(self.canvas, row(finder, None, self.open_button), (self.ranks, 1))
        self.add_section("METHOD", *map(label, self.presenter.findings.method))

    def display(self) -> None:
        self.ranks.highlight_one(self.rank.value)

    def _filter(self, text: str) -> None:
        for first in self.ranks.keep_matching(self.titles, text)[:1]:
            self.choose_option(self.rank, first)

    def _open(self) -> None:
        self.workspace.go(Address(self.address.key, self.rank.value))
