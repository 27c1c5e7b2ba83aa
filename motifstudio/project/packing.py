"""A project into the members of a zip file, and back."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from motifstudio.analyses.common.settings import Settings
from motifstudio.core.alphabet import ALPHABETS, Alphabet
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.records import Record
from motifstudio.core.sequences import Feature
from motifstudio.project import schema
from motifstudio.project.migrations import migrate
from motifstudio.project.migrations.stored import Stored
from motifstudio.project.saved import Project

RECORDS_MEMBER = "records.jsonl"
LONGEST_INLINE = 100
ROWS_A_LINE = 5000
BYTES_AT_ONCE = 1 << 20

NEWER = "It was saved by a newer Motif Studio. Update this one to open it."


def pack(project: Project, archive: ZipFile, progress: Progress) -> None:
    packer = _Packer(schema.by_kind(project), progress)
    packer.value(project)
    with archive.open(RECORDS_MEMBER, "w", force_zip64=True) as member:
        for line in packer.records:
            progress.check()
            member.write(line)
    for name, rows in packer.lists.items():
        with archive.open(name, "w", force_zip64=True) as member:
            for start, end in progress.chunks(len(rows), ROWS_A_LINE):
                member.write(_line(rows[start:end]))
    total, done = sum(array.nbytes for array in packer.arrays.values()), 0
    for name, array in packer.arrays.items():
        whole = np.require(array, requirements="C")
        with archive.open(name, "w", force_zip64=array.nbytes > 1 << 30) as member:
            npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(whole))
            # In pieces, where numpy's own writer could not be cancelled.
            flat = whole.reshape(-1).view(np.uint8)
            for start, end in progress.chunks(len(flat), BYTES_AT_ONCE):
                member.write(flat[start:end].data)
                progress.report((done := done + end - start) / total)


class _Packer:
    """Whatever is shared is stored once, and a record comes after those that it refers to."""

    def __init__(self, by_kind: Mapping[type, Record], progress: Progress) -> None:
        self.by_kind, self.progress = by_kind, progress
        self.records: list[bytes] = []
        self.arrays: dict[str, NDArray[Any]] = {}
        self.lists: dict[str, Sequence[object]] = {}
        self._references: dict[int, object] = {}

    def value(self, value: object) -> object:
        if id(value) in self._references:
            return self._references[id(value)]
        match value:
            case np.generic():
                return self.value(value.item())
            case float() if not math.isfinite(value):
                return {"number": str(value)}
            case None | bool() | int() | float() | str():
                return value
            case range():
                return {"range": [value.start, value.stop]}
            case Alphabet():
                return {"alphabet": value.name}
            case Mapping():
                return {"map": [[self.value(k), self.value(v)] for k, v in value.items()]}
            case np.ndarray():
                self.arrays[name := f"arrays/{len(self.arrays)}.npy"] = value
                return self._refer(value, {"array": name})
            case Sequence() if type(value) not in self.by_kind:
                return self._sequence(value)
        return self._record(value)

    def _sequence(self, values: Sequence[object]) -> object:
        if len(values) <= LONGEST_INLINE or not isinstance(values[0], str | Feature):
            return [self.value(each) for each in values]
        self.lists[name := f"lists/{len(self.lists)}.jsonl"] = values
        return self._refer(values, {"texts" if isinstance(values[0], str) else "features": name})

    def _record(self, value: object) -> object:
        self.progress.check()
        record_id, _, attributes = self.by_kind[type(value)]
        contents = {field: self.value(getattr(value, name)) for field, name in attributes.items()}
        self.records.append(_line({"type": record_id, "fields": contents}))
        return self._refer(value, {"record": len(self.records) - 1})

    def _refer(self, value: object, reference: object) -> object:
        self._references[id(value)] = reference
        return reference


def _line(value: object) -> bytes:
    return json.dumps(value, allow_nan=False, default=np.generic.item).encode() + b"\n"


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
