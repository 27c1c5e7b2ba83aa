"""The motifs of a library scan, ranked by their excess of hits."""

from collections.abc import Callable
from functools import partial

import numpy as np

from motifstudio.analyses.scan import SIGNIFICANT, Scan
from motifstudio.core import wording
from motifstudio.figures.findings import logos_of, titled_logo
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import button, find_box, label, row
from motifstudio.gui.views.sites.findings import describe_motifs
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

WORK_PER_HIT = 100


class RankingView(View):
    title = "Ranking"

    def __init__(self, workspace: Workspace, address: Address, scan: Scan) -> None:
        super().__init__(workspace, address)
        assert self.item.findings is not None
        self.findings, ranking = self.item.findings, scan.ranking
        self.chosen: int = self.memory.keep(
            "rank", lambda: self.chosen, 0, range(len(ranking.hits))
        )
        self.hits = ranking.hits
        self.headline.setText(scan.summary)
        self.titles = titles = [scan.motifs[index].title for index in ranking.motif]
        self.canvas = Canvas(
            LogoFigure(self.theme, one_line=True), "Logo of the chosen motif", scrolls=False
        )
        self.canvas.setFixedHeight(170)
        self.ranks = ColumnTable("Ranking", self.theme)
        source = "the control" if scan.controlled else "the background"
        self.ranks.display(
            len(titles),
            [
                TableColumn("Motif", "", 250, titles.__getitem__),
                TableColumn("Hits", "", 84, lambda i: f"{ranking.hits[i]:,}", True),
                TableColumn(
                    "Expected",
                    f"At the rate of {source}.",
                    96,
                    lambda i: f"{ranking.expected[i]:,.1f}",
                    True,
                ),
                TableColumn(
                    "Enrichment",
                    "Hits over expected.",
                    96,
                    lambda i: f"{ranking.enrichment[i]:,.2f}×".replace("nan×", ""),
                    True,
                ),
                TableColumn(
                    "q-value",
                    "The share of false excesses, down to here.",
                    90,
                    lambda i: wording.e_value(ranking.q_value[i]),
                    True,
                ),
                TableColumn(
                    "Stand out",
                    f"Hits whose own q-value is {SIGNIFICANT} or less.",
                    90,
                    lambda i: f"{scan.significant[ranking.motif[i]]:,}",
                    True,
                ),
            ],
        )
        self.ranks.visited.connect(self._choose)
        self.ranks.activated.connect(self._open)
        self.finder = finder = find_box("Find by name", self.theme)
        finder.textChanged.connect(self._filter)
        self.open_button = button("Show its hits", self._open, role="primary")
        self.body.addWidget(self.canvas)
        self.body.addLayout(row(finder, None, self.open_button))
        self.body.addWidget(self.ranks, 1)
        self.add_to_inspector(label("METHOD", "section"), *map(label, self.findings.method))

    def refresh(self) -> None:
        self.ranks.highlight(np.arange(len(self.titles)) == self.chosen)
        work = partial(titled_logo, self.findings, self.chosen, self.item.logo.lettering)
        self.compute(
            "Gathering its hits",
            WORK_PER_HIT * self.hits[self.chosen],
            lambda _: work(),
            lambda titled: self.canvas.figure.display(*titled),
        )

    def _filter(self, text: str) -> None:
        for first in self.ranks.keep_matching(self.titles, text)[:1]:
            self._choose(first)

    def _choose(self, rank: int) -> None:
        self.chosen = rank
        self.refresh()

    def _open(self) -> None:
        self.workspace.go(Address(self.address.key, self.chosen))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return logos_of(theme, self.findings, self.item.logo.lettering)

    def caption(self, whole: bool = True) -> str:
        motifs = describe_motifs(self, self.findings, self.item.logo.lettering)
        return f"{motifs} Motifs are ranked by their excess of hits."

    def table(self) -> Callable[[], Table]:
        return lambda: self.findings.table
