"""Markov models of sequence, and the choice of their order by message length."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.arrays import Codes, Flags, Floats
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

ROUNDING_BITS = 0.2546
"""What each free parameter adds to the adaptive code when the model is stated beforehand."""


class MessageLength(NamedTuple):
    model_bits: float
    data_bits: float

    @property
    def total_bits(self) -> float:
        return self.model_bits + self.data_bits


@dataclass(frozen=True, eq=False)
class Markov:
    """Each letter depends on the `order` letters before it.

    A word is numbered by reading its codes as digits, the first letter most significant.
    """

    order: int
    counts: Floats
    """(contexts, residues): how often each letter followed each word of `order` letters."""
    openers: Floats
    """(residues,): the letters that had too few known letters before them to have a context."""

    @classmethod
    def fit(
        cls, sequences: Sequences, order: int, progress: Progress, usable: Flags | None = None
    ) -> Self:
        """Count the letters marked `usable`. Gaps and ambiguity codes break the context."""
        size = sequences.alphabet.size
        words = size ** (order + 1)
        counts = np.zeros(words + size + 1)
        for start, end in progress.chunks(len(sequences.codes), 1 << 19):
            numbers = _word_numbers(sequences, order, start, end)
            counted = numbers if usable is None else numbers[usable[start:end]]
            counts += np.bincount(counted, minlength=len(counts))
        return cls(order, counts[:words].reshape(-1, size), counts[words:-1])

    @classmethod
    def shortest(
        cls, sequences: Sequences, max_order: int, progress: Progress, usable: Flags | None = None
    ) -> Self:
        """The model with the shortest message, among the orders up to `max_order`."""
        best = cls.fit(sequences, 0, progress, usable)
        for order in range(1, max_order + 1):
            model = cls.fit(sequences, order, progress, usable)
            if model.message_length.total_bits < best.message_length.total_bits:
                best = model
            elif order > best.order + 1:  # one order may fail and the next pay, as in codons
                break
        return best

    @property
    def size(self) -> int:
        return len(self.openers)

    @cached_property
    def transitions(self) -> Floats:
        """(contexts, residues): the probability of each next letter."""
        return _estimate(self.counts)

    @cached_property
    def frequencies(self) -> Floats:
        """(residues,): the probability of each letter, whatever came before."""
        return _estimate(self.counts.sum(axis=0) + self.openers)

    @cached_property
    def message_length(self) -> MessageLength:
        """The cost of stating the model, and of the counted letters given the model."""
        seen = self.counts[self.counts.any(axis=1)]
        parameters = len(seen) * (self.size - 1)
        adaptive_code = (
            _log2_factorials(seen.sum(axis=1) + self.size - 1)
            - _log2_factorials(np.full(len(seen), self.size - 1.0))
            - _log2_factorials(seen)
        )
        data = -float((seen * np.log2(_estimate(seen))).sum()) + parameters / 2 * math.log2(math.e)
        model = adaptive_code + ROUNDING_BITS * parameters - data
        return MessageLength(model, data + float(self.openers.sum()) * math.log2(self.size))

    def on_both_strands(self) -> "Markov":
        """The nucleotide model that gives a word and its reverse complement the same count."""
        words = self.counts.ravel()
        counts = (words + of_reverse_complements(words)).reshape(self.counts.shape)
        return Markov(self.order, counts, self.openers + self.openers[::-1])

    def word_probabilities(self, length: int) -> Floats:
        """(residues ** length,): the probability of each word, anywhere in a long sequence."""
        words = _estimate(self.counts.sum(axis=1) + self.openers.sum() / len(self.counts))
        for _ in range(length - self.order):
            words = (words.reshape(-1, len(self.counts), 1) * self.transitions).ravel()
        return np.asarray(words.reshape(self.size**length, -1).sum(axis=1))

    def surprise(self, sequences: Sequences, start: int, end: int) -> NDArray[np.float32]:
        """The bits that each of `sequences.codes[start:end]` costs; 0 for an unknown letter."""
        return self._costs.take(_word_numbers(sequences, self.order, start, end))

    @cached_property
    def _costs(self) -> NDArray[np.float32]:
        probabilities = np.concatenate([self.transitions.ravel(), self.frequencies, [1.0]])
        return (-np.log2(probabilities)).astype(np.float32)


def of_reverse_complements(values: Floats) -> Floats:
    """From a value for each nucleotide word, the value of each word's reverse complement."""
    length = round(math.log(len(values), 4))
    return values[::-1].reshape((4,) * length).T.ravel()


def _word_numbers(sequences: Sequences, order: int, start: int, end: int) -> NDArray[np.int32]:
    """For each letter of a stretch, the number of the word of `order + 1` letters that it ends.

    After the words come the letters that have no context, and then one number for the unknown.
    """
    size = sequences.alphabet.size
    lead = min(order, start)
    codes: Codes = np.concatenate(
        [np.full(order - lead, size, np.uint8), sequences.codes[start - lead : end]]
    )
    known = codes < size
    leads_on = known.copy()
    first, last = np.searchsorted(sequences.offsets, [start - order + 1, end])
    leads_on[sequences.offsets[first:last] - 1 - start + order] = False

    length = end - start
    numbers = np.zeros(length, np.int32)
    whole = known[order:].copy()
    for step in range(order):
        numbers += codes[step : step + length]
        numbers *= size
        whole &= leads_on[step : step + length]
    numbers[~whole] = size ** (order + 1)
    numbers += np.minimum(codes[order:], size)
    return numbers


def _estimate(counts: Floats) -> Floats:
    return np.asarray((counts + 0.5) / (counts + 0.5).sum(axis=-1, keepdims=True))


def _log2_factorials(counts: Floats) -> float:
    values, repeats = np.unique(counts, return_counts=True)
    return float(repeats @ [math.lgamma(value + 1) for value in values.tolist()]) / math.log(2)
