"""An HMM's lanes, states and transitions, with one sequence's path highlighted."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.build_hmm.trace import State, Trace, state_information
from motifstudio.analyses.common.numbering import FROM_ONE, Numbering
from motifstudio.core.arrays import Floats, Ints
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, BranchedHmm
from motifstudio.figures.parts.figure import Figure, Spot
from motifstudio.figures.parts.painter import Painter, rectangles
from motifstudio.figures.parts.path_lane import (
    CONFIDENCE_LEVEL,
    KINDS,
    LEVELS,
    RESIDUE_LEVEL,
    LaneBand,
    LaneDrawing,
)
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

KIND_NAMES = {MATCH: "match", INSERT: "insert", DELETE: "delete"}
MARK, NARROWEST_MARK = 6.0, 3.0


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

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        line = (columns.start - self.columns.start) // self.per_line(self.width)
        for index in self.shown_lanes:
            band, lane = self.band(line, index), self.lane(index)
            if band.top < self.height and band.top + band.height > 0:
                self._draw_labels(painter, band, lane)
                lane.draw(painter, band)

    def _draw_labels(self, painter: Painter, band: LaneBand, lane: LaneDrawing) -> None:
        labels = {KIND_NAMES[kind]: level for kind, level in LEVELS.items()}
        if lane.trace:
            labels |= {"sequence": RESIDUE_LEVEL, "confidence": CONFIDENCE_LEVEL}
        if len(self.model.lanes) > 1:
            y = band.level(labels.pop("match"))
            colour = self.theme.accent if lane.trace else self.theme.ink
            name = f"Lane {band.lane + 1}"
            painter.text(self.left - 8, y - 7, name, colour, "right", 12, bold=True)
            painter.text(self.left - 8, y + 8, f"{self.model.shares[band.lane]:.0%}", align="right")
        for label, level in labels.items():
            painter.text(self.left - 8, band.level(level), label, align="right", size=10)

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


class PathOverview(Figure):
    """A long model at a glance, to find one's way in its diagram."""

    def __init__(self, diagram: PathFigure) -> None:
        super().__init__(diagram.theme)
        self.diagram = diagram
        self.information = state_information(diagram.model)
        diagram.reshaped.connect(self.update)

    @property
    def _pitch(self) -> float:
        return (self.width - self.diagram.left - self.diagram.right) / len(self.diagram.columns)

    def draw(self, painter: Painter) -> None:
        theme, diagram, floor = self.theme, self.diagram, self.height - 12
        seen, pitch = diagram.visible_columns(), self._pitch
        window = QRectF(diagram.left + pitch * seen.start, 0, pitch * len(seen), self.height)
        painter.box(window, theme.highlight)
        painter.text(diagram.left - 8, floor / 2 + 2, "information", align="right", size=10)
        # In a long model each mark stands for several states.
        step = math.ceil(NARROWEST_MARK / max(self._pitch, 1e-3))
        firsts = np.arange(0, len(self.information), step)
        heights = np.maximum.reduceat(self.information, firsts) * (floor - 3)
        bars = zip(self._marks(firsts + 1, step, floor), heights.tolist(), strict=True)
        painter.boxes([bar.adjusted(0, -height, 0, -MARK) for bar, height in bars], theme.muted)
        if diagram.trace is not None:
            painter.text(diagram.left - 8, floor + 6, "path", align="right", size=10)
            self._draw_path(painter, diagram.trace, step, floor + 3)

    def _marks(self, nodes: Ints, step: int, top: float) -> list[QRectF]:
        return rectangles(self.diagram.left + self._pitch * nodes, top, self._pitch * step, MARK)

    def _draw_path(self, painter: Painter, trace: Trace, step: int, top: float) -> None:
        theme, (kinds, nodes, confidence) = self.theme, trace.columns
        shades = np.where(kinds == MATCH, np.round(0.25 + 0.75 * confidence, 1), 1)
        colours = {MATCH: theme.accent, INSERT: theme.hues["amber"], DELETE: theme.rule}
        for kind, colour in colours.items():
            for shade in np.unique(shades[kinds == kind])[::-1].tolist():
                marked = np.unique(nodes[(kinds == kind) & (shades == shade)] // step) * step
                painter.boxes(self._marks(marked, step, top), theme.tint(colour, shade))

    def spot_at(self, point: QPointF) -> Spot:
        node = int((point.x() - self.diagram.left) // self._pitch)
        return Spot(column=max(0, min(node, len(self.diagram.columns) - 1)))

    def describe(self, point: QPointF) -> str:
        return (
            "The whole model; click to go to a state.\n"
            "The path is paler where it is unsure, amber at insertions and grey at deletions."
        )
