"""The declaration of matching to known motifs, which the window shows as a tab."""

from collections.abc import Iterator
from typing import Any

from motifstudio.analyses import match
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, rows
from motifstudio.analyses.common.inputs import Given, motifs_in
from motifstudio.analyses.common.settings import Settings
from motifstudio.core import wording
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally


def _queries(given: Given, _: Settings, progress: Progress) -> tuple[Motif, ...]:
    if isinstance(given.content, Sequences):
        return (Tally.of_alignment(given.content, progress).as_matrix(given.stem),)
    return motifs_in(given.content)


def _lines(run: AnalysisRun) -> Iterator[str]:
    for query, matches in zip(run.result.queries, run.result.matches, strict=True):
        yield f"{query.title}: {match.summary(matches)}"
        for each in matches:
            yield (
                f"  {each.matrix.title:28} E = {wording.e_value(each.e_value):8} "
                f"similarity {wording.number(each.similarity, 2)}  "
                f"offset {wording.signed(each.offset, 0)}{', reversed' * each.reverse}"
            )


def _json(run: AnalysisRun) -> dict[str, Any]:
    return {
        "motifs": [
            {"name": query.name, "matches": list(rows(match.columns(matches)))}
            for query, matches in zip(run.result.queries, run.result.matches, strict=True)
        ]
    }


MATCH = Analysis(
    id="match",
    help="Name the known motifs that are most like each of some motifs.",
    inputs=(
        Input(
            "motifs",
            "motifs",
            "A motif file, or aligned sites.",
            take=_queries,
            if_empty=("motif", *match.columns(())),
        ),
        Input(
            "library",
            "motifs",
            "A motif file to search instead of JASPAR CORE.",
            label="Library",
            optional=True,
        ),
    ),
    settings=match.MatchSettings,
    run=match.run,
    result=match.Matches,
    noun="Matches",
    records=(
        record("matches", match.Matches, "queries settings library matches"),
        record("match settings", match.MatchSettings, "count"),
        record("match", match.MotifMatch, "matrix offset reverse similarity p_value e_value"),
    ),
    figure="results:matches",
    lines=_lines,
    json=_json,
)
ANALYSES = (MATCH,)
