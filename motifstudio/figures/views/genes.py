"""The genes of an annotation, and a list of gene names."""

import numpy as np

from motifstudio.analyses.common.columns import DataColumn, strand_column
from motifstudio.analyses.common.dataset import Dataset, RegionSet
from motifstudio.analyses.common.histogram import binned, round_edges
from motifstudio.core.genes import Genes
from motifstudio.core.wording import counted
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.gene_lists import GeneList
from motifstudio.project.address import Address
from motifstudio.project.document import Document


def _own_genes(content: object) -> Genes | None:
    """Not those of a genome that it was cut from."""
    if isinstance(content, Dataset) and content.sequences.places is None:
        return content.sequences.genes
    return content.regions.genes if isinstance(content, RegionSet) else None


class GenesPresenter(Presenter[Dataset | RegionSet]):
    id, title, order = "genes", "Genes", 95
    report_figures = False

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        return _own_genes(document[address.key].content) is not None

    def setup(self) -> None:
        genes = _own_genes(self.content)
        assert genes is not None
        self.genes = genes
        self.headline = (
            f"{counted(len(genes), 'gene')}. Paste a list of their names to cut out their "
            f"upstream regions, UTRs or introns."
        )
        lengths = (genes.ends - genes.starts).astype(float)
        bars = binned("length", round_edges(lengths, least_step=1), ["genes"], [lengths])
        self.add("lengths", HistogramFigure(self.theme, "gene").display(bars))
        homes = [genes.chromosomes[each] for each in genes.chromosome.tolist()]
        exons = np.bincount(genes.exons[0], minlength=len(genes))
        others = [
            " ".join(filter(None, [synonyms, ids])).replace("\t", " ")
            for synonyms, ids in zip(genes.synonyms, genes.identifiers, strict=True)
        ]
        self.columns = [
            DataColumn("gene", genes.names, "Gene", 110),
            DataColumn("sequence", homes, "Sequence", 110),
            DataColumn("start", genes.starts + 1, "Start", 96, "Counted from 1."),
            DataColumn("end", genes.ends, "End", 96, "Inclusive."),
            strand_column(genes.reverse.tolist()),
            DataColumn("exons", exons, "Exons", 60, "Of the transcript that regions are cut by."),
            DataColumn("other_names", others, "Other names", 200, "Synonyms and IDs."),
        ]

    def caption(self, whole: bool = True) -> str:
        return f"Lengths of the {counted(len(self.genes), 'gene')} of {self.subject}, in bases."


class GeneListPresenter(Presenter[GeneList]):
    id, title = "gene list", "Names"
    report_figures = False

    def setup(self) -> None:
        self.headline = "With their genome and its genes open, choose Gene regions."
        self.add("summary", Remark(self.theme, f"A list of {self.content.summary}."))
        self.columns = [DataColumn("name", self.content.names, "Name", 260)]

    def caption(self, whole: bool = True) -> str:
        return f"The {self.content.summary} of {self.subject}."
