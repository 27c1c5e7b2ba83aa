"""One lane of an HMM on one line of a diagram: its states, its transitions and a path."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from motifstudio.analyses.build_hmm.trace import State, Step, Trace, favoured_letters
from motifstudio.analyses.common.numbering import Numbering
from motifstudio.core import wording
from motifstudio.core.arrays import Floats
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, ProfileHmm
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.stacks import draw_stacks

# Distances from a lane's top, as shares of its height.
LEVELS = {DELETE: 0.10, INSERT: 0.28, MATCH: 0.57}
RESIDUE_LEVEL, CONFIDENCE_LEVEL = 0.815, 0.90
KINDS = (MATCH, INSERT, DELETE)
FAINTEST_ARROW = 1e-4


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


@dataclass(frozen=True, eq=False)
class LaneDrawing:
    hmm: ProfileHmm
    trace: Trace | None
    """None unless the path runs along this lane."""
    counts: Floats | None
    """(node, from, to): the sequences that take each transition. If given, they set its width."""
    sequences: float
    """The count that gets the widest arrow."""
    selected: State | None
    numbering: Numbering

    def states(self, nodes: range) -> Iterator[State]:
        last = self.hmm.length
        for node in range(max(nodes.start, 0), nodes.stop):
            exists = (True, node <= last, 0 < node <= last)
            yield from (State(kind, node) for kind in KINDS if exists[kind])

    def transitions(self, source: State) -> Iterator[tuple[State, float]]:
        if source.node > self.hmm.length:
            return
        for kind, probability in enumerate(self.hmm.transitions[source.node, source.kind].tolist()):
            if probability:
                yield State(kind, source.node + (kind != INSERT)), probability

    def visits(self, state: State) -> list[Step]:
        return self.trace.visits.get(state, []) if self.trace else []

    def name(self, state: State) -> str:
        ends = {State(MATCH, 0): "Begin", State(MATCH, self.hmm.length + 1): "End"}
        return ends.get(state) or str(state)

    def draw(self, painter: Painter, band: LaneBand) -> None:
        width = band.pitch * (len(band.nodes) + 0.2)
        with painter.clipped(QRectF(band.left, band.top, width, band.height)):
            self._draw_transitions(painter, band)
        for state in self.states(band.nodes):
            self._draw_state(painter, band, state)
            if steps := self.visits(state):
                self._draw_residues(painter, band, steps)

    def describe(self, state: State) -> str:
        hmm, lines = self.hmm, [self.name(state)]
        if state.kind == MATCH and 0 < state.node <= hmm.length:
            emission = hmm.match[state.node - 1]
            likeliest = (
                f"{hmm.alphabet.residues[r]} {emission[r]:.0%}" for r in np.argsort(-emission)[:4]
            )
            column = self.numbering.label(int(hmm.columns[state.node - 1]))
            lines += [f"alignment column {column}", ", ".join(likeliest)]
        for target, probability in self.transitions(state):
            taken = f", taken {self._taken(state, target):,.0f} times" * (self.counts is not None)
            lines.append(f"to {self.name(target)}: {wording.probability(probability)}{taken}")
        for step in self.visits(state)[:20]:
            what = f"{step.letter} at {step.position:,}" if step.position else "Skipped"
            lines.append(f"{what}: confidence {step.confidence:.0%}")
        return "\n".join(lines)

    def _taken(self, source: State, target: State) -> float:
        counts = self.counts
        return 0.0 if counts is None else float(counts[source.node, source.kind, target.kind])

    def _draw_transitions(self, painter: Painter, band: LaneBand) -> None:
        theme, path = painter.theme, self.trace.moves if self.trace else set()
        counted = self.counts is not None
        strokes: dict[tuple[bool, float, float], list[QLineF]] = defaultdict(list)
        for source in self.states(range(band.nodes.start - 1, band.nodes.stop)):
            for target, probability in self.transitions(source):
                on_path, taken = (source, target) in path, self._taken(source, target)
                weight = min(taken / self.sequences, 1) if counted else probability
                if target.node < band.nodes.start or (weight < FAINTEST_ARROW and not on_path):
                    continue
                root = round(math.sqrt(weight), 1)
                width = (0.5 + 2 * root) * (1.3 if band.labelled else 0.75) + 0.9 * on_path
                # Insert and delete states are seldom visited, so even their likely exits are pale.
                strength = 0.3 + 0.7 * root if source.kind == MATCH or counted else 0.22
                if source == target:
                    colour = theme.accent if on_path else theme.tint(theme.muted, strength)
                    top = band.centre(source) - QPointF(0, 1.25 * band.radius)
                    painter.circle(top, 0.55 * band.radius, None, colour, 0.7 * width)
                    continue
                arrow = band.arrow(source, target)
                strokes[on_path, strength, width].append(arrow)
                if band.labelled and source.kind == target.kind == MATCH:
                    number = f"{taken:,.0f}" if counted else wording.probability(probability)
                    painter.text(arrow.center().x(), arrow.y1() + 13, number, None, "centre", 9)
        for (on_path, strength, width), arrows in sorted(strokes.items()):
            colour = theme.accent if on_path else theme.tint(theme.muted, strength)
            headed = on_path or band.labelled or strength > 0.5
            (painter.arrows if headed else painter.lines)(arrows, colour, width)

    def _draw_state(self, painter: Painter, band: LaneBand, state: State) -> None:
        theme, box = painter.theme, band.box(state)
        centre = box.center()
        terminal = state.kind == MATCH and not 0 < state.node <= self.hmm.length
        on_path = bool(self.visits(state)) or (terminal and self.trace is not None)
        edge, width = (theme.accent, 1.6) if on_path else (theme.tint(theme.muted, 0.55), 1.0)
        lit = on_path and state.kind != MATCH
        fill = theme.panel if terminal else theme.highlight if lit else theme.ground
        if state == self.selected:
            edge, width = theme.hues["amber"], 3.0
        if state.kind == MATCH:
            painter.rounded(box, fill, edge, width)
        elif state.kind == DELETE:
            painter.circle(centre, band.radius, fill, edge, width)
        else:
            painter.diamond(centre, box.width() / 2, box.width() / 2, fill, edge, width)

        ink = theme.accent if on_path else theme.muted
        if terminal:
            name = self.name(state)
            painter.text(centre.x(), centre.y(), name if band.labelled else name[0], ink, "centre")
        elif state.kind == MATCH:
            size, label = (11, str(state)) if band.labelled else (8, str(state.node))
            painter.text(centre.x(), box.bottom() - 0.75 * size, label, ink, "centre", size)
            inner = box.adjusted(0.12 * box.width(), 3, -0.12 * box.width(), -1.5 * size)
            alphabet, heights = self.hmm.alphabet, favoured_letters(self.hmm, state.node)
            draw_stacks(painter, inner, alphabet, alphabet.residues, heights[None])
        elif band.labelled:
            painter.text(centre.x(), centre.y(), str(state), ink, "centre", 10)

    def _draw_residues(self, painter: Painter, band: LaneBand, steps: list[Step]) -> None:
        theme, state = painter.theme, steps[0].state
        x, size = band.centre(state).x(), 19 if band.labelled else 13
        letters, colour = steps[0].letter, theme.letter(self.hmm.alphabet, steps[0].letter)
        if state.kind == INSERT:
            letters, colour = "".join(step.letter for step in steps).lower(), theme.accent
            size = size if len(steps) == 1 else size - 3
            too_wide = lettering.metrics(size, True).horizontalAdvance(letters) > 0.7 * band.pitch
            letters = f"+{len(steps)}" if too_wide else letters
        painter.text(x, band.level(RESIDUE_LEVEL), letters, colour, "centre", size, bold=True)

        confidence = sum(step.confidence for step in steps) / len(steps)
        gauge = QRectF(x - 0.2 * band.pitch, band.level(CONFIDENCE_LEVEL) - 2, 0.4 * band.pitch, 4)
        painter.box(gauge, theme.rule)
        gauge.setWidth(gauge.width() * confidence)
        painter.box(gauge, theme.accent)
        if band.labelled:
            painter.text(x, gauge.bottom() + 9, f"{confidence:.0%}", align="centre", size=10)
