"""Which positions go together, and what a matrix invents by ignoring that."""

from contextlib import suppress

from motifstudio.analyses import dependence
from motifstudio.analyses.common.columns import DataColumn
from motifstudio.core import wording
from motifstudio.core.errors import UserError
from motifstudio.engine.models.forest import Edge
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.dependence import DependencePresenter
from motifstudio.figures.views.work import Pending
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import label
from motifstudio.gui.views.view import View

HINT = "Click a pair in the triangle, or a letter in the logo to split the sequences by it."
ZOOM_HINT = " Ctrl and the wheel zoom, and dragging moves along."
WIDEST_WITHOUT_ZOOM = 40
SAVED = "After paying for the edge itself."


class DependenceView(View[DependencePresenter]):
    def build(self) -> None:
        self.canvas = self.canvas_of("pairs", "Logo and pairs of positions", picked=self._pick)
        self.detail = self.canvas_of("detail", "The chosen pair or letter")
        self.add_panes(pairs=(self.canvas, 2), detail=(self.detail, 1))
        self.hint, self.no_edges = label(HINT, "muted"), label("None.", "muted")
        self.verdict = label(role="quote")
        self.edge_list = ColumnTable("Edges of the tree", self.theme)
        self.edge_list.visited.connect(self._visit_edge)
        edges = (label("EDGES THAT PAY FOR THEMSELVES", "section"), self.no_edges, self.edge_list)
        self.add_section("SELECTION", self.hint, self.verdict, *edges)
        self.no_edges.hide()
        self.edge_list.hide()
        self._edges: tuple[Edge, ...] = ()
        self._listed: object = None

    def display(self) -> None:
        self.verdict.setText(self.presenter.verdict)
        self.verdict.setVisible(bool(self.presenter.verdict))
        found = self.presenter.found
        if self._listed == (found.edges, found.numbering):
            return
        edges, numbering = self._listed = found.edges, found.numbering
        self._edges = edges
        self.hint.setText(HINT + ZOOM_HINT * (len(found.information) > WIDEST_WITHOUT_ZOOM))
        positions = [dependence.both(*edge[:2], numbering) for edge in edges]
        saved = [edge.saved_bits for edge in edges]
        columns = [
            DataColumn("", positions, "Positions", 130, "The two columns that it joins."),
            DataColumn("", saved, "Bits saved", 110, SAVED, wording.number),
        ]
        self.edge_list.display(columns)
        self.edge_list.setVisible(bool(edges))
        self.no_edges.setVisible(not edges)
        if edges:
            self.stretch_inspector(self.edge_list)

    def choose(self, row: int, column: int) -> None:
        """A spot of the figure."""
        self.presenter.row.value = row
        self.choose_option(self.presenter.column, column)

    def split(self, column: int, letter: int) -> None:
        self.choose(-1 - letter, column)
        with suppress(Pending, UserError):
            if split := self.presenter.split:
                self.select(self.presenter.selection_of(split.having))

    def _pick(self, pick: Pick) -> None:
        row, column = pick.latest
        if pick.released and row is not None and column is not None:
            self.split(column, -1 - row) if row < 0 else self.choose(row, column)

    def _visit_edge(self, index: int) -> None:
        self.edge_list.highlight_one(index)
        self.choose(*sorted(self._edges[index][:2]))
