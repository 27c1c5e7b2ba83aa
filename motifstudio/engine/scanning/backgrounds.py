"""What chance looks like in a scan: one background sets p-values, and one expects hits."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from motifstudio.engine.arrays import Floats
from motifstudio.engine.markov import Markov
from motifstudio.engine.progress import Progress
from motifstudio.engine.scanning.null import Null, tail, tail_ratio
from motifstudio.engine.scanning.paths import Paths, paths
from motifstudio.engine.scanning.pattern import Pattern
from motifstudio.engine.sequences import Sequences

HIGHEST_FITTED_ORDER = 2
"""A higher order is slow over a library, and learns the short motifs that it should judge."""


@dataclass(frozen=True, eq=False)
class Backgrounds:
    named: Markov
    """The one that the user chose, which decides the hits."""
    fitted: Markov | None
    """Where that is uniform and the sequences are not, the model that expects hits instead."""
    both_strands: bool
    _graphs: dict[tuple[bytes, bool, Markov], Paths] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        sequences: Sequences,
        order: int | None,
        both_strands: bool,
        has_trees: bool,
        progress: Progress,
    ) -> Self:
        """Without an order, the background is uniform."""

        def on_strands(model: Markov) -> Markov:
            return model.on_both_strands() if both_strands else model

        if order is not None:
            return cls(on_strands(Markov.fit(sequences, order, progress)), None, both_strands)
        size = sequences.alphabet.size
        # Context multiplies the letters that a tree's or a protein's paths must remember.
        deepest = 0 if has_trees or not sequences.alphabet.is_nucleotide else HIGHEST_FITTED_ORDER
        model = Markov.shortest(sequences, deepest, progress)
        uniform_bits = (model.counts.sum() + model.openers.sum()) * math.log2(size)
        fitted = on_strands(model) if model.message_length.total_bits < uniform_bits else None
        return cls(Markov(0, np.zeros((1, size)), np.zeros(size)), fitted, both_strands)

    def strands(self, pattern: Pattern) -> int:
        return 2 if self.both_strands and not pattern.palindromic else 1

    def words(
        self,
        pattern: Pattern,
        progress: Progress,
        model: Markov | None = None,
        folded: bool = False,
    ) -> Paths:
        model = model or self.named
        key = pattern.parents.tobytes(), folded, model
        if key not in self._graphs:
            self._graphs[key] = paths(pattern.parents.tolist(), model, folded, progress)
        return self._graphs[key]

    def rates(self, pattern: Pattern, null: Null, limits: Floats, progress: Progress) -> Floats:
        """The hits to expect of one window, among the words that fall short by each limit."""
        model = self.fitted if null.is_listed else None
        if model:
            rates = tail(null, self.words(pattern, progress, model), limits, progress)
        else:
            rates = np.append(0, null.p_values)[np.searchsorted(null.levels, limits, "right")]
        if self.strands(pattern) == 2:
            rates *= 2
            if pattern.width % 2 == 0:  # A word that is its own reverse complement is one hit.
                rates -= tail(null, self.words(pattern, progress, model, True), limits, progress)
        if self.fitted and not null.is_listed:
            words, baseline = (self.words(pattern, progress, m) for m in (self.fitted, None))
            rates *= tail_ratio(null, words, baseline, limits, progress)
        return rates
