"""What a scan looks for, a log-odds position weight matrix (PWM), and what it finds."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Hits

MAX_WIDTH = 200
"""The p-value of a longer protein could be too small for a float."""
CERTAIN = 1 - 1e-9
"""A best word with this p-value is no better than any other."""


@dataclass(frozen=True, eq=False)
class Pattern:
    """A log-odds PWM, in which each letter's score may also depend on one other letter."""

    parents: Ints
    """(width,): the position that each depends on; itself, if none."""
    bits: Floats
    """(width, the parent's residue, the position's own residue)"""

    @classmethod
    def of(
        cls,
        probabilities: Floats,
        background: Floats,
        links: Ints | None = None,
        conditionals: Floats | None = None,
    ) -> Self:
        """`links` are the (parent, child) edges of a tree, and `conditionals` their tables."""
        parents = np.arange(len(probabilities))
        given = np.repeat(probabilities[:, None], len(background), axis=1)
        if links is not None:
            parents[links[:, 1]], given[links[:, 1]] = links[:, 0], conditionals
        return cls(parents, np.log2(given / background))

    @property
    def width(self) -> int:
        return len(self.parents)

    @property
    def is_tree(self) -> bool:
        return bool((self.parents != np.arange(self.width)).any())

    @property
    def palindromic(self) -> bool:
        """Whether it reads the same on the other strand."""
        return bool(
            abs(self.bits[0, 0, 0] - self.bits[-1, -1, -1]) < 1e-6
            and np.abs(self.bits - self.bits[::-1, ::-1, ::-1]).max() < 1e-6
            and (self.parents + self.parents[::-1] == self.width - 1).all()
        )

    def letter_bits(self, word: Codes) -> Floats:
        bits: Floats = self.bits[np.arange(self.width), word[self.parents], word]
        return bits


@dataclass(frozen=True, eq=False)
class PatternHits:
    """One pattern's hits in order of place, at 11 bytes each, and what chance would give."""

    pattern: Pattern
    place: NDArray[np.uint32 | np.int64]
    """Of the leftmost letter, in the sequences laid end to end. 64 bits only where needed."""
    reverse: Flags
    bits: NDArray[np.float32]
    level: NDArray[np.uint16]
    """Hits of one score share a level; the best is 0."""
    p_values: Floats
    """(levels,)"""
    q_values: Floats
    """(levels,)"""
    windows: int
    """How many were scored, on one strand."""
    clumping: float
    """The size of the run of overlapping hits that the average hit belongs to."""
    thresholds: Floats
    """Rising bits. Every hit reaches the first."""
    expected: Floats
    """How many hits chance would lift to each threshold."""
    best_p_value: float
    """That of the best word there could be."""

    def __len__(self) -> int:
        return len(self.place)

    def hits(self, sequences: Sequences, part: slice = slice(None)) -> Hits:
        place, level = self.place[part].astype(np.int64), self.level[part]
        sequence = np.searchsorted(sequences.offsets, place, "right") - 1
        return Hits(
            self.pattern.width,
            sequence,
            place - sequences.offsets[sequence],
            self.reverse[part],
            self.bits[part].astype(np.float64),
            self.p_values[level],
            self.q_values[level],
        )
