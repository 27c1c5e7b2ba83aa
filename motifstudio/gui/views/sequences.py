"""Opened sequences: their letters with a logo locked to the columns, and the logo by itself."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from motifstudio.analyses import logo
from motifstudio.engine.text_search import TextMatch, find_next
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.sequences import AlignmentPresenter, LogoPresenter, looks_unaligned
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import button, column, find_box, label, row
from motifstudio.gui.views.logo_options import LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.project.selection import Selection, toggled

HINT = "Drag over names to select rows, along the ruler for columns, or across letters for both."
MOST_PREVIEWED_COLUMNS = 60
CROP_HINT = "Drag across the logo to crop it. Right-click a stack to number from it."
STEPS = {
    "Find motifs…": "For a pattern that recurs anywhere.",
    "Scan…": "For a known motif, or all of JASPAR.",
    "Compare models…": "For repeats and biased stretches.",
}
UNALIGNED = "No column is conserved, so these sequences are probably not aligned."


class AlignmentView(View[AlignmentPresenter]):
    def build(self) -> None:
        self.sequences, self.figure = self.presenter.content.sequences, self.presenter.figure
        aligned = self.presenter.content.tally is not None
        self.canvas = self.canvas_of("letters", self.presenter.title, True, self._pick)
        self.finder: QLineEdit = find_box("Find a name or letters", self.theme)
        self.finder.setToolTip(
            "Enter finds the next. Gaps are ignored, and codes like N match their meanings."
        )
        self.finder.returnPressed.connect(self._find_next)
        self.finder.textEdited.connect(self._find_first)
        self.verdict = label(role="muted")
        self.add_to_body(row(self.finder, self.verdict), (self.canvas, 1))

        self.chosen, self.clear = label(), self.clear_button()
        self.preview = Canvas(LogoFigure(self.theme, one_line=True), "Logo of the selected columns")
        self.preview.setFixedHeight(120)
        without = ["reverse_complement", "footnote"]
        self.options = LogoOptions(self, self.sequences.alphabet, without)
        self.add_section("SELECTION", link=self.clear)
        self.next_steps = NextSteps(self, aligned)
        self.add_to_inspector(self.chosen, self.preview, self.next_steps, self.options)
        self.next_steps.setVisible(not aligned)
        self.preview.hide()
        self.options.setVisible(aligned)

    def display(self) -> None:
        rows, columns = self.selection.rows, self.selection.columns
        hint = "Point at a letter to see its position." if len(self.sequences) == 1 else HINT
        self.chosen.setText(self.presenter.describe_selection() or hint)
        self.clear.setVisible(not self.selection.empty)
        self.options.display()
        if logos := self.presenter.logos:
            if rows is None:
                self.next_steps.setVisible(looks_unaligned(logos.full))
            self.preview.setVisible(columns is not None and len(columns) <= MOST_PREVIEWED_COLUMNS)
            self.preview.figure.display(logos.cropped)

    def _pick(self, pick: Pick) -> None:
        selection = before = self.before(pick)
        if pick.rows is not None:
            rows = np.zeros(len(self.sequences), bool)
            rows[pick.rows.start : pick.rows.stop] = True
            selection = selection.with_rows(toggled(before.rows, rows, pick.toggle)).with_typed("")
        # A click on one letter means its row; a logo of a single letter would tell nothing.
        if pick.columns is not None and (pick.rows is None or len(pick.columns) > 1):
            selection = selection.with_columns(pick.columns)
        self.select(Selection() if pick.rows is None and pick.columns is None else selection)

    def _find_first(self) -> None:
        self.figure.display(replace(self.figure.block, found=None))
        self._find_next()

    def _find_next(self) -> None:
        query = self.presenter.query = self.finder.text().strip()
        after, sequences = self.figure.block.found, self.sequences
        if not query:
            self.abandon("Finding")
            self._show_match(None)
            return
        size = len(sequences.codes) + 20 * len(sequences)
        self.compute("Finding", size, partial(find_next, sequences, query, after), self._show_match)

    def _show_match(self, match: TextMatch | None) -> None:
        self.figure.display(replace(self.figure.block, found=match))
        if match is None:
            self.verdict.setText("Not found" if self.finder.text().strip() else "")
            return
        self.figure.reveal(match)
        where = f", {self.presenter.describe_columns(match.columns)}" if match.columns else ""
        self.verdict.setText(f"{self.sequences.names[match.row]}{where}")


class LogoView(View[LogoPresenter]):
    def build(self) -> None:
        self.sequences, self.figure = self.presenter.content.sequences, self.presenter.figure
        self.canvas = self.canvas_of("logo", "Logo", scrolls=True, picked=self._crop)
        self.body.addWidget(self.canvas, 1)
        self.chosen, self.clear = label(), self.clear_button("Show all")
        self.options = LogoOptions(self, self.sequences.alphabet)
        self.add_section("SELECTION", self.chosen, self.options, link=self.clear)

    def display(self) -> None:
        chosen = self.presenter.describe_selection(mirrored=self.item.logo.reverse_complement)
        self.chosen.setText(chosen or CROP_HINT)
        self.clear.setVisible(not self.selection.empty)
        self.options.display()

    def _crop(self, pick: Pick) -> None:
        columns = pick.columns if pick.columns and len(pick.columns) > 1 else None
        self.figure.mark(None if pick.released else columns)
        if pick.released and columns:
            if self.item.logo.reverse_complement:
                columns = logo.mirrored(columns, self.sequences.rows.shape[1])
            self.select(self.selection.with_columns(columns))


class NextSteps(QWidget):
    """What to do with sequences whose columns say nothing."""

    def __init__(self, view: View[Any], of_one_length: bool) -> None:
        super().__init__()
        layout = column(label("WHAT NEXT?", "section"))
        if of_one_length:
            layout.addWidget(label(UNALIGNED, "quote"))
        for command, purpose in STEPS.items():
            link = button(command, partial(view.asked.emit, command), role="link")
            layout.addLayout(column(row(link, None), label(purpose, "muted"), spacing=1))
        self.setLayout(layout)
