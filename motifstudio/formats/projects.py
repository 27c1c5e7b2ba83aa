"""Recognising a project file without importing the code that reads one."""

from contextlib import suppress
from pathlib import Path

SUFFIX = ".motifstudio"
MANIFEST = "motifstudio.json"
"""The first member of the zip file."""
_NAME_OFFSET = 30


def is_project(path: Path) -> bool:
    """By its name, or by its content if it has been renamed."""
    with suppress(OSError):  # Whoever reads it next will say what is wrong.
        if path.suffix.lower() != SUFFIX and path.is_file():
            with path.open("rb") as file:
                head = file.read(_NAME_OFFSET + len(MANIFEST))
            return head.startswith(b"PK") and head.endswith(MANIFEST.encode())
    return path.suffix.lower() == SUFFIX
