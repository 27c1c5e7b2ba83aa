"""The declaration of Scan."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from pydantic import Field

from motifstudio.analyses import scan
from motifstudio.analyses.common import declaration
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry, Output
from motifstudio.analyses.common.inputs import (
    FoundMotif,
    Given,
    has_sequences,
    motifs_in,
    sequences_in,
)
from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.common.warm_up import WarmUp, planted
from motifstudio.analyses.scan.tables import all_hits, findings
from motifstudio.core import wording
from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.core.sequences import Sequences
from motifstudio.core.sparse_sequences import SparseSequences
from motifstudio.engine.scanning.pattern import Pattern, PatternHits
from motifstudio.formats import site_files

MOTIFS_SHOWN = 10


class ScanOptions(Settings):
    model: scan.MotifModel = Field(
        "matrix",
        description="What to make of aligned sites. A tree lets a column depend on another.",
    )


def _motifs(given: Given, options: ScanOptions, progress: Progress) -> Sequence[Motif]:
    if options.model == "matrix" and not isinstance(given.content, Sequences):
        return motifs_in(given.content)
    if not has_sequences(given.content):
        raise UserError("A tree is fitted to aligned sites, not to a matrix.")
    name = given.content.report.name if isinstance(given.content, FoundMotif) else given.stem
    return [scan.of_alignment(name, sequences_in(given.content), options.model, progress)]


def _exercise(progress: Progress) -> None:
    from motifstudio.engine.scanning.kmer_filter import FEWEST_PWMS_TO_INDEX

    motifs = [Motif("", DNA, np.eye(4))] * FEWEST_PWMS_TO_INDEX
    scan.run(motifs, planted(), scan.ScanSettings(p_value=0.1), progress)


def _hits(
    write: Callable[..., Iterator[str]], run: AnalysisRun, progress: Progress
) -> Iterator[str]:
    progress.report(0, "Writing the hits")
    return write(all_hits(run.result, progress), run.result.sequences)


def _lines(run: AnalysisRun) -> Iterator[str]:
    result: scan.Scan = run.result
    yield from (findings(result).method[0], result.summary)
    ranking, count = result.ranking, len(result.motifs)
    for rank in range(min(count, MOTIFS_SHOWN) if count > 1 else 0):
        q_value, index = ranking.q_value[rank], ranking.motif[rank]
        evidence = "< 1e−100" if q_value < 1e-100 else f"= {wording.probability(q_value)}"
        significant = result.significant[index]
        best = f"; {significant:,} at q ≤ {scan.SIGNIFICANT}" if significant else ""
        yield (
            f"{rank + 1:3}. {result.motifs[index].title}: "
            f"{wording.counted(int(ranking.hits[rank]), 'hit')}; {result.explained(rank)} "
            f"(q {evidence}){best}"
        )


def _json(run: AnalysisRun) -> dict[str, Any]:
    result: scan.Scan = run.result
    return {
        "hits": int(result.ranking.hits.sum()),
        "significant_hits": int(result.significant.sum()),
        "background": result.settings.background,
        "fitted_order": result.fitted_order,
        "summary": result.summary,
        "motifs": list(declaration.rows(findings(result).table)),
    }


SCAN = Analysis(
    id="scan",
    help="Find every match to some motifs, with exact p-values.",
    inputs=(
        Input(
            "motifs",
            "motifs",
            "A motif file, or aligned sites without gaps.",
            label="Motifs",
            missing="No motif that is open suits these sequences. "
            "Type a word, or open a motif file.",
            tip="Those that suit the sequences.",
            take=_motifs,
            fits={"": {}, ", with dependence": {"model": "tree"}},
            typed=scan.of_word,
            kept=lambda result: result.motifs,
            if_empty=tuple(site_files.HIT_COLUMNS),
        ),
        Input("sequences", "genome", label="In", tip="Any sequences or genome that is open."),
        Input(
            "control",
            "sequences",
            "Rank the motifs by their enrichment over these sequences, instead of over chance.",
            label="Control set",
            tip="Rank motifs by their excess over these sequences.",
            optional=True,
            like="sequences",
            blamed=False,
        ),
        Input(
            "features",
            "genes",
            "A GFF3, GTF or GenBank file, to give each hit its nearest gene and the distance.",
            label="Genes",
            tip="Name the gene whose start is nearest to each hit.",
            optional=True,
            blamed=False,
        ),
    ),
    main="sequences",
    settings=scan.ScanSettings,
    options=ScanOptions,
    run=scan.run,
    warm_up=WarmUp("scanning", _exercise),
    result=scan.Scan,
    noun="Scan",
    records=(
        record(
            "scan",
            scan.Scan,
            "sequences settings frequencies fitted_order both_strands motifs found ranking "
            "controlled notices components best_only genome sampled",
        ),
        record(
            "sparse sequences",
            SparseSequences,
            "alphabet codes offsets names lowercase features weights places genes blocks",
        ),
        record("scan settings", scan.ScanSettings, "p_value background best_words strands"),
        record(
            "found",
            PatternHits,
            "pattern place reverse bits level p_values q_values windows clumping thresholds "
            "expected best_p_value",
        ),
        record("pattern", Pattern, "parents bits"),
        record("ranking", scan.Ranking, "motif name hits expected enrichment p_value q_value"),
    ),
    findings=lambda result, control: findings(result).against(control, searched=False),
    menu=MenuEntry(
        "Scan",
        "Find every match to a motif, or to each of a library.",
        "Scanning",
        order=11,
        shortcut="Ctrl+K",
        icon="crosshair",
        tip="Find the matches to known motifs",
    ),
    outputs=(
        Output(
            "output",
            "A .tsv, .bed or .gff3 file for the hits.",
            {
                ".tsv": partial(_hits, site_files.hit_tsv),
                ".bed": partial(_hits, site_files.bed),
                ".gff3": partial(_hits, site_files.gff3),
            },
            required=True,
        ),
    ),
    lines=_lines,
    json=_json,
)
ANALYSES = (SCAN,)
