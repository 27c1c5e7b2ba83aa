"""A few words where a figure would be."""

from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

LINE = 16


class Remark(Figure):
    """A few words where a figure would be."""

    def __init__(self, theme: Theme, text: str) -> None:
        super().__init__(theme)
        self.text = text

    def height_for(self, width: float) -> float:
        return LINE * (len(lettering.wrap(self.text, width)) + 1)

    def draw(self, painter: Painter) -> None:
        for index, line in enumerate(lettering.wrap(self.text, self.width), start=1):
            painter.text(0, LINE * index, line, self.theme.ink)
