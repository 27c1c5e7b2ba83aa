"""`motifstudio discover`"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio.analyses.common import warm_up
from motifstudio.analyses.common.dataset import prepare
from motifstudio.analyses.common.site_report import Findings, sample_remarks
from motifstudio.analyses.discover import DiscoverSettings, Discovery, run
from motifstudio.analyses.discover.tables import findings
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
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.figures import export
from motifstudio.figures.findings import logos_with_histograms
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.meme import meme
from motifstudio.formats.output import check_folder, encoded, write_folder
from motifstudio.formats.reading import Reading
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import tsv
from motifstudio.project import file
from motifstudio.project.document import Document, Item, Role, Source
from motifstudio.project.saved import Project

DEFAULTS = DiscoverSettings()
FILES = ("motifs.meme", "sites.tsv", "motifs.svg", "motifs.pdf", "run.motifstudio")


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
        A folder for motifs.meme, sites.tsv, motifs.svg, motifs.pdf and run.motifstudio.
    control
        Sequences that should lack the motifs.
    start_matrix
        A motif file, whose first motif is where the search begins.
    """
    check_folder(output, FILES, [sequences, control, start_matrix])
    with showing_progress() as progress:
        reading = read(sequences, alphabet, progress.part(0, 0.02), answers)
        searched = sequences_in(reading)
        others: dict[Role, Reading] = {}
        contrast = start = None
        if control:
            others["control"] = read(
                control, searched.alphabet.name, progress.part(0.02, 0.03), answers
            )
            contrast = sequences_in(others["control"])
        if start_matrix:
            others["start"] = read(start_matrix, None, progress.part(0, 0), answers)
            start = motifs_in(others["start"])[0]
        warm_up.compile_once("discovery", progress)
        with about(sequences):
            found = run(searched, settings, progress.part(0.03, 1), contrast, start)
        project = _project(found, reading, others, start, progress.part(1, 1))
    described = findings(found)
    _write(found, described, project, output)

    table = {**described.table, "consensus": [motif.name for motif in found.motifs]}
    notices = [*notices_of(reading, *others.values()), *found.notices]
    facts = {
        "motifs": [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)],
        "background_order": found.background.order,
        "notices": notices,
    }
    lines = [f"{rank}. {r.name}  {r.sentence}" for rank, r in enumerate(described.reports, start=1)]
    if control:
        lines.append(described.against(others["control"].name, searched=True).method[1])
    report(json, facts, *notices, described.summary, *lines, f"Wrote {output}")


def _project(
    found: Discovery,
    searched: Reading,
    others: Mapping[Role, Reading],
    start: Motif | None,
    progress: Progress,
) -> Project:
    """As if the search had been run in the window."""
    parent = Item(searched.name, prepare(searched, progress))
    inputs = {role: Item(each.name, prepare(each, progress)) for role, each in others.items()}
    sources = {role: item.as_source for role, item in inputs.items()}
    if start:
        sources["start"] = Source(start.title)
    result = Item("Search 1", found, parent.key, sources=sources)
    return Project(
        Document((parent, *inputs.values(), result)), result.opening_address, from_command=True
    )


def _write(found: Discovery, described: Findings, project: Project, folder: Path) -> None:
    matrices = [each.matrix for each in described.reports]
    labelled = [(str(rank), motif.sites) for rank, motif in enumerate(found.fits, start=1)]
    export.start_without_display()
    page = export.Page(logos_with_histograms(LIGHT, described), export.USUAL_WIDTH_MM)
    frequencies, alphabet = found.background.frequencies, found.sequences.alphabet
    remarks = sample_remarks(described.reports)
    contents = (
        encoded(meme(matrices, frequencies, found.both_strands, alphabet, remarks)),
        encoded(tsv(site_table(labelled, found.sequences))),
        [page.prepare(".svg")()],
        [page.prepare(".pdf")()],
        [file.as_bytes(project, Progress())],
    )
    write_folder(folder, dict(zip(FILES, contents, strict=True)))
