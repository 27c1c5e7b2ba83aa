"""Annotated features, as two lanes under a sequence: genes, and everything else."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.sequences import Feature
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.painter import Painter

GENE_LANE, OTHER_LANE = 30.0, 14.0
HEIGHT = GENE_LANE + OTHER_LANE
MOST_DRAWN_SINGLY = 250


def covered_stretches(lefts: Floats, rights: Floats, width: int) -> list[tuple[int, int]]:
    """The runs of pixels, among `width`, that any of these intervals touches."""
    firsts, lasts = (edge.clip(0, width - 1).astype(int) for edge in (lefts, rights))
    depth = np.bincount(firsts, minlength=width + 1) - np.bincount(lasts + 1, minlength=width + 1)
    changes = np.flatnonzero(np.diff(depth.cumsum() > 0, prepend=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


class FeatureTrack:
    def __init__(self, features: Sequence[Feature], shifts: Ints | None = None) -> None:
        """`shifts` is each sequence's offset, for drawing the sequences end to end as one."""
        self.features = features
        places = np.array([feature[:3] for feature in features], np.int64).reshape(-1, 3)
        self.sequence, self.start, self.end = places.T
        if shifts is not None:
            self.start, self.end = places[:, 1:].T + shifts[self.sequence]
            self.sequence = np.zeros_like(self.sequence)
        kinds = np.array([feature.kind for feature in features], str)
        self.is_product: Flags = (kinds == "CDS") | np.strings.endswith(kinds, "RNA")
        self.is_gene: Flags = self.is_product | np.isin(kinds, ["gene", "exon"])

    @property
    def height(self) -> float:
        return HEIGHT if self.features else 0.0

    def draw(self, painter: Painter, browser: Browser, top: float, sequence: int) -> None:
        theme, span = painter.theme, browser.span
        in_view = (self.sequence == sequence) & (self.start < span.stop) & (self.end > span.start)
        lanes = [
            (self.is_gene & ~self.is_product, top + 3, theme.tint(theme.hues["green"], 0.35)),
            (self.is_product, top + 3, theme.hues["green"]),
            (~self.is_gene, top + GENE_LANE, theme.tint(theme.muted, 0.45)),
        ]
        for members, y, colour in lanes:
            self._draw_lane(painter, browser, np.flatnonzero(members & in_view), y, colour)
        genes = np.flatnonzero(self.is_gene & in_view)
        if len(genes) <= MOST_DRAWN_SINGLY:
            self._draw_labels(painter, browser, genes[np.argsort(self.start[genes])], top + 21)

    def describe(self, browser: Browser, point: QPointF, top: float, sequence: int) -> str:
        position, slack = browser.value_at(point.x()), 2 / browser.letter_width
        near = (self.start - slack <= position) & (position < self.end + slack)
        in_lane = self.is_gene == (point.y() < top + GENE_LANE)
        under = np.flatnonzero(near & in_lane & (self.sequence == sequence))
        found = [self.features[index] for index in under[:8]]
        return "\n".join(
            f"{f.kind} {f.label} {wording.span(range(f.start, f.end))} ({'+−'[f.reverse]})"
            for f in found
        )

    def _draw_lane(
        self, painter: Painter, browser: Browser, chosen: Ints, y: float, colour: str
    ) -> None:
        area = browser.area
        lefts, rights = browser.to_x(np.array([self.start[chosen], self.end[chosen]], float))
        if len(chosen) > MOST_DRAWN_SINGLY:
            for left, right in covered_stretches(lefts, rights, int(area.right()) + 1):
                painter.box(QRectF(left, y, right - left, 10), colour)
            return
        lefts, rights = lefts.clip(area.left() - 9, None), rights.clip(None, area.right() + 9)
        for index, left, right in zip(chosen, lefts.tolist(), rights.tolist(), strict=True):
            right = max(right, left + 1)
            tail, tip = (right, left) if self.features[index].reverse else (left, right)
            neck = tip + np.clip((tail - tip) / 2, -5, 5) * (right - left > 4)
            corners = [(tail, y), (neck, y), (tip, y + 5), (neck, y + 10), (tail, y + 10)]
            painter.polygon([QPointF(*corner) for corner in corners], colour)

    def _draw_labels(self, painter: Painter, browser: Browser, genes: Ints, y: float) -> None:
        free_from, last, area = browser.area.left(), "", browser.area
        for index in genes:
            label = self.features[index].label
            x = max(browser.to_x(float(self.start[index])), area.left())
            width = min(lettering.metrics(10).horizontalAdvance(label), 120)
            if label and label != last and x >= free_from and x + width <= area.right():
                painter.text(x, y, label, size=10, room=121)
                free_from, last = x + width + 6, label
