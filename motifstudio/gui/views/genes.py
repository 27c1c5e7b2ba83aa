"""The genes of an annotation, and a list of gene names."""

from functools import partial

from motifstudio.figures.views.genes import GeneListPresenter, GenesPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import button, column, framed, label, row
from motifstudio.gui.views.view import View

FINDING = "The box finds a gene by its name, a synonym, a locus tag or an ID."
CUTTING = (
    "Cuts out these genes’ upstream regions, UTRs or introns. Open the genome first: as GenBank, "
    "or as FASTA with its GFF3 or GTF file."
)


class GenesView(View[GenesPresenter]):
    def build(self) -> None:
        names, *_, others = columns = self.presenter.columns
        self.gene_table = ColumnTable("Genes", self.theme, columns)
        titles = list(map("{} {}".format, names.values, others.values))
        self.finder = self.gene_table.finder(titles)
        lower = framed(column(self.finder, self.gene_table))
        self.add_panes(lengths=(self.canvas_of("lengths", "Lengths"), 1), table=(lower, 2))
        self.add_section("GENES", label(FINDING, "muted"))


class GeneListView(View[GeneListPresenter]):
    def build(self) -> None:
        self.cut_button = button("Gene regions", partial(self.asked.emit, "Gene regions…"))
        names = ColumnTable("Names", self.theme, self.presenter.columns)
        self.add_panes(summary=(self.canvas_of("summary", "Summary"), 1), table=(names, 6))
        self.add_section("WHAT NEXT?", framed(row(self.cut_button, None)), label(CUTTING, "muted"))
