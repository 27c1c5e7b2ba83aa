"""The trace of each of the sampler's chains."""

from collections.abc import Sequence

import numpy as np

from motifstudio.engine.discovery.results import ChainTrace
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.plot import Plot, whole_ticks
from motifstudio.figures.theme import Theme


class ChainsFigure(Plot):
    top = 24.0

    def __init__(
        self, theme: Theme, chains: Sequence[ChainTrace], of_sites: bool, lit: int | None = None
    ) -> None:
        super().__init__(theme, "sweep", "sites held" if of_sites else "bits saved")
        self.chains, self.of_sites, self.lit = chains, of_sites, lit
        self.traces = [(c.site_counts if of_sites else c.saved_bits).astype(float) for c in chains]
        self.x_ticks = self.y_ticks = whole_ticks
        values = np.concatenate([[0.0, 1.0], *self.traces])
        # A start that is far off would squash the part worth seeing.
        low = min(float(np.percentile(values, 3)), 0.0)
        self.fit_left_margin(10 * max(values.max(), -low))
        self.set_ranges((1, max(*map(len, self.traces), 2)), (low, 1.06 * float(values.max())))

    def on_paper(self, theme: Theme, whole: bool) -> "ChainsFigure":
        return ChainsFigure(theme, self.chains, self.of_sites, self.lit)

    def draw_marks(self, painter: Painter) -> None:
        theme, area = self.theme, self.area
        colours = {True: theme.hues["blue"], False: theme.hues["amber"]}
        if not self.of_sites:
            legend = [("ended on this motif", colours[True]), ("ended elsewhere", colours[False])]
            self.draw_legend(painter, legend)
        painter.line(area.left(), self.to_y(0.0), area.right(), self.to_y(0.0), theme.rule)
        with painter.clipped(area):
            for index in sorted(range(len(self.chains)), key=lambda i: i == self.lit):
                trace, colour = self.traces[index], colours[self.chains[index].agrees]
                colour = colour if self.lit in (None, index) else theme.tint(colour, 0.3)
                curve = self.curve(np.arange(1, len(trace) + 1, dtype=np.float64), trace)
                painter.shape(curve, None, colour, 2 if index == self.lit else 1)
