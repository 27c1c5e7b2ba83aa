"""Writing files completely or not at all."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from motifstudio.core.errors import UserError
from motifstudio.core.wording import printable

_BUFFER = 1 << 20
"""Many small writes keep handing the interpreter back to the writer, which starves the window."""

_unfinished = set[Path]()

Replace = Callable[[Path, Path], object]
"""Moves a finished file onto its target, or raises to leave the target alone."""


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any long work, a file that cannot be written or would replace another."""
    taken = {os.path.realpath(path): "an input" for path in inputs if path}
    for path in filter(None, outputs):
        with _explaining(path):
            if _is_stream(path):
                continue
            if role := taken.get(real := os.path.realpath(path)):
                raise UserError(printable(f"{path.name}: It is also {role}. Choose another name."))
            taken[real] = "another output"
            _discard(_begin(Path(real)))


def check_folder(folder: Path, names: Iterable[str], inputs: Iterable[Path | None]) -> None:
    """`check_outputs` for files in a folder, which need not exist yet."""
    with _explaining(folder):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise UserError(f"{nearest.name}: It is a file, and a folder is needed here.")
        _discard(_begin(nearest / os.urandom(6).hex()))
    if nearest == folder:
        check_outputs([folder / name for name in names], inputs)


@contextmanager
def write_atomically(path: Path, replace: Replace = os.replace) -> Iterator[Path]:
    """Gives an empty file with the same suffix, which replaces `path` if the block succeeds."""
    with _explaining(path):
        if _is_stream(path):
            yield path
        else:
            with _replacing(Path(os.path.realpath(path)), replace) as temporary:
                yield temporary


def write_text(path: Path, chunks: Iterable[str]) -> None:
    write_together({path: encoded(chunks)})


def write_together(files: Mapping[Path, Iterable[bytes]]) -> None:
    with ExitStack() as pending:
        for path, chunks in files.items():
            with pending.enter_context(write_atomically(path)).open("wb", _BUFFER) as file:
                file.writelines(chunks)


def write_folder(folder: Path, files: Mapping[str, Iterable[bytes]]) -> None:
    with _explaining(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_together({folder / name: chunks for name, chunks in files.items()})


def discard_unfinished() -> None:
    """Removes temporary files, for a process that is about to end without unwinding."""
    for path in list(_unfinished):
        path.unlink(missing_ok=True)


def encoded(chunks: Iterable[str]) -> Iterator[bytes]:
    return (chunk.encode(errors="replace") for chunk in chunks)


def _is_stream(path: Path) -> bool:
    """A device or pipe such as /dev/stdout, which must be written to and never replaced."""
    return path.is_char_device() or path.is_fifo()


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise UserError(
            printable(f"{path.name or path}: It cannot be written: {str(cause or error).lower()}.")
        ) from error


def _begin(target: Path) -> Path:
    """An empty file beside the target."""
    if target.exists():
        # Fails now, and for the right reason, on a folder or a write-protected file.
        target.open("r+b").close()
    temporary = target.with_name(f".partial-{os.urandom(6).hex()}{target.suffix}")
    _unfinished.add(temporary)
    temporary.touch(exist_ok=False)
    return temporary


def _discard(temporary: Path) -> None:
    temporary.unlink(missing_ok=True)
    _unfinished.discard(temporary)


@contextmanager
def _replacing(target: Path, replace: Replace) -> Iterator[Path]:
    temporary = _begin(target)
    try:
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        replace(temporary, target)
    finally:
        _discard(temporary)
