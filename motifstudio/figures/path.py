"""An HMM's lanes, states and transitions, with one sequence's path highlighted."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QPointF

from motifstudio.analyses.build_hmm.trace import State, Trace
from motifstudio.analyses.common.numbering import FROM_ONE, Numbering
from motifstudio.core.arrays import Floats
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, BranchedHmm
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.path_lane import KINDS, LaneDrawing
from motifstudio.figures.parts.path_layout import CONFIDENCE_LEVEL, LEVELS, RESIDUE_LEVEL, LaneBand
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

KIND_NAMES = {MATCH: "match", INSERT: "insert", DELETE: "delete"}


@dataclass(frozen=True, eq=False)
class PathOverlay:
    """What is drawn over the model."""

    trace: Trace | None = None
    counts: Floats | None = None
    """(lane, node, from, to): the sequences that take each transition."""
    selected: tuple[int, State] | None = None
    """A lane, and a state in it."""
    every_lane: bool = True
    numbering: Numbering = FROM_ONE
    """Of the alignment's columns."""


class PathFigure(Wrapped):
    """Columns are nodes, from Begin at 0 to End. A spot's row is `3 * lane + kind`."""

    left, right = 72.0, 24.0
    narrowest_column, widest_column = 44.0, 130.0
    columns_in_fives = False

    def __init__(self, theme: Theme, model: BranchedHmm) -> None:
        super().__init__(theme, range(model.length + 2))
        self.model = model
        self.display(PathOverlay())

    @property
    def trace(self) -> Trace | None:
        return self.overlay.trace

    def display(self, overlay: PathOverlay) -> None:
        self.overlay = overlay
        followed = overlay.trace.lane if overlay.trace else 0
        lanes = range(len(self.model.lanes))
        self.shown_lanes = lanes = lanes if overlay.every_lane else lanes[followed : followed + 1]
        self.shortest_line, self.tallest_line = 168.0 * len(lanes), 340.0 * len(lanes)
        self.refit()

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.overlay, copy.shown_lanes = self.overlay, self.shown_lanes
        copy.narrowest_column = 24.0 if len(self.columns) <= 8 else 32.0
        copy.usual_line = len(self.shown_lanes) * (210.0 if len(self.columns) <= 8 else 140.0)
        return copy

    def lane(self, index: int) -> LaneDrawing:
        trace, counts, selected = self.trace, self.overlay.counts, self.overlay.selected
        return LaneDrawing(
            self.model.lanes[index],
            trace if trace and trace.lane == index else None,
            None if counts is None else counts[index],
            1.0 if counts is None else max(float(counts[:, :, MATCH].sum(axis=(0, 2)).max()), 1.0),
            selected[1] if selected and selected[0] == index else None,
            self.overlay.numbering,
        )

    def band(self, line: int, lane: int) -> LaneBand:
        per_line, height = self.per_line(self.width), self.line_height / len(self.shown_lanes)
        nodes = self.columns[line * per_line : (line + 1) * per_line]
        top = self.line_top(line) + height * (lane - self.shown_lanes.start)
        return LaneBand(lane, nodes, self.left, top, self.column_width, height)

    def draw_line(self, sketch: Sketch, top: float, columns: range) -> None:
        line = (columns.start - self.columns.start) // self.per_line(self.width)
        for index in self.shown_lanes:
            band, lane = self.band(line, index), self.lane(index)
            if band.top < self.height and band.top + band.height > 0:
                self._draw_labels(sketch, band, lane)
                lane.draw(sketch, band)

    def _draw_labels(self, sketch: Sketch, band: LaneBand, lane: LaneDrawing) -> None:
        labels = {KIND_NAMES[kind]: level for kind, level in LEVELS.items()}
        if lane.trace:
            labels |= {"sequence": RESIDUE_LEVEL, "confidence": CONFIDENCE_LEVEL}
        if len(self.model.lanes) > 1:
            y = band.level(labels.pop("match"))
            colour = self.theme.accent if lane.trace else self.theme.ink
            name = f"Lane {band.lane + 1}"
            sketch.text(self.left - 8, y - 7, name, colour, "right", 12, bold=True)
            sketch.text(self.left - 8, y + 8, f"{self.model.shares[band.lane]:.0%}", align="right")
        for label, level in labels.items():
            sketch.text(self.left - 8, band.level(level), label, align="right", size=10)

    def state_at(self, point: QPointF) -> tuple[int, State] | None:
        for index in self.shown_lanes:
            band, lane = self.band(self.line_at(point), index), self.lane(index)
            in_residues = band.level(RESIDUE_LEVEL) - 12 < point.y() < band.level(1)
            for state in lane.states(band.nodes):
                beneath = in_residues and abs(point.x() - band.centre(state).x()) < band.pitch / 4
                if band.box(state).contains(point) or (beneath and lane.visits(state)):
                    return index, state
        return None

    def spot_at(self, point: QPointF) -> Spot:
        found = self.state_at(point)
        return Spot(found[0] * len(KINDS) + found[1].kind, found[1].node) if found else Spot()

    def describe(self, point: QPointF) -> str:
        found = self.state_at(point)
        return self.lane(found[0]).describe(found[1]) if found else ""


def state_of(spot: Spot) -> tuple[int, State] | None:
    if spot.row is None or spot.column is None:
        return None
    return spot.row // len(KINDS), State(spot.row % len(KINDS), spot.column)
