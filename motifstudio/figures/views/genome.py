"""The sequences of a genome that stays in its file."""

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.common.dataset import GenomeReference
from motifstudio.analyses.common.histogram import binned, round_edges
from motifstudio.analyses.regions import captions
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.views.presenter import Presenter

_MEGABASE = 1_000_000


class GenomePresenter(Presenter[GenomeReference]):
    id, title = "genome", "Genome"

    def setup(self) -> None:
        genome = self.content.genome
        self.headline = "This genome stays in its file. Scan it, or open peaks to cut from it."
        lengths = genome.lengths / _MEGABASE
        bars = binned("length (Mb)", round_edges(lengths), ["sequences"], [lengths])
        self.add("lengths", HistogramFigure(self.theme, "sequence").display(bars))
        self.columns = [
            DataColumn("sequence", genome.names, "Sequence", 230),
            DataColumn("length", genome.lengths, "Length", 130, "In bases."),
        ]

    def caption(self, whole: bool = True) -> str:
        return captions.of_lengths(self.subject, self.content.summary)
