"""A PWM scan from end to end: thresholds, the search, and the statistics of each pattern's hits."""

import math
import operator
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core import wording
from motifstudio.core.arrays import Codes, Flags, Floats, Ints, for_kernel
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sparse_sequences import SparseSequences
from motifstudio.core.thread_pool import Item, Result
from motifstudio.engine.kernels import kernel
from motifstudio.engine.scanning import kmer_filter, stream
from motifstudio.engine.scanning.backgrounds import Backgrounds
from motifstudio.engine.scanning.null import NullDistribution, null
from motifstudio.engine.scanning.pattern import CERTAIN, Pattern, PatternHits
from motifstudio.engine.scanning.stream import Source, Stream

MOST_HITS = 25_000_000  # At 11 bytes each, and several times that while they are sorted.
THRESHOLDS_PER_BIT = 10  # More makes the curve of chance hits smoother, and larger.

_STRETCH = 1 << 20  # Longer spreads the index's fixed cost, but outgrows the cache.
_CELLS_A_STRETCH = 1 << 25  # Windows × columns. Bounds a call even if every window matches.
_HITS_AT_ONCE = 1 << 16  # More means fewer calls, and a slower Cancel.
_GROUP = 16  # Patterns to a task. More has less overhead, but shares out less evenly.


class _StretchHits(NamedTuple):
    start: int
    places: NDArray[np.uint32]
    """Twice the place of each hit in the stretch, plus 1 on the minus strand."""
    first: NDArray[np.int32]
    """(patterns + 1,): where each one's hits begin."""
    rooms: Ints


class _Scoring(NamedTuple):
    parents: Ints
    bits: Floats
    deficits: Ints
    levels: Ints


class _Hits(NamedTuple):
    place: Ints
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

        self.patterns, self.backgrounds, self.p_value = patterns, backgrounds, p_value
        self.best_words = best_words
        self.nulls = _map_in_groups(prepare, patterns, progress)
        self.best_only = tuple(
            index for index, each in enumerate(self.nulls) if each.p_values.max(initial=0) > p_value
        )
        """The patterns that pass only their best words, which are commoner than the p-value."""
        self.strands = [backgrounds.strands(pattern) for pattern in patterns]
        self.pwms = kmer_filter.pack(patterns, self.nulls, self.strands)

    def scan(self, sequences: Source, progress: Progress) -> tuple[PatternHits, ...]:
        """A `Stream` is left holding the letters round the hits."""
        self._check_expectation(sequences, progress)
        # The curves keep the interpreter busy and filtering does not, so they go well together.
        tasks: list[Callable[[], Any]] = [
            lambda: [self._chance(index, progress) for index in range(len(self.patterns))],
            lambda: self._filter(sequences, progress.part(0, 0.9)),
        ]
        curves, found = progress.share(operator.call, tasks)
        windows = np.sum([part.rooms for part in found], axis=0)[::-1].cumsum()[::-1]
        held = sequences.kept() if isinstance(sequences, Stream) else sequences
        firsts = np.array([part.first for part in found]).T
        origins = np.array([2 * part.start for part in found])

        def describe(index: int) -> PatternHits:
            spans = zip(found, *firsts[index : index + 2].tolist(), strict=True)
            places = np.repeat(origins, firsts[index + 1] - firsts[index])
            places += np.concatenate([part.places[first:last] for part, first, last in spans])
            scored = int(windows[self.patterns[index].width])
            return self._describe(index, places, held, scored, curves[index], progress)

        return tuple(_map_in_groups(describe, range(len(self.patterns)), progress.part(0.9, 1)))

    def _filter(self, sequences: Source, progress: Progress) -> list[_StretchHits]:
        """Each core reads a stretch and searches it, so one's reading overlaps another's search."""
        widths = np.array([pattern.width for pattern in self.patterns])
        letters, widest = sequences.letter_count, int(widths.max())
        longest = min(_STRETCH, _CELLS_A_STRETCH // widest)
        longest //= 1 if sequences.alphabet.is_nucleotide else 4
        count = progress.threads * max(math.ceil(letters / longest / progress.threads), 1)
        edges = np.linspace(0, letters, count + 1).astype(np.int64).tolist()
        labels = np.arange(len(self.patterns) + 1) << kmer_filter.PATTERN_SHIFT
        size, pwm_count, total = sequences.alphabet.size, sum(self.strands), 0

        def search_stretch(index: int) -> _StretchHits:
            nonlocal total
            start, end = edges[index : index + 2]
            first, last = max(start - stream.LEAD, 0), min(end + kmer_filter.MARGIN, letters)
            codes, breaks = sequences.between(first, last), stream.breaks_in(sequences, start, last)
            stretch, rooms = kmer_filter.stretch(
                codes[start - first :], breaks, end - start, size, pwm_count
            )
            parts = []
            for share, hits in kmer_filter.find_hits(stretch, self.pwms):
                progress.report((index // progress.threads + share) * progress.threads / count)
                parts.append(hits)
                if (total := len(hits) + total) > MOST_HITS:
                    remedy = " with best words turned off" * bool(self.best_only)
                    raise _too_many(
                        "The scan has already found", total, f"a smaller p-value{remedy}"
                    )
            hits = np.concatenate(parts)
            hits.sort()
            places = hits.astype(np.uint32)  # The cast drops the patterns' numbers.
            if isinstance(sequences, Stream):
                starts = start + (places >> 1).astype(np.int64)
                sequences.keep(first, codes, starts, widths[hits >> kmer_filter.PATTERN_SHIFT])
            return _StretchHits(
                start, places, np.searchsorted(hits, labels).astype(np.int32), rooms
            )

        return progress.map(search_stretch, range(count))

    def _check_expectation(self, sequences: Source, progress: Progress) -> None:
        pairs = zip(self.nulls, self.strands, strict=True)
        rate = sum(null.p_values.max(initial=0) * strands for null, strands in pairs)
        if rate * sequences.letter_count <= MOST_HITS:
            return
        sample = stream.sample(sequences, progress)
        known = np.count_nonzero(sample.codes < sample.alphabet.size) / sample.letter_count
        margins = len(sequences) * (max(pattern.width for pattern in self.patterns) - 1)
        windows = float(known) * sequences.letter_count - margins
        if rate * windows > MOST_HITS:
            raise _too_many("Chance alone would give about", rate * windows, self._fitting(windows))

    def _fitting(self, windows: float) -> str:
        """The largest round p-value at which chance would fill only half of the room for hits."""
        best = np.array([null.best_p_value for null in self.nulls])
        floors = {"": np.where(best < CERTAIN, best, 0) * self.best_words}
        floors[" with best words turned off"] = np.zeros(len(best))
        return next(
            f"a p-value of {wording.cutoff(p_value)} or less{condition}"
            for condition, floor in floors.items()
            for p_value in (float(f"{m}e-{power}") for power in range(1, 20) for m in (5, 2, 1))
            if p_value < self.p_value
            and np.maximum(floor, p_value) @ self.strands * windows <= MOST_HITS / 2
        )

    def _describe(
        self,
        index: int,
        places: Ints,
        held: Sequences,
        windows: int,
        curve: _Curve,
        progress: Progress,
    ) -> PatternHits:
        pattern, null, strands = self.patterns[index], self.nulls[index], self.strands[index]
        count = len(places)
        hits = _Hits(
            np.empty(count, np.int64),
            np.empty(count, np.bool_),
            np.empty(count, np.float32),
            np.empty(count, np.uint16),
            at_level := np.zeros(len(null.levels), np.int64),
        )
        scoring, kept = _Scoring(pattern.parents, pattern.bits, null.deficits, null.levels), 0
        codes = for_kernel(held.codes)
        for first, last in progress.chunks(count, _HITS_AT_ONCE):
            starts = places[first:last] >> 1
            starts = held.in_codes(starts) if isinstance(held, SparseSequences) else starts
            kept = _score(codes, starts, places[first:last], scoring, hits, kept)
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
            place.astype(np.uint32) if held.letter_count <= 1 << 32 else place,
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


def _too_many(opening: str, count: float, p_value: str) -> UserError:
    return UserError(
        f"{opening} {float(f'{count:.2g}'):,.0f} hits, and a scan can hold {MOST_HITS:,}. "
        f"Choose {p_value}, fewer motifs or fewer sequences."
    )


def _step(bits: float) -> int:
    return math.floor(bits * THRESHOLDS_PER_BIT)


def _map_in_groups(
    work: Callable[[Item], Result], items: Sequence[Item], progress: Progress
) -> list[Result]:
    groups = [items[first : first + _GROUP] for first in range(0, len(items), _GROUP)]
    return list(chain(*progress.map(lambda group: list(map(work, group)), groups)))


@kernel
def _score(
    codes: Codes, starts: Ints, places: Ints, scoring: _Scoring, hits: _Hits, kept: int
) -> int:
    """log-odds = Σ bits[column, parent's letter, letter]; the summed deficit picks the level.

    Adds the hits at `places` after the `kept` ones, except a palindrome's second strand. Their
    letters are at `starts` in `codes`. `scoring` has a `Pattern`'s arrays and a null's, and `hits`
    has room for every place.
    """
    width = len(scoring.parents)
    word = np.empty(width, np.uint8)
    for hit, place in enumerate(places):
        start, reverse = starts[hit], place & 1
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
            hits.place[kept], hits.reverse[kept] = place >> 1, reverse
            hits.bits[kept], hits.level[kept] = bits, level
            kept += 1
    return kept


@kernel
def _clumping(place: Ints, width: int) -> float:
    """Σ size² / Σ size, over the runs of overlapping hits among the rising `place` (hits,)."""
    squares = run = 0
    for hit in range(len(place)):
        run = run + 1 if hit and place[hit] - place[hit - 1] < width else 1
        squares += 2 * run - 1
    return squares / len(place) if len(place) else 1.0
