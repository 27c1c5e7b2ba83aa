"""The customary test: a Smith-Waterman score against the scores of shuffled sequences."""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.models.priors import blosum62
from motifstudio.engine.pairwise.grid import Grid
from motifstudio.engine.pairwise.scoring import Moves, Profiles
from motifstudio.engine.pairwise.viterbi import PairViterbi
from motifstudio.engine.simd import SLOTS

_SHUFFLES, _FEWEST_SHUFFLES = 200, 23  # More steadies the p-value, in proportionate time.
_MOST_CELLS = 10_000_000_000  # A large pair gets fewer shuffles: quicker, and less steady.


class Shuffled(NamedTuple):
    score: float
    scores: Floats
    """Of the shuffles."""

    @property
    def p_value(self) -> float:
        """From the Gumbel distribution that has the shuffles' mean and variance."""
        mean, deviation = float(self.scores.mean()), float(self.scores.std())
        if deviation == 0:
            return 1.0 if self.score <= mean else 1 / (len(self.scores) + 1)
        reduced = (self.score - mean) / deviation * math.pi / math.sqrt(6) + np.euler_gamma
        return -math.expm1(-math.exp(-reduced))


def shuffling_test(query: Codes, target: Codes, alphabet: Alphabet, progress: Progress) -> Shuffled:
    """The longer sequence is shuffled, always in the same ways."""
    fixed, moving = (np.minimum(c, alphabet.size) for c in sorted([query, target], key=len))
    scores, moves = _customary_scores(alphabet)
    column = Profiles(fixed, np.array([0, len(fixed)]), scores[fixed].astype(np.float32))
    count = max(min(_SHUFFLES, _MOST_CELLS // (len(fixed) * len(moving))), _FEWEST_SHUFFLES) + 1
    # The column's factors are the whole score.
    nothing = np.zeros((SLOTS * len(moving), len(scores)), np.float32)

    def best_scores(first: int) -> Floats:
        versions = []
        for seed in range(first, min(first + SLOTS, count)):
            progress.check()
            versions.append(np.random.default_rng(seed).permutation(moving) if seed else moving)
        rows = Profiles(np.concatenate(versions), np.arange(SLOTS + 1) * len(moving), nothing)
        grid = Grid.of(column, rows, np.arange(len(versions)), moves, local=True)
        return PairViterbi.of(grid, progress.part(0, 0)).scores[: len(versions)]

    best = np.concatenate(progress.map(best_scores, range(0, count, SLOTS)))
    return Shuffled(float(best[0]), best[1:])


def _customary_scores(alphabet: Alphabet) -> tuple[Floats, Moves]:
    """+5/−4 with gaps of −12 −4k for nucleotides; BLOSUM62 with gaps of −11 −k for protein."""
    if alphabet.is_nucleotide:
        scores, moves = 9 * np.eye(alphabet.size) - 4, Moves(0.0, -16.0, -4.0, 0.0)
    else:
        scores, moves = blosum62(), Moves(0.0, -12.0, -1.0, 0.0)
    return np.pad(scores, (0, 1), constant_values=-1), moves
