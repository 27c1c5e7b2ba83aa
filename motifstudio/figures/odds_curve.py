"""The curve from a match in bits to a probability, with one site on it."""

import numpy as np
from PySide6.QtCore import QPointF

from motifstudio.analyses.common.site_report import Why
from motifstudio.figures.parts.plot import Plot
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.theme import Theme


class OddsCurveFigure(Plot):
    left, top, right = 46.0, 10.0, 8.0
    usual_height = 124.0
    x_label_width = 36.0

    def __init__(self, theme: Theme, why: Why) -> None:
        super().__init__(theme, "match (bits)", "probability")
        self.why = why
        self.y_ticks = lambda *_: [(0, "0"), (0.5, "0.5"), (1, "1")]
        middle = why.even_odds_bits
        self.set_ranges((min(middle - 9, why.bits - 2), max(middle + 9, why.bits + 2)), (0, 1))

    def draw_marks(self, sketch: Sketch) -> None:
        theme, why, area = self.theme, self.why, self.area
        middle, half = self.to_x(why.even_odds_bits), self.to_y(0.5)
        sketch.line(area.left(), half, middle, half, theme.rule)
        sketch.line(middle, half, middle, area.bottom(), theme.rule)
        bits = np.linspace(*self.x_range, 100)
        sketch.shape(self.curve(bits, why.probability_at(bits)), None, theme.muted, 1.5)
        x, y = self.to_x(why.bits), self.to_y(why.probability or 0.0)
        # Rival sites in the same sequence lower its probability, so it can lie under the curve.
        unopposed = self.to_y(float(why.probability_at(np.array(why.bits))))
        sketch.line(x, unopposed, x, y, theme.accent, dashed=True)
        sketch.circle(QPointF(x, y), 4.5, theme.accent)
