"""Proposes earlier places, on either strand, that were led up to by nearly the same bases."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.arrays import Ints
from motifstudio.engine.coding.words import (
    Strands,
    count,
    history,
    is_known,
    opposite_word,
    word_before,
)
from motifstudio.engine.kernels import lean_kernel
from motifstudio.engine.progress import Progress

Places = NDArray[np.int32]

_SEEDS = 3
_WAYS = 4
"""How many of a seed's latest occurrences are remembered."""
_MOST_MISSES = 12
"""In the 32 bases before a proposed place."""
_LONG_TEXT = 1_000_000
_SCRAMBLE = np.uint64(0x9E37_79B9_7F4A_7C15)


class Index(NamedTuple):
    spans: Ints
    masks: Ints
    """The bits of a word that each seed looks at. They read the same from either end."""
    latest: Places
    """(seeds, buckets, ways): where words ended; negative if filed by their reverse complement."""

    @classmethod
    def new(cls, length: int, progress: Progress) -> Self:
        """Seeds just long enough to be rare in a text of this length."""
        weight = min(max(round(math.log(length + 1, 4) + 0.5), 6), 14)
        # In a long text, the latest four of a short word would hide the closest relative.
        exact = "3" * (weight if length < _LONG_TEXT else 20)
        skipping_wobble = "0".join(["33"] * ((weight + 1) // 2))
        allowing_transitions = "1" * (2 * weight)
        patterns = exact, skipping_wobble, allowing_transitions
        buckets = 1 << min(max(length.bit_length() - 3, 16), 23)
        latest = np.empty((_SEEDS, buckets, _WAYS), np.int32)
        # Left to the first look-ups, claiming all this memory would be one long, deaf call.
        for start, end in progress.chunks(buckets, 1 << 16):
            latest[:, start:end] = 0
        spans, masks = [len(p) for p in patterns], [int(p, 4) for p in patterns]
        return cls(np.array(spans), np.array(masks), latest)

    def proposals(self, strands: Strands, start: int, end: int) -> Places:
        """(positions, slots): the places for each position, then zeros. Ask in order."""
        found = np.zeros((end - start, _SEEDS * _WAYS), np.int32)
        _look_up(self, strands, start, np.empty(end - start, np.int64), found)
        _sift(self, strands, start, found)
        return found


@lean_kernel
def _look_up(index: Index, strands: Strands, start: int, keys: Ints, found: Places) -> None:
    for seed in range(_SEEDS):
        latest = index.latest[seed]
        for step in range(len(keys)):
            keys[step] = _key(index, seed, strands, start + step)
        # Nearly every turn of this loop misses the cache. It is kept bare so that they overlap.
        for step, key in enumerate(keys):
            if key:
                bucket, side = abs(key) - 1, 1 if key > 0 else -1
                newer = side * (start + step)
                for way in range(_WAYS):
                    latest[bucket, way], newer = newer, latest[bucket, way]
                    found[step, seed * _WAYS + way] = side * newer


@lean_kernel
def _key(index: Index, seed: int, strands: Strands, position: int) -> int:
    """One more than the bucket of the word before `position`, signed by its strand; or 0."""
    span, mask = index.spans[seed], index.masks[seed]
    if position < span or strands.text[position - 1] >= 4:
        return 0
    word = word_before(strands, position) & mask
    opposite = opposite_word(strands, position, span) & mask
    scrambled = np.int64(np.uint64(min(word, opposite)) * _SCRAMBLE) >> 40
    return int((scrambled & index.latest.shape[1] - 1) + 1) * (1 if word <= opposite else -1)


@lean_kernel
def _sift(index: Index, strands: Strands, start: int, found: Places) -> None:
    for step in range(len(found)):
        position, kept = start + step, 0
        for slot in range(_SEEDS * _WAYS):
            ended, found[step, slot] = found[step, slot], 0
            place = ended + (ended < 0) * (strands.end + index.spans[slot // _WAYS])
            if (
                ended
                and is_known(strands, place, position)
                and count(history(strands, place, position)) <= _MOST_MISSES
            ):
                found[step, kept] = place
                kept += 1
