"""From the place that each letter was most likely copied from, to a list of repeats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.arrays import Floats, Ints
from motifstudio.engine.coding.coded import Repeats, Text, Track
from motifstudio.engine.coding.words import Strands, base_at, is_known
from motifstudio.engine.kernels import lean_kernel
from motifstudio.engine.progress import Progress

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
_SHORTEST_RUN = 6
_LONGEST_INDEL, _LONGEST_PAUSE = 32, 100
_HINDSIGHT = 100
_LEAST_BITS = 8.0


class Tracer:
    """Collects runs, which are copies without indels, and then chains them."""

    def __init__(self, text: Text, strands: Strands) -> None:
        self._text, self._strands = text, strands
        self._edges = np.append(text.offsets, strands.end - text.offsets[-2::-1])
        self._runs = [np.zeros(0, _RUN)]

    def add(self, start: int, places: Ints) -> None:
        """Take the next stretch's sources, with -1 for a letter that is not a copy."""
        positions = start + np.arange(len(places))
        copied = (places >= 0) & (positions >= self._text.given) & (self._text.codes[positions] < 4)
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
            _settle(runs, len(before[-1:]), self._strands)
            self._runs[-1:] = before[:-1], runs

    def repeats(self, costs: Track, progress: Progress) -> Repeats:
        runs = np.concatenate(self._runs)
        runs = runs[runs["end"] > runs["start"]]
        bits_before, letters_before = self._running_totals(runs, costs, progress)
        spent, letters = np.diff(bits_before), np.diff(letters_before)
        usual = (spent[::2].sum() + 2) / (letters[::2].sum() + 1)
        saved_before = (usual * letters_before - bits_before)[1:-1].reshape(-1, 2)

        # Dropping a feeble chain can reunite the two halves of one that it interrupted.
        for _ in range(2):
            first, last = _chains(runs)
            worthy = saved_before[last, 1] - saved_before[first, 0] >= _LEAST_BITS
            kept = np.repeat(worthy, last + 1 - first)
            runs, saved_before = runs[kept], saved_before[kept]
        first, last = _chains(runs)
        return self._listed(runs, first, last, saved_before[last, 1] - saved_before[first, 0])

    def _running_totals(self, runs: Runs, costs: Track, progress: Progress) -> Floats:
        """(2, marks): bits and letters up to the text's start, each run's ends, and its end."""
        ends = np.column_stack([runs["start"], runs["end"]]).ravel()
        marks = np.concatenate([[self._text.given], ends, [len(costs)]])
        totals, so_far = np.zeros((2, len(marks))), np.zeros((2, 1))
        for start, end in progress.chunks(len(costs), 1 << 18):
            each = np.stack([costs[start:end], self._text.codes[start:end] < 4], dtype=float)
            so_far = so_far[:, -1:] + each.cumsum(axis=1)
            inside = slice(*marks.searchsorted([start, end], "right"))
            totals[:, inside] = so_far[:, marks[inside] - start - 1]
        return totals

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
def _settle(runs: Runs, first: int, strands: Strands) -> None:
    """Experts notice a copy late and leave it late, so move each run's ends to fit the letters."""
    for index in range(first, len(runs)):
        run, floor = runs[index], runs[index].earliest
        run.matches = _matches(strands, run, run.start, run.end)
        previous = runs[max(index - 1, 0)]
        contested = previous.end if index else 0
        floor = max(floor, previous.start if index else 0, run.start - _HINDSIGHT)

        start, lead, best = run.start, 0.0, 0.0
        for position in range(run.start - 1, floor - 1, -1):
            if not is_known(strands, position + run.shift, position):
                break
            rival = _hit(strands, previous, position) if position < contested else 0.55
            lead += _hit(strands, run, position) - rival
            if lead > best:
                start, best = position, lead
        run.matches += _matches(strands, run, start, run.start)
        run.start = start
        if start < contested:
            previous.matches -= _matches(strands, previous, start, contested)
            previous.end = start

        end, lead, best = run.end, 0.0, 0.0
        for position in range(run.end - 1, max(run.start, run.end - _HINDSIGHT) - 1, -1):
            lead += 0.55 - _hit(strands, run, position)
            if lead > best:
                end, best = position, lead
        run.matches -= _matches(strands, run, end, run.end)
        run.end = end


@lean_kernel
def _hit(strands: Strands, run: Any, position: int) -> bool:
    return bool(strands.text[position] == base_at(strands, position + run.shift))


@lean_kernel
def _matches(strands: Strands, run: Any, start: int, end: int) -> int:
    total = 0
    for position in range(start, end):
        total += _hit(strands, run, position)
    return total
