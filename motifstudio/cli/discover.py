"""`motifstudio discover`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio.analyses import motif_logo, motif_summary, warm_up
from motifstudio.analyses.discover import DiscoverSettings, Discovery, run
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    about,
    notices_of,
    read,
    report,
    sequences_in,
    showing_progress,
)
from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.sequences import Sequences
from motifstudio.figures import export
from motifstudio.figures.search import search_figures
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.folder import check_folder, write_together
from motifstudio.formats.meme import meme
from motifstudio.formats.reading import Reading
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import tsv

DEFAULTS = DiscoverSettings()


def discover(
    sequences: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    control: Path | None = None,
    start_matrix: Path | None = None,
    settings: Annotated[DiscoverSettings, Flattened] = DEFAULTS,
    alphabet: AlphabetFlag = None,
    json: AsJson = False,
) -> None:
    """Find motifs with the Gibbs sampler.

    Parameters
    ----------
    output
        A folder for motifs.meme, sites.tsv, motifs.svg and motifs.pdf.
    control
        Sequences that should lack the motifs.
    start_matrix
        A motif file, whose first motif is where the search begins.
    """
    check_folder(output)
    with showing_progress() as progress:
        reading = read(sequences, alphabet, progress.part(0, 0.02))
        searched = sequences_in(reading)
        controls = (
            [read(control, searched.alphabet.name, progress.part(0.02, 0.03))] if control else []
        )
        contrast = sequences_in(controls[0]) if controls else None
        start = (
            _first_matrix(read(start_matrix, None, progress.part(0, 0))) if start_matrix else None
        )
        warm_up.compile_once("discovery", progress)
        with about(sequences):
            found = run(searched, settings, progress.part(0.03, 1), contrast, start)
    _write(found, output)

    table, notices = motif_summary.table(found), [*notices_of(reading, *controls), *found.notices]
    facts = {
        "motifs": [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)],
        "background_order": found.background.order,
        "notices": notices,
    }
    lines = [
        f"{rank}. {motif.name}  {motif_summary.sentence(found, motif)}"
        for rank, motif in enumerate(found.motifs, start=1)
    ]
    report(json, facts, *notices, motif_summary.overall(found), *lines, f"Wrote {output}")


def _first_matrix(reading: Reading) -> CountMatrix:
    if isinstance(reading.content, Sequences):
        raise UserError(f"{reading.name}: It holds sequences, and a motif is needed here.")
    return reading.content[0]


def _write(found: Discovery, folder: Path) -> None:
    matrices = [motif_logo.matrix_of(found, motif) for motif in found.motifs]
    labelled = [(str(rank), motif.sites) for rank, motif in enumerate(found.motifs, start=1)]
    export.start_without_display()
    page = export.Page(search_figures(LIGHT, found), export.USUAL_WIDTH_MM)
    texts = {
        "motifs.meme": meme(
            matrices, found.background.frequencies, found.both_strands, found.sequences.alphabet
        ),
        "sites.tsv": tsv(site_table(labelled, found.sequences)),
    }
    write_together(
        folder,
        {name: map(str.encode, chunks) for name, chunks in texts.items()}
        | {f"motifs{suffix}": [page.prepare(suffix)()] for suffix in (".svg", ".pdf")},
    )
