"""A k-mer index with spaced seeds (Ma, Tromp and Li 2002), proposing places to copy from."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.compression.packed_bases import (
    Strands,
    count,
    history,
    is_known,
    opposite_word,
    word_before,
)
from motifstudio.engine.kernels import lean_kernel

Places = NDArray[np.int32]

_SEEDS = 3
_WAYS = 4  # Occurrences kept of each k-mer. More finds older relatives, for time and memory.
_MOST_MISSES = 12  # In the 32 bases before a proposal. More admits distant copies, and chance.
_LONG_TEXT = 1_000_000  # From here the exact seed is 20 long: more specific, and less sensitive.
_TURNED = 1 << 31
_POSITION = _TURNED - 1
_SCRAMBLE = np.uint64(0x9E37_79B9_7F4A_7C15)


class Index(NamedTuple):
    spans: Ints
    masks: Ints
    """The bits of a word that each seed looks at. They read the same from either end."""
    latest: Ints
    """(seeds, buckets, ways): entries, the newest first."""

    @classmethod
    def new(cls, length: int, progress: Progress) -> Self:
        """Seeds just long enough to be rare in a text of this length."""
        weight = min(max(round(math.log(length + 1, 4) + 0.5), 6), 14)
        # In a long text, the latest four of a short word would hide the closest relative.
        exact = "3" * (weight if length < _LONG_TEXT else 20)
        skipping_wobble = "0".join(["33"] * ((weight + 1) // 2))
        allowing_transitions = "1" * (2 * weight)
        patterns = exact, skipping_wobble, allowing_transitions
        buckets = 1 << min(max(length.bit_length() - 3, 15), 22)
        latest = np.empty((_SEEDS, buckets, _WAYS), np.int64)
        # Left to the first look-ups, claiming all this memory would be one long, deaf call.
        for start, end in progress.chunks(buckets, 1 << 16):
            latest[:, start:end] = 0
        spans, masks = [len(p) for p in patterns], [int(p, 4) for p in patterns]
        return cls(np.array(spans), np.array(masks), latest)

    def proposals(self, strands: Strands, start: int, end: int) -> Places:
        """(positions, slots): the places for each position, then zeros. Ask in order."""
        found = np.zeros((end - start, _SEEDS * _WAYS), np.int32)
        entries, kept = np.empty((end - start, 1 + _WAYS), np.int64), np.zeros(len(found), np.int64)
        for latest, span, mask in zip(self.latest, self.spans, self.masks, strict=True):
            _insert(latest, span, mask, strands, start, entries)
            _keep_similar(entries, span, strands, start, found, kept)
        return found


@lean_kernel
def _insert(
    latest: Ints, span: int, mask: int, strands: Strands, start: int, entries: Ints
) -> None:
    """Pushes each position's entry into its bucket of `latest` (buckets, ways), oldest out.

    `entries` is (positions, 1 + ways): a position's own, and then those that its bucket held.
    """
    for step in range(len(entries)):
        entries[step, 0] = _entry(strands, start + step, span, mask)
    # Nearly every turn of this loop misses the cache. It is kept bare so that they overlap.
    for step in range(len(entries)):
        entry = entries[step, 0]
        bucket = entry >> 40 & len(latest) - 1
        for way in range(_WAYS):
            latest[bucket, way], entry = entry, latest[bucket, way]
            entries[step, 1 + way] = entry


@lean_kernel
def _entry(strands: Strands, position: int, span: int, mask: int) -> int:
    """The hash of the canonical k-mer before `position`, its strand, and the position; or 0."""
    if position < span or strands.text[position - 1] >= 4:
        return 0
    word = word_before(strands, position) & mask
    opposite = opposite_word(strands, position, span) & mask
    scrambled = np.int64(np.uint64(min(word, opposite)) * _SCRAMBLE)
    return int(scrambled >> 32 << 32 | _TURNED * (opposite < word) | position)


@lean_kernel
def _keep_similar(
    entries: Ints, span: int, strands: Strands, start: int, found: Places, kept: Ints
) -> None:
    """Keeps the older entries that have the same hash and few mismatches in their last 32 bases.

    Their places are appended to `found` (positions, slots), and counted in `kept` (positions,).
    """
    for step in range(len(entries)):
        for way in range(_WAYS):
            older, position = entries[step, 1 + way], start + step
            difference, ended = older ^ entries[step, 0], older & _POSITION
            if difference >> 32 or not ended:
                continue
            place = strands.end - ended + span if difference & _TURNED else ended
            if (
                is_known(strands, place, position)
                and count(history(strands, place, position)) <= _MOST_MISSES
            ):
                found[step, kept[step]] = place
                kept[step] += 1
