"""Sequences laid out for the search: where a site may lie, and each letter's context."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Floats, Ints, for_kernel
from motifstudio.core.markov import KmerCounts, Numbers, word_numbers
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import lean_kernel

MIN_WIDTH, MAX_WIDTH = 3, 100
CHUNK = 1 << 19
"""Letters that any pass gets through between two checks for Cancel."""


class LetterTracks(NamedTuple):
    """One value for each letter of all the sequences, end to end."""

    letters: Codes
    words: Codes
    """As many letters from here on as fit in a byte: four bases, or one amino acid."""
    max_width: Codes
    """The widest window that can start here, capped at 255."""
    contexts: Numbers
    """The number of the k-mer that the letter ends, which decides its cost in the background."""
    local_bits: NDArray[np.float32]
    """How much less than that it costs, given its surroundings."""


class Stretches(NamedTuple):
    """The unbroken runs of usable letters, in order."""

    start: Ints
    length: Ints
    sequence: Ints


class WindowPlaces(NamedTuple):
    """Where some windows stand among all those of their width, on one strand."""

    sequence: Ints
    rank: Ints
    """How many windows of the sequence come before it."""
    in_sequence: Ints
    """How many the sequence has."""
    total: int
    sequences: int
    """How many have any window."""
    overlaps: float
    """How many windows each one overlaps on average, itself included."""


@dataclass(frozen=True, eq=False)
class SearchText:
    sequences: Sequences
    both_strands: bool
    tracks: LetterTracks
    stretches: Stretches

    @classmethod
    def of(
        cls, sequences: Sequences, usable: Flags, both_strands: bool, progress: Progress
    ) -> Self:
        length, size = len(sequences.codes), sequences.alphabet.size
        letters = np.zeros(length + 3, np.uint8)
        np.minimum(sequences.codes, size - 1, out=letters[:length])
        words = np.zeros(length, np.uint8)
        depth = highest_order(sequences.alphabet)
        contexts = np.empty(length, np.uint16)
        for start, end in progress.chunks(length, CHUNK):
            contexts[start:end] = word_numbers(sequences, depth, start, end)
            for step in range(letters_per_word(size)):
                words[start:end] = words[start:end] * size + letters[start + step : end + step]
        max_width, stretches = _measure(sequences, usable, progress)
        tracks = LetterTracks(letters, words, max_width, contexts, np.zeros(length, np.float32))
        return cls(sequences, both_strands, tracks, stretches)

    def without(self, unusable: Flags, progress: Progress) -> Self:
        max_width, stretches = _measure(self.sequences, self.usable & ~unusable, progress)
        return replace(self, tracks=self.tracks._replace(max_width=max_width), stretches=stretches)

    @cached_property
    def kmers(self) -> KmerCounts:
        """Those that lie wholly in usable letters. The end of a masked site would bias the rest."""
        size, depth = self.sequences.alphabet.size, highest_order(self.sequences.alphabet)
        counts = np.zeros(sum(size**length for length in range(depth + 2)))
        _count_kmers(
            self.tracks.contexts, self.stretches, for_kernel(self.sequences.offsets), depth, counts
        )
        return KmerCounts(size, depth, counts)

    def with_local_bits(self, bits: NDArray[np.float32]) -> Self:
        return replace(self, tracks=self.tracks._replace(local_bits=bits))

    def __len__(self) -> int:
        return len(self.tracks.words)

    @property
    def usable(self) -> Flags:
        return self.tracks.max_width[:-1] > 0

    @property
    def strands(self) -> int:
        return 2 if self.both_strands else 1

    def places(self, width: int, starts: Ints | None = None) -> WindowPlaces:
        """`starts` are those of usable windows, in order of sequence and stretch."""
        starts = np.zeros(0, np.int64) if starts is None else starts
        columns = np.empty((3, len(starts)), np.int64)
        total, sequences, pairs = _place(self.stretches, width, starts, columns)
        return WindowPlaces(
            columns[0], columns[1], columns[2], total, sequences, pairs / max(total, 1)
        )

    def covered(self, starts: Ints, width: int) -> Flags:
        """(letters,): those that lie in the windows at these starts."""
        flags = np.zeros(len(self), np.bool_)
        for column in range(width):
            flags[starts + column] = True
        return flags


def highest_order(alphabet: Alphabet) -> int:
    return 5 if alphabet.is_nucleotide else 2


def letters_per_word(alphabet_size: int) -> int:
    return 4 if alphabet_size == 4 else 1


def _measure(sequences: Sequences, usable: Flags, progress: Progress) -> tuple[Codes, Stretches]:
    length = len(usable)
    opens = np.zeros(length + 1, np.bool_)
    opens[sequences.offsets] = True
    max_width = np.zeros(length + 1, np.uint8)
    for start, end in progress.chunks(length, 4 * CHUNK):
        _fill_max_widths(max_width, usable, opens, length - end, length - start)
    follows_end = np.append(True, max_width[:-1] <= 1)
    firsts = np.flatnonzero(follows_end & (max_width > 0))
    lengths = np.flatnonzero(max_width == 1) + 1 - firsts
    owners = np.searchsorted(sequences.offsets, firsts, side="right") - 1
    return max_width, Stretches(firsts, lengths, owners)


@lean_kernel
def _fill_max_widths(max_width: Codes, usable: Flags, opens: Flags, start: int, end: int) -> None:
    """max_width[i] = max_width[i + 1] + 1 within a stretch of usable letters, up to 255."""
    for i in range(end - 1, start - 1, -1):
        if usable[i]:
            max_width[i] = 1 if opens[i + 1] else min(max_width[i + 1] + 1, 255)


@lean_kernel
def _count_kmers(
    contexts: Numbers, stretches: Stretches, offsets: Ints, depth: int, counts: Floats
) -> None:
    """counts[contexts[i]] += 1, but for the first `depth` letters after a mask."""
    for s, start in enumerate(stretches.start):
        skipped = 0 if start == offsets[stretches.sequence[s]] else depth
        for i in range(start + skipped, start + stretches.length[s]):
            counts[contexts[i]] += 1


@lean_kernel
def _place(stretches: Stretches, width: int, starts: Ints, columns: Ints) -> tuple[int, int, int]:
    """Fill `columns` (3, starts) with the arrays of `WindowPlaces`, a sequence at a time.

    Returns the number of windows, of sequences that have any, and of overlapping pairs of them.
    """
    total = sequences = pairs = before = first = c = 0
    for s in range(len(stretches.start)):
        fits = max(stretches.length[s] - width + 1, 0)
        reach = min(fits, width)
        pairs += fits * (2 * reach - 1) - reach * (reach - 1)
        while c < len(starts) and starts[c] < stretches.start[s] + stretches.length[s]:
            columns[0, c] = stretches.sequence[s]
            columns[1, c] = before + starts[c] - stretches.start[s]
            c += 1
        before += fits
        if s + 1 == len(stretches.start) or stretches.sequence[s + 1] != stretches.sequence[s]:
            for same in range(first, c):
                columns[2, same] = before
            total, sequences = total + before, sequences + (before > 0)
            before, first = 0, c
    return total, sequences, pairs
