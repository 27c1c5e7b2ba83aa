"""`motifstudio match`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from motifstudio.analyses.match import MotifMatch, closest, jaspar, summary
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    ReadFlag,
    about,
    motifs_in,
    notices_of,
    read,
    report,
    showing_progress,
)
from motifstudio.core import wording
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally


def match(
    motifs: Path,
    /,
    *,
    library: Path | None = None,
    count: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 5,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Name the known motifs that are most like each of some motifs.

    Parameters
    ----------
    motifs
        A motif file, or aligned sites.
    library
        A motif file to search instead of JASPAR CORE.
    count
        How many matches to list for each motif.
    """
    with showing_progress() as progress:
        reading = read(motifs, alphabet, progress.part(0, 0.05), answers)
        own = [read(library, None, progress.part(0.05, 0.1), answers)] if library else []
        known = motifs_in(own[0]) if own else jaspar()
        if isinstance(reading.content, Sequences):
            with about(motifs):
                tally = Tally.of_alignment(reading.content, progress.part(0.1, 0.1))
            queries: tuple[Motif, ...] = (tally.as_matrix(motifs.stem),)
        else:
            queries = motifs_in(reading)
        with about(motifs, library):
            found = progress.part(0.1, 1).map(
                lambda query: closest(query, known, progress.part(0, 0), count), queries
            )
    notices, lines, records = notices_of(reading, *own), [], []
    for query, matches in zip(queries, found, strict=True):
        lines += [f"{query.title}: {summary(matches)}", *map(_line, matches)]
        records.append({"name": query.name, "matches": list(map(_record, matches))})
    report(json, {"motifs": records, "notices": notices}, *notices, *lines)


def _record(match: MotifMatch) -> dict[str, object]:
    return {
        "name": match.matrix.name,
        "description": match.matrix.description,
        "offset": match.offset,
        "strand": "-" if match.reverse else "+",
        "similarity": match.similarity,
        "p_value": match.p_value,
        "e_value": match.e_value,
    }


def _line(match: MotifMatch) -> str:
    return (
        f"  {match.matrix.title:28} E = {wording.e_value(match.e_value):8} "
        f"similarity {wording.number(match.similarity, 2)}  "
        f"offset {wording.signed(match.offset, 0)}{', reversed' * match.reverse}"
    )
