"""An HMM, the traffic on it, and the path of a chosen or typed sequence."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from motifstudio.analyses import build_hmm
from motifstudio.analyses.build_hmm import HmmResult, TransitionCounts
from motifstudio.analyses.build_hmm.trace import Trace, path_table, trace
from motifstudio.analyses.common.matrix_score import MatrixScore, matrix_score
from motifstudio.analyses.common.numbering import ResidueNumbers
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.core.arrays import Codes
from motifstudio.core.progress import Progress
from motifstudio.figures.parts.figure import Figure, Pick, Spot
from motifstudio.figures.parts.path_lane import KINDS
from motifstudio.figures.path import PathFigure, PathOverlay, state_of
from motifstudio.figures.path_overview import PathOverview
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import choice, framed, label, tooltip
from motifstudio.gui.views import captions
from motifstudio.gui.views.models.breakdown_panel import BreakdownPanel
from motifstudio.gui.views.models.following_view import FollowingView
from motifstudio.gui.views.view import HEAVY_WORK
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

HINT = "Click a state to select the sequences that pass through it."
RIVAL = "The matrix of the same alignment. Try a sequence shows it letter by letter."
LONGEST_WITHOUT_OVERVIEW = 30


class PathView(FollowingView):
    title = "Path"

    def __init__(self, workspace: Workspace, address: Address, result: HmmResult) -> None:
        super().__init__(workspace, address, result)
        model, long = result.model, result.model.length > LONGEST_WITHOUT_OVERVIEW
        self.canvas = Canvas(PathFigure(self.theme, model), "States and path")
        self.figure = self.canvas.figure
        self.figure.picked.connect(self._pick_state)
        self.overview = Canvas(PathOverview(self.figure), "Overview of the model")
        self.overview.setFixedHeight(44)
        self.overview.figure.picked.connect(lambda pick: self.figure.reveal(pick.latest.column))
        self.rival = label()
        self.rival.setToolTip(tooltip(RIVAL))
        self._matrix: MotifModels | None = None
        self.body.insertWidget(1, self.rival)
        self.rival.setVisible(result.alignment is not None)
        self.body.addWidget(self.overview)
        self.body.addWidget(self.canvas, 1)
        self.overview.setVisible(long)

        self.traffic: TransitionCounts | None = None
        self.weights = choice("", {"Probability": False, "Sequences that take them": True})
        self.every_lane = QCheckBox()
        self.every_lane.setChecked(not long)
        form = form_layout()
        add_row(form, "Arrows", self.weights, "What the width of a transition shows.")
        add_row(form, "Show every lane", self.every_lane, "Or just the one that the path takes.")
        self.memory.keep_controls(arrows=self.weights, every_lane=self.every_lane)
        self.weights.currentIndexChanged.connect(self._restyle)
        self.every_lane.toggled.connect(self._restyle)
        self.passing = label(HINT, "muted")
        self.steps = BreakdownPanel(self)
        self.steps.visited.connect(self._visit_step)
        self.add_to_inspector(framed(form), self.passing, self.steps)
        self.stretch_inspector(self.steps)
        form.setRowVisible(self.weights, result.alignment is not None)
        form.setRowVisible(self.every_lane, len(model.lanes) > 1)
        self.passing.setVisible(result.alignment is not None)
        rows, nodes = range(len(model.lanes) * len(KINDS)), range(model.length + 2)
        self._picked: Spot = self.memory.keep_spot("state", lambda: self._picked, rows, nodes)

    @property
    def shows_part(self) -> bool:
        return self.figure.scrolls

    def refresh(self) -> None:
        super().refresh()
        if self.selection.rows is None:
            self._picked = Spot()
        self._restyle()
        if self.traffic is None and self.result.alignment is not None:
            size = 10 * len(self.result.alignment.codes)
            self.compute(
                "Counting the traffic",
                size,
                partial(build_hmm.traffic, self.result),
                self._keep_traffic,
            )

    def follow(self, name: str, codes: Codes, numbers: ResidueNumbers, work_size: int) -> None:
        result, fitted = self.result, self._matrix

        def work(progress: Progress) -> tuple[Trace, MatrixScore | None]:
            found = trace(result, name, codes, progress.part(0, 0.8), numbers)
            return found, matrix_score(result.alignment, fitted, codes, progress.part(0.8, 1))

        def show(outcome: tuple[Trace, MatrixScore | None]) -> None:
            found, rival = outcome
            self._matrix = rival.fitted if rival else fitted
            self.rival.setText(rival.sentence if rival else "")
            self._show(found)

        self.compute("Decoding", work_size if fitted else HEAVY_WORK, work, show, "hmm")

    def blank(self) -> None:
        self.rival.clear()
        self._show(None)

    def _keep_traffic(self, traffic: TransitionCounts) -> None:
        self.traffic = traffic
        self._restyle()

    def _restyle(self) -> None:
        counts = self.traffic.counts if self.traffic and self.weights.currentData() else None
        picked, rows = state_of(self._picked), self.selection.rows
        self.figure.display(
            PathOverlay(self.figure.trace, counts, picked, self.every_lane.isChecked())
        )
        if picked is None or rows is None:
            self.passing.setText(HINT)
        else:
            name = self.figure.lane(picked[0]).name(picked[1])
            self.passing.setText(
                f"Selected: the {rows.sum():,} of {len(rows):,} that pass through {name}."
            )

    def _show(self, found: Trace | None) -> None:
        if found:
            self.headline.setText(found.summary)
        self.figure.display(replace(self.figure.overlay, trace=found))
        self.steps.display_path(found)

    def _pick_state(self, pick: Pick) -> None:
        if not pick.released or self.traffic is None:
            return
        self._picked, picked = pick.latest, state_of(pick.latest)
        rows = self.traffic.rows_through(picked[0], *picked[1]) if picked else None
        self.select(self.selection.with_rows(rows))

    def _visit_step(self, index: int) -> None:
        if self.figure.trace:
            self.figure.reveal(self.figure.trace.steps[index].state.node)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        found = self.figure.trace
        return captions.paragraph(
            f"Hidden Markov model {self.item.name} of {self.subject}: {self.result.summary}",
            captions.path_key(self.figure, whole),
            found and found.summary,
            self.rival.text(),
        )

    def table(self) -> Callable[[], Table]:
        found = self.figure.trace
        return partial(path_table, self.result.lanes[found.lane if found else 0], found)
