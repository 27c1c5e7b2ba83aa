"""The letters of two columns: as seen together, and as a matrix predicts."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsSceneResizeEvent

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.dependence import Pair, both
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.plot import Plot
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.theme import Theme

MOST_SHOWN = 14
NARROWEST_PAIR = 22


class CombinationsFigure(Plot):
    top = 24.0

    def __init__(self, theme: Theme, pair: Pair, numbering: Numbering) -> None:
        positions = f"letters at positions {both(pair.first, pair.second, numbering)}"
        super().__init__(theme, positions, "% of sequences")
        self.pair, self.numbering = pair, numbering
        seen, predicted = 100 * pair.seen.ravel() / max(pair.total, 1), 100 * pair.predicted.ravel()
        shown = np.argsort(-np.maximum(seen, predicted), kind="stable")[:MOST_SHOWN]
        names = [first + second for first in pair.first_letters for second in pair.second_letters]
        self._commonest = [(names[i], float(seen[i]), float(predicted[i])) for i in shown]
        self.x_ticks = lambda *_: [(i + 0.5, bar[0]) for i, bar in enumerate(self.bars)]
        self.left = 46.0
        self._fit_ranges()

    @property
    def bars(self) -> list[tuple[str, float, float]]:
        """As many as there is room to name."""
        return self._commonest[: max(int(self.area.width() / NARROWEST_PAIR), 4)]

    def _fit_ranges(self) -> None:
        tallest = max([1.0, *(max(bar[1:]) for bar in self.bars)])
        self.set_ranges((0, max(len(self.bars), 4)), (0, 1.12 * tallest))

    @called_by_qt
    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        self._fit_ranges()

    def draw_marks(self, sketch: Sketch) -> None:
        theme, floor = self.theme, self.area.bottom()
        phantoms = {phantom.letters for phantom in self.pair.phantoms}
        blue, grey = theme.hues["blue"], theme.tint(theme.muted, 0.45)
        legend = [("seen", blue), ("predicted by a matrix", grey)]
        legend += [("predicted, never seen", theme.hues["red"])] * bool(phantoms)
        self.draw_legend(sketch, legend)
        width = min(0.38 * (self.to_x(1.0) - self.to_x(0.0)), 36)
        for index, (letters, seen, predicted) in enumerate(self.bars):
            middle = self.to_x(index + 0.5)
            other = theme.hues["red"] if letters in phantoms else grey
            for left, share, colour in ((middle - width, seen, blue), (middle, predicted, other)):
                top = self.to_y(share)
                sketch.box(QRectF(left, top, width - 1, floor - top), colour)
                if width >= 14:
                    sketch.text(left + width / 2, top - 7, f"{share:.0f}", align="centre", size=9)
