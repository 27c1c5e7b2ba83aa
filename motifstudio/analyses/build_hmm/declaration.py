"""The declaration of Build HMM."""

from collections.abc import Iterator
from functools import partial

from motifstudio.analyses import build_hmm
from motifstudio.analyses.common.dataset import Dataset, dataset
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry, Output
from motifstudio.analyses.common.inputs import FoundMotif
from motifstudio.analyses.motif_models.declaration import KERNELS
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.formats.hmmer import hmmer


def sites_as_input(noun: str, run: AnalysisRun, progress: Progress) -> tuple[str, Dataset] | None:
    """The HMM of a motif has its alignment as an input of its own, with all the views of one."""
    (given,) = run.given.values()
    if not isinstance(given.content, FoundMotif):
        return None
    sites = dataset(run.result.alignment, noun, run.result.notices, progress)
    return f"{noun} of {given.content.report.name}", sites


def _hmmer(run: AnalysisRun, _: Progress) -> Iterator[str]:
    return hmmer(run.given["alignment"].stem, run.result.model)


BUILD_HMM = Analysis(
    id="build_hmm",
    help="Build a profile HMM, with lanes where they pay, from an alignment.",
    inputs=(Input("alignment", "alignment", role="motif"),),
    settings=build_hmm.HmmSettings,
    suggest=lambda aligned: build_hmm.HmmSettings(weighting=build_hmm.default_weighting(aligned)),
    run=build_hmm.run,
    warm_up=KERNELS,
    result=build_hmm.HmmResult,
    noun="HMM",
    records=(
        record(
            "hmm", build_hmm.HmmResult, "alignment settings model row_lanes effective_count notices"
        ),
        record("hmm settings", build_hmm.HmmSettings, "lanes weighting occupancy"),
    ),
    new_input=partial(sites_as_input, "Sites"),
    menu=MenuEntry(
        "Build HMM",
        "Make an HMM of {alignment}, and follow sequences through it.",
        "Building an HMM of",
        order=20,
        shortcut="Ctrl+B",
        icon="git-branch",
        tip="Model insertions and dependence",
    ),
    outputs=(Output("output", "The HMM, as a HMMER3 file.", {".hmm": _hmmer, "": _hmmer}),),
    json=lambda run: {"summary": run.result.summary},
)
ANALYSES = (BUILD_HMM,)
