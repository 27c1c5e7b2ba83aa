"""Simple repeats and duplicated stretches, which would pass for strong motifs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Ints, for_kernel
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.text import CHUNK, sequence_boundaries
from motifstudio.engine.kernels import lean_kernel

LONGEST_PERIOD = 12
SHORTEST_DUPLICATE = 60
"""Above any width that the search infers, so that a conserved motif is never a duplicate."""
SHORTEST_DUPLICATE_SEQUENCE = 24
GIVE_UP = 12
"""A copy ends where its score has fallen this far below its best."""


class RepeatScoring(NamedTuple):
    """How alike two stretches must be. A match scores 1."""

    size: int
    mismatch: int
    tandem_score: int
    seed_length: int


NUCLEOTIDES = RepeatScoring(size=4, mismatch=2, tandem_score=13, seed_length=12)
# Relatives are the point of a protein set, so only near copies count.
AMINO_ACIDS = RepeatScoring(size=20, mismatch=5, tandem_score=6, seed_length=6)


def simple_repeats(sequences: Sequences, progress: Progress) -> Flags:
    """Which letters lie in a tandem repeat of a short unit, such as poly-A or (CA)n."""
    scoring = NUCLEOTIDES if sequences.alphabet.is_nucleotide else AMINO_ACIDS
    codes = for_kernel(sequences.codes)
    opens = sequence_boundaries(sequences, progress)
    marked = np.zeros(len(codes), np.bool_)
    for start, end in progress.chunks(len(codes), CHUNK):
        # Starting early catches a repeat that straddles two chunks.
        _mark_tandems(codes, opens, scoring, max(start - 100, 0), end, marked)
    return marked


def duplicates(sequences: Sequences, both_strands: bool, width: int, progress: Progress) -> Flags:
    """Which letters lie in a close copy of an earlier stretch much longer than `width`."""
    scoring = NUCLEOTIDES if sequences.alphabet.is_nucleotide else AMINO_ACIDS
    codes = for_kernel(sequences.codes)
    offsets = for_kernel(sequences.offsets)
    shortest = max(SHORTEST_DUPLICATE, width + 10)
    seen_at = np.zeros(1 << min(len(codes).bit_length(), 22), np.int32)
    marked = np.zeros(len(codes), np.bool_)
    for start, end in progress.chunks(len(codes), CHUNK // 8):
        _mark_copies(codes, offsets, scoring, both_strands, shortest, seen_at, start, end, marked)
    return marked


@lean_kernel
def _mark_tandems(
    codes: Codes, opens: Flags, scoring: RepeatScoring, start: int, end: int, marked: Flags
) -> None:
    """Mark where letters keep matching those one period back.

    For each period, score = max(score + match − mismatch, 0), as in a local alignment.
    """
    for period in range(1, LONGEST_PERIOD + 1):
        # Demanding more than two copies spares motifs made of two like half-sites.
        needed = scoring.tandem_score + period - 1
        score = depth = 0
        unmarked = start
        for i in range(start + period, end):
            depth = 0 if opens[i] else depth + 1
            matches = (codes[i] == codes[i - period]) & (codes[i] < scoring.size)
            score = max(score + (1 if matches else -scoring.mismatch - 1), 0) * (depth >= period)
            unmarked = i + 1 - period if score == 0 else unmarked
            if score >= needed:
                score = needed
                while unmarked <= i:
                    marked[unmarked] = True
                    unmarked += 1


@lean_kernel
def _mark_copies(
    codes: Codes,
    offsets: Ints,
    scoring: RepeatScoring,
    both_strands: bool,
    shortest: int,
    seen_at: NDArray[np.int32],
    start: int,
    end: int,
    marked: Flags,
) -> None:
    """Look each word up among the earlier ones, and extend a hit both ways without gaps."""
    bits = 2 if scoring.size == 4 else 5
    span = scoring.seed_length
    word = mirror = sequence = 0
    for i in range(max(start - span, 0), end):
        word = (word << bits | codes[i]) & ((1 << bits * span) - 1)
        mirror = mirror >> 2 | (3 - (codes[i] & 3)) << 2 * (span - 1)
        if i < start or marked[i] or codes[i] >= scoring.size:
            continue
        flipped = both_strands and mirror < word
        scrambled = (mirror if flipped else word) * 0x9E3779B1 >> 20
        if scrambled & 3:  # a copy shares many words, so the same quarter of them will do
            continue
        slot = scrambled >> 2 & (len(seen_at) - 1)
        earlier, was_flipped = seen_at[slot] >> 1, seen_at[slot] & 1
        seen_at[slot] = 2 * i + flipped
        direction = 1 if flipped == was_flipped else -1
        source = earlier if direction == 1 else earlier - span + 1
        if source < 0 or earlier == 0:
            continue
        while offsets[sequence + 1] <= i:
            sequence += 1
        first, last = offsets[sequence], offsets[sequence + 1] - 1
        behind = _extent(codes, scoring, i, source, direction, first - 1)
        if behind < span:
            continue
        ahead = _extent(codes, scoring, i, source, direction, last + 1)
        needed = max(min(shortest, last - first + 1), SHORTEST_DUPLICATE_SEQUENCE)
        if behind + ahead - 1 >= needed:
            for copied in range(i - behind + 1, i + ahead):
                # A hairpin is its own reverse copy, and its first arm is the original.
                marked[copied] |= source + direction * (copied - i) < copied


@lean_kernel
def _extent(
    codes: Codes, scoring: RepeatScoring, at: int, source: int, direction: int, stop: int
) -> int:
    """How many letters the best-scoring match to `source` runs for, from `at` towards `stop`."""
    step = 1 if stop > at else -1
    score = best = extent = 0
    for length in range(1, abs(stop - at) + 1):
        if not 0 <= source < len(codes) or score < best - GIVE_UP:
            break
        copied = codes[source] if direction == 1 else 3 - codes[source]
        score += 1 if codes[at] == copied and codes[at] < scoring.size else -scoring.mismatch
        if score > best:
            best, extent = score, length
        at += step
        source += step * direction
    return extent
