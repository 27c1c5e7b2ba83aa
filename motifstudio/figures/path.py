"""A profile HMM's states and transitions, with one sequence's path lit up."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from motifstudio.analyses import wording
from motifstudio.analyses.trace import State, Step, Trace, favoured_letters
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, ProfileHmm
from motifstudio.figures import lettering
from motifstudio.figures.sketch import Sketch, pen
from motifstudio.figures.stacks import draw_stacks
from motifstudio.figures.theme import Theme
from motifstudio.figures.wrapped import Wrapped

KINDS = (MATCH, INSERT, DELETE)
KIND_NAMES = {MATCH: "match", INSERT: "insert", DELETE: "delete"}
# Heights down a line, as shares of it.
LEVELS = {DELETE: 0.09, INSERT: 0.27, MATCH: 0.56}
RESIDUE_LEVEL, CONFIDENCE_LEVEL = 0.81, 0.90
FAINTEST_MOVE = 1e-4


class Line(NamedTuple):
    """Where the states of one line stand."""

    left: float
    top: float
    pitch: float
    height: float
    first_node: int

    @property
    def radius(self) -> float:
        return min(0.17 * self.pitch, 0.062 * self.height)

    @property
    def roomy(self) -> bool:
        return self.radius >= 13

    def level(self, share: float) -> float:
        return self.top + share * self.height

    def centre(self, state: State) -> QPointF:
        along = state.node - self.first_node + (1 if state.kind == INSERT else 0.5)
        return QPointF(self.left + along * self.pitch, self.level(LEVELS[state.kind]))

    def box(self, state: State) -> QRectF:
        sides = {
            MATCH: (0.56 * self.pitch, 0.34 * self.height),
            INSERT: (2.5 * self.radius, 2.5 * self.radius),
            DELETE: (2 * self.radius, 2 * self.radius),
        }
        box = QRectF(0, 0, *sides[state.kind])
        box.moveCenter(self.centre(state))
        return box

    def rim(self, state: State, towards: State) -> QPointF:
        """Where an arrow to or from another state meets this one."""
        centre, box = self.centre(state), self.box(state)
        heading = self.centre(towards) - centre
        if state.kind == MATCH and towards.kind != MATCH:
            reach = 0.42 if towards.kind == INSERT else 0.05
            return QPointF(centre.x() + math.copysign(reach * box.width(), heading.x()), box.top())
        distance = math.hypot if state.kind == DELETE else lambda x, y: abs(x) + abs(y)
        return centre + heading * (box.width() / 2 / distance(heading.x(), heading.y()))


class PathFigure(Wrapped):
    """Its columns are nodes: 0 is Begin, and the one after the last match state is End."""

    left, right = 72.0, 24.0
    narrowest_column, widest_column = 44.0, 130.0
    shortest_line, usual_line, tallest_line = 168.0, 168.0, 320.0

    def __init__(self, theme: Theme, hmm: ProfileHmm, trace: Trace | None = None) -> None:
        super().__init__(theme, range(hmm.length + 2))
        self.hmm, self.trace = hmm, trace
        self.heights = favoured_letters(hmm)

    def display(self, trace: Trace | None) -> None:
        self.trace = trace
        self.refit()

    def on_paper(self, theme: Theme, whole: bool) -> "PathFigure":
        copy = PathFigure(theme, self.hmm, self.trace)
        copy.columns = self.columns if whole else self.visible_columns()
        copy.narrowest_column = 32.0
        copy.usual_line = 210.0 if len(self.columns) <= 8 else 140.0
        copy.fill_page()
        return copy

    def per_line(self, width: float) -> int:
        return max(
            min(int((width - self.left - self.right) / self.narrowest_column), len(self.columns)), 1
        )

    def _states(self, nodes: range) -> Iterator[State]:
        last = self.hmm.length
        for node in nodes:
            exists = {
                MATCH: 0 <= node <= last + 1,
                INSERT: 0 <= node <= last,
                DELETE: 0 < node <= last,
            }
            yield from (State(kind, node) for kind in KINDS if exists[kind])

    def _moves(self, source: State) -> Iterator[tuple[State, float]]:
        for kind in KINDS if source.node <= self.hmm.length else ():
            if chance := float(self.hmm.transitions[source.node, source.kind, kind]):
                yield State(kind, source.node + (kind != INSERT)), chance

    def _visits(self, state: State) -> list[Step]:
        return self.trace.visits.get(state, []) if self.trace else []

    def draw_line(self, sketch: Sketch, top: float, columns: range) -> None:
        line = Line(self.left, top, self.column_width, self.line_height, columns.start)
        labels = {KIND_NAMES[kind]: level for kind, level in LEVELS.items()}
        if self.trace:
            labels |= {"sequence": RESIDUE_LEVEL, "confidence": CONFIDENCE_LEVEL}
        for label, level in labels.items():
            sketch.text(self.left - 8, line.level(level), label, align="right", size=10)

        taken = self.trace.moves if self.trace else set()
        moves = [
            ((source, target) in taken, chance, source, target)
            for source in self._states(range(columns.start - 1, columns.stop))
            for target, chance in self._moves(source)
            if target.node >= columns.start
        ]
        with sketch.clipped(QRectF(self.left, top, line.pitch * (len(columns) + 0.2), line.height)):
            for lit, chance, source, target in sorted(moves):
                if lit or chance >= FAINTEST_MOVE:
                    self._draw_move(sketch, line, source, target, chance, lit)
        for state in self._states(columns):
            self._draw_state(sketch, line, state)
            if steps := self._visits(state):
                self._draw_residues(sketch, line, steps)

    def _draw_move(
        self, sketch: Sketch, line: Line, source: State, target: State, chance: float, lit: bool
    ) -> None:
        theme = self.theme
        weight = math.sqrt(chance)
        width = (0.5 + 2 * weight) * (1.3 if line.roomy else 0.75) + 0.9 * lit
        # Out of a rarely visited state even a likely move is a side road.
        strength = 0.3 + 0.7 * weight if source.kind == MATCH else 0.22
        colour = theme.accent if lit else theme.tint(theme.muted, round(strength, 2))
        if source == target:
            loop, radius = QPainterPath(), 0.55 * line.radius
            loop.addEllipse(line.centre(source) - QPointF(0, 1.25 * line.radius), radius, radius)
            sketch.shape(loop, None, colour, 0.7 * width)
            return
        arrow = QLineF(line.rim(source, target), line.rim(target, source))
        along = (arrow.p2() - arrow.p1()) / max(arrow.length(), 1e-6)
        across, head = QPointF(-along.y(), along.x()), 2.5 + 1.3 * width
        neck = arrow.p2() - along * head
        sketch.painter.setPen(pen(colour, width))
        sketch.painter.drawLine(arrow.p1(), neck + along * 0.5)
        tip = QPainterPath()
        tip.addPolygon(QPolygonF([arrow.p2(), neck + across * head / 2, neck - across * head / 2]))
        sketch.shape(tip, colour)
        if line.roomy and source.kind == target.kind == MATCH:
            middle = arrow.center()
            sketch.text(middle.x(), middle.y() + 13, wording.probability(chance), None, "centre", 9)

    def _draw_state(self, sketch: Sketch, line: Line, state: State) -> None:
        theme, box, outline = self.theme, line.box(state), QPainterPath()
        terminal = state.kind == MATCH and not 0 < state.node <= self.hmm.length
        lit = bool(self._visits(state)) or (terminal and self.trace is not None)
        centre = box.center()
        if state.kind == MATCH:
            outline.addRoundedRect(box, 4, 4)
        elif state.kind == DELETE:
            outline.addEllipse(box)
        else:
            corners = [(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]
            outline.addPolygon(QPolygonF([centre + QPointF(*c) * box.width() / 2 for c in corners]))
        fill = (
            theme.highlight
            if lit and state.kind != MATCH
            else theme.panel
            if terminal
            else theme.ground
        )
        edge = theme.accent if lit else theme.tint(theme.muted, 0.55)
        sketch.shape(outline, fill, edge, 1.6 if lit else 1)

        ink = theme.accent if lit else theme.muted
        if terminal:
            label = "End" if state.node else "Begin"
            sketch.text(centre.x(), centre.y(), label if line.roomy else label[0], ink, "centre")
        elif state.kind == MATCH:
            size = 11 if line.roomy else 8
            label = str(state) if line.roomy else str(state.node)
            sketch.text(centre.x(), box.bottom() - 0.75 * size, label, ink, "centre", size)
            inset = 0.12 * box.width()
            inner = box.adjusted(inset, 3, -inset, -1.5 * size)
            alphabet = self.hmm.alphabet
            draw_stacks(
                sketch, inner, alphabet, alphabet.residues, self.heights[None, state.node - 1]
            )
        elif line.roomy:
            sketch.text(centre.x(), centre.y(), str(state), ink, "centre", 10)

    def _draw_residues(self, sketch: Sketch, line: Line, steps: list[Step]) -> None:
        theme, state = self.theme, steps[0].state
        x, size = line.centre(state).x(), 20 if line.roomy else 13
        letters, colour = steps[0].letter, theme.letter(self.hmm.alphabet, steps[0].letter)
        if state.kind == INSERT:
            letters, colour = "".join(step.letter for step in steps).lower(), theme.accent
            size = size if len(steps) == 1 else size - 3
            too_wide = lettering.metrics(size, True).horizontalAdvance(letters) > 0.7 * line.pitch
            letters = f"+{len(steps)}" if too_wide else letters
        sketch.text(x, line.level(RESIDUE_LEVEL), letters, colour, "centre", size, bold=True)

        confidence = float(np.mean([step.confidence for step in steps]))
        gauge = QRectF(x - 0.2 * line.pitch, line.level(CONFIDENCE_LEVEL) - 2, 0.4 * line.pitch, 4)
        sketch.box(gauge, theme.rule)
        gauge.setWidth(gauge.width() * confidence)
        sketch.box(gauge, theme.accent)
        if line.roomy:
            sketch.text(x, gauge.bottom() + 10, f"{confidence:.0%}", align="centre", size=10)

    def describe(self, point: QPointF) -> str:
        index, per_line = self.line_at(point), self.per_line(self.width)
        nodes = self.columns[index * per_line : (index + 1) * per_line]
        line = Line(
            self.left, self.line_top(index), self.column_width, self.line_height, nodes.start
        )
        among_residues = point.y() > line.level(RESIDUE_LEVEL) - 12
        for state in self._states(nodes):
            beneath = abs(point.x() - line.centre(state).x()) < line.pitch / 4
            if line.box(state).contains(point) or (
                among_residues and beneath and self._visits(state)
            ):
                return self._describe_state(state)
        return ""

    def _describe_state(self, state: State) -> str:
        hmm = self.hmm

        def name(state: State) -> str:
            ends = {State(MATCH, 0): "Begin", State(MATCH, hmm.length + 1): "End"}
            return ends.get(state, str(state))

        lines = [name(state)]
        if state.kind == MATCH and 0 < state.node <= hmm.length:
            emission = hmm.match[state.node - 1]
            likeliest = np.argsort(-emission)[:4]
            lines[0] += f": alignment column {hmm.columns[state.node - 1] + 1:,}"
            lines.append(
                ", ".join(f"{hmm.alphabet.residues[r]} {emission[r]:.0%}" for r in likeliest)
            )
        lines += [f"to {name(to)}: {wording.probability(p)}" for to, p in self._moves(state)]
        for step in self._visits(state)[:20]:
            what = f"{step.letter} at {step.position:,}" if step.position else "Skipped"
            lines.append(f"{what}: confidence {step.confidence:.0%}")
        return "\n".join(lines)
