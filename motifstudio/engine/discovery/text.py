"""Sequences laid out for the search: where a site may lie, and what each letter costs."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.markov import KmerCounts, Markov, Numbers, word_numbers
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import lean_kernel
from motifstudio.engine.markov_order import best_markov, message_length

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
    """The number of the word that the letter ends, which decides its cost in the background."""


class WindowCounts(NamedTuple):
    """The places on one strand where a site of some width fits."""

    per_sequence: Ints
    total: int
    overlaps: float
    """How many windows each one overlaps on average, itself included."""


class BackgroundFit(NamedTuple):
    background: Markov
    bits: float
    """The cost of the model and of its letters."""


@dataclass(frozen=True, eq=False)
class SearchText:
    sequences: Sequences
    both_strands: bool
    order: int | None
    """The order of the background, where the user has fixed it."""
    usable: Flags
    tracks: LetterTracks
    census: KmerCounts
    stretch_starts: Ints
    stretch_lengths: Ints
    """The unbroken stretches of usable letters."""
    _windows: dict[int, WindowCounts] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        sequences: Sequences,
        usable: Flags,
        both_strands: bool,
        order: int | None,
        progress: Progress,
    ) -> Self:
        length, size = len(sequences.codes), sequences.alphabet.size
        letters = np.zeros(length + 3, np.uint8)
        for start, end in progress.chunks(length, CHUNK):
            letters[start:end] = np.minimum(sequences.codes[start:end], size - 1)
        words = np.zeros(length, np.uint8)
        depth = highest_order(sequences.alphabet)
        contexts = np.empty(length, np.uint16)
        for start, end in progress.chunks(length, CHUNK):
            contexts[start:end] = word_numbers(sequences, depth, start, end)
            for step in range(letters_per_word(size)):
                words[start:end] = words[start:end] * size + letters[start + step : end + step]
        max_width, stretches = _measure(sequences, usable, progress)
        tracks = LetterTracks(letters, words, max_width, contexts)
        census = KmerCounts.of(sequences, depth, progress, usable)
        return cls(sequences, both_strands, order, usable, tracks, census, *stretches)

    def restricted(self, usable: Flags, progress: Progress) -> "SearchText":
        """The same text with fewer letters usable."""
        max_width, stretches = _measure(self.sequences, usable, progress)
        tracks = self.tracks._replace(max_width=max_width)
        census = self.census
        for start, end in progress.chunks(len(self), CHUNK):
            lost = self.usable[start:end] & ~usable[start:end]
            contexts = tracks.contexts[start:end][lost]
            census = census.without(np.bincount(contexts, minlength=len(census.counts)))
        return SearchText(
            self.sequences, self.both_strands, self.order, usable, tracks, census, *stretches
        )

    def fit_background(self, in_sites: Floats | None = None) -> BackgroundFit:
        """The background of the usable letters, less those counted `in_sites` by context."""
        census = self.census if in_sites is None else self.census.without(in_sites)
        model = best_markov(census) if self.order is None else census.markov(self.order)
        return BackgroundFit(self.on_strands(model), message_length(model).total_bits)

    def on_strands(self, background: Markov) -> Markov:
        return background.on_both_strands() if self.both_strands else background

    @cached_property
    def null(self) -> BackgroundFit:
        """The background when there are no sites."""
        return self.fit_background()

    def __len__(self) -> int:
        return len(self.usable)

    @property
    def strands(self) -> int:
        return 2 if self.both_strands else 1

    def windows(self, width: int) -> WindowCounts:
        if width not in self._windows:
            fits = np.maximum(self.stretch_lengths - width + 1, 0)
            reach = np.minimum(fits, width)
            overlapping_pairs = int((fits * (2 * reach - 1) - reach * (reach - 1)).sum())
            per_sequence = np.bincount(
                self.sequence_of(self.stretch_starts), fits, len(self.sequences)
            )
            total = int(fits.sum())
            self._windows[width] = WindowCounts(
                per_sequence.astype(np.int64), total, overlapping_pairs / max(total, 1)
            )
        return self._windows[width]

    def sequence_of(self, positions: Ints) -> Ints:
        return np.searchsorted(self.sequences.offsets, positions, side="right") - 1


def highest_order(alphabet: Alphabet) -> int:
    return 5 if alphabet.is_nucleotide else 2


def letters_per_word(alphabet_size: int) -> int:
    return 4 if alphabet_size == 4 else 1


def sequence_boundaries(sequences: Sequences, progress: Progress) -> Flags:
    """(letters + 1,): where a sequence begins, or the last one ends."""
    opens = np.zeros(len(sequences.codes) + 1, np.bool_)
    for start, end in progress.chunks(len(opens), CHUNK):
        first, last = np.searchsorted(sequences.offsets, [start, end])
        opens[sequences.offsets[first:last]] = True
    return opens


def without(usable: Flags, starts: Ints, width: int, progress: Progress) -> Flags:
    """A copy of `usable` in which the windows at these starts are not."""
    remaining = np.empty_like(usable)
    for start, end in progress.chunks(len(usable), CHUNK):
        remaining[start:end] = usable[start:end]
    for first, last in progress.chunks(len(starts), CHUNK // width):
        remaining[starts[first:last, None] + np.arange(width)] = False
    return remaining


def _measure(
    sequences: Sequences, usable: Flags, progress: Progress
) -> tuple[Codes, tuple[Ints, Ints]]:
    """The max_width at each letter, and the start and length of each stretch."""
    length = len(usable)
    opens = sequence_boundaries(sequences, progress)
    max_width = np.zeros(length + 1, np.uint8)
    for start, end in progress.chunks(length, CHUNK):
        _fill_max_widths(max_width, usable, opens, length - end, length - start)
    lasts = [np.zeros(0, np.int64)]
    starts = [np.flatnonzero(max_width[:1])]
    for start, end in progress.chunks(length, CHUNK):
        here, following = max_width[start:end], max_width[start + 1 : end + 1]
        lasts.append(start + np.flatnonzero(here == 1))
        starts.append(start + 1 + np.flatnonzero((here <= 1) & (following > 0)))
    firsts = np.concatenate(starts)
    return max_width, (firsts, np.concatenate(lasts) + 1 - firsts)


@lean_kernel
def _fill_max_widths(max_width: Codes, usable: Flags, opens: Flags, start: int, end: int) -> None:
    """max_width[i] = max_width[i + 1] + 1 within a stretch of usable letters, up to 255."""
    for i in range(end - 1, start - 1, -1):
        if usable[i]:
            max_width[i] = 1 if opens[i + 1] else min(max_width[i + 1] + 1, 255)
