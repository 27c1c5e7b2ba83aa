"""What is in a message besides the letters, so that all models answer for the same data."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.priors import DirichletMixture

_STEP = 1 << 22  # More means fewer calls, and a slower Cancel.
_LOG_STAR_SUM = 2.865064
"""Makes the universal code's probabilities add to 1 (Rissanen 1983)."""


class Bits(NamedTuple):
    model: float
    data: float

    def added_to(self, message: Message) -> Message:
        model_bits, data_bits = message.model_bits + self.model, message.data_bits + self.data
        return replace(message, model_bits=model_bits, data_bits=data_bits)


def residue_count(sequences: Sequences, progress: Progress) -> int:
    codes, size = sequences.codes, sequences.alphabet.size
    stretches = progress.chunks(len(codes), _STEP)
    return sum(int(np.count_nonzero(codes[start:end] < size)) for start, end in stretches)


def without_hints(alignment: Sequences) -> Sequences:
    """Every ambiguous letter becomes X, which the motif models pass over as the others do."""
    alphabet, codes = alignment.alphabet, alignment.codes.copy()
    codes[codes > alphabet.gap] = alphabet.symbols.index("X")
    return replace(alignment, codes=codes)


def gap_bits(alignment: Sequences, progress: Progress) -> Bits:
    """Which rows have a gap in each column, coded as the matrix model codes it."""
    count, width = alignment.rows.shape
    gaps = np.zeros(width)
    for start, end in progress.chunks(count, 1 + _STEP // width):
        gaps += (alignment.rows[start:end] == alignment.alphabet.gap).sum(axis=0)
    if not gaps.any():
        return Bits(0, 0)
    filled, coin = np.column_stack([count - gaps, gaps]), DirichletMixture.jeffreys(2)
    data = float(coin.data_bits(filled, progress).sum())
    return Bits(1 + float(coin.message_bits(filled, progress).sum()) - data, data)


def length_bits(sequences: Sequences, aligned: bool) -> float:
    """The number of records, and then the width of an alignment or else each record's length."""
    lengths = sequences.lengths[:1] if aligned else sequences.ungapped.lengths
    values, repeats = np.unique(lengths, return_counts=True)
    each = [universal_bits(length + 1) for length in values.tolist()]
    return universal_bits(len(sequences)) + float(repeats @ each)


def universal_bits(number: float) -> float:
    """The cost of a positive whole number of any size.

    >>> round(universal_bits(1), 2), round(universal_bits(16), 2)
    (1.52, 8.52)
    """
    bits = math.log2(_LOG_STAR_SUM)
    while (number := math.log2(number)) > 0:
        bits += number
    return bits
