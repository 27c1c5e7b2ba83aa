"""What the commands share: their common flags, reading inputs, and progress."""

import json
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio.core.alphabet import ALPHABETS, AlphabetName
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.choices import LABELS
from motifstudio.formats.collector import NOT_ALIGNED
from motifstudio.formats.hmmer import HmmFile
from motifstudio.formats.projects import is_project
from motifstudio.formats.reading import Reading, read_file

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


@contextmanager
def about(*paths: Path | None) -> Iterator[None]:
    """Failures inside name the files."""
    try:
        yield
    except UserError as error:
        names = dict.fromkeys(path.name for path in paths if path)
        raise UserError(f"{' and '.join(names)}: {error}") from error


def read(
    path: Path, alphabet: AlphabetName | None, progress: Progress, answers: tuple[str, ...] = ()
) -> Reading:
    if is_project(path):
        raise UserError(
            f"{path.name}: It is a project. Open it in the window, and export what you need."
        )
    reading = read_file(path, progress, dict(map(_answer, answers)))
    if alphabet is None or not isinstance(reading.content, Sequences):
        return reading
    with about(path):
        return replace(reading, content=reading.content.recoded(ALPHABETS[alphabet]))


def _answer(flag: str) -> tuple[str, str]:
    key, _, option = flag.partition("=")
    if key not in LABELS or not option:
        raise UserError(f"--read takes KEY=OPTION, where KEY is one of {', '.join(LABELS)}.")
    return key, option


def sequences_in(reading: Reading) -> Sequences:
    if not isinstance(reading.content, Sequences):
        raise UserError(
            f"{reading.name}: It holds {_what(reading)}, and sequences are needed here."
        )
    return reading.content


def motifs_in(reading: Reading) -> tuple[Motif, ...]:
    matrices = matrices_in(reading)
    with about(Path(reading.name)):
        return tuple(matrix.with_probabilities() for matrix in matrices)


def matrices_in(reading: Reading) -> tuple[Motif, ...]:
    """Contribution matrices too, which can only be drawn."""
    content = reading.content
    if isinstance(content, ClassicRun):
        return content.motifs
    if isinstance(content, HmmFile):
        return (content.matrix,)
    if not isinstance(content, tuple):
        raise UserError(f"{reading.name}: It holds {_what(reading)}, and motifs are needed here.")
    return content


def _what(reading: Reading) -> str:
    kinds = {Sequences: "sequences", Regions: "regions", HmmFile: "a model"}
    return kinds.get(type(reading.content), "motifs")


def notices_of(*readings: Reading) -> list[str]:
    """Without the one about ragged lengths: a command either takes those, or refuses them."""
    named = (
        f"{reading.name}: {notice}"
        for reading in readings
        for notice in reading.notices
        if not notice.startswith(NOT_ALIGNED)
    )
    return list(dict.fromkeys(named))


def report(as_json: bool, facts: object, *lines: str) -> None:
    print(json.dumps(facts, allow_nan=False) if as_json else "\n".join(lines))


def report_list(records: Iterable[object], notices: list[str]) -> None:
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
