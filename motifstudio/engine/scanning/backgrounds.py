"""What chance looks like in a scan: one background sets p-values, and one expects hits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.scanning import fitting
from motifstudio.engine.scanning.fitting import Mixture
from motifstudio.engine.scanning.null import NullDistribution, tail, tail_ratio
from motifstudio.engine.scanning.pattern import Pattern
from motifstudio.engine.word_graph import WordGraph, most_remembered, word_graph

HIGHEST_FITTED_ORDER = 2
"""A higher order is slow over a library, and learns the short motifs that it should judge."""
_MOST_REMEMBERED = 4  # Letters to a node. Each one more allows a higher order, at 4 times the work.


@dataclass(frozen=True, eq=False)
class Backgrounds:
    named: Mixture
    """The one that decides the hits."""
    fitted: Mixture | None
    """What was fitted to the sequences unasked. It expects the hits, whichever is named."""
    both_strands: bool
    _graphs: dict[tuple[bytes, bool, Mixture], WordGraph] = field(default_factory=dict)

    @classmethod
    def of_order(cls, model: Markov, both_strands: bool) -> Self:
        return cls(fitting.alone(model, both_strands), None, both_strands)

    @classmethod
    def uniform(
        cls,
        sequences: Sequences,
        patterns: Sequence[Pattern],
        both_strands: bool,
        progress: Progress,
    ) -> Self:
        max_order = _max_order(sequences, patterns, progress)
        fitted = fitting.shortest(sequences, max_order, both_strands, progress)
        return cls(_uniform(sequences.alphabet.size), fitted, both_strands)

    @classmethod
    def automatic(
        cls,
        sequences: Sequences,
        patterns: Sequence[Pattern],
        both_strands: bool,
        progress: Progress,
    ) -> Self:
        max_order = _max_order(sequences, patterns, progress)
        fitted = fitting.fit(sequences, patterns, max_order, both_strands, progress)
        return cls(fitted or _uniform(sequences.alphabet.size), fitted, both_strands)

    @property
    def coarseness(self) -> int:
        """How much wider a grid's steps are, to make up for the work that a fitted model adds."""
        contexts = sum(len(model.counts) for _, model in self.named)
        return math.isqrt(contexts) if self.named is self.fitted else 1

    def strands(self, pattern: Pattern) -> int:
        return 2 if self.both_strands and not pattern.palindromic else 1

    def words(
        self,
        pattern: Pattern,
        progress: Progress,
        model: Mixture | None = None,
        folded: bool = False,
    ) -> WordGraph:
        model = model or self.named
        key = pattern.parents.tobytes(), folded, model
        if key not in self._graphs:
            graphs = [
                word_graph(pattern.parents.tolist(), each, folded, progress) for _, each in model
            ]
            probability = np.concatenate([graph.probability for graph in graphs])
            probability[:, 0] *= np.array([[share] for share, _ in model])
            self._graphs[key] = graphs[0]._replace(probability=probability)
        return self._graphs[key]

    def rates(
        self, pattern: Pattern, null: NullDistribution, limits: Floats, progress: Progress
    ) -> Floats:
        """The hits to expect of one window, among the words whose deficit is within each limit."""
        other = None if self.fitted is self.named else self.fitted
        model = other if null.is_listed else None
        if model:
            rates = tail(null, self.words(pattern, progress, model), limits, progress)
        else:
            rates = np.append(0, null.p_values)[np.searchsorted(null.levels, limits, "right")]
        if self.strands(pattern) == 2:
            rates *= 2
            if pattern.width % 2 == 0:  # A word that is its own reverse complement is one hit.
                rates -= tail(null, self.words(pattern, progress, model, True), limits, progress)
        if other and not null.is_listed:
            words, baseline = (self.words(pattern, progress, m) for m in (other, None))
            rates *= tail_ratio(null, words, baseline, limits, progress)
        return rates


def _uniform(size: int) -> Mixture:
    return ((1.0, Markov(0, np.zeros((1, size)), np.zeros(size))),)


def _max_order(sequences: Sequences, patterns: Sequence[Pattern], progress: Progress) -> int:
    # Context multiplies the letters that a tree's or a protein's paths must remember.
    if not sequences.alphabet.is_nucleotide:
        return 0
    trees = [each.parents.tolist() for each in patterns if each.is_tree]
    for order in range(HIGHEST_FITTED_ORDER, 0, -1):
        if all(most_remembered(tree, order, progress) <= _MOST_REMEMBERED for tree in trees):
            return order
    return 0
