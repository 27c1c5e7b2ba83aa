"""The command that an analysis's declaration makes."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter, validators

from motifstudio import terminal
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, OtherFigure, Write
from motifstudio.analyses.common.inputs import about
from motifstudio.core.progress import Progress
from motifstudio.formats.output import check_folder, encoded, write_folder
from motifstudio.formats.projects import SUFFIX
from motifstudio.project.paper import USUAL_DPI, USUAL_FONT_PT, USUAL_WIDTH_MM

if TYPE_CHECKING:
    from motifstudio.figures.export import Page

_REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class PageFlags:
    width_mm: float = USUAL_WIDTH_MM
    """Long logos wrap to fit."""
    height_mm: Annotated[float | None, Parameter(validator=validators.Number(gt=0))] = None
    """By default, whatever the width calls for."""
    font_pt: Annotated[float, Parameter(validator=validators.Number(gte=4, lte=72))] = USUAL_FONT_PT
    """The size of axis labels and numbers, in points as printed."""
    dpi: Annotated[int, Parameter(validator=validators.Number(gte=30, lte=2400))] = USUAL_DPI
    """For PNG."""
    transparent: Annotated[bool, Parameter(negative="")] = False
    """Leave out the white ground."""


def command(analysis: Analysis) -> Callable[..., None]:
    """A function whose signature, which cyclopts reads, has the analysis's arguments and flags."""
    signature = inspect.Signature(list(_parameters(analysis)))

    def perform(*arguments: Path, **flags: object) -> None:
        bound = signature.bind(*arguments, **flags)
        bound.apply_defaults()
        _perform(analysis, bound.arguments)

    perform.__doc__ = analysis.help
    perform.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    vars(perform)["__signature__"] = signature
    return perform


def _parameters(analysis: Analysis) -> Iterator[inspect.Parameter]:
    def flag(name: str, annotation: object, default: object) -> inspect.Parameter:
        kind = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(name, kind, default=default, annotation=annotation)

    def path(name: str, help: str, required: bool) -> inspect.Parameter:
        described = Parameter(help=help, alias="-o" if name == "output" else ())
        if required:
            return flag(name, Annotated[Path, described], _REQUIRED)
        return flag(name, Annotated[Path | None, described], None)

    for each in analysis.inputs:
        if not each.optional:
            argument = path(each.name, each.help, required=not each.itself)
            yield argument.replace(kind=inspect.Parameter.POSITIONAL_ONLY)
    yield from (path(each.name, each.help, each.required) for each in analysis.outputs)
    yield from (path(each.name, each.help, False) for each in analysis.inputs if each.optional)
    if any("figure" in each.writers.values() and not each.folder for each in analysis.outputs):
        yield flag("page", Annotated[PageFlags, terminal.Flattened], PageFlags())
    for name, model in (("settings", analysis.settings), ("options", analysis.options)):
        if model.model_fields:
            yield flag(name, Annotated[model, terminal.Flattened], model())
    yield flag("alphabet", terminal.AlphabetFlag, None)
    yield flag("answers", terminal.ReadFlag, ())
    yield flag("project", terminal.ProjectFlag, None)
    yield flag("json", terminal.AsJson, False)


def _perform(analysis: Analysis, flags: Mapping[str, Any]) -> None:
    inputs = {each.name: flags[each.name] for each in analysis.inputs}
    writers, folders = _planned(analysis, flags, list(inputs.values()))
    with terminal.showing_progress() as progress:
        run = analysis.perform(
            inputs,
            flags.get("settings", analysis.settings()),
            flags.get("options", analysis.options()),
            progress.part(0, 0.8 if writers else 1),
            flags["alphabet"],
            terminal.answers_in(flags["answers"]),
        )
        run = replace(run, output=flags.get("output"))
        contents = _Contents(run, flags.get("page", PageFlags()), progress.part(0.8, 1))
        files = {path: contents.of(path, write) for path, write in writers.items()}
        for folder in folders:
            write_folder(folder, {})
        terminal.write(files)
    if not flags["json"]:
        written = (f"Wrote {path}" for path in (run.output, flags["project"]) if path)
        for line in chain(run.notices, analysis.lines(run), written):
            print(line)
    elif isinstance(facts := analysis.json(run), dict):
        terminal.print_summary(True, facts | {"notices": run.notices})
    else:
        terminal.print_list(facts, run.notices)


def _planned(
    analysis: Analysis, flags: Mapping[str, Any], inputs: list[Path | None]
) -> tuple[dict[Path, Write], list[Path]]:
    """Each file with its writer, and the folders to make. Refuses what could not be written."""
    files: list[tuple[Path, Write]] = []
    folders: list[Path] = []
    for name, _, writers, _, is_folder in analysis.outputs:
        if path := flags[name]:
            if is_folder:
                check_folder(path, writers, inputs)
                folders.append(path)
                files += [(path / file, write) for file, write in writers.items()]
            else:
                if "" not in writers:
                    terminal.check_suffix(path, list(writers))
                files.append((path, writers.get("") or writers[path.suffix.lower()]))
    if project := flags["project"]:
        terminal.check_suffix(project, [SUFFIX])
        files.append((project, "project"))
    unmade = [folder for folder in folders if not folder.exists()]
    terminal.check_writable([path for path, _ in files if path.parent not in unmade], inputs)
    return dict(files), folders


class _Contents:
    """Makes the bytes of a run's files. Qt and the project's code load only if they are needed."""

    def __init__(self, run: AnalysisRun, page: PageFlags, progress: Progress) -> None:
        self._run, self._flags, self._progress = run, page, progress
        self._pages: dict[OtherFigure | None, Page] = {}

    def of(self, path: Path, write: Write) -> Iterable[bytes]:
        if write == "project":
            from motifstudio.project.filing import project_of

            return terminal.project_bytes(project_of(self._run, self._progress.part(1, 1)))
        if write == "figure" or isinstance(write, OtherFigure):
            other = write if isinstance(write, OtherFigure) else None
            with about(path.name):
                page = self._pages[other] = self._pages.get(other) or self._page(other)
                return [page.prepare(path.suffix.lower(), self._flags.dpi)()]
        with about(*self._run.blamed):
            return encoded(write(self._run, self._progress))

    def _page(self, other: OtherFigure | None) -> "Page":
        from motifstudio.figures import export
        from motifstudio.figures.theme import LIGHT

        export.start_without_display()
        analysis, result, flags = self._run.analysis, self._run.result, self._flags
        if analysis.findings and not other:
            result = analysis.findings(result, None)
        function = other.function if other else analysis.figure
        figures = resolve_name(f"motifstudio.figures.{function}")(LIGHT, result)
        return export.Page(
            figures, flags.width_mm, flags.height_mm, flags.font_pt, flags.transparent
        )
