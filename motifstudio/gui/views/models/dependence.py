"""Which positions go together, and what a matrix invents by ignoring that."""

from collections.abc import Callable

import numpy as np

from motifstudio.analyses import dependence, logo, wording
from motifstudio.analyses.dependence import Dependence
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.tally import Tally
from motifstudio.figures.combinations import CombinationsFigure
from motifstudio.figures.dependence import DependenceFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.parts.row import Row
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import blank_canvas
from motifstudio.gui.controls.lists import Column, ColumnTable
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views.models.aligned_view import Aligned, AlignedView
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address

HINT = "Click a pair in the triangle, or a letter in the logo to split the sequences by it."
MOST_PHANTOMS = 6
MOST_SPLIT_COLUMNS = 40


def _study(alignment: Sequences, progress: Progress) -> tuple[Dependence, Tally]:
    return dependence.run(alignment, progress.part(0, 0.9)), Tally.of_alignment(
        alignment, progress.part(0.9, 1)
    )


class DependenceView(AlignedView):
    title = "Dependence"

    def __init__(self, workspace: Workspace, address: Address, aligned: Aligned) -> None:
        super().__init__(workspace, address, aligned)
        self.figure: DependenceFigure | None = None
        self.canvas = blank_canvas(self.theme, "Logo and pairs of positions")
        self.detail = blank_canvas(self.theme, "The chosen pair or letter")
        self.body.addWidget(panes((self.canvas, 2), (self.detail, 1)), 1)
        self.verdict = label(role="quote")
        self.verdict.hide()
        self.edge_list = ColumnTable("Edges of the tree", self.theme)
        self.edge_list.visited.connect(self._visit_edge)
        parts = (label("SELECTION", "section"), label(HINT, "muted"), self.verdict)
        for widget in (*parts, label("EDGES THAT PAY FOR THEMSELVES", "section"), self.edge_list):
            self.panel.addWidget(widget)
        self.stretch_inspector(self.edge_list)

    @property
    def shows_part(self) -> bool:
        return self.figure is not None and self.figure.zoomed

    def refresh(self) -> None:
        studied = self.derived("Testing every pair of positions", _study)
        if studied is None or self.figure is not None:
            return
        (found, tally), edges = studied, studied[0].edges
        self.headline.setText(found.summary)
        self.figure = self.zoomable = DependenceFigure(self.theme, found, self._logo(tally))
        self.figure.picked.connect(self._pick)
        self.canvas.display(self.figure)
        self.edge_list.display(
            len(edges),
            [
                Column(
                    "Positions",
                    "The two columns that it joins.",
                    130,
                    lambda i: " and ".join(str(c + 1) for c in sorted(edges[i][:2])),
                ),
                Column(
                    "Bits saved",
                    "After paying for the edge itself.",
                    110,
                    lambda i: wording.number(edges[i].saved_bits),
                    numeric=True,
                ),
            ],
        )
        if found.significant.any():
            strongest = np.unravel_index(
                np.where(found.significant, found.information, 0).argmax(), found.information.shape
            )
            self.show_pair(*sorted(map(int, strongest)))

    def show_pair(self, first: int, second: int) -> None:
        assert self.figure is not None
        self.abandon("Splitting")
        self.figure.display(self.figure.logo, (first, second))
        pair = dependence.pair(self.aligned.alignment, first, second)
        self.detail.display(CombinationsFigure(self.theme, pair))
        self._say("\n".join(p.sentence for p in pair.phantoms[:MOST_PHANTOMS]) or pair.summary)

    def split(self, column: int, letter: int) -> None:
        assert self.figure is not None
        alignment, name = self.aligned.alignment, self.figure.logo.letters[letter]
        having = alignment.rows[:, column] == alignment.alphabet.symbols.index(name)
        around = range(alignment.rows.shape[1])[max(column - MOST_SPLIT_COLUMNS // 2, 0) :][
            :MOST_SPLIT_COLUMNS
        ]
        groups = {
            f"{word} {name} at {column + 1:,}": np.flatnonzero(rows)
            for word, rows in (("With", having), ("Without", ~having))
        }

        def show(tallies: list[Tally]) -> None:
            logos = [
                LogoFigure(self.theme, title, one_line=True).display(self._logo(t, around))
                for title, t in zip(groups, tallies, strict=True)
            ]
            self.detail.display(Row(logos))

        self.figure.display(self.figure.logo, None)
        self._say(f"Selected: the {having.sum():,} of {len(having):,} with {name} there.")
        self.compute(
            "Splitting",
            alignment.rows.size,
            lambda p: [Tally.of_alignment(alignment, p, rows) for rows in groups.values()],
            show,
        )
        self.select_rows(having)

    def _logo(self, tally: Tally, columns: range | None = None) -> logo.Logo:
        # In probabilities, since the letters of an uninformative column must be there to click.
        return logo.run(tally, logo.LogoSettings(units="probability"), columns)

    def _say(self, text: str) -> None:
        self.verdict.setText(text)
        self.verdict.show()

    def _pick(self, pick: Pick) -> None:
        row, column = pick.latest
        if pick.released and row is not None and column is not None:
            self.split(column, -1 - row) if row < 0 else self.show_pair(row, column)

    def _visit_edge(self, index: int) -> None:
        if self.figure:
            self.edge_list.highlight(np.arange(len(self.figure.dependence.edges)) == index)
            self.show_pair(*sorted(self.figure.dependence.edges[index][:2]))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [canvas.figure.on_paper(theme, whole) for canvas in (self.canvas, self.detail)]

    def table(self) -> Callable[[], Table]:
        return self.figure.dependence.table if self.figure else dict
