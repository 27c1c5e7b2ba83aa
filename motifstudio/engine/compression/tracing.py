"""From the place that each letter was most likely copied from, to a list of repeats."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.compression.coded import Concatenation, Repeats, Track
from motifstudio.engine.compression.packed_bases import BASES, Strands, is_known, letter_at
from motifstudio.engine.kernels import lean_kernel

Run = Any
Runs = NDArray[np.void]
_RUN = np.dtype(
    [
        ("start", np.int64),
        ("end", np.int64),
        ("shift", np.int64),  # from a letter's position to its source's place
        ("earliest", np.int64),  # the start at which either side would leave its record
        ("records", np.int64),  # names the pair of records, and the strand
        ("matches", np.int64),
    ]
)
_SHORTEST_RUN = 6  # Shorter keeps more of a gappy copy, and more chance matches.
_LONGEST_INDEL, _LONGEST_PAUSE = 32, 100  # Within one repeat. Longer joins more, rightly or not.
_HINDSIGHT = 100  # How far a run's end may move. Further mends later starts, and is slower.
_LEAST_BITS = 8.0  # What a listed repeat saves. Lower lists fainter ones, and more by chance.
_RUNS_A_BATCH = 5000  # More means fewer calls, and a slower Cancel.


class Tracer:
    """Collects runs, which are copies without indels, and then chains them."""

    def __init__(self, text: Concatenation, strands: Strands) -> None:
        self._text, self._strands = text, strands
        self._edges = np.append(text.offsets, strands.end - text.offsets[-2::-1])
        self._runs = [np.zeros(1, _RUN)]  # an empty run, for the first to follow

    def add(self, start: int, places: Ints) -> None:
        """Take the next stretch's sources, with -1 for a letter that is not a copy."""
        positions = start + np.arange(len(places))
        plain = self._text.codes[positions] < self._strands.size
        copied = (places >= 0) & (positions >= self._text.given) & plain
        positions, places = positions[copied], places[copied]
        record, source = (self._edges.searchsorted(p, "right") - 1 for p in (positions, places))
        records, shifts = record * len(self._edges) + source, places - positions
        first, last = _groups(
            (np.diff(positions) == 1) & (np.diff(shifts) == 0) & (np.diff(records) == 0),
            len(positions),
        )
        runs = np.zeros(len(first), _RUN)
        runs["start"], runs["end"] = positions[first], positions[last] + 1
        runs["shift"], runs["records"] = shifts[first], records[first]
        runs["earliest"] = np.maximum(
            self._edges[record[first]], self._edges[source[first]] - shifts[first]
        )
        runs = runs[runs["end"] - runs["start"] >= _SHORTEST_RUN]
        if len(runs):
            before = self._runs[-1]
            runs = np.append(before[-1:], runs)
            _settle(runs, self._strands)
            self._runs[-1:] = before[:-1], runs

    def repeats(self, costs: Track, progress: Progress) -> Repeats:
        parts, start = [Repeats.none()], self._text.given
        for runs, end in self._batches(progress):
            parts.append(self._chained(runs, self._saved_before(runs, start, end, costs, progress)))
            start = end
        columns = ([getattr(part, field.name) for part in parts] for field in fields(Repeats))
        return Repeats(*map(np.concatenate, columns))

    def _batches(self, progress: Progress) -> Iterator[tuple[Runs, int]]:
        """Whole chains, a few thousand runs at a time, each with the end of its stretch of text."""
        waiting = np.zeros(0, _RUN)
        for runs in self._runs:
            progress.check()
            waiting = np.append(waiting, runs[runs["end"] > runs["start"]])
            if len(waiting) > _RUNS_A_BATCH and (unfinished := _chains(waiting)[0][-1]):
                yield waiting[:unfinished], int(waiting["start"][unfinished])
                waiting = waiting[unfinished:]
        yield waiting, len(self._text.codes)

    def _saved_before(
        self, runs: Runs, start: int, end: int, costs: Track, progress: Progress
    ) -> Floats:
        """(runs, 2): the bits saved up to each run's start and end, against the letters in none."""
        marks = np.concatenate([[start], np.stack([runs["start"], runs["end"]], 1).ravel(), [end]])
        totals, so_far, size = np.zeros((2, len(marks))), np.zeros((2, 1)), self._strands.size
        for first, last in progress.chunks(end - start, 1 << 17):
            stretch = slice(start + first, start + last)
            each = np.stack([costs[stretch], self._text.codes[stretch] < size], dtype=float)
            so_far = so_far[:, -1:] + each.cumsum(axis=1)
            inside = slice(*marks.searchsorted([stretch.start, stretch.stop], "right"))
            totals[:, inside] = so_far[:, marks[inside] - stretch.start - 1]
        bits_between, letters_between = np.diff(totals)[:, ::2].sum(axis=1)
        usual = (bits_between + np.log2(size)) / (letters_between + 1)
        return np.asarray(usual * totals[1] - totals[0])[1:-1].reshape(-1, 2)

    def _chained(self, runs: Runs, saved_before: Floats) -> Repeats:
        # Dropping a feeble chain can reunite the two halves of one that it interrupted.
        for _ in range(2):
            first, last = _chains(runs)
            worthy = saved_before[last, 1] - saved_before[first, 0] >= _LEAST_BITS
            kept = np.repeat(worthy, last + 1 - first)
            runs, saved_before = runs[kept], saved_before[kept]
        first, last = _chains(runs)
        return self._listed(runs, first, last, saved_before[last, 1] - saved_before[first, 0])

    def _listed(self, runs: Runs, first: Ints, last: Ints, saved: Floats) -> Repeats:
        given, both_strands = self._text.given, self._strands.end
        start, end = runs["start"][first], runs["end"][last]
        low = np.minimum.reduceat(runs["start"] + runs["shift"], first)
        high = np.maximum.reduceat(runs["end"] + runs["shift"], first)
        reverse = low >= both_strands // 2
        source = np.where(reverse, [both_strands - high, both_strands - low], [low, high])
        in_context = source[0] < given
        source -= given * ~in_context
        matches = np.add.reduceat(runs["matches"], first)
        identity = matches / np.add.reduceat(runs["end"] - runs["start"], first)
        return Repeats(
            start - given, end - given, source[0], source[1], reverse, in_context, saved, identity
        )


def _chains(runs: Runs) -> tuple[Ints, Ints]:
    return _groups(
        (np.diff(runs["records"]) == 0)
        & (np.abs(np.diff(runs["shift"])) <= _LONGEST_INDEL)
        & (runs["start"][1:] - runs["end"][:-1] <= _LONGEST_PAUSE),
        len(runs),
    )


def _groups(joined: NDArray[np.bool_], count: int) -> tuple[Ints, Ints]:
    """The first and last of each group of `count` items, given which neighbours are joined."""
    first = np.flatnonzero(np.append(True, ~joined)[:count])
    return first, np.append(first, count)[1:] - 1


@lean_kernel
def _settle(runs: Runs, strands: Strands) -> None:
    """Experts notice a copy late and leave it late, so move each run's ends to fit the letters.

    `runs` is (runs,) of `_RUN`. The first is already settled, but may lose its tail to the second.
    """
    for index in range(1, len(runs)):
        run, previous = runs[index], runs[index - 1]
        run.start = _true_start(strands, run, previous)
        if run.start < previous.end:
            previous.matches -= _matches(strands, previous, run.start, previous.end)
            previous.end = run.start
        run.end = _true_end(strands, run)
        run.matches = _matches(strands, run, run.start, run.end)


@lean_kernel
def _true_start(strands: Strands, run: Run, previous: Run) -> int:
    """The start that most raises Σ (match − rival): the previous run's match, or least identity."""
    start, lead, best, least = run.start, 0.0, 0.0, _least_identity(strands)
    floor = max(run.earliest, previous.start, run.start - _HINDSIGHT)
    for position in range(run.start - 1, floor - 1, -1):
        if not is_known(strands, position + run.shift, position):
            break
        rival = _hit(strands, previous, position) if position < previous.end else least
        lead += _hit(strands, run, position) - rival
        if lead > best:
            start, best = position, lead
    return int(start)


@lean_kernel
def _true_end(strands: Strands, run: Run) -> int:
    """The end that cuts off the tail with the greatest Σ (least identity − match)."""
    end, lead, best = run.end, 0.0, 0.0
    for position in range(run.end - 1, max(run.start, run.end - _HINDSIGHT) - 1, -1):
        lead += _least_identity(strands) - _hit(strands, run, position)
        if lead > best:
            end, best = position, lead
    return int(end)


@lean_kernel
def _least_identity(strands: Strands) -> float:
    """A stretch belongs to a run only if more than this share of it matches."""
    return 0.55 if strands.size == BASES else 0.2


@lean_kernel
def _hit(strands: Strands, run: Run, position: int) -> bool:
    """Whether the letter at `position` equals the one that the run copies there."""
    return bool(strands.text[position] == letter_at(strands, position + run.shift))


@lean_kernel
def _matches(strands: Strands, run: Run, start: int, end: int) -> int:
    """How many letters from `start` up to `end` equal those that the run copies."""
    total = 0
    for position in range(start, end):
        total += _hit(strands, run, position)
    return total
