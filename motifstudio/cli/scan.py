"""`motifstudio scan`"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from cyclopts import Parameter

from motifstudio.analyses.common import warm_up
from motifstudio.analyses.scan import (
    SIGNIFICANT,
    MotifModel,
    Scan,
    ScanSettings,
    of_alignment,
    run,
)
from motifstudio.analyses.scan.tables import all_hits, findings
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    motifs_in,
    notices_of,
    read,
    report,
    sequences_in,
    showing_progress,
)
from motifstudio.core import wording
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats import site_files
from motifstudio.formats.output import check_outputs, write_text
from motifstudio.formats.reading import Reading

DEFAULTS = ScanSettings()
WRITERS = {".tsv": site_files.hit_tsv, ".bed": site_files.bed, ".gff3": site_files.gff3}
MOTIFS_SHOWN = 10


def scan(
    motifs: Path,
    sequences: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    settings: Annotated[ScanSettings, Flattened] = DEFAULTS,
    control: Path | None = None,
    model: MotifModel = "matrix",
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Find every match to some motifs, with exact p-values.

    Parameters
    ----------
    motifs
        A motif file, or aligned sites without gaps.
    output
        A .tsv, .bed or .gff3 file for the hits.
    control
        Rank the motifs by their enrichment over these sequences, instead of over chance.
    model
        What to make of aligned sites. A tree lets a column depend on another.
    """
    write = WRITERS.get(output.suffix.lower())
    if write is None:
        raise UserError(f"{output.name}: The output must end in .tsv, .bed or .gff3.")
    check_outputs([output], [motifs, sequences, control])
    with showing_progress() as progress:
        readings = [read(motifs, alphabet, progress.part(0, 0.02), answers)]
        sought = _motifs(readings[0], motifs, model, progress.part(0.02, 0.03))
        readings.append(read(sequences, alphabet, progress.part(0.03, 0.1), answers))
        searched = sequences_in(readings[1])
        if control:
            readings.append(
                read(control, searched.alphabet.name, progress.part(0.1, 0.12), answers)
            )
        contrast = sequences_in(readings[2]) if control else None
        warm_up.compile_once("scanning", progress)
        with about(motifs, sequences):
            result = run(sought, searched, settings, progress.part(0.12, 0.6), contrast)
        progress.report(0.6, "Writing the hits")
        write_text(output, write(all_hits(result, progress.part(0.6, 1)), result.sequences))

    described, notices = findings(result), [*notices_of(*readings), *result.notices]
    columns = [np.asarray(column).tolist() for column in described.table.values()]
    facts = {
        "hits": int(result.ranking.hits.sum()),
        "significant_hits": int(result.significant.sum()),
        "background": settings.background,
        "fitted_order": result.fitted_order,
        "summary": result.summary,
        "motifs": [
            dict(zip(described.table, map(_known, row), strict=True))
            for row in zip(*columns, strict=True)
        ],
        "notices": notices,
    }
    leaders = range(min(len(sought), MOTIFS_SHOWN) if len(sought) > 1 else 0)
    lines = [described.method[0], described.summary, *(_line(result, rank) for rank in leaders)]
    report(json, facts, *notices, *lines, f"Wrote {output}")


def _motifs(reading: Reading, path: Path, model: MotifModel, progress: Progress) -> Sequence[Motif]:
    if isinstance(reading.content, Sequences):
        with about(path):
            return [of_alignment(path.stem, reading.content, model, progress)]
    if model == "tree":
        raise UserError(f"{reading.name}: A tree is fitted to aligned sites, not to a matrix.")
    return motifs_in(reading)


def _known(value: object) -> object:
    return None if isinstance(value, float) and math.isnan(value) else value


def _line(result: Scan, rank: int) -> str:
    ranking = result.ranking
    q_value = ranking.q_value[rank]
    evidence = "< 1e−100" if q_value < 1e-100 else f"= {wording.probability(q_value)}"
    significant = result.significant[ranking.motif[rank]]
    best = f"; {significant:,} at q ≤ {SIGNIFICANT}" if significant else ""
    return (
        f"{rank + 1:3}. {result.motifs[ranking.motif[rank]].title}: "
        f"{wording.counted(int(ranking.hits[rank]), 'hit')}; {result.explained(rank)} "
        f"(q {evidence}){best}"
    )
