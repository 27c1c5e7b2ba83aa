"""The declaration of a logo, which the window shows as a tab."""

from collections.abc import Iterator

from pydantic import Field

from motifstudio.analyses import logo
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, Output, table_text
from motifstudio.analyses.common.inputs import Given, matrices_in
from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.logo.contributions import of_matrix
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally


class WhichMotif(Settings):
    motif: str | None = Field(
        None,
        description="The ID or name of the motif to draw, from a file of several; "
        "otherwise the first.",
    )


def _subject(given: Given, options: WhichMotif, progress: Progress) -> Tally | Motif:
    if isinstance(given.content, Sequences):
        return Tally.of_alignment(given.content, progress, weighted=True)
    for matrix in matrices_in(given.content):
        title = matrix.title.casefold()
        if options.motif is None or options.motif.casefold() in (title, *title.split()):
            return matrix
    raise UserError(f"It has no motif called “{options.motif}”.")


def _run(subject: Tally | Motif, settings: logo.LogoSettings, _: Progress) -> logo.Logo:
    drawn = (
        of_matrix(subject, settings) if isinstance(subject, Motif) else logo.run(subject, settings)
    )
    if not settings.crop(drawn.full_width):
        first, last = map(settings.numbering.label, (0, drawn.full_width - 1))
        raise UserError(f"No column is in that range. Its positions run {first} to {last}.")
    return drawn


def _notices(run: AnalysisRun) -> Iterator[str]:
    drawn = run.values["source"]
    if isinstance(drawn, Motif) and len(matrices_in(run.given["source"].content)) > 1:
        yield f"Drew {drawn.title}; --motif picks another."


LOGO = Analysis(
    id="logo",
    help="Draw the logo of an alignment or a motif.",
    inputs=(Input("source", "motif", "An alignment, or a motif file.", take=_subject),),
    settings=logo.LogoSettings,
    options=WhichMotif,
    run=_run,
    result=logo.Logo,
    figure="logo:whole_logo",
    outputs=(
        Output(
            "output",
            "A figure (.svg, .pdf or .png), or its numbers (.tsv).",
            {".svg": "figure", ".pdf": "figure", ".png": "figure", ".tsv": table_text},
            required=True,
        ),
    ),
    notices=_notices,
    json=lambda run: {
        "output": str(run.output),
        "width": run.result.full_width,
        "summary": run.result.summary,
    },
)
ANALYSES = (LOGO,)
