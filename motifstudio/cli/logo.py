"""`motifstudio logo`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from motifstudio.analyses.logo import LogoSettings, run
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
    showing_progress,
)
from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.tally import Tally
from motifstudio.figures import export
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.output import check_outputs, write_text
from motifstudio.formats.tables import tsv

DEFAULTS = LogoSettings()


def logo(
    file: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    width_mm: float = export.USUAL_WIDTH_MM,
    height_mm: float | None = None,
    dpi: Annotated[
        int, Parameter(validator=validators.Number(gte=30, lte=2400))
    ] = export.USUAL_DPI,
    motif: str | None = None,
    settings: Annotated[LogoSettings, Flattened] = DEFAULTS,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Draw the logo of an alignment or a motif.

    Parameters
    ----------
    output
        A figure (.svg, .pdf or .png), or its numbers (.tsv).
    width_mm
        Long logos wrap to fit.
    height_mm
        By default, whatever the width calls for.
    dpi
        For PNG.
    motif
        The ID or name of the motif to draw, from a file of several; otherwise the first.
    """
    suffix = output.suffix.lower()
    if suffix not in (*export.IMAGE_SUFFIXES, ".tsv"):
        raise UserError(f"{output.name}: The name must end in .svg, .pdf, .png or .tsv.")
    check_outputs([output], [file])
    with showing_progress() as progress:
        reading = read(file, alphabet, progress.part(0, 0.7), answers)
        content, notices = reading.content, notices_of(reading)
        matrices = () if isinstance(content, Sequences) else motifs_in(reading)
        with about(file):
            if isinstance(content, Sequences):
                tally = Tally.of_alignment(content, progress.part(0.7, 1), weighted=True)
            else:
                matrix = matrices[0] if motif is None else _named(matrices, motif)
                notices += [f"Drew {matrix.title}; --motif picks another."] * (len(matrices) > 1)
                tally = Tally.of_matrix(matrix)
            drawn = run(tally, settings)
    if suffix == ".tsv":
        write_text(output, tsv(drawn.table()))
    else:
        export.start_without_display()
        with about(output):
            figure = LogoFigure(LIGHT).display(drawn).on_paper(LIGHT, whole=True)
            contents = export.Page([figure], width_mm, height_mm).prepare(suffix, dpi)
        export.write_bytes(output, contents())
    facts = {
        "output": str(output),
        "width": tally.width,
        "summary": drawn.summary,
        "notices": notices,
    }
    report(json, facts, *notices, drawn.summary, f"Wrote {output}")


def _named(matrices: tuple[CountMatrix, ...], name: str) -> CountMatrix:
    for matrix in matrices:
        if name.casefold() in (matrix.title.casefold(), *matrix.title.casefold().split()):
            return matrix
    raise UserError(f"It has no motif called “{name}”.")
