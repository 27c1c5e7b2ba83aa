"""The distribution of a PWM's log-odds score under the background, down to a p-value.

Scores are counted as deficits: whole steps below the best that each column could give. A word can
then be dropped as soon as its deficit is too large, here and in the search.
"""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import kernel
from motifstudio.engine.scanning.pattern import CERTAIN, Pattern
from motifstudio.engine.word_graph import WordGraph

MOST_LISTED_WORDS = 1 << 13  # Listed words have exact p-values; more are quicker on a grid.
LISTED_STEP = 2.0**-32  # Bits. Finer would overflow less safely, and coarser would tie words.
"""Bits. Fine enough to tie only equal words, and to sum within 64 bits."""

_ROUGH_STEPS_A_COLUMN = 128  # More bounds the deficit tighter, but takes longer to do it.
_FINE_STEPS, _FINE_STEPS_A_COLUMN = 8192, 256  # More rounds p-values less, and is slower.
_FEWEST_STEPS = 512  # However large the graph. Fewer is quicker, but rounds too much.
_RATIO_STEPS = 128  # More is slower, and gains little since a ratio's errors cancel.
_CELLS_AT_ONCE = 1 << 22  # Nodes × steps held. More keeps the grid fine at higher orders.
_SLACK = 1 + 1e-9
"""Rounding must not put a p-value above a threshold that it equals."""


class NullDistribution(NamedTuple):
    best_bits: float
    step: float
    """Bits."""
    deficits: Ints
    """Of each cell of the pattern."""
    levels: Ints
    """The rising deficits that pass."""
    p_values: Floats
    """The probability of a word whose deficit is at most each level."""
    best_p_value: float

    @property
    def is_listed(self) -> bool:
        return self.step == LISTED_STEP

    @property
    def limit(self) -> int:
        return int(self.levels[-1]) if len(self.levels) else -1


def null(
    pattern: Pattern,
    words: WordGraph,
    p_value: float,
    best_words: bool,
    coarseness: int,
    progress: Progress,
) -> NullDistribution:
    """With `best_words`, those of the top score pass even if they are commoner than `p_value`."""
    best = pattern.bits.max(axis=(1, 2), keepdims=True)
    lost = best - pattern.bits
    bound = _bound(lost, words, p_value, coarseness, progress)

    step = LISTED_STEP
    deficits = np.rint(lost / step).astype(np.int64)
    listed = _listed(words, deficits, round(bound / step) + pattern.width)
    if listed is None:
        steps = _affordable(
            max(_FINE_STEPS, _FINE_STEPS_A_COLUMN * pattern.width) // coarseness, words
        )
        step = bound / steps
        deficits = np.rint(lost / step).astype(np.int64)
        listed = _gridded(words, deficits, steps + pattern.width, progress)
    levels, tails = listed
    if best_words and p_value * _SLACK < tails[0] < CERTAIN:
        p_value = float(tails[0])
    passing = np.searchsorted(tails, p_value * _SLACK, "right")
    p_values = np.minimum(tails[:passing], p_value)
    best_p_value = float(p_values[0] if passing else tails[0])
    return NullDistribution(
        float(best.sum()), step, deficits, levels[:passing], p_values, best_p_value
    )


def tail(null: NullDistribution, words: WordGraph, limits: Floats, progress: Progress) -> Floats:
    """The probability of being one of these `words`, with a deficit of at most each limit."""
    if null.is_listed:
        listed = _listed(words, null.deficits, null.limit, patience=1 << 30)
        assert listed is not None, "they are among the words that were listed before"
    else:
        listed = _gridded(words, null.deficits, null.limit, progress)
    levels, tails = listed
    return np.append(0, tails)[np.searchsorted(levels, limits, "right")]


def tail_ratio(
    null: NullDistribution,
    words: WordGraph,
    baseline: WordGraph,
    limits: Floats,
    progress: Progress,
) -> Floats:
    """One background's `tail` over another's. A coarse grid will do, as its errors cancel."""
    scale = max(null.limit / _RATIO_STEPS, 1)
    deficits, limit = np.rint(null.deficits / scale).astype(np.int64), round(null.limit / scale)
    coarse = null._replace(step=null.step * scale, deficits=deficits, levels=np.array([limit]))
    above, below = (
        tail(coarse, each, limits / scale + 0.5, progress) for each in (words, baseline)
    )
    return np.asarray(above / below)


def _bound(
    lost: Floats, words: WordGraph, p_value: float, coarseness: int, progress: Progress
) -> float:
    """Bits that no hit loses more than. Rounding each loss up keeps it on the safe side."""
    width, worst = len(lost), float(lost.max(axis=(1, 2)).sum()) + 1e-6
    steps = _affordable(_ROUGH_STEPS_A_COLUMN * width // coarseness, words)
    rounded = np.ceil(lost * (steps / worst)).astype(np.int64)
    levels, tails = _gridded(words, rounded, steps + width, progress)
    failing = min(int(np.searchsorted(tails, p_value * _SLACK, "right")), len(levels) - 1)
    return max(int(levels[failing]), 1) * worst / steps


def _affordable(steps: int, words: WordGraph) -> int:
    return min(steps, max(_CELLS_AT_ONCE // words.reach, _FEWEST_STEPS))


def _listed(
    words: WordGraph, deficits: Ints, limit: int, patience: int = 1 << 19
) -> tuple[Ints, Floats] | None:
    """Levels and their tail probabilities, unless there are too many words."""
    found, mass = np.empty(MOST_LISTED_WORDS, np.int64), np.zeros(MOST_LISTED_WORDS)
    scores = words.scores(deficits)
    for probability in words.probability:
        count = _list(words.target, probability, scores, limit, patience, found, mass)
        if count < 0:
            return None
    order = np.argsort(found[:count])
    levels, tails = found[order], mass[order].cumsum()
    # Words that differ only by the rounding of their letters' scores are tied.
    last_of_tie = np.ones(count, np.bool_)
    last_of_tie[:-1] = levels[1:] - levels[:-1] > len(deficits)
    return levels[last_of_tie], tails[last_of_tie]


def _gridded(
    words: WordGraph, deficits: Ints, limit: int, progress: Progress
) -> tuple[Ints, Floats]:
    ends = words.distribution(deficits, limit, progress)
    levels = np.flatnonzero(ends > 0)
    return levels, ends[levels].cumsum()


@kernel
def _list(
    target: Ints,
    probability: Floats,
    scores: Ints,
    limit: int,
    patience: int,
    found: Ints,
    mass: Floats,
) -> int:
    """Lists each path whose summed scores ≤ limit, depth first; returns their count, or -1.

    The moves' tables are (nodes, residues). `found` gets each word's deficit, and `mass` gains its
    probability; both are (most words,). It gives up when they are full, or after `patience` nodes.
    """
    unexplored, count = [(0, 0, 1.0)], 0
    for _ in range(patience):
        if not unexplored:
            return count
        node, deficit, share = unexplored.pop()
        if node < len(target):
            for letter in range(target.shape[1]):
                total = deficit + scores[node, letter]
                if total <= limit:
                    move = (target[node, letter], total, share * probability[node, letter])
                    unexplored.append(move)
        elif count == len(found):
            break
        else:
            found[count] = deficit
            mass[count] += share
            count += 1
    return -1
