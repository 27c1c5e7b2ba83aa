"""The controls for scoring one sequence: a box to type it in, and its score term by term."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from motifstudio.analyses.build_hmm.trace import Trace
from motifstudio.analyses.common.breakdown import Breakdown
from motifstudio.analyses.common.columns import DataColumn, LazyValues
from motifstudio.analyses.common.motif_score import LONGEST_TYPED
from motifstudio.analyses.common.numbering import FROM_FIRST
from motifstudio.analyses.common.site_report import KeyValue
from motifstudio.figures.path import PathFigure
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import column, label, row, tooltip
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


class SequenceEntry(QLineEdit):
    """What is typed in it is shared by every view of the input."""

    def __init__(self, view: View[Any], hint: str) -> None:
        super().__init__(placeholderText=hint, maxLength=2 * LONGEST_TYPED, clearButtonEnabled=True)
        self.setAccessibleName("Sequence")
        self.textEdited.connect(lambda text: view.select(view.selection.with_typed(text)))

    def display(self, typed: str, example: str = "") -> None:
        """An empty box gets the example to edit, unless the user has just emptied it."""
        if not typed and (not self.hasFocus() or self.text() == example):
            typed = example
        if self.text() != typed:
            self.setText(typed)


class BreakdownPanel(QWidget):
    """A score term by term, in bits or as probabilities."""

    def __init__(self, view: View[Any], path: PathFigure | None = None) -> None:
        """With a `path` it lists that figure's trace, and choosing a row scrolls to its state."""
        super().__init__()
        self.breakdown: Breakdown | None = None
        self._path = path
        self.as_probabilities = view.probability_switch()
        self.as_probabilities.toggled.connect(self._list)
        self.table = ColumnTable("Terms of the score", view.theme)
        self.table.setMinimumHeight(180)
        self.table.visited.connect(self._visit)
        heading = row(label("STEP BY STEP", "section", wrap=False), None, self.as_probabilities)
        self.setLayout(column(heading, self.table))

    @property
    def _trace(self) -> Trace | None:
        return self._path.trace if self._path else None

    def display(self, breakdown: Breakdown | None) -> None:
        if breakdown is not self.breakdown:
            self.breakdown = breakdown
            self._list()

    def display_path(self) -> None:
        self.display(self._trace.breakdown if self._trace else None)

    def _list(self) -> None:
        if (shown := self.breakdown) is None:
            self.table.display([])
            return
        terms, trace = shown.terms, self._trace
        steps, numbers = (trace.steps, trace.numbers) if trace else ((), FROM_FIRST)

        def position(index: int) -> str:
            term = terms[index] if index < len(terms) else None
            if term is None or not term.background or term.residue is None:
                return ""
            return f"{numbers.of(term.residue):,}"

        def confidence(index: int) -> str:
            term = terms[index] if index < len(terms) else None
            if not term or term.step is None or (term.is_probability and term.residue is not None):
                return ""
            return f"{steps[term.step].confidence:.0%}"

        columns = [DataColumn("", LazyValues(len(shown), shown.label), "Term", 112, TERM)]
        numeric = partial(DataColumn, "", range(len(shown)))
        if self.as_probabilities.isChecked():
            columns.append(numeric("Probability", 136, PROBABILITY, shown.as_probability))
        else:
            last = max((step.position or 0 for step in steps), default=0)
            width = max(40, 16 + 8 * len(f"{last:,}"))
            columns.append(numeric("At", width, "The residue’s position.", position))
            columns.append(numeric("Bits", 54, BITS, shown.in_bits))
            columns += [numeric("Sure", 46, CONFIDENCE, confidence)] * bool(steps)
        self.table.display(columns)
        self.table.selected = np.arange(len(shown)) == len(terms)

    def _visit(self, index: int) -> None:
        terms = self.breakdown.terms if self.breakdown else ()
        step = terms[index].step if index < len(terms) else None
        if self._path and self._trace and step is not None:
            self._path.reveal(self._trace.steps[step].state.node)


class KeyValuePanel(QWidget):
    """Labelled numbers, one to a line, each with its meaning as a tooltip."""

    def __init__(self, entries: Sequence[KeyValue] = ()) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self.display(entries)

    def display(self, entries: Sequence[KeyValue]) -> None:
        for old in self.findChildren(QLabel):
            old.hide()
            old.deleteLater()
        for line, entry in enumerate(entries):
            for place, text in enumerate((entry.label, entry.value)):
                cell = label(text, "strong" if entry.total else "", wrap=False)
                cell.setToolTip(tooltip(entry.meaning))
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                self._grid.addWidget(cell, line, place, side)
