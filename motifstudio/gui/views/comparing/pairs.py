"""Pairs of sequences: which are related, and the alignment of the one chosen."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox

from motifstudio.analyses import align
from motifstudio.analyses.align import Alignments, PairDetail, evidence
from motifstudio.analyses.common.numbering import residue_columns, residue_numbers
from motifstudio.core import wording
from motifstudio.figures.heat import HeatMap, HeatMapFigure, HeatMapLayer
from motifstudio.figures.pair_alignment import AlignedRow, PairAlignmentFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas, blank_canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import framed, label, panes, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.key_value_panel import KeyValuePanel
from motifstudio.gui.views.view import HEAVY_WORK, View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

WORK_PER_PAIR = 40


class PairsView(View):
    title = "Pairs"

    def __init__(self, workspace: Workspace, address: Address, found: Alignments) -> None:
        super().__init__(workspace, address)
        self.found, best = found, int(found.bits.argmax())
        self.chosen: int = self.memory.keep("pair", lambda: self.chosen, best, range(len(found)))
        self.detail: PairDetail | None = None
        self.headline.setText(found.summary)
        related = found.related
        self.pair_list = ColumnTable("Pairs", self.theme)
        self.pair_list.display(
            len(found.bits),
            [
                TableColumn("Query", "", 96, lambda i: found.queries.names[found.query[i]]),
                TableColumn("Target", "", 96, lambda i: found.targets.names[found.target[i]]),
                TableColumn(
                    "Bits",
                    "How much shorter the two are to describe as relatives.",
                    68,
                    lambda i: wording.signed(found.bits[i]),
                    numeric=True,
                ),
                TableColumn(
                    "Related",
                    "Whether that is more than chance allows.",
                    62,
                    lambda i: "yes" if related[i] else "no",
                ),
            ],
        )
        self.compute(
            "Sorting pairs",
            WORK_PER_PAIR * len(found),
            lambda _: np.argsort(-found.bits, kind="stable"),
            self.pair_list.reorder,
        )
        self.pair_list.visited.connect(self._choose)
        self.density = Canvas(HeatMapFigure(self.theme), "Posterior density", scrolls=False)
        self.letters = blank_canvas(self.theme, "Best alignment", scrolls=True)
        self.pair_list.setFixedWidth(338)
        self.body.addWidget(
            panes((framed(row(self.pair_list, self.density)), 3), (self.letters, 2)), 1
        )
        self.pair_list.setVisible(len(found.bits) > 1)
        self.ledger, self.verdict = KeyValuePanel(), label(role="quote")
        self.as_probabilities = QCheckBox("As probabilities")
        self.memory.keep_controls(as_probabilities=self.as_probabilities)
        self.as_probabilities.toggled.connect(self._list_evidence)
        heading = label("RELATED OR NOT?", "section")
        self.add_to_inspector(heading, self.ledger, self.as_probabilities, self.verdict)

    @property
    def shows_part(self) -> bool:
        return self.letters.figure.scrolls

    def refresh(self) -> None:
        if self.detail is None:
            self.pair_list.highlight(np.arange(len(self.found.bits)) == self.chosen)
            work = partial(align.detail, self.found, self.chosen)
            self.compute("Aligning and shuffling", HEAVY_WORK, work, self._show, "pairwise")

    def blank(self) -> None:
        self.density.figure.display(None)
        self.letters.display(Remark(self.theme, ""))

    def _choose(self, pair: int) -> None:
        self.chosen, self.detail = pair, None
        self.refresh()

    def _show(self, detail: PairDetail) -> None:
        self.detail, found = detail, self.found
        query, target = (
            found.queries.names[found.query[self.chosen]],
            found.targets.names[found.target[self.chosen]],
        )
        across = residue_numbers(found.queries, found.query[self.chosen])
        up = residue_numbers(found.targets, found.target[self.chosen])
        if detail.reverse:
            up = up.backwards(int(found.targets.lengths[found.target[self.chosen]]))
        before_query, before_target = detail.path[0].tolist()
        rows = (
            AlignedRow(query, detail.query_row, across.of(before_query), across.step),
            AlignedRow(target, detail.target_row, up.of(before_target), up.step),
        )
        self.letters.display(
            PairAlignmentFigure(self.theme, found.queries.alphabet, rows, detail.confidence)
        )
        layer = HeatMapLayer("probability", "blue", detail.density.T)
        line = detail.path[:, 0].astype(float) + 0.5, detail.path[:, 1].astype(float) + 0.5
        y_title = target + " (reverse complement)" * detail.reverse
        heat = HeatMap(query, y_title, [layer], detail.scale, line=line, numbers=(across, up))
        self.density.figure.display(heat)
        self._list_evidence()
        self.verdict.setText(detail.summary)

    def _list_evidence(self) -> None:
        if self.detail:
            self.ledger.display(evidence.entries(self.detail, self.as_probabilities.isChecked()))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [
            self.density.figure.on_paper(theme, whole),
            self.letters.figure.on_paper(theme, whole),
        ]

    def caption(self, whole: bool = True) -> str:
        detail, letters = self.detail, self.letters.figure
        if detail is None or not isinstance(letters, PairAlignmentFigure):
            return ""
        query, target = (row.name for row in letters.rows)
        return captions.paragraph(
            f"{self.found.settings.mode.capitalize()} alignment of {query} from {self.subject} "
            f"with {'the reverse complement of ' * detail.reverse}{target}, under a population "
            f"model of order {self.found.order}.",
            "Blue is the probability, over all alignments, that two positions are aligned. The "
            "line is the best alignment, which is written out beneath.",
            captions.pair_key(letters, whole),
            detail.summary,
        )

    def table(self) -> Callable[[], Table]:
        def numbered() -> Table:
            found, table = self.found, self.found.table()
            return {
                **table,
                **residue_columns(found.queries, found.query, table, "query_"),
                **residue_columns(found.targets, found.target, table, "target_"),
            }

        return numbered
