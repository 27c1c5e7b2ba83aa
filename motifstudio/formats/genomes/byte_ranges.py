"""Ranges of a file's bytes, as they are or as bgzip packed them."""

import os
import struct
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from motifstudio.core.errors import UserError

_BGZIP_HEADER = struct.Struct("<4s8x2s2xH")
_BGZIP_MARKS = (b"\x1f\x8b\x08\x04", b"BC")

_UNPACKING_ERRORS = ("error", "IsalError", "LZMAError", "ZstdError")
DAMAGED = "The genome’s file is cut short or damaged. Download or copy it again."

Ranges = Iterable[tuple[int, int]]


class PlainBytes:
    """Not mapped into memory, where the pages round each range would count as the program's."""

    def __init__(self, path: Path) -> None:
        self.path, self.size = path, path.stat().st_size

    def read(self, ranges: Ranges) -> list[bytes]:
        with self.path.open("rb", buffering=0) as file:
            pieces = []
            for start, end in ranges:
                file.seek(start)
                pieces.append(file.read(end - start))
            return pieces


class BgzipBytes:
    """Positions count in the unpacked text. It is a ValueError if the file is not whole bgzip."""

    def __init__(self, path: Path) -> None:
        self.path, self.size = path, 0
        self._packed: list[int] = []
        self._unpacked: list[int] = []
        with path.open("rb", buffering=0) as file:
            at = 0
            while header := file.read(_BGZIP_HEADER.size):
                *marks, last = _BGZIP_HEADER.unpack(header.ljust(_BGZIP_HEADER.size))
                file.seek(at + max(last - 3, 0))  # A block ends with its unpacked size.
                if tuple(marks) != _BGZIP_MARKS or len(stated := file.read(4)) < 4:
                    raise ValueError("not a block of bgzip")
                self._packed.append(at)
                self._unpacked.append(self.size)
                at, self.size = at + last + 1, self.size + int.from_bytes(stated, "little")

    def read(self, ranges: Ranges) -> list[bytes]:
        from Bio import bgzf

        with self.path.open("rb") as packed, bgzf.BgzfReader(fileobj=packed, mode="rb") as file:
            pieces = []
            for start, end in ranges:
                block = bisect_right(self._unpacked, start) - 1
                within = start - self._unpacked[block]
                file.seek(bgzf.make_virtual_offset(self._packed[block], within))
                pieces.append(file.read(end - start))
            return pieces


Bytes = PlainBytes | BgzipBytes


@contextmanager
def unpacking(path: Path) -> Iterator[tuple[BinaryIO, Callable[[], float]]]:
    """Its bytes from the start, however it is packed, and the share that has been read."""
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as file:
        size = max(os.fstat(file.fileno()).st_size, 1)
        try:
            with xopen(file, "rb", threads=0) as stream:
                yield stream, lambda: file.tell() / size
        except Exception as error:
            # Each of xopen's decompressors has errors of its own. The system's have numbers.
            kind = type(error)
            is_damage = isinstance(error, OSError) and not error.errno
            if is_damage or kind is EOFError or kind.__name__.endswith(_UNPACKING_ERRORS):
                raise UserError(DAMAGED) from error
            raise


def seekable(path: Path) -> Bytes | None:
    """None if it is packed in a way that can only be read from the start."""
    with path.open("rb") as file:
        mark = file.read(4)
    if not mark.startswith((b"\x1f\x8b", b"BZh", b"\xfd7zX", b"\x28\xb5\x2f\xfd")):
        return PlainBytes(path)
    try:
        return BgzipBytes(path)
    except ValueError:
        return None
