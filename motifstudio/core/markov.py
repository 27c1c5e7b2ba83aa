"""Markov models of sequence, and the k-mer counts that they are fitted to."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

Numbers = NDArray[np.unsignedinteger]


@dataclass(frozen=True, eq=False)
class Markov:
    """Each letter depends on the `order` letters before it. Words are in alphabetical order."""

    order: int
    counts: Floats
    """(contexts, residues): how often each letter followed each word of `order` letters."""
    openers: Floats
    """(residues,): the letters that had too few known letters before them to have a context."""

    @staticmethod
    def fit(
        sequences: Sequences, order: int, progress: Progress, usable: Flags | None = None
    ) -> "Markov":
        """Count the letters marked `usable`. Gaps and ambiguity codes break the context."""
        return KmerCounts.of(sequences, order, progress, usable).markov(order)

    @property
    def size(self) -> int:
        return len(self.openers)

    @cached_property
    def transitions(self) -> Floats:
        """(contexts, residues): the probability of each next letter."""
        return jeffreys_estimate(self.counts)

    @cached_property
    def frequencies(self) -> Floats:
        """(residues,): the probability of each letter, whatever came before."""
        return jeffreys_estimate(self.counts.sum(axis=0) + self.openers)

    def on_both_strands(self) -> "Markov":
        """The nucleotide model that gives a word and its reverse complement the same count."""
        words = self.counts.ravel()
        counts = (words + of_reverse_complements(words)).reshape(self.counts.shape)
        return Markov(self.order, counts, self.openers + self.openers[::-1])

    def word_probabilities(self, length: int) -> Floats:
        """(residues ** length,): the probability of each word, anywhere in a long sequence."""
        words = jeffreys_estimate(self.counts.sum(axis=1) + self.openers.sum() / len(self.counts))
        for _ in range(length - self.order):
            words = (words.reshape(-1, len(self.counts), 1) * self.transitions).ravel()
        return np.asarray(words.reshape(self.size**length, -1).sum(axis=1))

    def costs(self, depth: int) -> NDArray[np.float32]:
        """The bits that a letter costs, by its number among `word_numbers` of this depth."""
        if depth not in self._costs:
            self._costs[depth] = self._tiled_costs(depth)
        return self._costs[depth]

    @cached_property
    def _costs(self) -> dict[int, NDArray[np.float32]]:
        return {}

    def _tiled_costs(self, depth: int) -> NDArray[np.float32]:
        levels = [self.frequencies] * self.order + [self.transitions] * (depth + 1 - self.order)
        costs, at = np.zeros(sum(self.size**length for length in range(depth + 2)), np.float32), 1
        for length, level in enumerate(levels, start=1):
            costs[at : (at := at + self.size**length)].reshape(-1, level.size)[:] = -np.log2(
                level
            ).ravel()
        return costs

    def surprise(self, sequences: Sequences, start: int, end: int) -> NDArray[np.float32]:
        """The bits that each of `sequences.codes[start:end]` costs; 0 for an unknown letter."""
        numbers = word_numbers(sequences, self.order, start, end)
        return np.asarray(self.costs(self.order)[numbers])


@dataclass(frozen=True, eq=False)
class KmerCounts:
    """Letters counted by the words that they end: enough to fit every order up to `depth`."""

    size: int
    depth: int
    counts: Floats
    """By word number."""

    @classmethod
    def of(
        cls, sequences: Sequences, depth: int, progress: Progress, usable: Flags | None = None
    ) -> Self:
        size = sequences.alphabet.size
        counts = np.zeros(sum(size**length for length in range(depth + 2)))
        for start, end in progress.chunks(len(sequences.codes), 1 << 19):
            numbers = word_numbers(sequences, depth, start, end)
            found = np.bincount(numbers if usable is None else numbers[usable[start:end]])
            counts[: len(found)] += found
        return cls(size, depth, counts)

    def without(self, counts: Floats | Ints) -> Self:
        return replace(self, counts=np.maximum(self.counts - counts, 0))

    def markov(self, order: int) -> Markov:
        contexts = self.size**order
        by_context = self.counts[1:].reshape(-1, self.size)
        too_short = (contexts - 1) // (self.size - 1)
        # Longer words come in whole rounds of the contexts that they end in.
        counts = by_context[too_short:].reshape(-1, contexts * self.size).sum(axis=0)
        return Markov(order, counts.reshape(-1, self.size), by_context[:too_short].sum(axis=0))


def word_numbers(sequences: Sequences, depth: int, start: int, end: int) -> Numbers:
    """For each of `sequences.codes[start:end]`, the number of the longest word that it ends.

    A word has up to `depth + 1` known letters of one sequence. Words are numbered by length and
    then alphabetically, from 0 for the empty word, which is all that an unknown letter ends.
    """
    size = sequences.alphabet.size
    lead = min(depth, start)
    padding = np.full(depth - lead, size, np.uint8)
    codes: Codes = np.concatenate([padding, sequences.codes[start - lead : end]])
    known = codes < size
    leads_on = known.copy()
    first, last = np.searchsorted(sequences.offsets, [start - depth + 1, end])
    leads_on[sequences.offsets[first:last] - 1 - start + depth] = False

    digits = (codes + 1).astype(np.min_scalar_type(2 * size ** (depth + 1)))
    unbroken = known[depth:]
    numbers = digits[depth:] * unbroken
    for back in range(1, depth + 1):
        unbroken &= leads_on[depth - back : -back]
        numbers += digits[depth - back : -back] * unbroken * size**back
    return np.asarray(numbers)


def of_reverse_complements(values: Floats) -> Floats:
    """From a value for each nucleotide word, the value of each word's reverse complement."""
    return values[_reverse_complements(len(values))]


@cache
def _reverse_complements(words: int) -> NDArray[np.int32]:
    length = round(math.log(words, 4))
    return np.arange(words, dtype=np.int32)[::-1].reshape((4,) * length).T.ravel()


def jeffreys_estimate(counts: Floats) -> Floats:
    """Probabilities along the last axis, with half a pseudocount for each outcome."""
    return np.asarray((counts + 0.5) / (counts + 0.5).sum(axis=-1, keepdims=True))
