"""`motifstudio discover`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio.analyses import warm_up
from motifstudio.analyses.discover import DiscoverSettings, Discovery, run
from motifstudio.analyses.discovery_report import findings
from motifstudio.analyses.site_report import Findings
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
from motifstudio.figures import export
from motifstudio.figures.findings import logos_with_histograms
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.meme import meme
from motifstudio.formats.output import check_folder, encoded, write_folder
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import tsv

DEFAULTS = DiscoverSettings()
FILES = ("motifs.meme", "sites.tsv", "motifs.svg", "motifs.pdf")


def discover(
    sequences: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    control: Path | None = None,
    start_matrix: Path | None = None,
    settings: Annotated[DiscoverSettings, Flattened] = DEFAULTS,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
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
    check_folder(output, FILES, [sequences, control, start_matrix])
    with showing_progress() as progress:
        reading = read(sequences, alphabet, progress.part(0, 0.02), answers)
        searched = sequences_in(reading)
        readings, contrast, start = [reading], None, None
        if control:
            readings.append(
                read(control, searched.alphabet.name, progress.part(0.02, 0.03), answers)
            )
            contrast = sequences_in(readings[-1])
        if start_matrix:
            readings.append(read(start_matrix, None, progress.part(0, 0), answers))
            start = motifs_in(readings[-1])[0]
        warm_up.compile_once("discovery", progress)
        with about(sequences):
            found = run(searched, settings, progress.part(0.03, 1), contrast, start)
    described = findings(found)
    _write(found, described, output)

    table = {**described.table, "consensus": [motif.name for motif in found.motifs]}
    notices = [*notices_of(*readings), *found.notices]
    facts = {
        "motifs": [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)],
        "background_order": found.background.order,
        "notices": notices,
    }
    lines = [f"{rank}. {r.name}  {r.sentence}" for rank, r in enumerate(described.reports, start=1)]
    report(json, facts, *notices, described.summary, *lines, f"Wrote {output}")


def _write(found: Discovery, described: Findings, folder: Path) -> None:
    matrices = [each.matrix for each in described.reports]
    labelled = [(str(rank), motif.sites) for rank, motif in enumerate(found.motifs, start=1)]
    export.start_without_display()
    page = export.Page(logos_with_histograms(LIGHT, described), export.USUAL_WIDTH_MM)
    frequencies, alphabet = found.background.frequencies, found.sequences.alphabet
    contents = (
        encoded(meme(matrices, frequencies, found.both_strands, alphabet)),
        encoded(tsv(site_table(labelled, found.sequences))),
        [page.prepare(".svg")()],
        [page.prepare(".pdf")()],
    )
    write_folder(folder, dict(zip(FILES, contents, strict=True)))
