"""From version 1 to version 2."""

from collections.abc import Callable

from motifstudio.project.migrations.stored import Stored


def _pose(record: Stored) -> None:
    record.id = "view snapshot"


def _scanned_motif(record: Stored) -> None:
    """A matrix now carries its own tree and rules."""
    record.id = "matrix"
    record.fields |= record.fields.pop("matrix").fields


EDITS: dict[str, Callable[[Stored], None]] = {
    "pose": _pose,
    "scanned motif": _scanned_motif,
}
"""By a record's id in version 1."""


def migrate(records: list[Stored]) -> None:
    """In the file's order, so those that a record refers to are edited before it."""
    for record in records:
        if edit := EDITS.get(record.id):
            edit(record)
