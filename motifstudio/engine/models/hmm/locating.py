"""Finding every place where an HMM fits, in sequences of any length.

Long sequences are cut into overlapping windows. Forward sums every path in a window, so a window
that scores too little holds no hit. The others give up their best path, and what is left on each
side of it is searched in the same way.
"""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats, Ints, for_kernel
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.batches import Batch, in_batches
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.interface import numbered

_OVERLAPS_PER_WINDOW = 16  # More reads fewer letters twice, but rules out fewer windows.
_SLACK_BITS = 3  # Beside a hit this far short, a better may lie. More misses fewer, and is slower.
_LETTERS_PER_STEP = 1 << 20  # More means fewer calls, and a slower Cancel.


class Locations(NamedTuple):
    """Zero-based and half-open, counted on the forward strand."""

    sequence: Ints
    start: Ints
    end: Ints
    reverse: Flags
    bits: Floats

    def take(self, chosen: Ints | Flags | slice) -> "Locations":
        sequence, start, end, reverse, bits = self
        return Locations(
            sequence[chosen], start[chosen], end[chosen], reverse[chosen], bits[chosen]
        )

    def letters(self, sequences: Sequences, flank: int, progress: Progress) -> Sequences:
        """Each on its own strand, with as much of the flanks as its sequence has."""
        first = (self.start - flank).clip(min=0)
        last = np.minimum(self.end + flank, sequences.lengths[self.sequence])
        offsets, pieces = sequences.offsets[self.sequence], [np.empty(0, np.uint8)]
        spans = zip((offsets + first).tolist(), (offsets + last).tolist(), strict=True)
        for (start, end), reverse in zip(spans, self.reverse.tolist(), strict=True):
            progress.check()
            piece = sequences.codes[start:end]
            pieces.append(sequences.alphabet.complement[piece[::-1]] if reverse else piece)
        return numbered(sequences.alphabet, np.concatenate(pieces), last - first)


def locate(
    decoder: Decoder, sequences: Sequences, both_strands: bool, least: float, progress: Progress
) -> Locations:
    """The hits of at least so many bits, in order of position. Of two that overlap, the better."""
    codes = for_kernel(sequences.codes)
    windows = _windows(codes, sequences.offsets, 2 * decoder.hmm.length + 20)
    starts, ends, bits = _search(decoder, windows, least, progress.part(0, 1 / (1 + both_strands)))
    reverse = np.zeros(len(bits), np.bool_)
    if both_strands:
        total, lengths = len(codes), windows.lengths
        opposite = _reverse_complement(sequences, progress)
        mirrored = Batch(opposite, total - windows.starts - lengths, lengths)
        first, last, more = _search(decoder, mirrored, least, progress.part(0.5, 1))
        starts, ends = np.append(starts, total - last), np.append(ends, total - first)
        bits, reverse = np.append(bits, more), np.append(reverse, np.ones(len(more), np.bool_))
    kept = _without_overlaps(starts, ends, bits, len(codes), progress)
    sequence = np.searchsorted(sequences.offsets, starts[kept], side="right") - 1
    offsets = sequences.offsets[sequence]
    return Locations(
        sequence, starts[kept] - offsets, ends[kept] - offsets, reverse[kept], bits[kept]
    )


def total_bits(decoder: Decoder, pieces: Batch, progress: Progress) -> Floats:
    """Each piece's Forward log-odds, summed over every path."""
    bits = np.empty(len(pieces.starts))

    def fill(members: Ints, batch: Batch, progress: Progress) -> None:
        bits[members] = decoder.bits(batch, progress)

    in_batches(pieces, decoder.hmm.length, fill, progress)
    return bits


def best_hits(decoder: Decoder, pieces: Batch, progress: Progress) -> tuple[Batch, Floats]:
    """The letters of each piece's best path, and their score as a sequence of their own."""
    hits = Batch(pieces.codes, pieces.starts.copy(), pieces.lengths.copy())

    def narrow(members: Ints, batch: Batch, progress: Progress) -> None:
        best = decoder.align(batch, progress)
        hits.starts[members] += best.before[:, 0]
        hits.lengths[members] = best.before[:, -1] + best.matched[:, -1] - best.before[:, 0]

    in_batches(pieces, decoder.hmm.length, narrow, progress.part(0, 0.8))
    return hits, total_bits(decoder, hits, progress.part(0.8, 1))


def _search(
    decoder: Decoder, pieces: Batch, least: float, progress: Progress
) -> tuple[Ints, Ints, Floats]:
    """The starts, ends and bits of the hits."""
    spans, scores = [np.empty((2, 0), np.int64)], [np.empty(0)]
    while len(pieces.starts):
        pieces = pieces.take(total_bits(decoder, pieces, progress.part(0, 0.7)) >= least)
        hits, bits = best_hits(decoder, pieces, progress.part(0.7, 0.8))
        ends, progress = hits.starts + hits.lengths, progress.part(0.8, 1)
        found = (hits.lengths > 0) & (bits >= least)
        spans.append(np.array([hits.starts[found], ends[found]]))
        scores.append(bits[found])

        left, right = hits.starts - pieces.starts, pieces.starts + pieces.lengths - ends
        sides = Batch(pieces.codes, np.append(pieces.starts, ends), np.append(left, right))
        hopeful = (hits.lengths > 0) & (bits >= least - _SLACK_BITS)
        pieces = sides.take(np.tile(hopeful, 2) & (sides.lengths > 0))
    starts, ends = np.hstack(spans)
    return starts, ends, np.concatenate(scores)


def _windows(codes: Codes, offsets: Ints, overlap: int) -> Batch:
    """Any hit that is no longer than the overlap lies whole in one of them."""
    lengths, step = np.diff(offsets), (_OVERLAPS_PER_WINDOW - 1) * overlap
    counts = np.ceil((lengths - overlap) / step).astype(np.int64).clip(min=1)
    owners = np.arange(len(counts)).repeat(counts)
    starts = (np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]) * step
    return Batch(
        codes, offsets[owners] + starts, np.minimum(lengths[owners] - starts, step + overlap)
    )


def _reverse_complement(sequences: Sequences, progress: Progress) -> Codes:
    backwards, opposite = sequences.codes[::-1], np.empty(len(sequences.codes), np.uint8)
    for first, last in progress.chunks(len(opposite), _LETTERS_PER_STEP):
        opposite[first:last] = sequences.alphabet.complement.take(backwards[first:last])
    return opposite


def _without_overlaps(
    starts: Ints, ends: Ints, bits: Floats, total: int, progress: Progress
) -> Ints:
    taken, kept = np.zeros(total, np.bool_), []
    for hit in np.argsort(-bits.round(6), kind="stable"):
        progress.check()
        letters = taken[starts[hit] : ends[hit]]
        if not letters.any():
            letters[:] = True
            kept.append(hit)
    chosen = np.array(kept, np.int64)
    return chosen[np.argsort(starts[chosen])]
