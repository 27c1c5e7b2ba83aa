"""Bases packed two bits each, so that 32 of them are compared at once.

A word holds the latest base in its lowest bits. Words are signed, because numba turns a mix of
signed and unsigned integers into floats.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numba import extending, types

from motifstudio.core.arrays import Codes, Ints, for_kernel
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import lean_kernel

BASES = 4
WORD = 32
LOW_BITS = 0x5555_5555_5555_5555
TRANSITION = 2
"""The exclusive-or of A and G, and of C and T."""


class Strands(NamedTuple):
    """A text followed by its reverse complement, so that a copy of either strand reads onwards.

    Places `p` and `end - 1 - p` are the two sides of one base pair. An ambiguous letter is packed
    as some base, which only makes it a poor thing to copy. A protein has places on the first
    strand only, and nothing is packed.
    """

    text: Codes
    packed: Ints
    """Begins and ends with a spare word."""
    end: int
    size: int
    """Of the alphabet. Higher codes are ambiguous."""

    @classmethod
    def of(cls, text: Codes, progress: Progress, size: int = BASES) -> Self:
        if size != BASES:
            return cls(for_kernel(text), np.zeros(0, np.int64), 2 * len(text), size)
        packed = np.zeros(2 * len(text) // WORD + 3, np.int64)
        strands = cls(for_kernel(text), packed, 2 * len(text), size)
        for start, end in progress.chunks(len(text), 1 << 20):
            _pack(strands, start, end)
        return strands


@lean_kernel
def _pack(strands: Strands, start: int, end: int) -> None:
    """Writes these bases of the text, and their complements on the other strand, into `packed`."""
    for position in range(start, end):
        base, opposite = strands.text[position] & 3, strands.end - 1 - position
        strands.packed[1 + (position >> 5)] |= base << _shift(position)
        strands.packed[1 + (opposite >> 5)] |= (3 - base) << _shift(opposite)


@lean_kernel
def _shift(place: int) -> int:
    """The lowest bit of a place's base within its word."""
    return 62 - 2 * (place & 31)


@lean_kernel
def base_at(strands: Strands, place: int) -> int:
    """The base, 0 to 3, at a place on either strand."""
    return int(strands.packed[1 + (place >> 5)] >> _shift(place) & 3)


@lean_kernel
def letter_at(strands: Strands, place: int) -> int:
    """The base or residue that a copy reads there."""
    if strands.size == BASES:
        return base_at(strands, place)
    return int(strands.text[place] % strands.size)


@lean_kernel
def is_known(strands: Strands, place: int, position: int) -> bool:
    """Whether a reader who has the text before `position` has the base at `place`."""
    return 0 <= place < position or strands.end - position <= place < strands.end


@lean_kernel
def word_before(strands: Strands, place: int) -> int:
    """The 32 bases before `place`, joined from the two packed words that hold them."""
    index, bases = place >> 5, place & 31
    latest = last(bases, strands.packed[index + 1] >> _shift(place) >> 2)
    return int(strands.packed[index] << 2 * bases | latest)


@lean_kernel
def opposite_word(strands: Strands, place: int, bases: int) -> int:
    """The reverse complement of some bases before `place`."""
    return last(bases, word_before(strands, strands.end - place + bases))


@lean_kernel
def last(bases: int, word: int) -> int:
    """Fewer than 32 bases from the end of a word."""
    return word & ~(-1 << 2 * bases)


@lean_kernel
def history(strands: Strands, place: int, position: int) -> int:
    """The low bit of each of the last 32 bases that a copy now at `place` would have missed.

    A hairpin's copy would have begun in text that is not known yet, and misses all of that.
    """
    difference = word_before(strands, position) ^ word_before(strands, place)
    known = min(WORD, place if place < position else place - (strands.end - position))
    return (difference | difference >> 1) & LOW_BITS | LOW_BITS << known << known


def _count(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, values: builder.ctpop(*values)


count: Callable[[int], int] = extending.intrinsic(_count)
"""How many bits are set. It works only inside kernels."""
