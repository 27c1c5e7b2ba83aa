"""A file or a paste as text, a little at a time, so that reading reports and can be cancelled."""

import io
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TextIO

from charset_normalizer import from_bytes
from xopen import xopen

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.formats.choices import Questions

MAX_SIZE = 1_000_000_000
"""In bytes of a file, and in characters once it is decompressed."""
MAX_LINE = 10_000_000
"""For the formats that are read line by line."""
CHUNK = 1 << 16
_SAMPLE = 1 << 20

NOT_TEXT = "This is not a plain text file. Export it as FASTA from the program that made it."
_DAMAGED = "The file is cut short or damaged. Download or copy it again."
_LOOKALIKES = {"\ufeff": "", "\u200b": "", "\x1a": "", "\xa0": " ", "\u2028": "\n"}
"""What editors and web pages leave in text unseen, and what it stands for."""
_BLOCK_END = re.compile(r"(?<=[\nA-Za-z-])\0(?=\s*(?:[>#]|\Z))")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)

Lines = Iterator[tuple[int, str]]

_TURN, _PAUSE = 0.005, 0.0002


class Chunk(NamedTuple):
    """Whole lines, except where one line is longer than a chunk."""

    text: str
    starts_line: bool


class Text:
    """`head` is for recognising the format; then one pass of `chunks` or `lines` reads it all."""

    def __init__(self, stream: TextIO, share_read: Callable[[], float], progress: Progress) -> None:
        self._stream = stream
        self._share_read = share_read
        self._pace = Pace(progress)
        self._size = 0
        self.limit = MAX_SIZE
        self.head = self._read()
        self.questions = Questions()
        """How the user wants it read, and what the reader had to choose."""

    @property
    def is_binary(self) -> bool:
        """MMseqs2 ends each block of its FASTA with a NUL; no other text holds one."""
        return "\0" in self.head and "\0" in _BLOCK_END.sub("", self.head)

    def chunks(self) -> Iterator[Chunk]:
        text, starts_line = self.head, True
        while text:
            yield Chunk(text, starts_line)
            text, starts_line = self._read(), text.endswith("\n")

    def lines(self) -> Lines:
        """Each line with its number, and without trailing white space."""
        number, unfinished = 0, ""
        for chunk in self.chunks():
            if len(unfinished) > MAX_LINE:
                raise UserError(f"Line {number + 1:,} is over the limit of {MAX_LINE:,} letters.")
            *lines, unfinished = (unfinished + chunk.text).split("\n")
            yield from enumerate(map(str.rstrip, lines), number + 1)
            number += len(lines)
        if unfinished:
            yield number + 1, unfinished.rstrip()

    def _read(self) -> str:
        self._pace.report(self._share_read())
        text = self._stream.read(CHUNK) + self._stream.readline(CHUNK)
        self._size += len(text)
        if self._size > self.limit:
            raise UserError(f"Its text {_too_large(self.limit)}")
        for lookalike, meaning in _LOOKALIKES.items():
            text = text.replace(lookalike, meaning)
        return _CODE_FENCE.sub("", text) if "```" in text else text


def pasted(text: str, progress: Progress) -> Text:
    if len(text) > MAX_SIZE:
        raise UserError(f"Its text {_too_large(MAX_SIZE)}")
    stream = io.BytesIO()
    for start, end in progress.chunks(len(text), CHUNK):
        stream.write(text[start:end].encode(errors="replace"))
    size = stream.tell()
    stream.seek(0)
    return Text(io.TextIOWrapper(stream, "utf-8"), lambda: stream.tell() / max(size, 1), progress)


@contextmanager
def opened(
    path: Path, progress: Progress, limit_for: Callable[[str], int | None] = lambda head: None
) -> Iterator[Text]:
    """`limit_for` gives the size that a file with this head may have, if not the usual one."""
    try:
        # Given a descriptor, xopen goes by the content and not by the name's ending.
        with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as file:
            size = os.fstat(file.fileno()).st_size
            stated = _stated_size(file, size)
            with xopen(file, "rb", threads=0) as unpacked:
                text = Text(_decoded(unpacked), lambda: file.tell() / size if size else 0, progress)
                limit = text.limit = limit_for(text.head) or MAX_SIZE
                if size > limit:
                    raise UserError(f"The file {_too_large(limit)}")
                if stated > limit:
                    raise UserError(
                        f"Either the file is cut short, or its text {_too_large(limit)}"
                    )
                yield text
    except OSError as error:
        raise UserError(f"It cannot be opened: {str(error.strerror or error).lower()}.") from error


class _Unpacking(io.RawIOBase):
    """Gives one error for damage, where each of xopen's decompressors has kinds of its own."""

    def __init__(self, unpacked: BinaryIO) -> None:
        self._unpacked = unpacked

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._unpacked.read(len(buffer))
        except Exception as error:
            raise UserError(_DAMAGED) from error
        buffer[: len(data)] = data
        return len(data)


def _too_large(limit: int) -> str:
    return f"is over the limit of {limit / 1e9:.0f} GB. Split it, for example by chromosome."


def _stated_size(file: io.BufferedReader, size: int) -> int:
    """A gzip file ends with its unpacked size, which spares reading a gigabyte to refuse it."""
    if size > 4 and file.peek().startswith(b"\x1f\x8b"):
        file.seek(-4, os.SEEK_END)
        stated = int.from_bytes(file.read(), "little")
        file.seek(0)
        most_that_gzip_can_pack = 1032 * size
        if stated <= most_that_gzip_can_pack:
            return stated
    return 0


def _decoded(binary: BinaryIO) -> TextIO:
    buffered = io.BufferedReader(_Unpacking(binary), _SAMPLE)
    sample = buffered.peek()
    if len(sample) == _SAMPLE:
        sample = sample.rstrip(bytes(range(128, 256)))  # It may end inside a character.
    # Alignments are not language, so no threshold on how messy they look may apply.
    guess = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1e3).best()
    if guess is None:
        raise UserError(NOT_TEXT)
    return io.TextIOWrapper(buffered, guess.encoding, errors="replace")


class Pace:
    """Progress reports that also release the GIL for long enough that the window can take it.

    A thread asks for the GIL only after waiting 5 ms in which it was never released. Reads and
    small copies release it often, and too briefly for another thread to wake and take it. Without
    a real pause now and then, the window can wait for half a second.
    """

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._next_pause = time.monotonic() + _TURN

    def report(self, fraction: float) -> None:
        self._progress.report(fraction)
        if time.monotonic() > self._next_pause:
            time.sleep(_PAUSE)
            self._next_pause = time.monotonic() + _TURN


def steps(length: int, size: int, progress: Progress) -> Iterator[slice]:
    pace = Pace(progress)
    for start in range(0, length, size):
        pace.report(start / length)
        yield slice(start, start + size)
