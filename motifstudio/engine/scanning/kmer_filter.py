"""A k-mer filter: the windows of a stretch of sequence whose score deficit is within a limit.

The stretch's positions are indexed once by the 8-mer that starts there, each with the 8 bases on
either side. A PWM reads only the buckets that its most selective 8 columns can accept, and rejects
nearly all that they hold from the flanks, four bases to a look-up. For a motif or two the index
does not pay, and the same look-ups are made at every position. A protein's windows are all scored.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Ints
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel, lean_kernel
from motifstudio.engine.scanning.null import NullDistribution
from motifstudio.engine.scanning.pattern import MAX_WIDTH, Pattern

PATTERN_SHIFT = 40
"""A hit is one number: its pattern from this bit up, then its place, and last its strand."""

KMER = 8  # The k of the index. Longer has emptier buckets, but four times as many to try.
SPAN = 3 * KMER
BLOCK = 4  # Bases to a look-up. More needs fewer look-ups, in tables that outgrow the cache.
FEWEST_PWMS_TO_INDEX = 6  # Counting strands. With fewer, indexing costs more than it saves.
_MARGIN = MAX_WIDTH + SPAN
_WORK_A_CALL = 2_000_000  # More means fewer calls, and a slower Cancel.
_SPARE_HITS = 1 << 16  # Room for hits beyond one PWM's. More is fewer calls, and more memory.


class PackedPwms(NamedTuple):
    """Patterns end to end, one for each strand, each as it reads along the plus strand."""

    first: Ints
    """(pwms + 1,): where each one's columns begin."""
    parents: Ints
    deficits: Ints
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
    buckets: NDArray[np.int32]
    """(k-mers + 1,): where each k-mer's entries begin. Empty if there is no index."""
    flanks: NDArray[np.uint32]
    """Of each entry: the bases before its k-mer and then those after it, two bits each."""
    positions: NDArray[np.int32]


def pack(
    patterns: Sequence[Pattern], nulls: Sequence[NullDistribution], strands: Sequence[int]
) -> PackedPwms:
    parents, deficits, limits, labels = [], [], [], []
    for index, (pattern, null) in enumerate(zip(patterns, nulls, strict=True)):
        parents.append(pattern.parents)
        deficits.append(null.deficits)
        if strands[index] == 2:
            parents.append(pattern.width - 1 - pattern.parents[::-1])
            deficits.append(null.deficits[::-1, ::-1, ::-1])
        limits += [null.limit] * strands[index]
        labels += [(index << PATTERN_SHIFT) + reverse for reverse in range(strands[index])]
    first = np.cumsum([0, *map(len, parents)])
    return PackedPwms(
        first, np.concatenate(parents), np.concatenate(deficits), *np.array([limits, labels])
    )


def stretch(sequences: Sequences, start: int, end: int, pwm_count: int) -> tuple[Stretch, Ints]:
    """A stretch ready to search, and how many of its starts have each amount of room."""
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

    indexed = len(codes) if size == 4 and pwm_count >= FEWEST_PWMS_TO_INDEX else 0
    buckets = np.zeros(4**KMER + 1 if indexed else 0, np.int32)
    flanks, positions = np.empty(indexed, np.uint32), np.empty(indexed, np.int32)
    if indexed:
        _index_kmers(codes, buckets, flanks, positions)
    return Stretch(codes, room, end - start, buckets, flanks, positions), rooms


def find_hits(stretch: Stretch, pwms: PackedPwms) -> Iterator[tuple[float, Ints]]:
    """Every few milliseconds, the share done and more hits, placed from the stretch's start."""
    hits, pwm = np.empty(stretch.starts + _SPARE_HITS + 1, np.int64), 0
    while pwm < len(pwms.limits):
        pwm, count = _find_hits(stretch, pwms, pwm, hits)
        yield pwm / len(pwms.limits), hits[:count].copy()


@kernel
def _ramp_up_to(barriers: Ints, room: Codes) -> None:
    """room[p − 1] = min(room[p − 1], room[p] + 1), leftwards from each of the rising `barriers`."""
    for position in barriers:
        while position > 0 and room[position - 1] > room[position] + 1:
            room[position - 1] = room[position] + 1
            position -= 1


@kernel
def _index_kmers(
    codes: Codes,
    buckets: NDArray[np.int32],
    flanks: NDArray[np.uint32],
    positions: NDArray[np.int32],
) -> None:
    """A counting sort of positions by k-mer, into the arrays that `Stretch` describes.

    No window holds an unknown base, so it may pass for any in a flank.
    """
    for placing in (False, True):
        recent = 0
        for last, code in enumerate(codes):
            recent = recent << 2 | code & 3
            position, kmer = last + 1 - 2 * KMER, recent >> 16 & 0xFFFF
            if position < 0 or codes[position] > 3:
                continue
            if placing:
                entry = buckets[kmer] = buckets[kmer] - 1
                flanks[entry] = recent >> 16 & 0xFFFF0000 | recent & 0xFFFF
                positions[entry] = position
            else:
                buckets[kmer] += 1
        if not placing:
            for kmer in range(1, len(buckets)):
                buckets[kmer] += buckets[kmer - 1]


@kernel
def _find_hits(stretch: Stretch, pwms: PackedPwms, pwm: int, hits: Ints) -> tuple[int, int]:
    """A window is a hit if Σ deficits[column, parent's letter, letter] ≤ limit.

    Goes on from this PWM for a few milliseconds, filling `hits`, which has room for every start and
    `_SPARE_HITS` more. Returns the next PWM, and the count of hits.
    """
    starts = np.empty(len(stretch.codes), np.int32)
    nucleotides = pwms.deficits.shape[1] == 4
    count = work = 0
    while pwm < len(pwms.limits) and count <= _SPARE_HITS and work < _WORK_A_CALL:
        first, last = pwms.first[pwm], pwms.first[pwm + 1]
        parents, deficits = pwms.parents[first:last], pwms.deficits[first:last]
        limit, label = pwms.limits[pwm], pwms.labels[pwm]
        pwm += 1
        if limit < 0:
            continue
        candidates = entries_read = stretch.starts
        if nucleotides:
            offset = _most_selective(deficits, limit)
            cost = _block_costs(deficits, offset - KMER)
            if len(stretch.buckets):
                candidates, entries_read = _shortlist_indexed(stretch, cost, limit, offset, starts)
            else:
                candidates = _shortlist_all(stretch.codes, cost, limit, offset, starts)
        work += entries_read + candidates * len(parents) + 10_000
        codes, room = stretch.codes, stretch.room
        for candidate in range(candidates):
            start = starts[candidate] if nucleotides else candidate
            if not 0 <= start < stretch.starts:
                continue
            if room[start] >= len(parents):
                total = 0
                for column, parent in enumerate(parents):
                    total += deficits[column, codes[start + parent], codes[start + column]]
                    if total > limit:
                        break
                hits[count] = label + 2 * start
                count += total <= limit
    return pwm, count


@kernel
def _shortlist_all(
    codes: Codes, cost: Ints, limit: int, offset: int, starts: NDArray[np.int32]
) -> int:
    """Counts, and lists in `starts`, the windows whose Σ cost[block, its four bases] ≤ limit."""
    count = recent = 0
    for last, code in enumerate(codes):
        recent = recent << 2 | code & 3
        lost = 0
        for block in range(SPAN // BLOCK):
            lost += cost[block, recent >> 2 * (SPAN - BLOCK * (block + 1)) & 255]
        if lost <= limit:
            starts[count] = last + 1 - 2 * KMER - offset
            count += 1
    return count


@kernel
def _shortlist_indexed(
    stretch: Stretch, cost: Ints, limit: int, offset: int, starts: NDArray[np.int32]
) -> tuple[int, int]:
    """As `_shortlist_all`, by the k-mer index. Also returns how many entries were read."""
    buckets, flanks, positions = stretch.buckets, stretch.flanks, stretch.positions
    count = entries_read = 0
    for head in range(256):
        if cost[2, head] > limit:
            continue
        for rest in range(256):
            spare = limit - cost[2, head] - cost[3, rest]
            if spare < 0:
                continue
            first, last = buckets[head << 8 | rest], buckets[(head << 8 | rest) + 1]
            entries_read += last - first
            for entry in range(np.uint32(first), np.uint32(last)):
                bases = flanks[entry]
                before = cost[0, bases >> 24 & 255] + cost[1, bases >> 16 & 255]
                if before + cost[4, bases >> 8 & 255] + cost[5, bases & 255] <= spare:
                    starts[count] = positions[entry] - offset
                    count += 1
    return count, entries_read


@lean_kernel
def _most_selective(deficits: Ints, limit: int) -> int:
    """The first of the 8 columns in a row with the greatest Σ min(deficit, limit + 1)."""
    best = most = 0
    for offset in range(len(deficits) - KMER + 1):
        lost = 0
        for column in range(offset, offset + KMER):
            for base in range(4):
                lost += min(_least_deficit(deficits, column, base), limit + 1)
        if lost > most:
            best, most = offset, lost
    return best


@kernel
def _block_costs(deficits: Ints, first: int) -> Ints:
    """(blocks, 256): a lower bound on each 4-mer's deficit, in blocks from column `first` on."""
    cost = np.zeros((SPAN // BLOCK, 4**BLOCK), np.int64)
    for column in range(max(first, 0), min(first + SPAN, len(deficits))):
        block, shift = (column - first) // BLOCK, 2 * (BLOCK - 1 - (column - first) % BLOCK)
        for base in range(4):
            lost = _least_deficit(deficits, column, base)
            for word in range(4**BLOCK):
                cost[block, word] += lost * (word >> shift & 3 == base)
    return cost


@lean_kernel
def _least_deficit(deficits: Ints, column: int, base: int) -> int:
    """The smallest deficit of a base in a column, over all the bases that its parent could be."""
    least: int = deficits[column, 0, base]
    for parent in range(1, 4):
        least = min(least, deficits[column, parent, base])
    return least
