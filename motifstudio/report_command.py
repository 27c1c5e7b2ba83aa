"""`motifstudio report`, apart from the other file commands, which need none of its imports."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio import terminal
from motifstudio.core.errors import UserError
from motifstudio.core.wording import counted
from motifstudio.formats.projects import is_project
from motifstudio.project.report.parts import ReportSettings
from motifstudio.terminal import AsJson, Flattened


def report(
    project: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    settings: Annotated[ReportSettings | None, Flattened] = None,
    json: AsJson = False,
) -> None:
    """Write a project as one web page, with its figures, tables and methods.

    Parameters
    ----------
    output
        An .html file.
    """
    from motifstudio.figures.export import start_without_display
    from motifstudio.figures.report import Report
    from motifstudio.project import file

    terminal.check_suffix(output, [".html"])
    terminal.check_writable([output], [project])
    if project.is_file() and not is_project(project):
        raise UserError(f"{project.name}: It is not a project. Any command's --project writes one.")
    start_without_display()
    with terminal.showing_progress() as progress:
        saved = file.load(project, progress.part(0, 0.1))
        Report(saved, settings or ReportSettings(), project.stem).save(
            output, progress.part(0.1, 1)
        )
    items = len(saved.document.items)
    terminal.print_summary(json, {"items": items}, f"Wrote {counted(items, 'item')} to {output}.")
