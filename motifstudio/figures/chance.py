"""Sites seen against sites expected by chance, with a threshold to drag."""

from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.common.threshold import STEPS_PER_BIT, Threshold
from motifstudio.core.arrays import Floats
from motifstudio.engine.discovery.results import ChanceCurve
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.plot import Plot, decade_ticks
from motifstudio.figures.parts.sketch import Align, Sketch
from motifstudio.figures.theme import Theme

FEWEST_SHOWN = 0.1


def _decades(counts: Floats) -> Floats:
    decades: Floats = np.log10(counts.clip(FEWEST_SHOWN / 100))
    return decades


class ChanceFigure(Plot):
    """A spot's column is a threshold, in steps of a fraction of a bit."""

    top = 26.0
    usual_height = 260.0

    def __init__(self, theme: Theme, chance: ChanceCurve) -> None:
        super().__init__(theme, "threshold (bits)", "sites at or above the threshold")
        self.chance = chance
        self.threshold: Threshold | None = None
        self.y_ticks = decade_ticks
        most = max(float(chance.seen[0]), float(chance.expected[0]), 10.0)
        self.fit_left_margin(most)
        scores = (float(chance.bits[0]), max(float(chance.bits[-1]), float(chance.bits[0]) + 1))
        self.set_ranges(scores, (np.log10(FEWEST_SHOWN), np.log10(2 * most)))

    def display(self, threshold: Threshold | None) -> Self:
        self.threshold = threshold
        self.update()
        return self

    def on_paper(self, theme: Theme, whole: bool) -> "ChanceFigure":
        return ChanceFigure(theme, self.chance).display(self.threshold)

    def draw_marks(self, sketch: Sketch) -> None:
        theme, chance, area = self.theme, self.chance, self.area
        blue, amber = theme.hues["blue"], theme.hues["amber"]
        excess = theme.tint(blue, 0.16)
        legend = [("seen", blue), ("expected by chance", amber), ("excess", excess)]
        self.draw_legend(sketch, legend)
        seen, expected = _decades(chance.seen), _decades(chance.expected)
        xs = np.r_[chance.bits, chance.bits[::-1]]
        ys = np.r_[seen, np.minimum(seen, expected)[::-1]]
        with sketch.clipped(area):
            sketch.shape(self.curve(xs, ys), excess)
            sketch.shape(self.curve(chance.bits, expected), None, amber, 2)
            sketch.shape(self.curve(chance.bits, seen), None, blue, 2)
        if self.threshold:
            self._draw_threshold(sketch, self.threshold)

    def _draw_threshold(self, sketch: Sketch, threshold: Threshold) -> None:
        theme, area, x = self.theme, self.area, self.to_x(threshold.bits)
        sketch.box(QRectF(area.topLeft(), QPointF(x, area.bottom())), theme.ground, 0.5)
        sketch.line(x, area.top(), x, area.bottom(), theme.accent, 1.5)
        middle, y = min(max(x, area.left() + 29), area.right() - 29), area.bottom() - 12
        sketch.rounded(QRectF(middle - 29, y - 9, 58, 18), theme.accent)
        sketch.text(middle, y, f"{threshold.bits:.1f} bits", theme.ground, "centre")
        marks = [(threshold.seen, "blue", 1), (threshold.expected, "amber", -1)]
        for count, hue, side in marks:
            if count >= FEWEST_SHOWN:
                y = self.to_y(float(np.log10(count)))
                sketch.circle(QPointF(x, y), 4, theme.hues[hue])
                text = f"{count:,.0f}" if count >= 9.5 or side > 0 else f"{count:.1f}"
                align: Align = "left" if side > 0 else "right"
                sketch.text(x + 7 * side, y - 10 * side, text, theme.ink, align)

    def spot_at(self, point: QPointF) -> Spot:
        return Spot(column=round(self.value_at(point.x()) * STEPS_PER_BIT))
