"""Sequences too long to hold, of which only some letters are kept."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

BLOCK = 16
"""Letters are kept in aligned blocks of this many. It is part of the project format."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SparseSequences(Sequences):
    """The names and offsets are those of the whole, and `codes` is the kept blocks end to end.

    A letter that was not kept reads as a gap, as one past a sequence's end does.
    """

    blocks: NDArray[np.uint32]
    """Rising. Block `b` is the letters from `b * BLOCK` on, of the sequences laid end to end."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.codes) != BLOCK * len(self.blocks):
            raise ValueError("the blocks do not fit the codes")

    @property
    def letter_count(self) -> int:
        return int(self.offsets[-1])

    def between(self, start: int, end: int) -> Codes:
        return self.at(np.arange(start, min(end, self.letter_count)))

    def at(self, indices: Ints) -> Codes:
        letters = np.full(indices.shape, self.alphabet.gap, np.uint8)
        if len(self.blocks):
            within = self.in_codes(indices)
            kept = self.blocks[within // BLOCK] == indices // BLOCK
            letters[kept] = self.codes[within[kept]]
        return letters

    def in_codes(self, indices: Ints) -> Ints:
        """Where kept letters are in `codes`. Their kept neighbours are beside them there."""
        # With two types of integer, numpy would convert all the blocks for every search.
        rows = np.searchsorted(self.blocks, (indices // BLOCK).astype(self.blocks.dtype))
        within: Ints = np.minimum(rows, len(self.blocks) - 1) * BLOCK + indices % BLOCK
        return within

    def _without_gaps(self, progress: Progress) -> Self:
        return self
