"""The declarations of Extract regions and Add as features, which each make a new input."""

from dataclasses import replace

from motifstudio.analyses import regions
from motifstudio.analyses.common.dataset import Dataset, dataset
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry
from motifstudio.core.genome import Genome
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.sequences import Sequences


def _extract(
    genome: Genome, places: Regions, settings: regions.ExtractSettings, progress: Progress
) -> Dataset:
    made, notices = regions.extract(genome, places, settings, progress.part(0, 0.8))
    return dataset(made, "", notices, progress.part(0.8, 1))


def _suggested(places: Regions) -> regions.ExtractSettings:
    """A factor's sites crowd round the summits."""
    return regions.ExtractSettings(width=100 if (places.summits != NO_SUMMIT).all() else None)


def _annotate(genome: Sequences, places: Regions, progress: Progress) -> Dataset:
    made, notices = regions.annotate(genome, places, progress.part(0, 0.8))
    return dataset(made, "", notices, progress.part(0.8, 1))


def _new_input(run: AnalysisRun, _: Progress) -> tuple[str, Dataset]:
    genome, places = run.given["genome"].name, run.given["regions"]
    name = f"{genome} with {places.name}"
    origin = f"The regions of {places.name} were added to {genome} as features."
    if run.analysis is EXTRACT:
        name = f"{places.name} of {genome}"
        origin = regions.extraction(places.content, run.settings, places.name, genome)
    return name, replace(run.result, format=f"From {places.format}", origin=origin)


_PURPOSE = "Make a new input from {regions} and its genome."
ANNOTATE = Analysis(
    id="annotate",
    help="Add regions to the features of the sequences that they lie on.",
    inputs=(
        Input(
            "genome",
            "sequences",
            label="Genome",
            missing="Open the sequences that these regions lie on first.",
            tip="The sequences that the regions lie on.",
            blamed=False,
        ),
        Input("regions", "regions", "A BED or GFF3 file, or a table of peaks."),
    ),
    main="regions",
    run=_annotate,
    result=Dataset,
    new_input=_new_input,
    menu=MenuEntry("Add as features", _PURPOSE, "Adding the features of", order=41),
    command=False,
)
EXTRACT = replace(
    ANNOTATE,
    id="extract",
    help="Cut regions out of the sequences that they lie on.",
    inputs=(replace(ANNOTATE.inputs[0], kind="genome"), ANNOTATE.inputs[1]),
    settings=regions.ExtractSettings,
    suggest=_suggested,
    run=_extract,
    menu=MenuEntry("Extract regions", _PURPOSE, "Extracting", order=40),
)
ANALYSES = (EXTRACT, ANNOTATE)
