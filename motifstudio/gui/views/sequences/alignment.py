"""The alignment, or unaligned sequences, with a logo locked to the columns."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.core import wording
from motifstudio.engine.text_search import TextMatch, find_next
from motifstudio.figures.alignment import CELL_SIZES, AlignmentFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import button, find_box, label, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.logo_options import LogoOptions
from motifstudio.gui.views.sequences.dataset_view import DatasetView, Logos
from motifstudio.gui.views.sequences.next_steps import NextSteps, looks_unaligned
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.selection import Selection, toggled

HINT = "Drag over names to select rows, along the ruler for columns, or across letters for both."
MOST_PREVIEWED_COLUMNS = 60


class AlignmentView(DatasetView):
    title = "Alignment"

    def __init__(self, workspace: Workspace, address: Address, dataset: Dataset) -> None:
        super().__init__(workspace, address, dataset)
        self.canvas = Canvas(AlignmentFigure(self.theme, self.sequences), self.title)
        self.figure = self.zoomable = self.canvas.figure
        self.figure.picked.connect(self._pick)
        self._keep_magnification()

        self.finder: QLineEdit = find_box("Find a name or letters", self.theme)
        self.finder.setToolTip(
            "Enter finds the next. Gaps are ignored, and codes like N match their meanings."
        )
        self.finder.returnPressed.connect(self._find_next)
        self.finder.textEdited.connect(self._find_first)
        self.verdict = label(role="muted")
        self.body.addLayout(row(self.finder, self.verdict))
        self.body.addWidget(self.canvas, 1)

        self.chosen = label()
        self.clear = button(
            "Clear", lambda: self.select(Selection()), "Select nothing (Esc)", "link"
        )
        self.preview = Canvas(LogoFigure(self.theme, one_line=True), "Logo of the selected columns")
        self.preview.setFixedHeight(120)
        self.options = LogoOptions(
            self, self.sequences.alphabet, ["reverse_complement", "footnote"]
        )
        self.panel.addLayout(row(label("SELECTION", "section"), None, self.clear))
        self.next_steps = NextSteps(self, dataset.tally is not None)
        self.add_to_inspector(self.chosen, self.preview, self.next_steps, self.options)
        self.next_steps.setVisible(dataset.tally is None)
        self.preview.hide()
        self.options.setVisible(dataset.tally is not None)

    def _keep_magnification(self) -> None:
        def cell_width() -> int:
            return int(self.figure.block.cell_width)

        heights = dict(CELL_SIZES)
        width = self.memory.keep("cell width", cell_width, cell_width(), heights)
        self.figure.display(
            replace(self.figure.block, cell_width=width, cell_height=heights[width])
        )

    @property
    def shows_part(self) -> bool:
        return self.figure.scrolls

    def refresh(self) -> None:
        selection = self.selection
        hint = "Point at a letter to see its position." if len(self.sequences) == 1 else HINT
        self.chosen.setText(self.describe_selection() or hint)
        self.clear.setVisible(not selection.empty)
        self.figure.display(
            replace(
                self.figure.block, selected_rows=selection.rows, selected_columns=selection.columns
            )
        )
        if self.dataset.tally is None:
            self.headline.setText(f"{self.dataset.summary}.")
        plain = {"reverse_complement": False, "footnote": False}
        self.make_logos(self.options.current().model_copy(update=plain), self._show_logos)

    def _show_logos(self, logos: Logos) -> None:
        block, columns = self.figure.block, self.selection.columns
        self.figure.display(replace(block, logo=logos.full, consensus=logos.tally.consensus))
        self.headline.setText(logos.cropped.summary)
        if self.selection.rows is None:
            self.next_steps.setVisible(looks_unaligned(logos.full))
        self.preview.setVisible(columns is not None and len(columns) <= MOST_PREVIEWED_COLUMNS)
        self.preview.figure.display(logos.cropped)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        block, selection = self.figure.block, self.describe_selection()
        kind = "Alignment" if self.sequences.is_alignment else "Sequences"
        return captions.paragraph(
            f"{kind} of {self.subject} ({self.dataset.summary}).",
            not whole and self.shows_part and self._part_shown(),
            block.logo
            and f"Above it are the consensus and the logo of "
            f"{'all' if block.selected_rows is None else 'the selected'} "
            f"sequences{captions.logo_facts(block.logo)}.",
            captions.logo_key(block.logo),
            selection and f"Highlighted: {selection}.",
            block.found and f"A match to “{self.finder.text().strip()}” is marked.",
        )

    def _part_shown(self) -> str:
        part, grid = self.figure.on_paper(self.theme, whole=False), self.figure.block.grid
        if grid.folded:
            return f"Lines {wording.span(part.rows)} of {grid.row_count:,} are shown."
        columns = self.describe_columns(part.columns)
        return f"Shown: rows {wording.span(part.rows)}, {columns}."

    def table(self) -> Callable[[], Table]:
        block, sequences = self.figure.block, self.sequences
        if block.logo is None or block.consensus is None:
            return lambda: {"sequence": sequences.names, "length": sequences.ungapped.lengths}
        numbers = {
            **block.logo.table(),
            "consensus": list(sequences.alphabet.decode(block.consensus)),
        }
        return lambda: numbers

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
        query, after, sequences = (
            self.finder.text().strip(),
            self.figure.block.found,
            self.sequences,
        )
        self.compute(
            "Finding",
            len(sequences.codes) + 20 * len(sequences) if query else 0,
            lambda progress: find_next(sequences, query, after, progress) if query else None,
            self._show_match,
        )

    def _show_match(self, match: TextMatch | None) -> None:
        self.figure.display(replace(self.figure.block, found=match))
        if match is None:
            self.verdict.setText("Not found" if self.finder.text().strip() else "")
            return
        self.figure.reveal(match)
        where = f", {self.describe_columns(match.columns)}" if match.columns else ""
        self.verdict.setText(f"{self.sequences.names[match.row]}{where}")


class SequencesView(AlignmentView):
    title = "Sequences"
