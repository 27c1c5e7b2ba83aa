"""What a match in bits is worth: how many sites chance gives, and how probable one is."""

from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.common.site_report import Why
from motifstudio.analyses.common.threshold import STEPS_PER_BIT, Threshold
from motifstudio.core.arrays import Floats
from motifstudio.engine.discovery.results import ChanceCurve
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.painter import Align, Painter
from motifstudio.figures.parts.plot import Plot, decade_ticks
from motifstudio.figures.theme import Theme

FEWEST_SHOWN = 0.1


def _decades(counts: Floats) -> Floats:
    decades: Floats = np.log10(counts.clip(FEWEST_SHOWN / 100))
    return decades


class ChanceFigure(Plot):
    """Sites seen and expected. A spot's column is a threshold, in steps of a fraction of a bit."""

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

    def draw_marks(self, painter: Painter) -> None:
        theme, chance, area = self.theme, self.chance, self.area
        blue, amber = theme.hues["blue"], theme.hues["amber"]
        excess = theme.tint(blue, 0.16)
        legend = [("seen", blue), ("expected by chance", amber), ("excess", excess)]
        self.draw_legend(painter, legend)
        seen, expected = _decades(chance.seen), _decades(chance.expected)
        xs = np.r_[chance.bits, chance.bits[::-1]]
        ys = np.r_[seen, np.minimum(seen, expected)[::-1]]
        with painter.clipped(area):
            painter.shape(self.curve(xs, ys), excess)
            painter.shape(self.curve(chance.bits, expected), None, amber, 2)
            painter.shape(self.curve(chance.bits, seen), None, blue, 2)
        if self.threshold:
            self._draw_threshold(painter, self.threshold)

    def _draw_threshold(self, painter: Painter, threshold: Threshold) -> None:
        theme, area, x = self.theme, self.area, self.to_x(threshold.bits)
        painter.box(QRectF(area.topLeft(), QPointF(x, area.bottom())), theme.ground, 0.5)
        painter.line(x, area.top(), x, area.bottom(), theme.accent, 1.5)
        middle, y = min(max(x, area.left() + 29), area.right() - 29), area.bottom() - 12
        painter.rounded(QRectF(middle - 29, y - 9, 58, 18), theme.accent)
        painter.text(middle, y, f"{threshold.bits:.1f} bits", theme.ground, "centre")
        marks = [(threshold.seen, "blue", 1), (threshold.expected, "amber", -1)]
        for count, hue, side in marks:
            if count >= FEWEST_SHOWN:
                y = self.to_y(float(np.log10(count)))
                painter.circle(QPointF(x, y), 4, theme.hues[hue])
                text = f"{count:,.0f}" if count >= 9.5 or side > 0 else f"{count:.1f}"
                align: Align = "left" if side > 0 else "right"
                painter.text(x + 7 * side, y - 10 * side, text, theme.ink, align)

    def spot_at(self, point: QPointF) -> Spot:
        return Spot(column=round(self.value_at(point.x()) * STEPS_PER_BIT))


class OddsCurveFigure(Plot):
    """The curve from a match in bits to a probability, with one site on it."""

    left, top, right = 46.0, 10.0, 8.0
    usual_height = 124.0
    x_label_width = 36.0

    def __init__(self, theme: Theme, why: Why) -> None:
        super().__init__(theme, "match (bits)", "probability")
        self.why = why
        self.y_ticks = lambda *_: [(0, "0"), (0.5, "0.5"), (1, "1")]
        middle = why.even_odds_bits
        self.set_ranges((min(middle - 9, why.bits - 2), max(middle + 9, why.bits + 2)), (0, 1))

    def draw_marks(self, painter: Painter) -> None:
        theme, why, area = self.theme, self.why, self.area
        middle, half = self.to_x(why.even_odds_bits), self.to_y(0.5)
        painter.line(area.left(), half, middle, half, theme.rule)
        painter.line(middle, half, middle, area.bottom(), theme.rule)
        bits = np.linspace(*self.x_range, 100)
        painter.shape(self.curve(bits, why.probability_at(bits)), None, theme.muted, 1.5)
        x, y = self.to_x(why.bits), self.to_y(why.probability or 0.0)
        # Rival sites in the same sequence lower its probability, so it can lie under the curve.
        unopposed = self.to_y(float(why.probability_at(np.array(why.bits))))
        painter.line(x, unopposed, x, y, theme.accent, dashed=True)
        painter.circle(QPointF(x, y), 4.5, theme.accent)
