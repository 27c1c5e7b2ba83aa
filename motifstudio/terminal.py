"""What the commands share: their common flags, writing files, printing and progress."""

import json
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from motifstudio.core.alphabet import AlphabetName
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.formats.choices import LABELS
from motifstudio.formats.output import check_outputs, write_together
from motifstudio.formats.projects import SUFFIX, is_project

if TYPE_CHECKING:
    from motifstudio.project.saved import Project

AsJson = Annotated[bool, Parameter(name="--json", negative="", help="Print JSON alone.")]
AlphabetFlag = Annotated[AlphabetName | None, Parameter(help="Overrule the guessed alphabet.")]
ReadFlag = Annotated[
    tuple[str, ...],
    Parameter(
        name="--read",
        negative="",
        show_default=False,
        help="KEY=OPTION: how to read a file that leaves a choice; `info` lists the choices.",
    ),
]
Flattened = Parameter(name="*")
ProjectFlag = Annotated[
    Path | None, Parameter(help="Also write a .motifstudio project that opens on the result.")
]


def answers_in(flags: tuple[str, ...]) -> dict[str, str]:
    return dict(map(_answer, flags))


def _answer(flag: str) -> tuple[str, str]:
    key, _, option = flag.partition("=")
    if key not in LABELS or not option:
        raise UserError(f"--read takes KEY=OPTION, where KEY is one of {', '.join(LABELS)}.")
    return key, option


def check_suffix(path: Path, suffixes: Sequence[str]) -> None:
    if path.suffix.lower() not in suffixes:
        listed = " or ".join(filter(None, [", ".join(suffixes[:-1]), suffixes[-1]]))
        raise UserError(f"{path.name}: The name must end in {listed}.")


def check_writable(
    outputs: Sequence[Path | None], inputs: Iterable[Path | None], project: Path | None = None
) -> None:
    """Refuse, before any long work, an output that cannot or must not be written."""
    if project:
        check_suffix(project, [SUFFIX])
    check_outputs([*outputs, project], inputs)
    _refuse_saved_projects([*outputs, project])


def write(files: Mapping[Path, Iterable[bytes]]) -> None:
    _refuse_saved_projects(files)  # Someone may have saved there while the command ran.
    write_together(files)


def project_bytes(project: "Project") -> list[bytes]:
    from motifstudio.project import file

    return [file.as_bytes(replace(project, from_command=True), Progress())]


def _refuse_saved_projects(paths: Iterable[Path | None]) -> None:
    for path in paths:
        if path and is_project(path) and path.is_file() and path.stat().st_size:
            from motifstudio.project import file

            if not file.is_from_command(path):
                raise UserError(
                    f"{path.name}: It is a project that may hold someone's work, so no command "
                    "replaces it. Move it, or write elsewhere."
                )


def print_summary(as_json: bool, facts: object, *lines: str) -> None:
    print(json.dumps(facts, allow_nan=False) if as_json else "\n".join(lines))


def print_list(records: Iterable[object], notices: list[str]) -> None:
    """JSON, written as it comes. A list has no place for notices, so they go to standard error."""
    sys.stderr.writelines(f"{notice}\n" for notice in notices)
    sys.stdout.write("[")
    for index, record in enumerate(records):
        sys.stdout.write(",\n" * bool(index) + json.dumps(record, allow_nan=False))
    print("]")


@contextmanager
def showing_progress() -> Iterator[Progress]:
    progress = Progress()
    watcher = threading.Thread(target=_watch, args=[progress])
    watcher.start()
    try:
        yield progress
    finally:
        progress.cancel()
        watcher.join()


def _watch(progress: Progress) -> None:
    status = progress.status
    if not sys.stderr.isatty() or status.cancelled.wait(0.3):
        return
    from tqdm import tqdm

    with tqdm(total=1.0, leave=False, bar_format="{percentage:3.0f}% |{bar:24}| {desc}") as bar:
        while not status.cancelled.wait(0.1):
            bar.n = status.fraction
            bar.set_description_str(status.message)
