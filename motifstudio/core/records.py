"""How a class is stored in a project file, whatever it and its attributes are called in Python."""

from collections.abc import Mapping
from typing import NamedTuple


class Record(NamedTuple):
    id: str
    kind: type
    attributes: Mapping[str, str]
    """By the id of the field in the file."""


def record(id: str, kind: type, fields: str = "", /, **renamed: str) -> Record:
    """The ids are the format, and never change. `fields` lists those that are also the names of
    their attributes. When an attribute is renamed, its id moves to a keyword: id="attribute".
    """
    return Record(id, kind, {name: name for name in fields.split()} | renamed)
