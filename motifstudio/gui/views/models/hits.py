"""The hits of an HMM search, and the path of the one chosen."""

from collections.abc import Callable
from functools import partial

import numpy as np

from motifstudio.analyses.build_hmm.trace import Trace, trace_hit
from motifstudio.analyses.common.numbering import numbered, residue_columns, residue_numbers
from motifstudio.analyses.search import HmmHits
from motifstudio.core import wording
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.path import PathFigure, PathOverlay
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views import captions
from motifstudio.gui.views.models.breakdown_panel import BreakdownPanel
from motifstudio.gui.views.view import HEAVY_WORK, View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

E_VALUE = "How many hits this good random sequences of the same size and composition would give."
COMPOSITION = (
    "A search measures against the letters of the searched sequences, and those round the hit, "
    "in place of the model’s own background."
)


class HitsView(View):
    title = "Hits"

    def __init__(self, workspace: Workspace, address: Address, hits: HmmHits) -> None:
        super().__init__(workspace, address)
        self.hits = hits
        self.chosen: int = self.memory.keep("hit", lambda: self.chosen, 0, range(len(hits)))
        self.headline.setText(hits.summary)
        names = hits.sequences.names
        starts, ends = (
            numbered(hits.sequences, hits.sequence, at) for at in (hits.start, hits.end - 1)
        )
        strand = TableColumn("±", "The strand.", 28, lambda i: "+−"[int(hits.reverse[i])])
        self.hit_list = ColumnTable("Hits", self.theme)
        self.hit_list.display(
            len(hits.bits),
            [
                TableColumn(
                    "Sequence",
                    "The first word of its header.",
                    230,
                    lambda i: names[hits.sequence[i]],
                ),
                TableColumn(
                    "Start",
                    "From 1, or by a name’s /150-408.",
                    96,
                    lambda i: f"{starts[i]:,}",
                    numeric=True,
                ),
                TableColumn("End", "Inclusive.", 96, lambda i: f"{ends[i]:,}", numeric=True),
                *[strand] * hits.sequences.alphabet.is_nucleotide,
                TableColumn(
                    "Bits",
                    "Log odds against the background.",
                    72,
                    lambda i: wording.number(hits.bits[i]),
                    numeric=True,
                ),
                TableColumn(
                    "E-value", E_VALUE, 86, lambda i: wording.e_value(hits.e_value[i]), numeric=True
                ),
            ],
        )
        self.hit_list.visited.connect(self._choose)
        self.canvas = Canvas(PathFigure(self.theme, hits.searcher.model), "Path of the chosen hit")
        self.canvas.figure.display(PathOverlay(every_lane=False))
        self.body.addWidget(panes((self.hit_list, 2), (self.canvas, 3)), 1)
        self.account, self.steps = label(), BreakdownPanel(self)
        self.steps.visited.connect(self._visit_step)
        self.add_to_inspector(label("THE CHOSEN HIT", "section"), self.account, self.steps)
        self.stretch_inspector(self.steps)
        self.explain_terms({"Composition": COMPOSITION, "E-value": E_VALUE})

    @property
    def shows_part(self) -> bool:
        return self.canvas.figure.scrolls

    def refresh(self) -> None:
        hits = self.hits
        if len(hits.bits):
            self.hit_list.highlight(np.arange(len(hits.bits)) == self.chosen)
            work = partial(trace_hit, hits, self.chosen)
            self.compute("Decoding", HEAVY_WORK, work, self._show, "hmm")

    def _choose(self, hit: int) -> None:
        self.chosen = hit
        self.refresh()

    def _show(self, found: Trace) -> None:
        self.account.setText(found.summary)
        self.steps.display_path(found)
        self.canvas.figure.display(PathOverlay(found, every_lane=False))

    def _visit_step(self, index: int) -> None:
        if found := self.canvas.figure.trace:
            self.canvas.figure.reveal(found.steps[index].state.node)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        hits, chosen = self.hits, self.chosen
        source = self.item.sources.get("hmm")
        model = source.name if source else "the HMM"
        key = captions.path_key(self.canvas.figure, whole)
        if not len(hits):
            return captions.paragraph(
                f"States of {model}, which has no hit in {self.subject}.", key
            )
        name = hits.sequences.names[hits.sequence[chosen]]
        numbers = residue_numbers(hits.sequences, hits.sequence[chosen])
        place = numbers.span(hits.start[chosen], hits.end[chosen])
        return captions.paragraph(
            f"Path of hit {chosen + 1:,} of {len(hits):,} in {self.subject} through {model}: "
            f"sequence {name}, {place}"
            f"{', minus strand' * bool(hits.reverse[chosen])} "
            f"({wording.number(hits.bits[chosen])} bits, "
            f"E-value {wording.e_value(hits.e_value[chosen])}).",
            key,
        )

    def table(self) -> Callable[[], Table]:
        def with_residues() -> Table:
            table = self.hits.table()
            return {**table, **residue_columns(self.hits.sequences, self.hits.sequence, table)}

        return with_residues
