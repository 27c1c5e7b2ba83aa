"""`motifstudio logo`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from motifstudio.analyses.logo import LogoSettings, run
from motifstudio.analyses.logo.contributions import of_matrix
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    matrices_in,
    notices_of,
    read,
    report,
    showing_progress,
)
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.figures import export
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.output import check_outputs, write_text
from motifstudio.formats.tables import tsv
from motifstudio.project.paper import USUAL_DPI, USUAL_FONT_PT, USUAL_WIDTH_MM

DEFAULTS = LogoSettings()


def logo(
    file: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    width_mm: float = USUAL_WIDTH_MM,
    height_mm: Annotated[float | None, Parameter(validator=validators.Number(gt=0))] = None,
    font_pt: Annotated[
        float, Parameter(validator=validators.Number(gte=4, lte=72))
    ] = USUAL_FONT_PT,
    dpi: Annotated[int, Parameter(validator=validators.Number(gte=30, lte=2400))] = USUAL_DPI,
    transparent: Annotated[bool, Parameter(negative="")] = False,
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
    font_pt
        The size of axis labels and numbers, in points as printed.
    dpi
        For PNG.
    transparent
        Leave out the white ground.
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
        matrices = () if isinstance(content, Sequences) else matrices_in(reading)
        with about(file):
            if isinstance(content, Sequences):
                tally = Tally.of_alignment(content, progress.part(0.7, 1), weighted=True)
                drawn = run(tally, settings)
            else:
                matrix = matrices[0] if motif is None else _named(matrices, motif)
                notices += [f"Drew {matrix.title}; --motif picks another."] * (len(matrices) > 1)
                drawn = of_matrix(matrix, settings)
            if not settings.crop(drawn.full_width):
                first, last = map(settings.numbering.label, (0, drawn.full_width - 1))
                raise UserError(f"No column is in that range. Its positions run {first} to {last}.")
    if suffix == ".tsv":
        write_text(output, tsv(drawn.table()))
    else:
        export.start_without_display()
        with about(output):
            figure = LogoFigure(LIGHT).display(drawn).on_paper(LIGHT, whole=True)
            page = export.Page([figure], width_mm, height_mm, font_pt, transparent)
            contents = page.prepare(suffix, dpi)
        export.write_bytes(output, contents())
    facts = {
        "output": str(output),
        "width": drawn.full_width,
        "summary": drawn.summary,
        "notices": notices,
    }
    report(json, facts, *notices, drawn.summary, f"Wrote {output}")


def _named(matrices: tuple[Motif, ...], name: str) -> Motif:
    for matrix in matrices:
        if name.casefold() in (matrix.title.casefold(), *matrix.title.casefold().split()):
            return matrix
    raise UserError(f"It has no motif called “{name}”.")
