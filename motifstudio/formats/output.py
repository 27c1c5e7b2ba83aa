"""Writing a file completely or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from motifstudio.engine.errors import UserError
from motifstudio.formats.wording import printable


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Gives an empty file with the same suffix, which replaces `path` if the block succeeds."""
    try:
        if path.is_char_device() or path.is_fifo():
            # Such as /dev/stdout, which must be written to and never replaced.
            yield path
        else:
            with _replacing(Path(os.path.realpath(path))) as temporary:
                yield temporary
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise UserError(
            printable(f"{path.name or path}: It cannot be written: {str(cause or error).lower()}.")
        ) from error


def write_text(path: Path, chunks: Iterable[str]) -> None:
    with (
        write_atomically(path) as temporary,
        temporary.open("w", encoding="utf-8", errors="replace", newline="") as file,
    ):
        file.writelines(chunks)


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    if target.exists():
        # Fails now, and for the right reason, on a folder or a write-protected file.
        target.open("r+b").close()
    temporary = target.with_name(f".partial-{secrets.token_hex(6)}{target.suffix}")
    temporary.touch(exist_ok=False)
    try:
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
