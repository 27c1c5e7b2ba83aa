"""What is being searched, against what background, and what the user has fixed."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.background import Shrinkage, best_shrinkage, shrunk_markov
from motifstudio.engine.discovery.candidates import Cutoff, strands_of
from motifstudio.engine.discovery.columns import PwmPrior, pwm_prior
from motifstudio.engine.discovery.local_background import (
    LocalModel,
    best_local_model,
    local_bits,
)
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.site_prior import SitesPerSequence
from motifstudio.engine.discovery.text import SearchText

WIDTHS = range(4, 51)
"""Those that the search infers."""
SMALL_TEXT = 40_000
"""Letters. Below this, exact k-mers are too rare to count on, and many starts are cheap."""
LOW_ORDER = 1
HIGHEST_ORDER = 3
"""In peaks, promoters and reads, what a higher order learns is the motifs themselves."""
GENOME = 10_000
"""The mean length of sequences that hold whole genes, whose codons call for higher orders."""


@dataclass(frozen=True, eq=False)
class SearchProblem:
    text: SearchText
    """The letters that are learned from."""
    whole: SearchText
    """With the repeats, and the sites of earlier motifs."""
    mode: SitesPerSequence | None = None
    widths: range = WIDTHS
    expected_sites: int | None = None
    order: int | None = None
    repeats: Flags | None = None
    """The letters that were set aside as dispersed repeats."""
    control: SearchText | None = None
    local_model: LocalModel = LocalModel()  # noqa: RUF009

    def with_local_background(self, progress: Progress) -> Self:
        problem = replace(self, local_model=best_local_model(self.text, self.null, progress))
        whole = problem.weighed(self.whole, progress)
        return replace(
            problem, whole=whole, text=self.text.with_local_bits(whole.tracks.local_bits)
        )

    def weighed(self, text: SearchText, progress: Progress) -> SearchText:
        """Another text, with its letters' surroundings weighed as this one's are."""
        return text.with_local_bits(local_bits(text, self.null, self.local_model, progress))

    def without(self, letters: Flags, progress: Progress) -> Self:
        return replace(self, text=self.text.without(letters, progress))

    @cached_property
    def shrinkage(self) -> Shrinkage:
        text = self.text
        highest = HIGHEST_ORDER - self.is_small
        highest = text.kmers.depth if self.is_genome else min(highest, text.kmers.depth)
        return best_shrinkage(text.kmers, text.both_strands, self.order, highest)

    @cached_property
    def null(self) -> Markov:
        """The background when there are no sites."""
        return shrunk_markov(self.text.kmers, self.shrinkage, self.text.both_strands)

    @cached_property
    def low_order_null(self) -> Markov:
        """One of high order has learned any short, common motif, and so hides it."""
        if self.order is not None or self.null.order <= LOW_ORDER:
            return self.null
        return shrunk_markov(self.text.kmers, self.shrinkage[:LOW_ORDER], self.text.both_strands)

    def background_without(self, in_sites: Floats) -> Markov:
        """Fitted to the usable letters, less those counted `in_sites` by their k-mers."""
        rest = self.text.kmers.without(in_sites)
        return shrunk_markov(rest, self.shrinkage, self.text.both_strands)

    def excess_bits(self, background: Markov) -> float:
        """How much more all the letters cost under it than under the null."""
        kmers = self.text.kmers
        return float(kmers.counts @ (background.costs(kmers.depth) - self.null.costs(kmers.depth)))

    @cached_property
    def pwm_prior(self) -> PwmPrior:
        return pwm_prior(self.text.sequences.alphabet, self.null.frequencies)

    @property
    def is_small(self) -> bool:
        return len(self.text) < SMALL_TEXT

    @property
    def is_genome(self) -> bool:
        return self.text.kmers.size == 4 and len(self.text) > GENOME * len(self.text.sequences)

    @cached_property
    def depth(self) -> float:
        """How unlikely a window can be, in bits, and still be worth sampling."""
        return float(np.interp(math.log10(len(self.text) + 1), [3, 4.5, 5.5], [13, 7, 6]))

    def allows_axis(self, width: int) -> bool:
        """Whether a palindrome of this width can reach an allowed one, two columns at a time."""
        return len(self.widths) > 1 or (self.widths[0] - width) % 2 == 0

    def cutoff(self, model: PwmModel, depth: float) -> Cutoff:
        """Keeps the windows whose odds of being a site would usually be 2^-depth or better."""
        windows = strands_of(model, self.text) * max(self._letters, 1)
        bits = math.log2(windows / max(model.sites, 1)) - depth
        return Cutoff(bits, depth if model.site_prior.occupancy == 1 else -np.inf)

    @cached_property
    def _letters(self) -> int:
        return int(self.text.stretches.length.sum())
