"""Which pairs of a letter and a source place the approximate-repeats model sums over.

Leaving a cell out drops the explanations that pass through it, which can only lengthen the message.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.compression import substitution
from motifstudio.engine.compression.packed_bases import BASES, Strands, is_known, letter_at
from motifstudio.engine.compression.protein_seeds import ProteinIndex
from motifstudio.engine.compression.seeds import Index, Places
from motifstudio.engine.kernels import lean_kernel

Bands = NDArray[np.void]
_BAND = np.dtype(
    [
        ("start", np.int64),  # positions, half-open
        ("end", np.int64),
        ("low", np.int64),  # shifts from a position to a place, half-open
        ("high", np.int64),
        ("bits", np.float64),
    ]
)
_UNKNOWN = -4.0  # Bits for an ambiguous letter. Nearer 0 lets a match cross longer runs of N.
_GIVE_UP = 14.0  # The X-drop, in bits. More crosses poorer stretches, and takes longer.
_LONGEST_REACH = 2000  # Of one extension. Further makes fewer bands, in longer calls.
_LEEWAY, _RUN_OUT = 5, 40
"""A band's margins in shifts and in positions. Wider catches more indels, and has more cells."""
_MOST_FOUND, _MOST_KEPT = 48, 8  # Matches over one letter. More codes families better, slower.
_CELLS_A_BLOCK = 100_000  # More lets Backward see further ahead, for more memory.


class Block(NamedTuple):
    """The cells of some consecutive positions, led by those of the position before.

    Cell 0 stands for every cell that is left out.
    """

    start: int
    rows: Ints
    """(positions + 2,): where each position's cells begin, in order of place."""
    place: Ints
    diagonal: Ints
    """The cell one position and one place back."""
    above: Ints
    """The cell one position back, at the same place."""

    @property
    def end(self) -> int:
        return self.start + len(self.rows) - 2


def everywhere(strands: Strands) -> Bands:
    return np.array([(0, len(strands.text), -strands.end, _shift_limit(strands), 0)], _BAND)


def _shift_limit(strands: Strands) -> int:
    """Shifts from 0 up lead to the opposite strand, which a protein lacks."""
    return strands.end if strands.size == BASES else 0


def near_matches(strands: Strands, given: int, surprise: Floats, progress: Progress) -> Bands:
    """Bands round the best gapless matches that seeds lead to, in order of shift."""
    length = len(strands.text)
    is_protein, typical = strands.size != BASES, substitution.typical_bits(strands.size)
    index = ProteinIndex.new(strands.text, progress) if is_protein else Index.new(length, progress)
    found = []
    reached, depth = np.zeros(length + strands.end, np.int32), np.zeros(length, np.int32)
    for start, end in progress.chunks(length, 1024):
        progress.report(start / length)
        proposals = index.proposals(strands, start, end)
        matches = np.empty(proposals.size, _BAND)
        count = _extend(
            strands, given, surprise, typical, start, proposals, reached, depth, matches
        )
        found.append(matches[:count].copy())
    bands = _best(np.concatenate(found), length, progress)
    bands["start"] -= _RUN_OUT
    bands["end"] += _RUN_OUT
    bands["low"] -= _LEEWAY
    bands["high"] = np.minimum(bands["high"] + _LEEWAY, _shift_limit(strands))
    return bands[np.argsort(bands["low"])]


def _best(matches: Bands, length: int, progress: Progress) -> Bands:
    matches = matches[np.argsort(-matches["bits"] / (matches["end"] - matches["start"] + 100))]
    depth, kept = np.zeros(length, np.int32), np.zeros(len(matches), np.bool_)
    for index, (start, end) in enumerate(zip(matches["start"], matches["end"], strict=True)):
        progress.check()
        if depth[start:end].sum() < _MOST_KEPT * (end - start):
            depth[start:end] += 1
            kept[index] = True
    return matches[kept]


def blocks(bands: Bands, strands: Strands, given: int) -> Iterator[Block]:
    length = len(strands.text)
    starts, ends = bands["start"].clip(0, length), bands["end"].clip(0, length)
    widths = np.minimum(bands["high"] - bands["low"], strands.end)
    changes = np.bincount(starts, widths, length + 1) - np.bincount(ends, widths, length + 1)
    # An empty position counts for something too, which keeps a block's bands few.
    room = (changes.cumsum() + 100).cumsum()
    start = given
    while start < length:
        end = min(int(room.searchsorted(room[start] + _CELLS_A_BLOCK)), length)
        size = int(room[end - 1] - (room[start - 2] if start > 1 else 0)) + 1
        block = Block(start, np.ones(end - start + 2, np.int64), *np.zeros((3, size), np.int64))
        _lay_out(block, bands[(starts < end) & (ends >= start)], strands)
        yield block
        start = end


@lean_kernel
def _extend(
    strands: Strands,
    given: int,
    surprise: Floats,
    typical: Floats,
    start: int,
    proposals: Places,
    reached: Places,
    depth: Places,
    matches: Bands,
) -> int:
    """Extends each seed both ways without gaps, as BLAST does; returns the count of `matches`.

    `proposals` is (positions, slots) from `start`, and `typical` (source's letter, letter).
    `reached` (shifts,) is how far each has been followed; `depth` (letters,) counts matches.
    """
    length, count = len(strands.text), 0
    for position in range(max(start, given), start + len(proposals)):
        for place in proposals[position - start]:
            if not place or depth[position] >= _MOST_FOUND:
                break
            shift = place - position
            if position < reached[length + shift]:
                continue
            floor = max(given, reached[length + shift], position - _LONGEST_REACH)
            ceiling = min(length, position + _LONGEST_REACH)
            before, behind = _follow(
                strands, surprise, typical, shift, range(position - 1, floor - 1, -1)
            )
            after, ahead = _follow(strands, surprise, typical, shift, range(position, ceiling, 1))
            # A match must nearly pay for naming its source.
            if behind + ahead > math.log2(strands.end) + 2:
                match = matches[count]
                match.start, match.end = position - before, position + after
                match.low, match.high, match.bits = shift, shift + 1, behind + ahead
                reached[length + shift] = match.end
                for covered in range(match.start, match.end):
                    depth[covered] += 1
                count += 1
    return count


@lean_kernel
def _follow(
    strands: Strands, surprise: Floats, typical: Floats, shift: int, positions: range
) -> tuple[int, float]:
    """X-drop extension: the prefix with the most Σ (surprise + typical bits), and those bits."""
    bits, best, steps = 0.0, 0.0, 0
    for step, position in enumerate(positions):
        if bits < best - _GIVE_UP or not is_known(strands, position + shift, position):
            break
        letter, source = strands.text[position], letter_at(strands, position + shift)
        # An ambiguous letter costs nothing, but a long run of them should end the match.
        bits += surprise[position] + typical[source, letter] if letter < strands.size else _UNKNOWN
        if bits > best:
            best, steps = bits, step + 1
    return steps, best


@lean_kernel
def _lay_out(block: Block, bands: Bands, strands: Strands) -> None:
    """Fills `block` with a cell for each known place in a band, linked to the row before.

    `bands` is (bands,) of `_BAND` in order of shift, so that each row's places rise.
    """
    cell = 1
    for row in range(len(block.rows) - 1):
        position, next_place = block.start - 1 + row, 0
        behind, row_start = block.rows[max(row - 1, 0)], cell
        for band in bands:
            if not band.start <= position < band.end:
                continue
            stop = min(position + band.high, strands.end)
            for place in range(max(next_place, position + band.low), stop):
                if not is_known(strands, place, position):
                    continue
                block.place[cell] = place
                while behind < row_start and block.place[behind] < place - 1:
                    behind += 1
                for earlier in range(behind, min(behind + 2, row_start)):
                    if block.place[earlier] == place - 1:
                        block.diagonal[cell] = earlier
                    elif block.place[earlier] == place:
                        block.above[cell] = earlier
                cell += 1
            next_place = max(next_place, stop)
        block.rows[row + 1] = cell
