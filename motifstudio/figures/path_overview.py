"""A long model at a glance, to find one's way in its diagram."""

from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.trace import state_information
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH
from motifstudio.figures.parts.figure import Figure, Spot
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.path import PathFigure


class PathOverview(Figure):
    def __init__(self, diagram: PathFigure) -> None:
        super().__init__(diagram.theme)
        self.diagram = diagram
        self.information = state_information(diagram.model).tolist()
        diagram.reshaped.connect(self.update)

    @property
    def _pitch(self) -> float:
        return (self.width - self.diagram.left - self.diagram.right) / len(self.diagram.columns)

    def _span(self, nodes: range, top: float, height: float) -> QRectF:
        left = self.diagram.left + self._pitch * nodes.start
        return QRectF(left, top, max(self._pitch * len(nodes), 1), height)

    def draw(self, sketch: Sketch) -> None:
        theme, diagram, floor = self.theme, self.diagram, self.height - 12
        sketch.box(self._span(diagram.visible_columns(), 0, self.height), theme.highlight)
        sketch.text(diagram.left - 8, floor / 2 + 2, "information", align="right", size=10)
        for node, share in enumerate(self.information, start=1):
            height = share * (floor - 3)
            sketch.box(self._span(range(node, node + 1), floor - height, height), theme.muted)
        if diagram.trace is None:
            return
        sketch.text(diagram.left - 8, floor + 6, "path", align="right", size=10)
        colours = {MATCH: theme.accent, INSERT: theme.hues["amber"], DELETE: theme.rule}
        for state, steps in sorted(diagram.trace.visits.items()):
            opacity = round(0.25 + 0.75 * steps[0].confidence, 1) if state.kind == MATCH else 1
            mark = self._span(range(state.node, state.node + 1), floor + 3, 6)
            sketch.box(mark, colours[state.kind], opacity)

    def spot_at(self, point: QPointF) -> Spot:
        node = int((point.x() - self.diagram.left) // self._pitch)
        return Spot(column=max(0, min(node, len(self.diagram.columns) - 1)))

    def describe(self, point: QPointF) -> str:
        return (
            "The whole model; click to go to a state.\n"
            "The path is paler where it is unsure, amber at insertions and grey at deletions."
        )
