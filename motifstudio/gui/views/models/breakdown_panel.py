"""A score term by term, in bits or as probabilities."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from motifstudio.analyses.build_hmm.trace import Step, Trace
from motifstudio.analyses.common.breakdown import Breakdown
from motifstudio.analyses.common.numbering import FROM_FIRST, ResidueNumbers
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import column, label, row
from motifstudio.gui.views.view import View

TERM = (
    "The choice of lane, a move, or a letter in its state. Other alignments are what all the "
    "paths but the best one add."
)
BITS = "The base-2 logarithm of each probability or ratio. They add up to the total."
PROBABILITY = (
    "A move’s probability, or a letter’s divided by the background’s. They multiply to the odds."
)
CONFIDENCE = "The probability, over all paths, that this state accounts for this residue."


class BreakdownPanel(QWidget):
    visited = Signal(int)
    """The step of the path that a chosen row belongs to."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self.breakdown: Breakdown | None = None
        self._steps: Sequence[Step] = ()
        self._numbers = FROM_FIRST
        self.as_probabilities = QCheckBox("As probabilities")
        view.memory.keep_controls(as_probabilities=self.as_probabilities)
        self.as_probabilities.toggled.connect(self._list)
        self.table = ColumnTable("Terms of the score", view.theme)
        self.table.setMinimumHeight(180)
        self.table.visited.connect(self._visit)
        heading = row(label("STEP BY STEP", "section", wrap=False), None, self.as_probabilities)
        self.setLayout(column(heading, self.table))

    def display(
        self,
        breakdown: Breakdown | None,
        steps: Sequence[Step] = (),
        numbers: ResidueNumbers = FROM_FIRST,
    ) -> None:
        self.breakdown, self._steps, self._numbers = breakdown, steps, numbers
        self._list()

    def display_path(self, found: Trace | None) -> None:
        self.display(found.breakdown, found.steps, found.numbers) if found else self.display(None)

    def _list(self) -> None:
        if (shown := self.breakdown) is None:
            self.table.display(0, [])
            return
        terms, steps = shown.terms, self._steps

        def position(index: int) -> str:
            term = terms[index] if index < len(terms) else None
            return (
                f"{self._numbers.of(term.residue):,}"
                if term and term.background and term.residue is not None
                else ""
            )

        def confidence(index: int) -> str:
            term = terms[index] if index < len(terms) else None
            if (
                term is None
                or term.step is None
                or (term.is_probability and term.residue is not None)
            ):
                return ""
            return f"{steps[term.step].confidence:.0%}"

        columns = [TableColumn("Term", TERM, 112, shown.label)]
        if self.as_probabilities.isChecked():
            columns.append(TableColumn("Probability", PROBABILITY, 136, shown.as_probability, True))
        else:
            last = max((step.position or 0 for step in steps), default=0)
            width = max(40, 16 + 8 * len(f"{last:,}"))
            columns.append(TableColumn("At", "The residue’s position.", width, position, True))
            columns.append(TableColumn("Bits", BITS, 54, shown.in_bits, True))
            columns += [TableColumn("Sure", CONFIDENCE, 46, confidence, True)] * bool(steps)
        self.table.display(len(shown), columns)
        self.table.selected = np.arange(len(shown)) == len(terms)

    def _visit(self, index: int) -> None:
        terms = self.breakdown.terms if self.breakdown else ()
        if index < len(terms) and (step := terms[index].step) is not None:
            self.visited.emit(step)
