"""The declaration of Find motifs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from motifstudio.analyses import discover
from motifstudio.analyses.common.declaration import (
    Analysis,
    AnalysisRun,
    Input,
    MenuEntry,
    OtherFigure,
    Output,
    rows,
)
from motifstudio.analyses.common.site_report import SiteReport, sample_remarks
from motifstudio.analyses.common.warm_up import WarmUp, planted
from motifstudio.analyses.discover import set_aside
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
from motifstudio.formats import site_files, tracks
from motifstudio.formats.meme import meme
from motifstudio.formats.tables import tsv


def _exercise(progress: Progress) -> None:
    found = discover.run(planted(), discover.DiscoverSettings(motifs=1), progress)
    for index in range(len(found.fits)):
        discover.explain(found, index, 0)


def _reports(found: discover.Discovery, proven: bool) -> list[SiteReport]:
    return [report for report in findings(found).reports if report.is_proven == proven]


def _meme(proven: bool, run: AnalysisRun, _: Progress) -> Iterator[str]:
    found: discover.Discovery = run.result
    frequencies, alphabet = found.background.frequencies, found.sequences.alphabet
    reports = _reports(found, proven)
    matrices = [report.matrix for report in reports]
    return meme(matrices, frequencies, found.both_strands, alphabet, sample_remarks(reports))


def _sites(proven: bool, run: AnalysisRun, _: Progress) -> Iterator[str]:
    numbered = enumerate(_reports(run.result, proven), start=1)
    labelled = [(str(rank), each.sites) for rank, each in numbered]
    return tsv(site_files.site_table(labelled, run.result.sequences))


def _called(write: Callable[..., Iterator[str]], run: AnalysisRun, _: Progress) -> Iterator[str]:
    called = ((each.name, each.sites.take(each.believed)) for each in _reports(run.result, True))
    return write(called, run.result.sequences)


def _lines(run: AnalysisRun) -> Iterator[str]:
    described = findings(run.result)
    yield described.summary
    for index, report in enumerate(described.reports):
        said = report.sentence if report.is_proven else f"{report.brief}. {report.sentence}"
        yield f"{described.number(index)}. {report.name}  {said}"
    if control := run.given.get("control"):
        yield described.against(control.name, searched=True).method[1]


def _json(run: AnalysisRun) -> dict[str, Any]:
    found: discover.Discovery = run.result
    listed = list(rows({**findings(found).table, "consensus": [fit.name for fit in found.fits]}))
    return {
        "motifs": listed[: len(found.motifs)],
        "candidates": listed[len(found.motifs) :],
        "set_aside": list(rows(set_aside.overview(set_aside.reports(found)))),
        "background_order": found.background.order,
    }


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
            "sequences settings background both_strands notices edits set_aside has_e_values",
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
            "A folder for the motifs, their sites and logos, any unproven candidates, "
            "what was set aside, and a project.",
            {
                "motifs.meme": partial(_meme, True),
                "sites.tsv": partial(_sites, True),
                "sites.bed": partial(_called, site_files.bed),
                "sites.gff3": partial(_called, site_files.gff3),
                "candidates.meme": partial(_meme, False),
                "candidates.tsv": partial(_sites, False),
                "set_aside.tsv": lambda run, _: tsv(set_aside.places(run.result)),
                "set_aside.bed": lambda run, _: tracks.bed(set_aside.tracks(run.result)),
                "set_aside.gff3": lambda run, _: tracks.gff3(set_aside.tracks(run.result)),
                "set_aside.svg": OtherFigure("set_aside:logos"),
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
