"""`motifstudio compare`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from motifstudio.analyses import compare as analysis
from motifstudio.analyses.compare import CompareSettings, Comparison
from motifstudio.analyses.compare import repeats as found
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    notices_of,
    read,
    report,
    sequences_in,
    showing_progress,
)
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import number
from motifstudio.formats.bedgraph import bedgraph, bin_width
from motifstudio.formats.output import check_outputs, encoded, write_together
from motifstudio.formats.tables import tsv

DEFAULTS = CompareSettings()


def compare(
    file: Path,
    /,
    *,
    settings: Annotated[CompareSettings, Flattened] = DEFAULTS,
    context: Path | None = None,
    track: Path | None = None,
    track_bin: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    repeats: Path | None = None,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Find which model describes some sequences in the fewest bits.

    Parameters
    ----------
    context
        Sequences that the experts and repeats models may copy from at no cost.
    track
        Write the bits that each letter costs under the best model, as bedGraph.
    track_bin
        Letters to average in the track. By default 1, or more beyond a million letters.
    repeats
        Write the repeats that were found, as a table.
    """
    check_outputs([track, repeats], [file, context])
    with showing_progress() as progress:
        paths = [file] if context is None else [file, context]
        readings = [read(path, alphabet, progress.part(0, 0.02), answers) for path in paths]
        sequences, *given = map(sequences_in, readings)
        with about(file, context):
            result = analysis.run(sequences, settings, progress.part(0.02, 0.95), *given)
            if track and not result.tracked:
                raise UserError("Motif models have no track. Add another model, such as markov0.")
            if repeats and not result.repeats_from:
                raise UserError("Only the experts and repeats models find repeats. Add one.")
        files = {repeats: tsv(found.table(result))} if repeats else {}
        if track:
            files[track] = _track(result, track_bin, progress.part(0.95, 1))
        write_together({path: encoded(chunks) for path, chunks in files.items()})
    notices = [*notices_of(*readings), *result.notices]
    table = result.table()
    models = [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    facts = {
        "letters": result.letters,
        "best": result.best.name,
        "models": models,
        "notices": notices,
    }
    repeated = [found.summary(result)] * bool(len(result.repeats))
    report(json, facts, *notices, result.summary, *repeated, "", *_lines(result))


def _track(result: Comparison, width: int | None, progress: Progress) -> Iterator[str]:
    name = result.tracked[0]
    costs = analysis.track(result, name, progress.part(0, 0.2))
    title = f"{name}, bits per {result.sequences.alphabet.unit}"
    width = min(width or bin_width(len(costs)), len(costs))
    return bedgraph(title, costs, result.sequences, width, progress.part(0.2, 1))


def _lines(result: Comparison) -> list[str]:
    rows = [("model", "H", "D|H", "total", f"per {result.sequences.alphabet.unit}", "")]
    for m in result.messages:
        bits = number(m.model_bits), number(m.data_bits), number(m.total_bits)
        rows.append((m.name, *bits, number(m.total_bits / result.letters, 4), m.detail))
    width = 2 + max(len(cell) for row in rows for cell in row[1:-1])
    return [
        f"{name:9}{''.join(cell.rjust(width) for cell in cells)}  {detail}".rstrip()
        for name, *cells, detail in rows
    ]
