"""The members of a zip file back into a project."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy

from motifstudio.analyses.common.settings import Settings
from motifstudio.core.alphabet import ALPHABETS
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.records import Record
from motifstudio.core.sequences import Feature
from motifstudio.project import schema
from motifstudio.project.migrations import migrate
from motifstudio.project.migrations.stored import Stored
from motifstudio.project.packing import BYTES_AT_ONCE, RECORDS_MEMBER
from motifstudio.project.saved import Project

NEWER = "It was saved by a newer Motif Studio. Update this one to open it."


def unpack(archive: ZipFile, version: int, progress: Progress) -> Project:
    """Raises ValueError, or whatever else the fault brings on, if the archive is not sound."""
    unpacker = _Unpacker(archive, progress)
    for line in unpacker.lines(RECORDS_MEMBER):
        fields = {name: unpacker.value(each) for name, each in line["fields"].items()}
        unpacker.records.append(Stored(line["type"], fields))
    last = unpacker.records[-1]
    migrate(unpacker.records, version)
    if not isinstance(project := _built(last, schema.by_id(), {}, progress), Project):
        raise ValueError("the last record is not the project")
    return project


def _built(
    value: object, by_id: Mapping[str, Record], made: dict[Stored, object], progress: Progress
) -> Any:
    """The value with objects in place of its records. A shared record makes one object."""
    if isinstance(value, tuple):
        return tuple(_built(each, by_id, made, progress) for each in value)
    if isinstance(value, dict):
        return dict(_built(pair, by_id, made, progress) for pair in value.items())
    if not isinstance(value, Stored):
        return value
    if value not in made:
        progress.check()
        record = by_id.get(value.id)
        if record is None or not value.fields.keys() <= record.attributes.keys():
            raise UserError(NEWER)
        kind: Any = record.kind
        fields = _built(value.fields, by_id, made, progress)
        values = {record.attributes[field]: each for field, each in fields.items()}
        if not issubclass(kind, Settings):
            for name, each in values.items():
                if not _fits(each, _hints(kind)[name]):
                    raise ValueError(f"the {name} of a {value.id} is of the wrong type")
        made[value] = kind(**values)
    return made[value]


class _Unpacker:
    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self.archive, self.progress = archive, progress
        self.records: list[Stored] = []
        self._members: dict[str, object] = {}
        self._total, self._done = sum(member.file_size for member in archive.infolist()), 0

    def value(self, saved: Any) -> object:
        match saved:
            case list():
                return tuple(map(self.value, saved))
            case {"record": int(index)}:
                return self.records[index]
            case {"map": pairs}:
                return {self.value(key): self.value(value) for key, value in pairs}
            case {"range": [start, stop]}:
                return range(start, stop)
            case {"number": text}:
                return float(text)
            case {"alphabet": name}:
                return ALPHABETS[name]
            case dict():
                ((kind, name),) = saved.items()
                if name not in self._members:
                    read = {"array": self._array, "texts": self._texts, "features": self._features}
                    self._members[name] = read[kind](name)
                return self._members[name]
        return saved

    def lines(self, name: str) -> Iterator[Any]:
        with self.archive.open(name) as member:
            for line in member:
                self._advance(len(line))
                yield json.loads(line)

    def _texts(self, name: str) -> object:
        return [str(text) for line in self.lines(name) for text in line]

    def _features(self, name: str) -> object:
        return [Feature(*row) for line in self.lines(name) for row in line]

    def _array(self, name: str) -> object:
        with self.archive.open(name) as member:
            npy.read_magic(member)
            shape, by_columns, dtype = npy.read_array_header_1_0(member)
            stored = self.archive.getinfo(name).file_size - member.tell()
            if dtype.kind not in "biuf" or by_columns or np.prod(shape) * dtype.itemsize != stored:
                raise ValueError(f"{name} is not a plain array of numbers")
            flat = np.empty(stored, np.uint8)
            for start, end in self.progress.chunks(stored, BYTES_AT_ONCE):
                flat[start:end] = np.frombuffer(member.read(end - start), np.uint8)
                self._advance(end - start)
        return flat.view(dtype).reshape(shape)

    def _advance(self, size: int) -> None:
        self._done += size
        self.progress.report(self._done / self._total)


_hints = cache(get_type_hints)


def _fits(value: Any, hint: Any) -> bool:
    """Loosely: a sound file must never be refused over the width of a number."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, each) for each in arguments)
    if origin is Literal:
        return value in arguments
    if hint in (bool, int, float):
        return isinstance(value, int | float)
    if origin is tuple and arguments[-1] is ...:
        return isinstance(value, tuple | list) and all(_fits(v, arguments[0]) for v in value)
    return isinstance(value, origin or hint)
