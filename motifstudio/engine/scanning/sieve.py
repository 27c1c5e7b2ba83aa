"""Finding the windows of one stretch of sequence that fall short by no more than a limit.

The stretch's positions are filed once under the 8 bases that start there, each with the 8 bases on
either side. A pattern opens only the files that its most telling 8 columns can accept, and rejects
nearly all that they hold from the flanks, four bases to a look-up. For a motif or two, filing does
not pay, and the same look-ups are made at every position. A protein's windows are all scored.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Ints
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel, lean_kernel
from motifstudio.engine.scanning.null import Null
from motifstudio.engine.scanning.pattern import MAX_WIDTH, Pattern

PATTERN_SHIFT = 40
"""A hit is one number: its pattern from this bit up, then its place, and last its strand."""

KEY = 8
SPAN = 3 * KEY
BLOCK = 4
FEWEST_PROBES_TO_FILE = 6
_MARGIN = MAX_WIDTH + SPAN
_WORK_A_CALL = 2_000_000
_SPARE_HITS = 1 << 16


class Probes(NamedTuple):
    """Patterns end to end, each as it reads along the plus strand."""

    first: Ints
    """(probes + 1,): where each one's columns begin."""
    parents: Ints
    shortfalls: Ints
    """(columns, residues, residues)"""
    limits: Ints
    labels: Ints
    """The number of a hit at place 0."""


class Stretch(NamedTuple):
    codes: Codes
    """With a margin of letters after the last window's start."""
    room: Codes
    """For each start, how many known letters of one sequence follow, up to `MAX_WIDTH`."""
    starts: int
    """How many windows belong to this stretch."""
    files: NDArray[np.int32]
    """(keys + 1,): where each key's entries begin. Empty if they are not filed."""
    flanks: NDArray[np.uint32]
    """Of each entry: the bases before its key and then those after it, two bits each."""
    positions: NDArray[np.int32]


def probes(patterns: Sequence[Pattern], nulls: Sequence[Null], strands: Sequence[int]) -> Probes:
    parents, shortfalls, limits, labels = [], [], [], []
    for index, (pattern, null) in enumerate(zip(patterns, nulls, strict=True)):
        parents.append(pattern.parents)
        shortfalls.append(null.shortfalls)
        if strands[index] == 2:
            parents.append(pattern.width - 1 - pattern.parents[::-1])
            shortfalls.append(null.shortfalls[::-1, ::-1, ::-1])
        limits += [null.limit] * strands[index]
        labels += [(index << PATTERN_SHIFT) + reverse for reverse in range(strands[index])]
    first = np.cumsum([0, *map(len, parents)])
    return Probes(
        first, np.concatenate(parents), np.concatenate(shortfalls), *np.array([limits, labels])
    )


def stretch(sequences: Sequences, start: int, end: int, probes: int) -> tuple[Stretch, Ints]:
    """Also how many of its starts have each amount of room."""
    size, offsets = sequences.alphabet.size, sequences.offsets
    codes = np.full(end - start + _MARGIN, size, np.uint8)
    available = sequences.codes[start : end + _MARGIN]
    codes[: len(available)] = available
    room = (codes < size) * np.uint8(MAX_WIDTH)
    first, last = np.searchsorted(offsets, [start + 1, start + len(codes)])
    last_letters = offsets[first:last] - start - 1
    room[last_letters] = np.minimum(room[last_letters], 1)
    _ramp_up_to(np.flatnonzero(room < MAX_WIDTH), room)
    own = room[: end - start]
    rooms = np.bincount(own[own < MAX_WIDTH], minlength=MAX_WIDTH + 1)
    rooms[MAX_WIDTH] = len(own) - rooms.sum()

    filed = len(codes) if size == 4 and probes >= FEWEST_PROBES_TO_FILE else 0
    files = np.zeros(4**KEY + 1 if filed else 0, np.int32)
    flanks, positions = np.empty(filed, np.uint32), np.empty(filed, np.int32)
    if filed:
        _file(codes, files, flanks, positions)
    return Stretch(codes, room, end - start, files, flanks, positions), rooms


def sift(stretch: Stretch, probes: Probes) -> Iterator[tuple[float, Ints]]:
    """Every few milliseconds, the share done and more hits, placed from the stretch's start."""
    hits, probe = np.empty(stretch.starts + _SPARE_HITS + 1, np.int64), 0
    while probe < len(probes.limits):
        probe, count = _sift(stretch, probes, probe, hits)
        yield probe / len(probes.limits), hits[:count].copy()


@kernel
def _ramp_up_to(barriers: Ints, room: Codes) -> None:
    """Each letter has one more of room than the next, if it had more than that."""
    for position in barriers:
        while position > 0 and room[position - 1] > room[position] + 1:
            room[position - 1] = room[position] + 1
            position -= 1


@kernel
def _file(
    codes: Codes, files: NDArray[np.int32], flanks: NDArray[np.uint32], positions: NDArray[np.int32]
) -> None:
    """A counting sort. No window holds an unknown base, so it may pass for any in a flank."""
    for placing in (False, True):
        recent = 0
        for last, code in enumerate(codes):
            recent = recent << 2 | code & 3
            position, key = last + 1 - 2 * KEY, recent >> 16 & 0xFFFF
            if position < 0 or codes[position] > 3:
                continue
            if placing:
                entry = files[key] = files[key] - 1
                flanks[entry] = recent >> 16 & 0xFFFF0000 | recent & 0xFFFF
                positions[entry] = position
            else:
                files[key] += 1
        if not placing:
            for key in range(1, len(files)):
                files[key] += files[key - 1]


@kernel
def _sift(stretch: Stretch, probes: Probes, probe: int, hits: Ints) -> tuple[int, int]:
    """Goes on from this probe for a few milliseconds. Returns the next, and the count of hits."""
    starts = np.empty(len(stretch.codes), np.int32)
    nucleotides = probes.shortfalls.shape[1] == 4
    count = work = 0
    while probe < len(probes.limits) and count <= _SPARE_HITS and work < _WORK_A_CALL:
        first, last = probes.first[probe], probes.first[probe + 1]
        parents, shortfalls = probes.parents[first:last], probes.shortfalls[first:last]
        limit, label = probes.limits[probe], probes.labels[probe]
        probe += 1
        if limit < 0:
            continue
        candidates = opened = stretch.starts
        if nucleotides:
            offset = _most_telling(shortfalls, limit)
            cost = _block_costs(shortfalls, offset - KEY)
            if len(stretch.files):
                candidates, opened = _shortlist_filed(stretch, cost, limit, offset, starts)
            else:
                candidates = _shortlist_all(stretch.codes, cost, limit, offset, starts)
        work += opened + candidates * len(parents) + 10_000
        codes, room = stretch.codes, stretch.room
        for candidate in range(candidates):
            start = starts[candidate] if nucleotides else candidate
            if not 0 <= start < stretch.starts:
                continue
            if room[start] >= len(parents):
                total = 0
                for column, parent in enumerate(parents):
                    total += shortfalls[column, codes[start + parent], codes[start + column]]
                    if total > limit:
                        break
                hits[count] = label + 2 * start
                count += total <= limit
    return probe, count


@kernel
def _shortlist_all(
    codes: Codes, cost: Ints, limit: int, offset: int, starts: NDArray[np.int32]
) -> int:
    """Lists the starts that the key and flanks allow, and returns their count."""
    count = recent = 0
    for last, code in enumerate(codes):
        recent = recent << 2 | code & 3
        lost = 0
        for block in range(SPAN // BLOCK):
            lost += cost[block, recent >> 2 * (SPAN - BLOCK * (block + 1)) & 255]
        if lost <= limit:
            starts[count] = last + 1 - 2 * KEY - offset
            count += 1
    return count


@kernel
def _shortlist_filed(
    stretch: Stretch, cost: Ints, limit: int, offset: int, starts: NDArray[np.int32]
) -> tuple[int, int]:
    """The same from the files. Also returns how many entries were read."""
    files, flanks, positions = stretch.files, stretch.flanks, stretch.positions
    count = opened = 0
    for head in range(256):
        if cost[2, head] > limit:
            continue
        for rest in range(256):
            spare = limit - cost[2, head] - cost[3, rest]
            if spare < 0:
                continue
            first, last = files[head << 8 | rest], files[(head << 8 | rest) + 1]
            opened += last - first
            for entry in range(np.uint32(first), np.uint32(last)):
                bases = flanks[entry]
                before = cost[0, bases >> 24 & 255] + cost[1, bases >> 16 & 255]
                if before + cost[4, bases >> 8 & 255] + cost[5, bases & 255] <= spare:
                    starts[count] = positions[entry] - offset
                    count += 1
    return count, opened


@lean_kernel
def _most_telling(shortfalls: Ints, limit: int) -> int:
    """The first of the 8 columns in a row that random bases lose most in."""
    best = most = 0
    for offset in range(len(shortfalls) - KEY + 1):
        lost = 0
        for column in range(offset, offset + KEY):
            for base in range(4):
                lost += min(_least(shortfalls, column, base), limit + 1)
        if lost > most:
            best, most = offset, lost
    return best


@kernel
def _block_costs(shortfalls: Ints, first: int) -> Ints:
    """(blocks, words): the least that four bases lose, for the blocks from this column on."""
    cost = np.zeros((SPAN // BLOCK, 4**BLOCK), np.int64)
    for column in range(max(first, 0), min(first + SPAN, len(shortfalls))):
        block, shift = (column - first) // BLOCK, 2 * (BLOCK - 1 - (column - first) % BLOCK)
        for base in range(4):
            lost = _least(shortfalls, column, base)
            for word in range(4**BLOCK):
                cost[block, word] += lost * (word >> shift & 3 == base)
    return cost


@lean_kernel
def _least(shortfalls: Ints, column: int, base: int) -> int:
    """Whatever the parent holds."""
    least: int = shortfalls[column, 0, base]
    for parent in range(1, 4):
        least = min(least, shortfalls[column, parent, base])
    return least
