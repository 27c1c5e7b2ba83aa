"""The declaration of Find motifs."""

from collections.abc import Iterator
from typing import Any

from motifstudio.analyses import discover
from motifstudio.analyses.common.declaration import (
    Analysis,
    AnalysisRun,
    Input,
    MenuEntry,
    Output,
    rows,
)
from motifstudio.analyses.common.site_report import sample_remarks
from motifstudio.analyses.common.warm_up import WarmUp, planted
from motifstudio.analyses.discover.methods import methods
from motifstudio.analyses.discover.tables import findings
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.engine.discovery.results import (
    ChainTrace,
    ChanceCurve,
    MotifFit,
    ScoreTerms,
    SetAside,
)
from motifstudio.formats.meme import meme
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import tsv


def _exercise(progress: Progress) -> None:
    found = discover.run(planted(), discover.DiscoverSettings(motifs=1), progress)
    for index in range(len(found.motifs)):
        discover.explain(found, index, 0)


def _meme(run: AnalysisRun, _: Progress) -> Iterator[str]:
    found: discover.Discovery = run.result
    frequencies, alphabet = found.background.frequencies, found.sequences.alphabet
    remarks = sample_remarks(findings(found).reports)
    return meme(found.motifs, frequencies, found.both_strands, alphabet, remarks)


def _sites(run: AnalysisRun, _: Progress) -> Iterator[str]:
    labelled = [(str(rank), fit.sites) for rank, fit in enumerate(run.result.fits, start=1)]
    return tsv(site_table(labelled, run.result.sequences))


def _lines(run: AnalysisRun) -> Iterator[str]:
    described = findings(run.result)
    yield described.summary
    for rank, report in enumerate(described.reports, start=1):
        yield f"{rank}. {report.name}  {report.sentence}"
    if control := run.given.get("control"):
        yield described.against(control.name, searched=True).method[1]


def _json(run: AnalysisRun) -> dict[str, Any]:
    table = {**findings(run.result).table, "consensus": [each.name for each in run.result.motifs]}
    return {"motifs": list(rows(table)), "background_order": run.result.background.order}


DISCOVER = Analysis(
    id="discover",
    help="Find motifs with the Gibbs sampler.",
    inputs=(
        Input("sequences", "sequences"),
        Input(
            "control",
            "sequences",
            "Sequences that should lack the motifs.",
            label="Control set",
            tip="Look only for motifs that these sequences lack.",
            optional=True,
            like="sequences",
            blamed=False,
        ),
        Input(
            "start_matrix",
            "motif",
            "A motif file, whose first motif is where the search begins.",
            label="Starting matrix",
            tip="Begin the search from this motif.",
            optional=True,
            advanced=True,
            blamed=False,
            role="start",
        ),
    ),
    settings=discover.DiscoverSettings,
    run=discover.run,
    warm_up=WarmUp("discovery", _exercise),
    result=discover.Discovery,
    noun="Search",
    records=(
        record(
            "discovery",
            discover.Discovery,
            "sequences settings background both_strands notices edits set_aside",
            motifs="fits",
        ),
        record(
            "discovery settings",
            discover.DiscoverSettings,
            "motifs width sites seed chains strands background_order start_word expected_sites "
            "skip_lowercase",
        ),
        record("markov", Markov, "order counts openers"),
        record(
            "motif",
            MotifFit,
            "name counts active palindromic rate saved_bits sites chains chance terms "
            "is_proven is_repeat enrichment_bits occupancy sites_if_any position_density",
        ),
        record("set aside", SetAside, "kind counts sequence start end"),
        record("chain", ChainTrace, "start saved_bits site_counts consensus agrees"),
        record("chance", ChanceCurve, "bits seen expected"),
        record(
            "terms",
            ScoreTerms,
            "pseudocounts core own_letters_bits prior_bits other_strand_bits "
            "local_bits position_bits",
        ),
    ),
    findings=lambda found, control: findings(found).against(control, searched=True),
    found_by="Gibbs sampling",
    methods=methods,
    figure="findings:logos_with_histograms",
    menu=MenuEntry(
        "Find motifs",
        "Search {sequences}. Whatever is left as Automatic is worked out from the data.",
        "Searching",
        order=10,
        shortcut="Ctrl+M",
        icon="magnifying-glass",
        tip="Run the Gibbs sampler",
    ),
    outputs=(
        Output(
            "output",
            "A folder for motifs.meme, sites.tsv, motifs.svg, motifs.pdf and run.motifstudio.",
            {
                "motifs.meme": _meme,
                "sites.tsv": _sites,
                "motifs.svg": "figure",
                "motifs.pdf": "figure",
                "run.motifstudio": "project",
            },
            required=True,
            folder=True,
        ),
    ),
    lines=_lines,
    json=_json,
)
ANALYSES = (DISCOVER,)
