"""One sequence's way through an HMM: a row of its alignment, a typed sequence or a hit."""

from contextlib import suppress
from functools import partial
from typing import TypeVar

import numpy as np

from motifstudio.analyses.search import E_VALUE
from motifstudio.core.errors import UserError
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.path import PathOverview, state_of
from motifstudio.figures.views.hmm import (
    DecodingPresenter,
    HitsPresenter,
    PathPresenter,
    PosteriorPresenter,
)
from motifstudio.figures.views.work import Pending
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.lists import ColumnTable, name_chooser
from motifstudio.gui.controls.widgets import framed, label, row, tooltip
from motifstudio.gui.views.scoring import BreakdownPanel, SequenceEntry
from motifstudio.gui.views.view import View

Decoded = TypeVar("Decoded", bound=DecodingPresenter)

HINT = "Click a state to select the sequences that pass through it."
MATRIX = "The matrix of the same alignment. Try a sequence shows it letter by letter."
POSTERIOR = (
    "The probability, over all paths, that a state accounts for a residue. A sharp diagonal is a "
    "certain alignment; a smear is where other paths are nearly as good."
)
COMPOSITION = (
    "A search measures against the letters of the searched sequences, and those round the hit, "
    "in place of the model’s own background."
)


class DecodingView(View[Decoded]):
    def build(self) -> None:
        result, alignment = self.presenter.content, self.presenter.content.alignment
        self.chooser = name_chooser("Sequence to follow", alignment.names if alignment else ())
        self.chooser.setPlaceholderText("A row of the alignment")
        self.chooser.setFixedWidth(220)
        self.chooser.activated.connect(self._choose)
        self.entry = SequenceEntry(self, "or type a sequence" if alignment else "Type a sequence")
        self.body.addLayout(row(label("Follow", wrap=False), self.chooser, self.entry))
        self.chooser.setVisible(alignment is not None)
        self.add_section("MODEL", label(" ".join([result.summary, *result.notices])))

    def display(self) -> None:
        self.entry.display(self.selection.typed)
        self.chooser.setCurrentIndex(-1)
        with suppress(UserError):
            self.chooser.setCurrentIndex(self.presenter.query.row)

    def _choose(self, index: int) -> None:
        rows = np.arange(self.chooser.count()) == index
        self.select(self.selection.with_rows(rows).with_typed(""))


class PathView(DecodingView[PathPresenter]):
    def build(self) -> None:
        super().build()
        presenter, has_rows = self.presenter, self.presenter.content.alignment is not None
        self.canvas = self.canvas_of("path", "States and path", True, self._pick_state)
        self.figure = presenter.path
        self.overview = Canvas(PathOverview(self.figure), "Overview of the model")
        self.overview.setFixedHeight(44)
        self.overview.figure.picked.connect(lambda pick: self.figure.reveal(pick.latest.column))
        self.matrix_score = label()
        self.matrix_score.setToolTip(tooltip(MATRIX))
        self.body.insertWidget(1, self.matrix_score)
        self.add_to_body(self.overview, (self.canvas, 1))

        self.weights = self.drop_down(presenter.arrows)
        self.every_lane = self.check_box(presenter.every_lane)
        form = form_layout(
            ("Arrows", self.weights, "What the width of a transition shows."),
            ("Show every lane", self.every_lane, "Or just the one that the path takes."),
        )
        self.passing, self.steps = label(HINT, "muted"), BreakdownPanel(self, self.figure)
        self.add_to_inspector(framed(form), self.passing, self.steps)
        self.stretch_inspector(self.steps)
        self.overview.setVisible(presenter.is_long)
        self.matrix_score.setVisible(has_rows)
        self.passing.setVisible(has_rows)
        form.setRowVisible(self.weights, has_rows)
        form.setRowVisible(self.every_lane, len(presenter.content.lanes) > 1)

    def display(self) -> None:
        super().display()
        self.matrix_score.setText(self.presenter.matrix_sentence)
        self.steps.display_path()
        picked, rows = self.figure.overlay.selected, self.selection.rows
        if picked is None or rows is None:
            self.passing.setText(HINT)
        else:
            count = f"{rows.sum():,} of {len(rows):,}"
            name = self.figure.lane(picked[0]).name(picked[1])
            self.passing.setText(f"Selected: the {count} that pass through {name}.")

    def _pick_state(self, pick: Pick) -> None:
        with suppress(Pending, UserError):
            if pick.released and (counted := self.presenter.transitions):
                self.presenter.row.value, self.presenter.node.value = pick.latest
                picked = state_of(pick.latest)
                rows = counted.rows_through(picked[0], *picked[1]) if picked else None
                self.select(self.selection.with_rows(rows))


class PosteriorView(DecodingView[PosteriorPresenter]):
    def build(self) -> None:
        super().build()
        self.canvas = self.canvas_of("posterior", "Residues by states")
        self.body.addWidget(self.canvas, 1)
        self.explain_terms({"Posterior": POSTERIOR})


class HitsView(View[HitsPresenter]):
    def build(self) -> None:
        presenter = self.presenter
        self.hit_list = ColumnTable("Hits", self.theme, presenter.content.columns())
        self.hit_list.visited.connect(partial(self.choose_option, presenter.hit))
        self.canvas = self.canvas_of("path", "Path of the chosen hit", scrolls=True)
        self.add_panes(table=(self.hit_list, 2), path=(self.canvas, 3))
        self.account, self.steps = label(), BreakdownPanel(self, presenter.path)
        self.add_section("THE CHOSEN HIT", self.account, self.steps)
        self.stretch_inspector(self.steps)
        self.explain_terms({"Composition": COMPOSITION, "E-value": E_VALUE})

    def display(self) -> None:
        presenter = self.presenter
        self.hit_list.highlight_one(presenter.hit.value)
        self.account.setText(presenter.path.trace.summary if presenter.path.trace else "")
        self.steps.display_path()
