"""What the models that copy are given, and what they give back."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.message import Message
from motifstudio.core.sequences import Sequences

Track = NDArray[np.float16]
"""The bits that each letter costs."""


class Concatenation(NamedTuple):
    """The context's records, which the reader already has, and then those to be coded."""

    codes: Codes
    offsets: Ints
    given: int
    """The length of the context."""

    @classmethod
    def of(cls, sequences: Sequences, context: Sequences | None = None) -> Self:
        if context is None:
            return cls(sequences.codes, sequences.offsets, 0)
        given = len(context.codes)
        offsets = np.append(context.offsets[:-1], given + sequences.offsets)
        return cls(np.append(context.codes, sequences.codes), offsets, given)


@dataclass(frozen=True, eq=False)
class Repeats:
    """Stretches that a model explained as copies. They are in order and do not overlap.

    Positions are zero-based and half-open in the records' letters laid end to end, and neither
    side of a repeat crosses from one record to the next.
    """

    start: Ints
    end: Ints
    source_start: Ints
    source_end: Ints
    reverse: Flags
    in_context: Flags
    """Whether the source's positions are the context's."""
    bits_saved: Floats
    """Against the model's mean cost of the surrounding letters that are in no repeat."""
    identity: Floats
    """The share of the copy's letters that match the source."""

    @classmethod
    def none(cls) -> Self:
        ints, flags, floats = np.zeros(0, np.int64), np.zeros(0, np.bool_), np.zeros(0)
        return cls(ints, ints, ints, ints, flags, flags, floats, floats)

    def __len__(self) -> int:
        return len(self.start)


class Coded(NamedTuple):
    message: Message
    track: Track
    repeats: Repeats
