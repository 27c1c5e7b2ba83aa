"""Writing several files into a folder, all or none."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from motifstudio.engine.errors import UserError
from motifstudio.formats.output import write_atomically


def check_folder(folder: Path) -> None:
    """Refuse, before any long work, a folder that could never be made."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise UserError(f"{nearest.name}: It is a file, and a folder is needed here.")


def write_together(folder: Path, files: Mapping[str, Iterable[bytes]]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"{folder.name}: It cannot be made: {error.strerror}.") from error
    with ExitStack() as pending:
        for name, chunks in files.items():
            with pending.enter_context(write_atomically(folder / name)).open("wb") as file:
                file.writelines(chunks)
