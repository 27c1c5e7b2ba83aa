"""`motifstudio align`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from motifstudio.analyses.align import Alignments, AlignSettings, run
from motifstudio.analyses.common import warm_up
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    notices_of,
    read,
    report_list,
    sequences_in,
    showing_progress,
)
from motifstudio.core import wording

DEFAULTS = AlignSettings()


def align(
    queries: Path,
    targets: Path | None = None,
    /,
    *,
    settings: Annotated[AlignSettings, Flattened] = DEFAULTS,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Align every query with every target, and say which pairs are related.

    Parameters
    ----------
    queries
        Sequences to align.
    targets
        Sequences to align them with. Without these, each pair of queries is aligned once.
    """
    paths = [queries] if targets is None else [queries, targets]
    with showing_progress() as progress:
        readings = [read(path, alphabet, progress.part(0, 0.05), answers) for path in paths]
        sets = [sequences_in(reading) for reading in readings]
        warm_up.compile_once("pairwise", progress)
        with about(*paths):
            result = run(sets[0], sets[-1], settings, progress.part(0.05, 1))
    if json:
        report_list(_records(result), notices_of(*readings))
        return
    print(*notices_of(*readings), result.summary, sep="\n")
    query_width, target_width = (max(map(len, each.names)) for each in (sets[0], sets[-1]))
    for pair in _records(result):
        print(
            f"{pair['query']:{query_width}}  {pair['target']:{target_width}}",
            f"{wording.signed(pair['bits']):>9} bits",
            f"{'related' if pair['related'] else 'unrelated':9}",
            f"{pair['query_start']}-{pair['query_end']}",
            f"{pair['target_start']}-{pair['target_end']} ({pair['strand']})",
            sep="  ",
        )


def _records(result: Alignments) -> Iterator[dict[str, Any]]:
    table = result.table()
    for row in zip(*(np.asarray(column).tolist() for column in table.values()), strict=True):
        yield dict(zip(table, row, strict=True))
