"""The declaration of Gene regions, which makes a new input."""

from dataclasses import replace

from motifstudio.analyses.common.dataset import Dataset, dataset
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry
from motifstudio.analyses.gene_regions.analysis import cut_genes
from motifstudio.analyses.gene_regions.settings import GeneRegionSettings
from motifstudio.core.genes import Genes
from motifstudio.core.genome import Genome
from motifstudio.core.progress import Progress
from motifstudio.formats.gene_lists import GeneList


def _cut(
    genome: Genome,
    genes: GeneList,
    settings: GeneRegionSettings,
    progress: Progress,
    features: Genes | None = None,
) -> Dataset:
    made, notices = cut_genes(genome, genes.names, settings, progress.part(0, 0.8), features)
    return dataset(made, "", notices, progress.part(0.8, 1))


def _new_input(run: AnalysisRun, _: Progress) -> tuple[str, Dataset]:
    settings, genome, listed = run.settings, run.given["genome"].name, run.given["genes"].name
    annotation = run.given.get("features", run.given["genome"]).name
    origin = (
        f"{settings.described()} of each gene {'not ' * settings.others}in {listed}, as annotated "
        f"in {annotation}, were cut from {genome} and read along the gene’s strand."
    )
    noun = settings.noun[0].upper() + settings.noun[1:]
    name = f"{noun} of {'genes not in ' * settings.others}{listed}"
    return name, replace(run.result, format=f"From {genome}", origin=origin)


GENE_REGIONS = Analysis(
    id="gene_regions",
    help="Cut the upstream regions, UTRs, introns or splice sites of listed genes out of a genome.",
    inputs=(
        Input(
            "genome",
            "genome",
            "A FASTA, 2bit or GenBank file.",
            label="Genome",
            missing="Open the genome first, with its GFF3 or GTF file, or as GenBank.",
            tip="The sequences that the genes lie on.",
            blamed=False,
        ),
        Input("genes", "gene list", "A list of names, locus tags or IDs, or a file of them."),
        Input(
            "features",
            "genes",
            "A GFF3, GTF or GenBank file, unless the genome holds its genes.",
            label="Genes from",
            tip="The annotation that says where the genes lie.",
            optional=True,
            blamed=False,
        ),
    ),
    main="genes",
    settings=GeneRegionSettings,
    run=_cut,
    result=Dataset,
    new_input=_new_input,
    menu=MenuEntry(
        "Gene regions", "Make a new input from the genes of {genes}.", "Looking up", order=42
    ),
    command=False,
)
ANALYSES = (GENE_REGIONS,)
