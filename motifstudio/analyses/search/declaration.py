"""The declaration of Search with HMM."""

from collections.abc import Iterator

from motifstudio.analyses import build_hmm, search
from motifstudio.analyses.build_hmm import HmmResult, HmmSettings
from motifstudio.analyses.build_hmm.declaration import BUILD_HMM
from motifstudio.analyses.common.declaration import (
    Analysis,
    AnalysisRun,
    Input,
    MenuEntry,
    Output,
    table_text,
)
from motifstudio.analyses.common.inputs import Given, sequences_in
from motifstudio.analyses.motif_models.declaration import KERNELS
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.formats import tracks
from motifstudio.formats.hmmer import HmmFile, hmmer


def _model(given: Given, building: HmmSettings, progress: Progress) -> HmmResult:
    if isinstance(given.content, HmmResult):
        return given.content
    if isinstance(given.content, HmmFile):
        return build_hmm.opened(given.content, given.notices)
    return build_hmm.run(sequences_in(given.content), building, progress)


def _hmmer(run: AnalysisRun, _: Progress) -> Iterator[str]:
    return hmmer(run.given["model"].stem, run.result.searcher.model)


SEARCH = Analysis(
    id="search",
    help="Search sequences with an HMM, allowing insertions and deletions.",
    inputs=(
        Input(
            "model",
            "hmm",
            "A HMMER3 file, or an alignment to build the HMM from.",
            blamed=False,
            role="hmm",
            take=_model,
            kept=lambda hits: hits.searcher,
        ),
        Input(
            "sequences",
            "sequences",
            label="Search in",
            missing="Open the {alphabet}sequences to search first.",
            tip="Any sequences that are open.",
            like="model",
        ),
    ),
    main="sequences",
    settings=search.HmmSearchSettings,
    options=HmmSettings,
    run=search.run,
    warm_up=KERNELS,
    result=search.HmmHits,
    noun="HMM search",
    records=(
        *BUILD_HMM.records,
        record(
            "hmm search",
            search.HmmHits,
            "sequences settings searcher sequence start end reverse bits e_value",
        ),
        record("hmm search settings", search.HmmSearchSettings, "max_e_value strands"),
    ),
    menu=MenuEntry("Search with HMM", "Find every match to {model}.", "Searching", order=22),
    outputs=(
        Output(
            "output",
            "A .tsv, .bed or .gff3 file for the hits.",
            {
                ".tsv": table_text,
                ".bed": lambda run, _: tracks.bed(run.result.tracks(run.given["model"].stem)),
                ".gff3": lambda run, _: tracks.gff3(run.result.tracks(run.given["model"].stem)),
            },
            required=True,
        ),
        Output("save_hmm", "Also write the HMM, as a HMMER3 file.", {"": _hmmer}),
    ),
    lines=lambda run: [run.result.searcher.summary, run.result.summary],
    json=lambda run: {
        "output": str(run.output),
        "hits": len(run.result),
        "summary": run.result.summary,
    },
)
ANALYSES = (SEARCH,)
