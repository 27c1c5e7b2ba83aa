"""Bringing the records of an older project file up to date, one version at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class Stored:
    """A record as a file has it. Where it refers to other records, its fields hold those."""

    id: str
    fields: dict[str, Any]


Migration = Callable[[list[Stored]], None]
"""Edits the records in place. It speaks only of ids, so no change in the classes can break it."""

MIGRATIONS: tuple[Migration, ...] = ()
"""From version 1 to 2, from 2 to 3, and so on."""
VERSION = len(MIGRATIONS) + 1


def migrate(records: list[Stored], version: int) -> None:
    for migration in MIGRATIONS[version - 1 :]:
        migration(records)
