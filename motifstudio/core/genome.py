"""Named sequences that are read a stretch at a time, whether from a file or from memory."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

Letters = tuple[Codes, Flags]
"""Codes, and which of them were written in lower case."""

_LETTERS_AT_ONCE = 1 << 21
_STRETCHES_AT_ONCE = 1 << 11


class Genome(ABC):
    """Positions are zero-based and half-open, on the forward strand. Any thread may read."""

    alphabet: Alphabet
    names: Sequence[str]
    lengths: Ints

    @abstractmethod
    def _read(self, chromosomes: Ints, starts: Ints, ends: Ints) -> Letters:
        """A few short stretches, joined, in arrays of their own."""

    def prepare(self, progress: Progress) -> None:  # noqa: B027
        """Do whatever slow work the first reading would, such as making a lost index again."""

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def offsets(self) -> Ints:
        """(count + 1,): where each sequence would start if all were joined."""
        return np.append(0, self.lengths.cumsum())

    @property
    def size(self) -> int:
        return int(self.offsets[-1])

    def fetch(self, chromosome: int, start: int, end: int) -> Letters:
        """One stretch, less whatever of it lies beyond the sequence's ends."""
        start = min(max(start, 0), length := int(self.lengths[chromosome]))
        end = min(max(end, start), length)
        return self._read(*np.array([[chromosome], [start], [end]], np.int64))

    def cut(self, chromosomes: Ints, starts: Ints, ends: Ints, progress: Progress) -> Letters:
        """Any number of stretches, joined in order. Each must lie within its sequence."""
        if ((starts < 0) | (ends < starts) | (ends > self.lengths[chromosomes])).any():
            raise ValueError("a stretch is outside its sequence")
        self.prepare(progress.part(0, 0))
        offsets = np.append(0, (ends - starts).cumsum())
        total, done = int(offsets[-1]), 0
        codes, lowercase = np.empty(total, np.uint8), np.empty(total, np.bool_)
        while done < total:
            progress.report(done / total)
            first = int(np.searchsorted(offsets, done, "right")) - 1
            most = int(offsets[min(first + _STRETCHES_AT_ONCE, len(starts))])
            until = min(done + _LETTERS_AT_ONCE, most)
            some = slice(first, int(np.searchsorted(offsets, until)))
            shift = starts[some] - offsets[some]
            codes[done:until], lowercase[done:until] = self._read(
                chromosomes[some],
                np.maximum(starts[some], done + shift),
                np.minimum(ends[some], until + shift),
            )
            done = until
        return codes, lowercase

    def load(self, progress: Progress) -> Sequences:
        """All of it in memory."""
        every = np.arange(len(self))
        codes, lowercase = self.cut(every, np.zeros_like(every), self.lengths, progress)
        masked = lowercase if lowercase.any() else None
        return Sequences(self.alphabet, codes, self.offsets, self.names, masked)


class LoadedGenome(Genome):
    """Sequences in memory. Positions count in them without their gaps.

    >>> from motifstudio.core.alphabet import DNA
    >>> genome = LoadedGenome(Sequences.from_strings(["AC-GT"], DNA))
    >>> DNA.decode(genome.fetch(0, 1, 9)[0])
    'CGT'
    """

    def __init__(self, sequences: Sequences, progress: Progress | None = None) -> None:
        self.sequences = sequences
        self._ungapped = sequences.without_gaps(progress or Progress())
        self.alphabet, self.names = sequences.alphabet, sequences.names
        self.lengths = self._ungapped.lengths

    def load(self, progress: Progress) -> Sequences:
        return self.sequences

    def _read(self, chromosomes: Ints, starts: Ints, ends: Ints) -> Letters:
        source = self._ungapped
        origins = source.offsets[chromosomes]
        parts = list(map(slice, (origins + starts).tolist(), (origins + ends).tolist()))
        codes = np.concatenate([source.codes[part] for part in parts])
        if source.lowercase is None:
            return codes, np.zeros(len(codes), np.bool_)
        return codes, np.concatenate([source.lowercase[part] for part in parts])
