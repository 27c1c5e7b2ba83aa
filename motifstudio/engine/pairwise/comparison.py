"""Queries against targets, on each strand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.pairwise import population
from motifstudio.engine.pairwise.experts import Experts
from motifstudio.engine.pairwise.pairs import Aligner
from motifstudio.engine.pairwise.posterior import Posterior, posterior
from motifstudio.engine.pairwise.scoring import PairHmm, Profiles
from motifstudio.engine.pairwise.strands import joined, other_strand

_PAIRS_PER_BLOCK = 20_000  # More fills the slots better, for more memory.


@dataclass(frozen=True, eq=False)
class PairSearch:
    pool: Sequences
    """Starts with the queries and ends with the targets, which may be the same sequences."""
    targets: Sequences
    populations: Sequence[Experts]
    """Of the plus strand, and of the minus strand if that is tried."""
    hmm: PairHmm
    local: bool

    def score(self, query: Ints, target: Ints, progress: Progress) -> tuple[Floats, Flags, Ints]:
        """For each pair: its bits, whether the minus strand is the better, and its ends.

        The ends are (4, pair): the query's start and end, then the target's on the plus strand.
        """
        plus, *minus = self.populations
        parts = [(self.pool, plus), *((other_strand(self.targets), each) for each in minus)]
        progress.check()
        odds = Profiles.of(parts, self.hmm, progress.part(0, 0.15))
        aligner = Aligner(odds, odds.in_bits(progress), self.hmm.moves, self.local)

        count = len(query)
        bits, reverse = np.empty(count), np.empty(count, np.bool_)
        ends = np.empty((4, count), np.int64)
        for start, end in progress.chunks(count, _PAIRS_PER_BLOCK):
            block, step = slice(start, end), progress.part(0.15, 1).part(start / count, end / count)
            # The targets' two strands lie mirrored about the end of the pool.
            from_end = len(self.targets) - target[block]
            strands = (len(self.pool) + np.array([-from_end, from_end - 1]))[: len(parts)]
            pairs = np.stack(np.broadcast_arrays(query[block], strands), axis=-1)
            by_strand = aligner.related_bits(pairs.reshape(-1, 2), step.part(0, 0.5))
            by_strand = by_strand.reshape(strands.shape)
            bits[block] = np.logaddexp2.reduce(by_strand) - math.log2(len(strands))
            reverse[block] = by_strand[-1] > by_strand[0]
            better = np.where(reverse[block, None], pairs[-1], pairs[0])
            ends[:, block] = aligner.best_ends(better, step.part(0.5, 1)).reshape(-1, 4).T
        ends[2:] = np.where(reverse, self.targets.lengths[target] - ends[:1:-1], ends[2:])
        return bits, reverse, ends

    def unrelated_bits(self, query: Sequences, target: Sequences, progress: Progress) -> float:
        return population.bits(self.populations[0], joined([query, target]), progress)

    def posterior(
        self, query: Sequences, target: Sequences, reverse: bool, ends: Ints, progress: Progress
    ) -> Posterior:
        """Of one query and one target, which when `reverse` has been turned round already."""
        parts = [(query, self.populations[0]), (target, self.populations[reverse])]
        odds = Profiles.of(parts, self.hmm, progress.part(0, 0.1))
        return posterior(
            odds.one(0), odds.one(1), self.hmm.moves, self.local, ends, progress.part(0.1, 1)
        )
