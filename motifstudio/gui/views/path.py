"""A profile HMM, and the path of a chosen or typed sequence through it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses import wording
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.trace import Trace, path_table, trace
from motifstudio.engine.errors import UserError
from motifstudio.engine.sequences import Sequences
from motifstudio.figures.figure import Figure, Pick
from motifstudio.figures.path import PathFigure
from motifstudio.figures.path_overview import PathOverview
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.canvas import Canvas
from motifstudio.gui.lists import Column, ColumnTable, name_chooser
from motifstudio.gui.views.view import View
from motifstudio.gui.widgets import label, row
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address

LONGEST_TYPED = 1_000_000
LONGEST_NAMED_BY_LETTERS = 24
WORK_PER_CELL = 10
CONFIDENCE = (
    "The posterior probability that this state accounts for this residue, over all possible paths."
)


class PathView(View):
    title = "Path"

    def __init__(self, workspace: Workspace, address: Address, result: HmmResult) -> None:
        super().__init__(workspace, address)
        self.result = result
        self.alignment = result.alignment or Sequences.from_strings([""], result.hmm.alphabet)
        self.canvas = Canvas(PathFigure(self.theme, result.hmm), "States and path")
        self.figure = self.canvas.figure
        self.overview = Canvas(PathOverview(self.figure), "Overview of the model")
        self.overview.setFixedHeight(44)
        self.overview.figure.picked.connect(self._jump)
        self.overview.setVisible(result.hmm.length > 30)

        self.chooser = name_chooser("Sequence to follow", self.alignment.names)
        self.chooser.setPlaceholderText("A row of the alignment")
        self.chooser.setFixedWidth(220)
        self.chooser.activated.connect(self._choose)
        self.entry = QLineEdit(placeholderText="or type a sequence", maxLength=LONGEST_TYPED + 1)
        self.entry.setAccessibleName("Sequence")
        self.entry.setClearButtonEnabled(True)
        self.entry.textChanged.connect(lambda text: self.select(self.selection.with_typed(text)))
        self.body.addLayout(row(label("Follow", wrap=False), self.chooser, self.entry))
        self.body.addWidget(self.overview)
        self.body.addWidget(self.canvas, 1)

        self.steps = ColumnTable("Steps of the path", self.theme)
        self.steps.visited.connect(self._visit_step)
        for widget in (
            label("MODEL", "section"),
            label(result.summary),
            label("STEP BY STEP", "section"),
            self.steps,
        ):
            self.panel.addWidget(widget)
        self.stretch_inspector(self.steps)

    @property
    def shows_part(self) -> bool:
        return self.figure.scrolls

    def refresh(self) -> None:
        selection, alignment = self.selection, self.alignment
        chosen = 0 if selection.rows is None else int(selection.rows.argmax())
        typed = "".join(selection.typed.split())
        if self.entry.text() != selection.typed:
            self.entry.setText(selection.typed)
        self.chooser.setCurrentIndex(-1 if typed else chosen)
        name, codes = alignment.names[chosen], alignment[chosen]
        if typed:
            name = typed.upper() if len(typed) <= LONGEST_NAMED_BY_LETTERS else "The typed sequence"
            try:
                if len(typed) > LONGEST_TYPED:
                    raise UserError(f"A typed sequence can have {LONGEST_TYPED:,} letters.")
                codes = Sequences.from_strings([typed], alignment.alphabet).codes
            except UserError as error:
                self.abandon("Decoding")
                self._show(str(error), None)
                return
        size = WORK_PER_CELL * len(codes) * self.result.hmm.length
        work = partial(trace, self.result, name, codes)
        self.compute("Decoding", size, work, lambda found: self._show(found.summary, found))

    def _show(self, headline: str, found: Trace | None) -> None:
        self.headline.setText(headline)
        self.figure.display(found)
        steps = found.steps if found else ()
        self.steps.display(
            len(steps),
            [
                Column(
                    "State",
                    "Match, insert or delete, and its number.",
                    52,
                    lambda i: str(steps[i].state),
                ),
                Column(
                    "Letter",
                    "The residue and its position in the sequence.",
                    66,
                    lambda i: f"{steps[i].letter} {steps[i].position or ''}",
                ),
                Column(
                    "Bits",
                    "How much likelier the letter is in this state than in the background.",
                    48,
                    lambda i: wording.signed(steps[i].bits),
                    numeric=True,
                ),
                Column(
                    "Confidence",
                    CONFIDENCE,
                    84,
                    lambda i: f"{steps[i].confidence:.0%}",
                    numeric=True,
                ),
            ],
        )

    def _choose(self, index: int) -> None:
        self.select(self.selection.with_rows(np.arange(len(self.alignment)) == index))

    def _jump(self, pick: Pick) -> None:
        self.figure.reveal(pick.latest.column or 0)

    def _visit_step(self, index: int) -> None:
        if self.figure.trace:
            self.figure.reveal(self.figure.trace.steps[index].state.node)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.figure.on_paper(theme, whole)]

    def table(self) -> Callable[[], Table]:
        return partial(path_table, self.result.hmm, self.figure.trace)
