"""The motifs of a search, one under another."""

from motifstudio.analyses import histogram, motif_logo, motif_summary
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.logo import LogoSettings
from motifstudio.figures import lettering
from motifstudio.figures.figure import Figure
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.sketch import Sketch
from motifstudio.figures.theme import Theme

LINE = 16


class Remark(Figure):
    def __init__(self, theme: Theme, text: str) -> None:
        super().__init__(theme)
        self.text = text

    def height_for(self, width: float) -> float:
        return LINE * (len(lettering.wrap(self.text, width)) + 1)

    def draw(self, sketch: Sketch) -> None:
        for index, line in enumerate(lettering.wrap(self.text, self.width), start=1):
            sketch.text(0, LINE * index, line, self.theme.ink)


def search_logos(theme: Theme, discovery: Discovery, settings: LogoSettings) -> list[Figure]:
    logos: list[Figure] = [
        LogoFigure(theme, title, one_line=True).display(logo)
        for title, logo in motif_logo.titled(discovery, settings)
    ]
    return logos or [Remark(theme, motif_summary.overall(discovery))]


def search_figures(theme: Theme, discovery: Discovery) -> list[Figure]:
    """Each motif's logo, over the probabilities of its sites."""
    figures: list[Figure] = []
    for index, logo in enumerate(search_logos(theme, discovery, LogoSettings())):
        figures.append(logo)
        if discovery.motifs:
            bars = histogram.run(discovery.motifs, index, histogram.HistogramSettings())
            figures.append(HistogramFigure(theme).display(bars))
    return figures
