"""A long model at a glance, to find one's way in its diagram."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.build_hmm.trace import Trace, state_information
from motifstudio.core.arrays import Ints
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH
from motifstudio.figures.parts.figure import Figure, Spot
from motifstudio.figures.parts.sketch import Sketch, rectangles
from motifstudio.figures.path import PathFigure

MARK, NARROWEST_MARK = 6.0, 3.0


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

    def draw(self, sketch: Sketch) -> None:
        theme, diagram, floor = self.theme, self.diagram, self.height - 12
        seen, pitch = diagram.visible_columns(), self._pitch
        window = QRectF(diagram.left + pitch * seen.start, 0, pitch * len(seen), self.height)
        sketch.box(window, theme.highlight)
        sketch.text(diagram.left - 8, floor / 2 + 2, "information", align="right", size=10)
        # In a long model each mark stands for several states.
        step = math.ceil(NARROWEST_MARK / max(self._pitch, 1e-3))
        firsts = np.arange(0, len(self.information), step)
        heights = np.maximum.reduceat(self.information, firsts) * (floor - 3)
        bars = zip(self._marks(firsts + 1, step, floor), heights.tolist(), strict=True)
        sketch.boxes([bar.adjusted(0, -height, 0, -MARK) for bar, height in bars], theme.muted)
        if diagram.trace is not None:
            sketch.text(diagram.left - 8, floor + 6, "path", align="right", size=10)
            self._draw_path(sketch, diagram.trace, step, floor + 3)

    def _marks(self, nodes: Ints, step: int, top: float) -> list[QRectF]:
        return rectangles(self.diagram.left + self._pitch * nodes, top, self._pitch * step, MARK)

    def _draw_path(self, sketch: Sketch, trace: Trace, step: int, top: float) -> None:
        theme, (kinds, nodes, confidence) = self.theme, trace.columns
        shades = np.where(kinds == MATCH, np.round(0.25 + 0.75 * confidence, 1), 1)
        colours = {MATCH: theme.accent, INSERT: theme.hues["amber"], DELETE: theme.rule}
        for kind, colour in colours.items():
            for shade in np.unique(shades[kinds == kind])[::-1].tolist():
                marked = np.unique(nodes[(kinds == kind) & (shades == shade)] // step) * step
                sketch.boxes(self._marks(marked, step, top), theme.tint(colour, shade))

    def spot_at(self, point: QPointF) -> Spot:
        node = int((point.x() - self.diagram.left) // self._pitch)
        return Spot(column=max(0, min(node, len(self.diagram.columns) - 1)))

    def describe(self, point: QPointF) -> str:
        return (
            "The whole model; click to go to a state.\n"
            "The path is paler where it is unsure, amber at insertions and grey at deletions."
        )
