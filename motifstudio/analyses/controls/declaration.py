"""The declaration of Draw controls, which makes a new input."""

from dataclasses import replace

from motifstudio.analyses import controls
from motifstudio.analyses.common.dataset import Dataset, dataset
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry, Output
from motifstudio.core.genome import Genome
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted
from motifstudio.formats.writers import FASTA


def _run(
    sequences: Sequences, genome: Genome, settings: controls.ControlSettings, progress: Progress
) -> Dataset:
    made, notices = controls.draw(sequences, genome, settings, progress.part(0, 0.9))
    return dataset(made, "Controls", notices, progress.part(0.9, 1))


def _new_input(run: AnalysisRun, _: Progress) -> tuple[str, Dataset]:
    name, genome = run.given["sequences"].name, run.given["genome"].name
    origin = (
        f"For each sequence of {name}, {counted(run.settings.copies, 'control')} of "
        f"the same length and of similar composition, without N and overlapping no other, was "
        f"sought at random in {genome} (seed {run.settings.seed})."
    )
    return f"Controls for {name}", replace(run.result, origin=origin)


CONTROLS = Analysis(
    id="controls",
    help="Draw controls from a genome, matched in length, GC and repeat content.",
    inputs=(
        Input("sequences", "sequences", "The peaks, or other sequences to match."),
        Input(
            "genome",
            "genome",
            "The FASTA or 2bit file to draw from.",
            label="Genome",
            missing="Open the genome to draw the controls from first.",
            tip="Where the controls come from. Its lower case marks repeats.",
            blamed=False,
        ),
    ),
    settings=controls.ControlSettings,
    run=_run,
    result=Dataset,
    new_input=_new_input,
    menu=MenuEntry(
        "Draw controls",
        "Make a control set for {sequences}, matched in length, GC and repeat content.",
        "Drawing controls for",
        order=42,
    ),
    outputs=(
        Output(
            "output",
            "The controls (.fasta).",
            dict.fromkeys(
                (FASTA.suffix, *FASTA.other_suffixes),
                lambda run, _: FASTA.write(run.result.sequences),
            ),
            required=True,
        ),
    ),
    json=lambda run: {"output": str(run.output), "count": len(run.result.sequences)},
)
ANALYSES = (CONTROLS,)
