"""Finding the lanes: groups of rows within which the columns are independent.

A lane is split in two on a letter that goes with others, and expectation maximisation lets the rows
settle. That is repeated for as long as the message gets shorter.
"""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.models.columns import Rows
from motifstudio.engine.models.hmm import estimates
from motifstudio.engine.models.hmm.estimates import Split
from motifstudio.engine.models.hmm.path_encoder import (
    PathEncoder,
    Steps,
    Usage,
    add_counts,
    row_bits,
)
from motifstudio.engine.models.hmm.profile import MOST_LANES
from motifstudio.engine.models.priors import DirichletMixture

_SAMPLED_CELLS = 400_000  # More finds rarer lanes, and takes longer.
_SAMPLED_ROWS = 100, 20_000
"""The search looks at a sample of the rows: as many as fill those cells, within these bounds."""
_TRIED_SEEDS = 3  # For each new lane. More escapes more local optima, in proportionate time.
_COMPARED_LETTERS = 1500  # For seeds. More sees rarer letters; time grows as the square.
_ROUNDS, _PASSES_PER_ROUND = 12, 4  # Of EM. More converges further, and takes longer.
_SETTLED_BITS = 0.2  # EM stops when a round gains less. Lower runs longer, for little.
_FIRST_BLUR = 0.1
"""A new lane's likeness to the rest. More frees it from its seed, but may lose it."""
_LEAST_MEMBERSHIP = 1e-3  # Less is taken as 0. Higher is quicker, and less exact.


class Lanes(NamedTuple):
    """What it takes to sort rows into lanes."""

    table: Floats
    """(step number, lane): bits."""
    log2_shares: Floats

    def memberships(self, steps: Steps) -> Floats:
        """(row, lane): the probability that the row took the lane."""
        bits = row_bits(steps, self.table) + self.log2_shares
        odds = np.exp2(bits - bits.max(axis=1, keepdims=True))
        odds[odds < _LEAST_MEMBERSHIP] = 0
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares


def choice_bits(sizes: Floats, progress: Progress) -> float:
    """To say how many lanes there are, at a bit each, and which one each row takes."""
    code = DirichletMixture.jeffreys(len(sizes))
    return len(sizes) + float(code.message_bits(sizes, progress))


def bits_back(memberships: Floats) -> float:
    """What is won back because a row that fits several lanes need not be told which to take."""
    shares = memberships[memberships > 0]
    return -float((shares * np.log2(shares)).sum())


class _Clustering(NamedTuple):
    memberships: Floats
    counts: Usage
    split: Split
    bits: float


class _Seed(NamedTuple):
    promise: float
    lane: int
    leaving: Flags
    """(rows,): those with the seed letter."""


def find_lanes(
    encoder: PathEncoder, rows: Rows, wanted: int | None, progress: Progress
) -> Lanes | None:
    """The commonest lane first, or None for one lane. Like rows may give fewer than wanted."""
    count, width = rows.codes.shape
    size = min(count, int(np.clip(_SAMPLED_CELLS // width, *_SAMPLED_ROWS)))
    sample = rows.take(np.sort(np.random.default_rng(0).choice(count, size, replace=False)))
    search = _Search(encoder, sample, wanted is not None, progress)
    best = search.evaluate(np.ones((size, 1)))
    for lanes in range(2, (wanted or MOST_LANES) + 1):
        progress.report(1 - 2 / lanes)
        rival = search.with_another_lane(best)
        if rival is None or (wanted is None and rival.bits >= best.bits):
            break
        best = rival
    if best.memberships.shape[1] == 1:
        return None
    table, log2_shares = search.lanes(best.memberships, best.counts, best.split, 0)
    order = np.argsort(-log2_shares, kind="stable")
    return Lanes(np.ascontiguousarray(table[:, order]), log2_shares[order])


class _Search:
    def __init__(self, encoder: PathEncoder, rows: Rows, insists: bool, progress: Progress) -> None:
        self._encoder, self._insists, self._progress = encoder, insists, progress
        self._codes, self._steps = rows.codes, encoder.encode(rows)

    def with_another_lane(self, clustering: _Clustering) -> _Clustering | None:
        likeliest = clustering.memberships.argmax(axis=1)
        seeds = [
            seed
            for lane in np.unique(likeliest).tolist()
            for seed in _seeds(self._codes, lane, likeliest == lane, self._progress)
            if seed.promise > 0 or self._insists
        ]
        seeds.sort(key=lambda seed: -seed.promise)
        trials = [
            self._round(self._split_on(clustering, s), _FIRST_BLUR) for s in seeds[:_TRIED_SEEDS]
        ]
        if not trials:
            return None
        best = min(trials, key=lambda trial: trial.bits)
        for _ in range(_ROUNDS):
            latest = self._round(best, 0)
            if latest.bits > best.bits - _SETTLED_BITS:
                break
            best = latest
        return best

    def evaluate(self, memberships: Floats) -> _Clustering:
        counts = self._count(memberships)
        split, bits = estimates.best_split(self._encoder.alphabet, counts, self._progress)
        if self._insists and not (split.moves.any() or split.letters.any()):
            split = Split(~split.moves, ~split.letters)
        bits += choice_bits(memberships.sum(axis=0), self._progress) - bits_back(memberships)
        return _Clustering(memberships, counts, split, bits)

    def lanes(self, memberships: Floats, counts: Usage, split: Split, blur: float) -> Lanes:
        """One count spread like the whole column stands in for the prior, which is slow."""
        moves, letters = split.pooled(counts)
        column = counts.letters.sum(axis=0) + 0.01
        column /= column.sum(axis=1, keepdims=True)
        letters = (letters + column) / (letters.sum(axis=2, keepdims=True) + 1)
        moves = estimates.transitions(moves + blur * counts.moves.sum(axis=0))
        bits = Usage(np.log2(moves.clip(min=1e-30)), np.log2(letters + blur * (column - letters)))
        return Lanes(self._encoder.table(bits), np.log2(memberships.sum(axis=0) + 0.5))

    def _split_on(self, clustering: _Clustering, seed: _Seed) -> _Clustering:
        leaving = clustering.memberships[:, seed.lane] * seed.leaving
        memberships = np.column_stack([clustering.memberships, leaving])
        memberships[:, seed.lane] -= leaving
        return self.evaluate(memberships)

    def _round(self, clustering: _Clustering, blur: float) -> _Clustering:
        memberships, counts, split, _ = clustering
        for _ in range(_PASSES_PER_ROUND):
            memberships = self.lanes(memberships, counts, split, blur).memberships(self._steps)
            counts, blur = self._count(memberships), 0
        return self.evaluate(memberships)

    def _count(self, memberships: Floats) -> Usage:
        self._progress.check()
        counts = self._encoder.blank(memberships.shape[1])
        add_counts(self._steps, memberships, counts)
        return self._encoder.usage(counts)


def _seeds(codes: Codes, lane: int, members: Flags, progress: Progress) -> list[_Seed]:
    """The letters, gaps included, that go most with letters in other columns of this lane."""
    own = codes[members]
    count, width = own.shape
    places = own.astype(np.int64) * width + np.arange(width)
    shares = np.bincount(places.ravel()) / count
    variances = shares * (1 - shares)
    compared = np.argsort(-variances, kind="stable")[:_COMPARED_LETTERS]
    compared = compared[variances[compared] > 0]
    symbols, columns = np.divmod(compared, width)
    scale = np.sqrt(variances[compared] * math.sqrt(count)).astype(np.float32)
    standard = ((own[:, columns] == symbols) - shares[compared].astype(np.float32)) / scale

    # Each pair's chi-squared counts for as much as it exceeds what chance reaches in one row.
    by_chance = 2 * math.log(len(compared) + 1)
    promise, evenness = np.zeros(len(compared)), np.sqrt(variances[compared], dtype=np.float32)
    for first, last in progress.chunks(len(compared), 64):
        excess = (np.square(standard[:, first:last].T @ standard) - by_chance).clip(min=0)
        excess[columns[first:last, None] == columns] = 0
        # Chi-squared overstates what two rare letters are worth.
        promise[first:last] = (excess @ evenness) * evenness[first:last]

    seeds: list[_Seed] = []
    while len(seeds) < _TRIED_SEEDS and promise.max(initial=-1) >= 0:
        best = promise.argmax()
        seeds.append(_Seed(promise[best], lane, codes[:, columns[best]] == symbols[best]))
        promise[np.square(standard[:, best] @ standard) > count / 2] = -1
    return seeds
