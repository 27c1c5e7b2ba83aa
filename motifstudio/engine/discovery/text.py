"""Sequences laid out for the search: where a site may lie, and what each letter costs."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.arrays import Codes, Flags, Ints
from motifstudio.engine.kernels import kernel
from motifstudio.engine.markov import Markov
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

MAX_WIDTH = 100
CHUNK = 1 << 19
"""Letters that any pass gets through between two checks for Cancel."""


class Tracks(NamedTuple):
    """One value for each letter of all the sequences, end to end."""

    letters: Codes
    words: Codes
    """As many letters from here on as fit in a byte: four bases, or one amino acid."""
    room: Codes
    """The widest window that can start here, capped at 255."""
    surprise: NDArray[np.float32]
    """The letter's cost in bits under the background."""


class Windows(NamedTuple):
    """The places on one strand where a site of some width fits."""

    per_sequence: Ints
    total: int
    overlaps: float
    """How many windows each one overlaps on average, itself included."""


@dataclass(frozen=True, eq=False)
class Text:
    sequences: Sequences
    background: Markov
    both_strands: bool
    usable: Flags
    tracks: Tracks
    stretch_sequences: Ints
    stretch_lengths: Ints
    """The unbroken stretches of usable letters."""
    _windows: dict[int, Windows] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        sequences: Sequences,
        usable: Flags,
        background: Markov,
        both_strands: bool,
        progress: Progress,
    ) -> Self:
        length = len(sequences.codes)
        letters = np.zeros(length + 3, np.uint8)
        np.minimum(sequences.codes, sequences.alphabet.size - 1, out=letters[:length])
        words = letters[:length].copy()
        surprise = np.empty(length, np.float32)
        for start, end in progress.chunks(length, CHUNK):
            surprise[start:end] = background.surprise(sequences, start, end)
            for step in range(1, letters_per_word(sequences.alphabet.size)):
                words[start:end] = words[start:end] * 4 + letters[start + step : end + step]
        room, stretches = _measure(sequences, usable, progress)
        tracks = Tracks(letters, words, room, surprise)
        return cls(sequences, background, both_strands, usable, tracks, *stretches)

    def restricted(self, usable: Flags, progress: Progress) -> "Text":
        """The same text with other letters usable."""
        room, stretches = _measure(self.sequences, usable, progress)
        tracks = self.tracks._replace(room=room)
        return Text(self.sequences, self.background, self.both_strands, usable, tracks, *stretches)

    def __len__(self) -> int:
        return len(self.usable)

    @property
    def strands(self) -> int:
        return 2 if self.both_strands else 1

    def windows(self, width: int) -> Windows:
        if width not in self._windows:
            fits = np.maximum(self.stretch_lengths - width + 1, 0)
            reach = np.minimum(fits, width)
            overlapping_pairs = int((fits * (2 * reach - 1) - reach * (reach - 1)).sum())
            per_sequence = np.bincount(self.stretch_sequences, fits, len(self.sequences))
            total = int(fits.sum())
            self._windows[width] = Windows(
                per_sequence.astype(np.int64), total, overlapping_pairs / max(total, 1)
            )
        return self._windows[width]

    def sequence_of(self, positions: Ints) -> Ints:
        return np.searchsorted(self.sequences.offsets, positions, side="right") - 1


def letters_per_word(alphabet_size: int) -> int:
    return 4 if alphabet_size == 4 else 1


def without(usable: Flags, begin: Ints, end: Ints) -> Flags:
    """A copy of `usable` in which the given spans are not."""
    remaining = usable.copy()
    for step in range(int((end - begin).max(initial=0))):
        remaining[(begin + step)[begin + step < end]] = False
    return remaining


def _measure(
    sequences: Sequences, usable: Flags, progress: Progress
) -> tuple[Codes, tuple[Ints, Ints]]:
    """The room at each letter, and the sequence and length of each stretch."""
    length = len(usable)
    opens = np.zeros(length + 1, np.bool_)
    opens[sequences.offsets] = True
    opens[1:] |= ~usable
    room = np.zeros(length + 1, np.uint8)
    for start, end in progress.chunks(length, CHUNK):
        _fill_room(room, usable, opens, length - end, length - start)
    starts = np.flatnonzero(opens[:-1] & usable)
    ends = np.flatnonzero(room == 1) + 1
    return room, (np.searchsorted(sequences.offsets, starts, side="right") - 1, ends - starts)


@kernel
def _fill_room(room: Codes, usable: Flags, opens: Flags, start: int, end: int) -> None:
    for i in range(end - 1, start - 1, -1):
        if usable[i]:
            room[i] = 1 if opens[i + 1] else min(room[i + 1] + 1, 255)
