"""A k-mer filter: the windows of a stretch of sequence whose score deficit is within a limit.

The stretch's positions are indexed once by the 8-mer that starts there, each with the 8 bases on
either side. A PWM reads only the buckets that its most selective 8 columns can accept, and rejects
nearly all that they hold from the flanks, four bases to a look-up. For a few motifs the index
does not pay, and each look-up serves four windows instead. A protein's windows are all scored.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Ints
from motifstudio.engine.kernels import kernel, lean_kernel
from motifstudio.engine.scanning.null import NullDistribution
from motifstudio.engine.scanning.pattern import MAX_WIDTH, Pattern

PATTERN_SHIFT = 40
"""A hit is one number: its pattern from this bit up, then its place, and last its strand."""

KMER = 8  # The k of the index. Longer has emptier buckets, but four times as many to try.
SPAN = 3 * KMER
BLOCK = 4  # Bases to a look-up. More needs fewer look-ups, in tables that outgrow the cache.
FEWEST_PWMS_TO_INDEX = 24  # Counting strands. With fewer, indexing costs more than it saves.
MARGIN = MAX_WIDTH + 2 * SPAN
"""Letters that a stretch needs after its last window's start."""
_LANE = 16  # Bits for each of the four sums that share a 64-bit number.
_LANE_LIMIT = 4095  # Limits are scaled down to this, so that no sum overflows its lane.
_LANE_TOPS = np.uint64(0x8000_8000_8000_8000)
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
    packed: Codes
    """Four bases to a byte, the first in the top bits. Empty if there is an index."""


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


def stretch(
    letters: Codes, breaks: Ints, starts: int, size: int, pwm_count: int
) -> tuple[Stretch, Ints]:
    """A stretch ready to search, and how many of its starts have each amount of room above 0.

    `letters` go on for `MARGIN` past the `starts`, if there are so many. A new sequence begins at
    each of the `breaks`, and `size` is the alphabet's.
    """
    codes = np.empty((starts + MARGIN + BLOCK) // BLOCK * BLOCK, np.uint8)
    codes[: len(letters)], codes[len(letters) :] = letters, size
    room = (codes < size).view(np.uint8)
    room *= np.uint8(MAX_WIDTH)
    room[breaks - 1] = np.minimum(room[breaks - 1], 1)
    _ramp_up_to(np.flatnonzero(room[1:] < room[:-1]) + 1, room)
    own = room[:starts]
    rooms = np.bincount(own[np.flatnonzero((own < MAX_WIDTH) & (own > 0))], minlength=MAX_WIDTH + 1)
    rooms[MAX_WIDTH] = np.count_nonzero(own) - rooms.sum()

    indexed = len(codes) if size == 4 and pwm_count >= FEWEST_PWMS_TO_INDEX else 0
    buckets = np.zeros(4**KMER + 1 if indexed else 0, np.int32)
    flanks, positions = np.empty(indexed, np.uint32), np.empty(indexed, np.int32)
    packed = np.empty(len(codes) // BLOCK if size == 4 and not indexed else 0, np.uint8)
    if indexed:
        _index_kmers(codes, buckets, flanks, positions)
    _pack_bases(codes.view("<u4"), packed)
    return Stretch(codes, room, starts, buckets, flanks, positions, packed), rooms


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
def _pack_bases(fours: NDArray[np.uint32], packed: Codes) -> None:
    """One product moves the low two bits of each of four bytes into the top byte, in order."""
    for index in range(len(packed)):
        packed[index] = np.uint32((fours[index] & 0x03030303) * 0x40100401) >> 24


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
            if len(stretch.buckets):
                cost = _block_costs(deficits, offset - KMER)
                candidates, entries_read = _shortlist_indexed(stretch, cost, limit, offset, starts)
            else:
                opening = max(min(offset - KMER + 2, len(parents) - SPAN + BLOCK - 1), 0)
                lanes = _lane_costs(deficits, limit, opening)
                candidates = _shortlist_all(stretch.packed, lanes, opening, starts)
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
def _lane_costs(deficits: Ints, limit: int, opening: int) -> NDArray[np.uint64]:
    """(blocks × 256,): `_block_costs` for the four windows that share a byte, one to each lane.

    Lane r is for the window whose column `opening` is base r of the first block. Costs are rounded
    down, and the first block's are raised so that a sum over the limit sets its lane's top bit.
    """
    lanes = np.zeros(SPAN // BLOCK * 256, np.uint64)
    shift = 0
    while limit >> shift > _LANE_LIMIT:
        shift += 1
    scaled = limit >> shift
    for lane in range(BLOCK):
        cost = _block_costs(deficits, opening - lane)
        for block in range(SPAN // BLOCK):
            head_start = 0 if block else (1 << _LANE - 1) - 1 - scaled
            for word in range(256):
                lost = min(cost[block, word] >> shift, scaled + 1) + head_start
                lanes[block * 256 + word] |= np.uint64(lost << _LANE * lane)
    return lanes


@kernel
def _shortlist_all(
    packed: Codes, lanes: NDArray[np.uint64], opening: int, starts: NDArray[np.int32]
) -> int:
    """Counts, and lists in `starts`, the windows whose Σ cost[block, its four bases] ≤ limit."""
    count, tops = 0, _LANE_TOPS
    for byte in range(len(packed) - SPAN // BLOCK + 1):
        lost = np.uint64(0)
        for block in range(SPAN // BLOCK):
            # Unsigned indices spare a test for negative ones.
            lost += lanes[np.uint64(block * 256) + packed[np.uint64(byte + block)]]
        if lost & tops != tops:
            for lane in range(BLOCK):
                starts[count] = BLOCK * byte + lane - opening
                count += 1 - (int(np.int64(lost)) >> _LANE * (lane + 1) - 1 & 1)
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
