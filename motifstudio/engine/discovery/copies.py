"""Letters that only repeat others: copies of earlier sequence, and the constant flanks of reads.

Each would pass for a strong motif, or make one of whatever it holds.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, for_kernel
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.text import CHUNK
from motifstudio.engine.kernels import lean_kernel

DUPLICATE, REPEAT = 1, 2
"""A copy that runs as far as the two sequences overlap, and one that lies within other letters."""
SHORTEST_COPY = 55
"""Above any width that the search infers, so that a conserved motif is never a copy."""
CONSTANT_SHARE = 0.85
"""Of reads that agree on a letter. It allows for misread letters, and for reads out of step."""
FEWEST_READS = 20
SHORTEST_FLANK, SHORTEST_INNER_FLANK = 5, 16
"""At an end of the reads, and elsewhere, where a shorter one is likelier to be aligned sites."""


class CopyScoring(NamedTuple):
    """How alike two stretches must be. A match scores 2."""

    size: int
    seed_length: int
    mismatch: int
    give_up: int
    """A copy ends where its score has fallen this far below its best."""
    score: int
    """What a long copy needs. Chance reaches it once in some 10^14 pairs of places."""
    overlap: int
    """The shortest copy that runs to the end of one sequence or the other at both its ends."""
    fragment: int
    """The shortest copy of something that is itself a copy, as the pieces of Alu are."""


NUCLEOTIDES = CopyScoring(4, 12, 3, 24, score=52, overlap=20, fragment=32)
# Relatives are the point of a protein set, so only near copies count.
AMINO_ACIDS = CopyScoring(20, 6, 10, 24, score=80, overlap=8, fragment=SHORTEST_COPY)


def later_copies(
    sequences: Sequences, readable: Flags, both_strands: bool, width: int, progress: Progress
) -> Codes:
    """For each letter, the kind of close copy of an earlier stretch that it lies in, or 0."""
    scoring = NUCLEOTIDES if sequences.alphabet.is_nucleotide else AMINO_ACIDS
    scoring = scoring._replace(fragment=max(scoring.fragment, width + 10))
    codes = np.where(readable, sequences.codes, np.uint8(scoring.size))
    offsets, shortest = for_kernel(sequences.offsets), max(SHORTEST_COPY, width + 10)
    seen_at = np.zeros(1 << min(len(codes).bit_length() + 1, 22), np.int32)
    opens, marked = np.zeros(len(codes) + 1, np.bool_), np.zeros(len(codes), np.uint8)
    opens[offsets] = True
    for start, end in progress.chunks(len(codes), CHUNK // 4):
        _mark_copies(codes, opens, scoring, both_strands, shortest, seen_at, start, end, marked)
    return marked


def constant_flanks(sequences: Sequences) -> list[tuple[range, bool]]:
    """Runs of places at which nearly all reads agree, each with whether it counts from the end."""
    if len(sequences) < FEWEST_READS or not sequences.alphabet.is_nucleotide:
        return []
    step = max(len(sequences) // 1000, 1)
    starts, lengths = sequences.offsets[:-1][::step], sequences.lengths[::step]
    places = np.arange(min(int(np.quantile(lengths, 1 - CONSTANT_SHARE)), 300))
    flanks = []
    for from_end in [False] if sequences.width else [False, True]:
        along = lengths[:, None] - 1 - places if from_end else places
        codes = sequences.codes.take(starts[:, None] + along, mode="clip")
        agreeing = np.max([(codes == code).mean(axis=0) for code in range(4)], axis=0)
        edges = np.flatnonzero(np.diff(agreeing >= CONSTANT_SHARE, prepend=False, append=False))
        for first, end in edges.reshape(-1, 2).tolist():
            at_end = first == 0 or end == sequences.width
            if end - first >= (SHORTEST_FLANK if at_end else SHORTEST_INNER_FLANK):
                flanks.append((range(first, end), from_end))
    # Where little else is left, the sequences are sites or duplicates, and not reads.
    return flanks if np.median(lengths) - sum(len(run) for run, _ in flanks) >= 8 else []


@lean_kernel
def _mark_copies(
    codes: Codes,
    opens: Flags,
    scoring: CopyScoring,
    both_strands: bool,
    shortest: int,
    seen_at: NDArray[np.int32],
    start: int,
    end: int,
    marked: Codes,
) -> None:
    """Look each k-mer up where it last stood, and extend a hit both ways without gaps.

    `seen_at` is a hash table of 2 × place + strand. `opens` (letters + 1,) marks where a sequence
    begins.
    """
    bits, span = 2 if scoring.size == 4 else 5, scoring.seed_length
    word = mirror = known = 0
    for i in range(max(start - span, 0), end):
        word = (word << bits | codes[i]) & ((1 << bits * span) - 1)
        mirror = mirror >> 2 | (3 - (codes[i] & 3)) << 2 * (span - 1)
        known = (codes[i] < scoring.size) * (1 if opens[i] else known + 1)
        if i < start or known < span:
            continue
        flipped = both_strands and mirror < word
        slot = (mirror if flipped else word) * 0x9E3779B1 >> 16 & (len(seen_at) - 1)
        earlier, was_flipped = seen_at[slot] >> 1, seen_at[slot] & 1
        seen_at[slot] = 2 * i + flipped
        direction = 1 if flipped == was_flipped else -1
        source = earlier if direction == 1 else earlier - span + 1
        if marked[i] or earlier == 0 or i - earlier < span:
            continue
        if codes[source - direction] != codes[i - 1] ^ 3 * (direction < 0):
            continue  # another k-mer with the same hash
        if _is_simple(codes, i):
            continue
        behind, score, simple, ends = _extent(codes, opens, scoring, i, source, direction, -1)
        if behind < span:
            continue
        ahead, more, more_simple, others = _extent(codes, opens, scoring, i, source, direction, 1)
        length, score = behind + ahead - 1, score + more - 2
        telling = score - 2 * (simple + more_simple)
        is_duplicate = (
            ends and others and score >= 1.75 * length and telling >= 1.5 * scoring.overlap
        )
        is_fragment = (
            marked[source] == REPEAT
            and length >= scoring.fragment
            and telling >= 0.8 * scoring.score
        )
        is_duplicate = is_duplicate and length >= scoring.overlap
        if is_duplicate or is_fragment or (length >= shortest and telling >= scoring.score):
            for copied in range(i - behind + 1, i + ahead):
                # A hairpin is its own reverse copy, and its first arm is the original.
                if source + direction * (copied - i) < copied:
                    marked[copied] = DUPLICATE if is_duplicate else REPEAT


@lean_kernel
def _extent(
    codes: Codes,
    opens: Flags,
    scoring: CopyScoring,
    at: int,
    source: int,
    direction: int,
    step: int,
) -> tuple[int, int, int, bool]:
    """The length and score of the best match from `at` and `source`, going by `step`.

    Also how many of its letters are in simple repeats, which match by chance, and whether it comes
    within two letters of the end of either sequence.
    """
    score = best = extent = length = simple = best_simple = 0
    while score >= best - scoring.give_up:
        length += 1
        score += 2 if codes[at] == codes[source] ^ 3 * (direction < 0) else -scoring.mismatch
        simple += _is_simple(codes, at)
        if score > best:
            best, extent, best_simple = score, length, simple
        stops = opens[at + (step > 0)] or opens[source + (step * direction > 0)]
        at, source = at + step, source + step * direction
        if stops or codes[at] >= scoring.size or codes[source] >= scoring.size:
            return extent, best, best_simple, length - extent <= 2
    return extent, best, best_simple, False


@lean_kernel
def _is_simple(codes: Codes, at: int) -> bool:
    """Whether this letter and the three before it each equal the one a period back, of up to 4."""
    for period in range(1, min(4, at - 3) + 1):
        matching = 0
        while matching < 4 and codes[at - matching] == codes[at - matching - period]:
            matching += 1
        if matching == 4:
            return True
    return False
