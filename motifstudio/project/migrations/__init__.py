"""Bringing the records of an older project file up to date, one version at a time."""

from collections.abc import Callable

from motifstudio.project.migrations import to_version_2
from motifstudio.project.migrations.stored import Stored

Migration = Callable[[list[Stored]], None]
"""Edits the records in place. It speaks only of ids, so no change in the classes can break it."""

MIGRATIONS: tuple[Migration, ...] = (to_version_2.migrate,)
"""From version 1 to 2, from 2 to 3, and so on."""
VERSION = len(MIGRATIONS) + 1


def migrate(records: list[Stored], version: int) -> None:
    for migration in MIGRATIONS[version - 1 :]:
        migration(records)
