"""A PWM scan from end to end: thresholds, the search, and the statistics of each pattern's hits."""

import math
import operator
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Floats, Ints, for_kernel
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.thread_pool import Item, Result
from motifstudio.engine.kernels import kernel
from motifstudio.engine.scanning import kmer_filter
from motifstudio.engine.scanning.backgrounds import Backgrounds
from motifstudio.engine.scanning.null import NullDistribution, null
from motifstudio.engine.scanning.pattern import Pattern, PatternHits

MOST_HITS = 25_000_000  # At 11 bytes each, and several times that while they are sorted.
THRESHOLDS_PER_BIT = 10  # More makes the curve of chance hits smoother, and larger.

_STRETCH = 1 << 20  # Longer spreads the index's fixed cost, but outgrows the cache.
_CELLS_A_STRETCH = 1 << 25  # Windows × columns. Bounds a call even if every window matches.
_HITS_AT_ONCE = 1 << 16  # More means fewer calls, and a slower Cancel.
_GROUP = 16  # Patterns to a task. More has less overhead, but shares out less evenly.


Places = NDArray[np.uint32]


class _StretchHits(NamedTuple):
    places: Places
    """Twice the place of each hit, plus 1 on the minus strand."""
    first: list[int]
    """(patterns + 1,): where each one's hits begin."""
    rooms: Ints


class _Scoring(NamedTuple):
    parents: Ints
    bits: Floats
    deficits: Ints
    levels: Ints


class _Hits(NamedTuple):
    place: Places
    reverse: Flags
    bits: NDArray[np.float32]
    level: NDArray[np.uint16]
    at_level: Ints
    """How many windows are at each of the null's levels, counting each strand."""


class _Curve(NamedTuple):
    """The hits that chance gives a window, at each threshold from the lowest passing score up."""

    lowest: float
    rates: Floats

    def spanning(self, bits: NDArray[np.float32]) -> tuple[Floats, Floats]:
        """Thresholds and rates over the range of these hits, which rounding can take lower."""
        lowest = float(bits.min(initial=self.lowest))
        steps = np.arange(_step(lowest), max(_step(lowest), _step(bits.max(initial=lowest))) + 1)
        return steps / THRESHOLDS_PER_BIT, self.rates.take(steps - _step(self.lowest), mode="clip")


class Scanner:
    """Patterns with their thresholds, ready for any number of sets of sequences."""

    def __init__(
        self,
        patterns: Sequence[Pattern],
        backgrounds: Backgrounds,
        p_value: float,
        best_words: bool,
        progress: Progress,
    ) -> None:
        def prepare(pattern: Pattern) -> NullDistribution:
            words = backgrounds.words(pattern, progress)
            return null(pattern, words, p_value, best_words, backgrounds.coarseness, progress)

        self.patterns, self.backgrounds = patterns, backgrounds
        self.nulls = _map_in_groups(prepare, patterns, progress)
        self.best_only = tuple(
            index for index, each in enumerate(self.nulls) if each.p_values.max(initial=0) > p_value
        )
        """The patterns that pass only their best words, which are commoner than the p-value."""
        self.strands = [backgrounds.strands(pattern) for pattern in patterns]
        self.pwms = kmer_filter.pack(patterns, self.nulls, self.strands)

    def scan(self, sequences: Sequences, progress: Progress) -> tuple[PatternHits, ...]:
        # The curves keep the interpreter busy and filtering does not, so they go well together.
        tasks: list[Callable[[], Any]] = [
            lambda: [self._chance(index, progress) for index in range(len(self.patterns))],
            lambda: self._filter(sequences, progress.part(0, 0.9)),
        ]
        curves, found = progress.share(operator.call, tasks)
        windows = np.sum([part.rooms for part in found], axis=0)[::-1].cumsum()[::-1]
        codes = for_kernel(sequences.codes)

        def describe(index: int) -> PatternHits:
            places = [part.places[part.first[index] : part.first[index + 1]] for part in found]
            scored = int(windows[self.patterns[index].width])
            return self._describe(
                index, np.concatenate(places), codes, scored, curves[index], progress
            )

        return tuple(_map_in_groups(describe, range(len(self.patterns)), progress.part(0.9, 1)))

    def _filter(self, sequences: Sequences, progress: Progress) -> list[_StretchHits]:
        letters, widest = len(sequences.codes), max(pattern.width for pattern in self.patterns)
        longest = min(_STRETCH, _CELLS_A_STRETCH // widest)
        longest //= 1 if sequences.alphabet.is_nucleotide else 4
        count = progress.threads * max(math.ceil(letters / longest / progress.threads), 1)
        edges = np.linspace(0, letters, count + 1).astype(np.int64).tolist()
        labels = np.arange(len(self.patterns) + 1) << kmer_filter.PATTERN_SHIFT
        self._check_expectation(sequences, progress)
        totals = [0] * count

        def search_stretch(index: int) -> _StretchHits:
            stretch, rooms = kmer_filter.stretch(
                sequences, edges[index], edges[index + 1], sum(self.strands)
            )
            parts = []
            for share, hits in kmer_filter.find_hits(stretch, self.pwms):
                progress.report((index // progress.threads + share) * progress.threads / count)
                parts.append(hits)
                totals[index] += len(hits)
                self._check_count(sum(totals), "The scan has already found")
            hits = np.concatenate(parts)
            hits.sort()
            first = np.searchsorted(hits, labels).tolist()
            # The cast drops the patterns' numbers.
            return _StretchHits((hits + 2 * edges[index]).astype(np.uint32), first, rooms)

        return progress.map(search_stretch, range(count))

    def _check_expectation(self, sequences: Sequences, progress: Progress) -> None:
        pairs = zip(self.nulls, self.strands, strict=True)
        rate = sum(null.p_values.max(initial=0) * strands for null, strands in pairs)
        if rate * len(sequences.codes) > MOST_HITS:
            known = sum(
                np.count_nonzero(sequences.codes[start:end] < sequences.alphabet.size)
                for start, end in progress.chunks(len(sequences.codes), 1 << 22)
            )
            margins = len(sequences) * (max(pattern.width for pattern in self.patterns) - 1)
            self._check_count(rate * (int(known) - margins), "Chance alone would give about")

    def _check_count(self, count: float, opening: str) -> None:
        if count > MOST_HITS:
            remedy = "a smaller p-value" + " with best words turned off" * bool(self.best_only)
            raise UserError(
                f"{opening} {float(f'{count:.2g}'):,.0f} hits, and a scan can hold {MOST_HITS:,}. "
                f"Choose {remedy}, fewer motifs or fewer sequences."
            )

    def _describe(
        self,
        index: int,
        places: Places,
        codes: Codes,
        windows: int,
        curve: _Curve,
        progress: Progress,
    ) -> PatternHits:
        pattern, null, strands = self.patterns[index], self.nulls[index], self.strands[index]
        count = len(places)
        hits = _Hits(
            np.empty(count, np.uint32),
            np.empty(count, np.bool_),
            np.empty(count, np.float32),
            np.empty(count, np.uint16),
            at_level := np.zeros(len(null.levels), np.int64),
        )
        scoring, kept = _Scoring(pattern.parents, pattern.bits, null.deficits, null.levels), 0
        for first, last in progress.chunks(count, _HITS_AT_ONCE):
            kept = _score(codes, places[first:last], scoring, hits, kept)
        place, bits, level = hits.place[:kept], hits.bits[:kept], hits.level[:kept]

        # Benjamini and Hochberg, over every window on each strand that was tried.
        seen = np.flatnonzero(at_level)
        p_values = null.p_values[seen]
        false_share = p_values * (strands * windows) / at_level[seen].cumsum()
        q_values = np.minimum.accumulate(false_share[::-1])[::-1].clip(p_values, 1)
        at_level[seen] = np.arange(len(seen))
        for first, last in progress.chunks(kept, _HITS_AT_ONCE):
            level[first:last] = at_level[level[first:last]]

        thresholds, rates = curve.spanning(bits)
        progress.check()
        clumping = _clumping(place, pattern.width)
        return PatternHits(
            pattern,
            place,
            hits.reverse[:kept],
            bits,
            level,
            p_values,
            q_values,
            windows,
            clumping,
            thresholds,
            windows * rates,
            null.best_p_value,
        )

    def _chance(self, index: int, progress: Progress) -> _Curve:
        progress.check()
        null = self.nulls[index]
        if null.limit < 0:
            return _Curve(null.best_bits, np.zeros(1))
        lowest = null.best_bits - null.limit * null.step
        steps = np.arange(_step(lowest), _step(null.best_bits) + 1)
        limits = np.minimum(
            (null.best_bits - steps / THRESHOLDS_PER_BIT) / null.step + 0.5, null.limit
        )
        limits[0] = null.limit
        return _Curve(lowest, self.backgrounds.rates(self.patterns[index], null, limits, progress))


def _step(bits: float) -> int:
    return math.floor(bits * THRESHOLDS_PER_BIT)


def _map_in_groups(
    work: Callable[[Item], Result], items: Sequence[Item], progress: Progress
) -> list[Result]:
    groups = [items[first : first + _GROUP] for first in range(0, len(items), _GROUP)]
    return list(chain(*progress.map(lambda group: list(map(work, group)), groups)))


@kernel
def _score(codes: Codes, places: Places, scoring: _Scoring, hits: _Hits, kept: int) -> int:
    """log-odds = Σ bits[column, parent's letter, letter]; the summed deficit picks the level.

    Adds the hits at `places` after the `kept` ones, except a palindrome's second strand. `scoring`
    has a `Pattern`'s arrays and a null's, and `hits` has room for every place.
    """
    width = len(scoring.parents)
    word = np.empty(width, np.uint8)
    for place in places:
        start, reverse = place >> 1, place & 1
        palindrome = True
        for column in range(width):
            forward, backward = codes[start + column], 3 - codes[start + width - 1 - column]
            word[column] = backward if reverse else forward
            palindrome &= forward == backward
        bits, deficit = 0.0, 0
        for column, parent in enumerate(scoring.parents):
            bits += scoring.bits[column, word[parent], word[column]]
            deficit += scoring.deficits[column, word[parent], word[column]]
        level, span = 0, len(scoring.levels)
        while span > 1:  # np.searchsorted is slow to compile
            level += span // 2 * (scoring.levels[level + span // 2 - 1] < deficit)
            span -= span // 2
        hits.at_level[level] += 1
        if not (reverse and palindrome):
            hits.place[kept], hits.reverse[kept] = start, reverse
            hits.bits[kept], hits.level[kept] = bits, level
            kept += 1
    return kept


@kernel
def _clumping(place: Places, width: int) -> float:
    """Σ size² / Σ size, over the runs of overlapping hits among the rising `place` (hits,)."""
    squares = run = 0
    for hit in range(len(place)):
        run = run + 1 if hit and place[hit] - place[hit - 1] < width else 1
        squares += 2 * run - 1
    return squares / len(place) if len(place) else 1.0
