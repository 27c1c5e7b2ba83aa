"""Where the states and arrows of one lane stand, on one line of a path diagram."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from motifstudio.analyses.build_hmm.trace import State
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH

# Distances from a lane's top, as shares of its height.
LEVELS = {DELETE: 0.10, INSERT: 0.28, MATCH: 0.57}
RESIDUE_LEVEL, CONFIDENCE_LEVEL = 0.815, 0.90


class LaneBand(NamedTuple):
    lane: int
    nodes: range
    left: float
    top: float
    pitch: float
    height: float

    @property
    def radius(self) -> float:
        return min(0.17 * self.pitch, 0.062 * self.height)

    @property
    def labelled(self) -> bool:
        """Whether there is room to name every state and write the numbers."""
        return self.radius >= 12

    def level(self, share: float) -> float:
        return self.top + share * self.height

    def centre(self, state: State) -> QPointF:
        along = state.node - self.nodes.start + (1 if state.kind == INSERT else 0.5)
        return QPointF(self.left + along * self.pitch, self.level(LEVELS[state.kind]))

    def box(self, state: State) -> QRectF:
        side = self.radius * (2.5 if state.kind == INSERT else 2)
        size = (0.56 * self.pitch, 0.34 * self.height) if state.kind == MATCH else (side, side)
        box = QRectF(0, 0, *size)
        box.moveCenter(self.centre(state))
        return box

    def arrow(self, source: State, target: State) -> QLineF:
        shift = self.left + (source.node - self.nodes.start) * self.pitch
        first = _first_arrow(self.pitch, self.height, source.kind, target.kind)
        return first.translated(shift, self.top)


@lru_cache(64)
def _first_arrow(pitch: float, height: float, source_kind: int, target_kind: int) -> QLineF:
    """Every node's arrows are those of the first, moved along."""
    band = LaneBand(0, range(1), 0, 0, pitch, height)
    source, target = State(source_kind, 0), State(target_kind, int(target_kind != INSERT))
    return QLineF(_arrow_end(band, source, target), _arrow_end(band, target, source))


def _arrow_end(band: LaneBand, state: State, towards: State) -> QPointF:
    centre, box = band.centre(state), band.box(state)
    heading = band.centre(towards) - centre
    if state.kind == MATCH and towards.kind != MATCH:
        reach = 0.42 if towards.kind == INSERT else 0.05
        return QPointF(centre.x() + math.copysign(reach * box.width(), heading.x()), box.top())
    x, y = heading.x(), heading.y()
    distance = math.hypot(x, y) if state.kind == DELETE else abs(x) + abs(y)
    return centre + heading * (box.width() / 2 / distance)
