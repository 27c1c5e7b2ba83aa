"""Adaptive Markov experts, which count what has followed each k-mer."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Singles
from motifstudio.engine.compression.packed_bases import Strands, last, opposite_word, word_before
from motifstudio.engine.kernels import lean_kernel


class MarkovExpert(NamedTuple):
    order: int
    prior: float
    """Added to every count."""
    limit: int
    """A count that reaches this halves its context's counts, so that old text fades."""
    both_strands: bool
    counts: NDArray[np.uint16]

    @classmethod
    def new(cls, order: int, prior: float, limit: int, both_strands: bool) -> Self:
        return cls(order, prior, limit, both_strands, np.zeros(4 ** (order + 1), np.uint16))


def counters() -> list[MarkovExpert]:
    """The shortest contexts follow local composition, and the longer ones the whole genome."""
    return [
        MarkovExpert.new(1, prior=1.0, limit=255, both_strands=False),
        MarkovExpert.new(2, prior=1.0, limit=1023, both_strands=False),
        MarkovExpert.new(6, prior=8.0, limit=4095, both_strands=True),
        MarkovExpert.new(9, prior=6.0, limit=1023, both_strands=True),
    ]


@lean_kernel
def predict(counter: MarkovExpert, strands: Strands, start: int, predictions: Singles) -> None:
    """predictions[step, base] = count(context, base) + prior; then the base that came is counted.

    `predictions` is (positions, 4), from `start` on, and is not normalised.
    """
    for step in range(len(predictions)):
        position = start + step
        context = 4 * last(counter.order, word_before(strands, position))
        for base in range(4):
            predictions[step, base] = counter.counts[context + base] + counter.prior
        if strands.text[position] < 4:
            _add(counter, context + strands.text[position])
            if counter.both_strands:
                _add(counter, opposite_word(strands, position + 1, counter.order + 1))


@lean_kernel
def _add(counter: MarkovExpert, word: int) -> None:
    """Counts a k-mer. At the limit, the four counts of its context are halved."""
    counter.counts[word] += 1
    if counter.counts[word] >= counter.limit:
        for base in range(4):
            counter.counts[(word & ~3) + base] >>= 1
