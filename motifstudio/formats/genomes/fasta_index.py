"""FASTA read through a samtools index, which is found, checked, or made in the user's cache."""

import hashlib
import io
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from platformdirs import user_cache_path

from motifstudio.core.alphabet import DNA, INVALID
from motifstudio.core.arrays import Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import quoted
from motifstudio.formats.genomes.byte_ranges import Bytes, PlainBytes, seekable, unpacking
from motifstudio.formats.text import Pace

MOST_LETTERS = 20_000_000_000
MOST_SEQUENCES = 5_000_000
TOO_LARGE = "It is over the limit of 20 Gb, or of 5 million sequences. Split it."
_BLOCK = 1 << 20
_RECORDS_CHECKED = 500
_LONGEST_HEADER = 1 << 16
_BASES = bytes(np.flatnonzero(DNA.encode(bytes(range(256))) != INVALID).tolist())
_UNSEEN = b" \t\r\n\x0b\x0c\x1a0123456789"
_HEADER_OR_COMMENT = re.compile(rb"[>;#!][^\r\n]*")


class IndexedFasta:
    def __init__(self, text: Bytes, index: Path) -> None:
        self._text = text
        rows = [line.split("\t") for line in index.read_text("utf-8").splitlines()]
        self.names = [row[0] for row in rows]
        columns = np.array([row[1:] for row in rows], np.int64).reshape(len(rows), 4).T
        self.lengths, self._offsets, per_line, bytes_per_line = columns.copy()
        self._per_line, self._line_end = np.maximum(per_line, 1), bytes_per_line - per_line

    def letters(self, chromosomes: Ints, starts: Ints, ends: Ints) -> bytes:
        firsts = self._byte(chromosomes, starts)
        lasts = np.where(ends > starts, self._byte(chromosomes, ends - 1) + 1, firsts)
        pieces = self._text.read(zip(firsts.tolist(), lasts.tolist(), strict=True))
        return b"".join(pieces).replace(b"\n", b"").replace(b"\r", b"")

    def _byte(self, chromosomes: Ints, positions: Ints) -> Ints:
        lines = positions // self._per_line[chromosomes]
        return np.asarray(
            self._offsets[chromosomes] + positions + lines * self._line_end[chromosomes]
        )

    def fits(self) -> bool:
        """Whether headers, first line ends and the file's end are where the index puts them."""
        count = len(self.names)
        if not count or self.lengths.min() < 0 or self._line_end.min() < 0:
            return False
        lasts = self._byte(np.arange(count), self.lengths - 1) + 1
        ends = np.append(0, np.where(self.lengths > 0, lasts, self._offsets))
        between = np.append(self._offsets, self._text.size) - ends
        if between.min() < 0 or between.max() > _LONGEST_HEADER:
            return False
        some = np.linspace(0, count - 1, min(count, _RECORDS_CHECKED)).astype(np.int64)
        ranges = [(int(ends[i]), int(ends[i] + between[i])) for i in [*some, count]]
        *headers, tail = self._text.read(ranges)
        for index, header in zip(some, headers, strict=True):
            name = re.escape(self.names[index].encode())
            if not re.fullmatch(rb"\s*>[ \t]*" + name + rb"(?:[ \t\r][^\n]*)?\n?", header):
                return False
        firsts = np.minimum(self.lengths[some], np.minimum(self._per_line[some] + 1, 1000))
        letters = self.letters(some, np.zeros_like(some), firsts)
        return not tail.strip() and _are_bases(letters, int(firsts.sum()))

    def holds_only_bases(self, progress: Progress) -> bool:
        """An indexer counts whatever is on a line as letters, be it a space or a comment."""
        lengths = self.lengths.tolist()
        pace, done, total = Pace(progress), 0, sum(lengths)
        for index, length in enumerate(lengths):
            for start in range(0, length, _BLOCK):
                pace.report(done / total)
                done += (size := min(_BLOCK, length - start))
                stretch = np.array([[index], [start], [start + size]])
                if not _are_bases(self.letters(*stretch), size):
                    return False
        return True


def _are_bases(letters: bytes, expected: int) -> bool:
    return len(letters) == expected and not letters.translate(None, _BASES)


def cache_folder() -> Path:
    return user_cache_path("motifstudio", appauthor=False) / "genomes"


def open_fasta(path: Path, progress: Progress) -> IndexedFasta:
    text, beside, facts = seekable(path), Path(f"{path}.fai"), path.stat()
    is_recent = beside.is_file() and beside.stat().st_mtime >= facts.st_mtime
    if text and is_recent and (found := _if_it_fits(text, beside)):
        return found
    state = f"{path.resolve()} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
    folder = cache_folder() / hashlib.sha256(state.encode(errors="replace")).hexdigest()[:24]
    if found := _cached(text, folder):
        return found
    progress.report(0, f"Indexing {path.name}")
    try:
        _make_entry(path, text, folder, progress)
    except OSError as error:
        raise UserError(
            f"Its index cannot be written in {folder.parent}: {str(error.strerror).lower()}."
        ) from error
    if found := _cached(text, folder):
        return found
    raise UserError("It changed while it was being indexed. Open it again.")


def _if_it_fits(text: Bytes, index: Path) -> IndexedFasta | None:
    with suppress(OSError, ValueError, OverflowError):
        if (fasta := IndexedFasta(text, index)).fits():
            return fasta
    return None


def _cached(text: Bytes | None, folder: Path) -> IndexedFasta | None:
    source = PlainBytes(folder / "copy.fa") if (folder / "copy.fa").exists() else text
    return _if_it_fits(source, folder / "index.fai") if source else None


def _make_entry(path: Path, text: Bytes | None, folder: Path, progress: Progress) -> None:
    """It is swapped in whole, so Cancel leaves nothing, and two programs can index at once."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    _forget_outdated(path, folder)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as temporary:
        (made := Path(temporary) / "entry").mkdir()
        if not (text and _indexed_in_place(path, text, made / "index.fai", progress)):
            rest = (progress.status.fraction - progress.start) / (progress.span or 1)
            _copy(path, made, progress.part(min(max(rest, 0), 1), 1))
        (made / "source").write_bytes(bytes(path.resolve()))
        if not _cached(text, folder):
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # Another program was quicker.
                made.rename(folder)


def _forget_outdated(path: Path, folder: Path) -> None:
    """Remove the entries of this file as it once was, and of files that are gone."""
    for note in folder.parent.glob("*/source"):
        with suppress(OSError):
            source = Path(note.read_text("utf-8", "surrogateescape"))
            if note.parent != folder and (source == path.resolve() or not source.exists()):
                shutil.rmtree(note.parent)


def _indexed_in_place(path: Path, text: Bytes, index: Path, progress: Progress) -> bool:
    import pyfaidx

    class Indexer(pyfaidx.Faidx):  # type: ignore[misc]
        """pyfaidx's indexing, of a stream that reports and can be cancelled."""

        def __init__(self, lines: BinaryIO) -> None:
            self.file, self.filename = lines, path.name
            self.indexname, self._fai_fs = str(index), None

    pace = Pace(progress.part(0, 0.9))
    try:
        with unpacking(path) as (stream, share_read):
            blocks = _Blocks(stream, lambda: pace.report(share_read()))
            Indexer(io.BufferedReader(blocks, _BLOCK)).build_index()
    except (pyfaidx.FastaIndexingError, UnicodeError, _LongLine):
        return False
    fasta = _if_it_fits(text, index)
    return fasta is not None and fasta.holds_only_bases(progress.part(0.9, 1))


class _LongLine(Exception):
    """pyfaidx would hold the whole line, which may be a chromosome, three times over."""


class _Blocks(io.RawIOBase):
    def __init__(self, stream: BinaryIO, report: Callable[[], None]) -> None:
        self._stream, self._report, self._position, self._line = stream, report, 0, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        """pyfaidx only asks where it is, and rewinds once it has finished."""
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._report()
        data = self._stream.read(len(buffer))
        self._line = 0 if b"\n" in data else self._line + len(data)
        if self._line > 32 * _BLOCK:
            raise _LongLine
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def _copy(path: Path, folder: Path, progress: Progress) -> None:
    """Write it with each sequence on one line, and index that as it is written."""
    records: list[tuple[bytes, int]] = []
    lengths: list[int] = []
    with (folder / "copy.fa").open("wb") as copy:
        for header, letters in _pieces(path, progress):
            if header is not None:
                name = (header.split() or [b"%d" % (len(records) + 1)])[0]
                name = name.decode(errors="replace").encode()
                copy.write(b"\n" * bool(records) + b">" + name + b"\n")
                records.append((name, copy.tell()))
                lengths.append(0)
            if letters and not records:
                raise UserError("The first sequence has no name. Add a line such as “>first”.")
            if strangers := letters.translate(None, _BASES):
                raise UserError(
                    f"Sequence {quoted(records[-1][0].decode())} contains "
                    f"{quoted(strangers[:1].decode('latin-1'))}, which is not a base, at position "
                    f"{lengths[-1] + letters.index(strangers[:1]) + 1:,}."
                )
            if letters:
                lengths[-1] += copy.write(letters)
            if len(records) > MOST_SEQUENCES or copy.tell() > 1.05 * MOST_LETTERS:
                raise UserError(TOO_LARGE)
    with (folder / "index.fai").open("wb") as index:
        for (name, offset), length in zip(records, lengths, strict=True):
            index.write(b"%s\t%d\t%d\t%d\t%d\n" % (name, length, offset, length, length + 1))


def _pieces(path: Path, progress: Progress) -> Iterator[tuple[bytes | None, bytes]]:
    """Runs of letters, each with the header before it, if it starts a sequence."""
    pace, starts_line = Pace(progress), True
    with unpacking(path) as (stream, share_read):
        block = stream.read(_BLOCK).removeprefix(b"\xef\xbb\xbf")
        while block:
            pace.report(share_read())
            block += stream.readline(_LONGEST_HEADER)
            header, done = None, 0
            # Searching for one character is many times quicker than for any of several.
            is_marked = any(mark in block for mark in b">;#!")
            for line in _HEADER_OR_COMMENT.finditer(block) if is_marked else ():
                before = block[done : line.start()].rstrip(b" \t")
                if before.endswith((b"\n", b"\r")) or (not before and starts_line):
                    yield header, before.translate(None, _UNSEEN)
                    header, done = line[0][1:] if line[0][:1] == b">" else None, line.end()
            yield header, block[done:].translate(None, _UNSEEN)
            starts_line, block = block.endswith((b"\n", b"\r")), stream.read(_BLOCK)
