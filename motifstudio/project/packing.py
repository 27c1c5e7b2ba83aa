"""A project into the members of a zip file."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.progress import Progress
from motifstudio.core.records import Record
from motifstudio.core.sequences import Feature
from motifstudio.project import schema
from motifstudio.project.saved import Project

RECORDS_MEMBER = "records.jsonl"
LONGEST_INLINE = 100
ROWS_A_LINE = 5000
BYTES_AT_ONCE = 1 << 20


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
            # In pieces, where numpy's own writer would be deaf to Cancel.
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
