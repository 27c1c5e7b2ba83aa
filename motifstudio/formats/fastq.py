"""FASTQ, through Biopython. The qualities are checked for length and not kept."""

import io
from itertools import islice
from typing import Any

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.collector import Collector
from motifstudio.formats.text import Text

SIGNATURE = r"\A@.*\n\s*+(?:[A-Za-z.*-]++[ \t]*\n\s*+)*+[ \t]*\+"

_READS_A_STEP = 500


class _Bytes(io.RawIOBase):
    """The text as a file, which is what Biopython expects."""

    def __init__(self, text: Text) -> None:
        self._chunks = text.chunks()
        self._unread = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._unread.readinto(buffer)) and (chunk := next(self._chunks, None)):
            piece = chunk.text.lstrip() if chunk.starts_line else chunk.text
            self._unread = io.BytesIO(piece.encode())
        return size


def read_fastq(text: Text, notices: list[str], progress: Progress) -> Sequences:
    from Bio.SeqIO.QualityIO import FastqGeneralIterator

    handle = io.TextIOWrapper(io.BufferedReader(_Bytes(text)), "utf-8")
    collector, reads = Collector(), FastqGeneralIterator(handle)
    try:
        while batch := list(islice(reads, _READS_A_STEP)):
            names = [title.partition(" ")[0] or "unnamed" for title, _, _ in batch]
            collector.add(names, [letters for _, letters, _ in batch])
    except ValueError as error:
        cause = str(error).partition(" for ")[0].rstrip(".")
        raise UserError(f"This FASTQ file is cut short or damaged. {cause}.") from error
    return collector.finish(notices, progress)
