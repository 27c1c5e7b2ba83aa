"""Whether each motif has more hits than chance or a control would give it."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.engine import tails
from motifstudio.engine.scanning.pattern import PatternHits

FEWEST_WITNESSES = 20  # Motifs needed to judge the background's fit. Fewer judge it more noisily.
_FEWEST_CLUMPS = 5  # Expected of such a motif. Lower admits more, whose counts are mostly noise.
_MEDIAN_SQUARE = 0.455
"""Of a standard normal."""


class Counts(NamedTuple):
    """For each motif. Overlapping hits are not separate evidence, so tests count their clumps."""

    hits: Floats
    windows: Floats
    clumping: Floats
    by_chance: Floats

    @classmethod
    def of(cls, found: Sequence[PatternHits]) -> Self:
        return cls(*np.array([(len(f), f.windows, f.clumping, f.expected[0]) for f in found]).T)


class Excess(NamedTuple):
    expected: Floats
    log_p: Floats


def over_chance(counts: Counts, progress: Progress) -> Excess:
    hits, windows, clumping, expected = counts
    clumps, mean = np.floor(hits / clumping), expected / clumping
    if misfit := _misfit(counts):
        # A negative binomial, whose tail is that of this binomial.
        shape = math.ceil(1 / misfit)
        trials, chance = clumps + shape - 1, mean / (mean + shape)
    else:
        trials, chance = np.ceil(2 * windows / clumping), expected / np.maximum(2 * windows, 1)
    return Excess(expected, tails.binomial(clumps, trials, chance, progress))


def over_control(counts: Counts, control: Counts, progress: Progress) -> Excess:
    hits, windows = counts.hits, counts.windows
    both = hits + control.hits
    clumping = ((hits * counts.clumping + control.hits * control.clumping) / both.clip(1)).clip(1)
    clumps = np.floor(hits / clumping)
    trials = clumps + np.ceil(control.hits / clumping)
    chance = windows / np.maximum(windows + control.windows, 1)
    expected = control.hits * windows / np.maximum(control.windows, 1)
    return Excess(expected, tails.binomial(clumps, trials, chance, progress))


def _misfit(counts: Counts) -> float:
    """The variance of log(hits / expected) that counting noise does not explain.

    No Markov model fits real DNA, and its errors go both ways. So the motifs with too few hits
    show how large an excess means nothing.
    """
    hits, _, clumping, expected = counts
    short = (hits < expected) & (expected >= _FEWEST_CLUMPS * clumping)
    if np.count_nonzero(short) < FEWEST_WITNESSES:
        return 0.0
    squares = np.log((hits[short] + 0.5) / (expected[short] + 0.5)) ** 2
    noise = clumping[short] / expected[short]
    return max(float(np.median(squares / _MEDIAN_SQUARE - noise)), 0.0)
