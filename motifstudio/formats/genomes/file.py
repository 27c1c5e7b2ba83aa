"""A reference to a genome's file, and the choice of which files are opened that way."""

import hashlib
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Self

import numpy as np

from motifstudio.core.alphabet import DNA, INVALID, Alphabet
from motifstudio.core.arrays import Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome, Letters
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, printable
from motifstudio.formats.genomes import fasta_index, twobit
from motifstudio.formats.genomes.byte_ranges import DAMAGED, seekable, unpacking
from motifstudio.formats.letters import LetterCounts
from motifstudio.formats.text import MAX_SIZE

LARGE = 1 << 28
"""Bytes of text from which a genome stays in its file."""
WORTH_AN_INDEX = 1 << 25
"""The same, for a command or a function that would only read it a stretch at a time."""
_HEAD = 1 << 20
_SAMPLES, _SAMPLE = 64, 256

Reader = fasta_index.IndexedFasta | twobit.TwoBit


class GenomeMissing(UserError):
    def __init__(self, genome: "GenomeFile") -> None:
        fate = "has changed since it was opened" if Path(genome.path).exists() else "is not there"
        super().__init__(f"The genome {printable(genome.path)} {fate}.")
        self.genome = genome


@dataclass(eq=False, repr=False)
class GenomeFile(Genome):
    """All that a project keeps. The file is touched only when letters are wanted.

    Only `relocate` changes it, so that all the results that share it follow the file.
    """

    path: str
    stamp: tuple[int, ...]
    """The file's size, and when it was last changed."""
    names: Sequence[str]
    lengths: Ints
    digest: str = ""
    """Of letters sampled along it, whatever the format."""
    alphabet: Alphabet = DNA
    _reader: Reader | None = field(default=None, init=False)
    _lock: Lock = field(default_factory=Lock, init=False)

    @classmethod
    def open(cls, path: Path, progress: Progress) -> Self:
        stamp, reader = _stamp(path), _reader_of(path, progress)
        genome = cls(str(path.absolute()), stamp, reader.names, reader.lengths)
        if not genome.size:
            raise UserError("It holds no sequence letters.")
        if genome.size > fasta_index.MOST_LETTERS or len(genome) > fasta_index.MOST_SEQUENCES:
            raise UserError(fasta_index.TOO_LARGE)
        genome._reader = reader
        genome.digest = genome._sampled()
        return genome

    def __repr__(self) -> str:
        return f"<Genome: {self.summary}>"

    @property
    def summary(self) -> str:
        return f"{counted(len(self), 'sequence')}, {counted(self.size, 'base')} in all"

    @property
    def is_at_hand(self) -> bool:
        try:
            return _stamp(Path(self.path)) == self.stamp
        except OSError:
            return False

    def prepare(self, progress: Progress) -> None:
        self._opened(progress)

    def relocate(self, path: Path, progress: Progress) -> None:
        """Follow the genome to this file, which may be in another format."""
        found = self.open(path, progress)
        same = list(found.names) == list(self.names) and np.array_equal(found.lengths, self.lengths)
        if not same or found.digest != self.digest:
            raise UserError(
                f"It is not the same genome: its {'letters' if same else 'names or lengths'} "
                "differ. To use it, open it as a new input."
            )
        self.path, self.stamp, self._reader = found.path, found.stamp, found._reader

    def _opened(self, progress: Progress) -> Reader:
        if not self.is_at_hand:
            raise GenomeMissing(self)
        with self._lock:
            self._reader = self._reader or _reader_of(Path(self.path), progress)
            return self._reader

    def _read(self, chromosomes: Ints, starts: Ints, ends: Ints) -> Letters:
        reader = self._opened(Progress())
        try:
            letters = reader.letters(chromosomes, starts, ends)
        except FileNotFoundError:  # The cache has been emptied.
            self._reader = None
            letters = self._opened(Progress()).letters(chromosomes, starts, ends)
        except (OSError, ValueError, RuntimeError, zlib.error) as error:
            raise UserError(DAMAGED) from error
        codes = self.alphabet.encode(letters)
        if len(codes) != (ends - starts).sum() or codes.max(initial=0) == INVALID:
            raise UserError(
                f"{printable(Path(self.path).name)} is damaged, or does not fit the .fai index "
                "beside it. Remove any such index, and open it again."
            )
        text = np.frombuffer(letters, np.uint8)
        return codes, (text >= ord("a")) & (text != ord("~"))

    def _sampled(self) -> str:
        """The last letter is among them, so a file that is cut short is found out."""
        places = np.linspace(0, self.size - 1, _SAMPLES).astype(np.int64)
        chromosomes = np.searchsorted(self.offsets, places, "right") - 1
        starts = places - self.offsets[chromosomes]
        ends = np.minimum(starts + _SAMPLE, self.lengths[chromosomes])
        return hashlib.sha256(self._read(chromosomes, starts, ends)[0].tobytes()).hexdigest()[:16]


def _stamp(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_size, facts.st_mtime_ns


def _reader_of(path: Path, progress: Progress) -> Reader:
    return twobit.TwoBit(path) if is_twobit(path) else fasta_index.open_fasta(path, progress)


def is_twobit(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in twobit.SIGNATURES


def is_genome(path: Path, large: int) -> bool:
    """Not a pipe, which can be read only once, nor a file whose reader will say why it cannot."""
    try:
        return path.is_file() and (is_twobit(path) or _is_large_fasta(path, large))
    except OSError:
        return False


def _is_large_fasta(path: Path, least: int) -> bool:
    """Whether it is DNA of this many bytes, and begins like a genome: not reads or an alignment."""
    if (size := _text_size(path)) < least:
        return False
    with unpacking(path) as (stream, _):
        head = stream.read(_HEAD).removeprefix(b"\xef\xbb\xbf")
    lines = [line for line in map(bytes.strip, head.splitlines()) if line[:1] not in b";#!"]
    if not lines or not lines[0].startswith(b">"):
        return False
    letters = b"".join(line for line in lines if not line.startswith(b">"))
    counts = LetterCounts(np.bincount(np.frombuffer(letters, np.uint8), minlength=256))
    shortest = 500 if size > MAX_SIZE else 20_000
    is_long = len(head) < _HEAD or len(letters) >= shortest * head.count(b">")
    if not is_long or counts.count("-.") or counts.likeliest_alphabet() is not DNA:
        return False
    if size > 1.1 * fasta_index.MOST_LETTERS:
        raise UserError(fasta_index.TOO_LARGE)
    return True


def _text_size(path: Path) -> int:
    """At least. gzip states it, though only up to 4 GB, and DNA packs about threefold."""
    if text := seekable(path):
        return text.size
    with path.open("rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 4, 0))
        stated = int.from_bytes(file.read(), "little")
    return max(3 * size, stated if is_gzip and stated <= 1032 * size else 0)
