"""What a migration works on."""

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class Stored:
    """A record as a file has it. Where it refers to other records, its fields hold those."""

    id: str
    fields: dict[str, Any]
