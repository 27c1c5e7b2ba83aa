"""Sequences that a scan reads a stretch at a time, and what is taken from them as a whole."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.markov import KmerCounts, Markov, word_numbers
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sparse_sequences import BLOCK, SparseSequences

FLANK = 8
"""Letters kept on either side of a hit, at least."""
LEAD = FLANK + BLOCK
"""How far beyond a hit the kept letters may reach."""
MOST_FITTED = 1 << 23
"""A background that was not named is fitted to a sample of more letters than this."""
SAMPLED_TILES, SAMPLED_TILE = 1024, 4096  # More tiles are more even, and more seeks in a file.
_COUNTED_AT_ONCE = 1 << 19


class Stream:
    """Stands in for `Sequences` that are on disk, and gathers the letters round their hits."""

    def __init__(
        self,
        alphabet: Alphabet,
        names: Sequence[str],
        lengths: Ints,
        between: Callable[[int, int], Codes],
    ) -> None:
        """`between` reads a stretch of the sequences laid end to end, from any thread."""
        self.alphabet, self.names, self.lengths, self.between = alphabet, names, lengths, between
        self.offsets: Ints = np.append(0, lengths.cumsum())
        self.letter_count = int(self.offsets[-1])
        self._kept: list[tuple[NDArray[np.uint32], Codes]] = [
            (np.empty(0, np.uint32), np.empty((0, BLOCK), np.uint8))
        ]

    def __len__(self) -> int:
        return len(self.names)

    def keep(self, first: int, letters: Codes, starts: Ints, widths: Ints | int) -> None:
        """`letters` begin at `first`, and reach `LEAD` beyond these windows where there are any."""
        if not len(starts):
            return
        opening, count = first // BLOCK, len(letters) // BLOCK + 3
        lows = np.maximum(starts - FLANK, 0) // BLOCK - opening
        highs = np.minimum(starts + widths + FLANK - 1, self.letter_count - 1) // BLOCK - opening
        depth = np.bincount(lows, minlength=count) - np.bincount(highs + 1, minlength=count)
        blocks = np.flatnonzero(depth.cumsum() > 0) + opening
        cells = letters.take(blocks[:, None] * BLOCK - first + np.arange(BLOCK), mode="clip")
        self._kept.append((blocks.astype(np.uint32), cells))

    def keep_windows(self, starts: Ints, width: int, progress: Progress) -> None:
        for index, start in enumerate(starts.tolist()):
            progress.check()
            first, last = max(start - LEAD, 0), min(start + width + LEAD, self.letter_count)
            self.keep(first, self.between(first, last), starts[index : index + 1], width)

    def kept(self) -> SparseSequences:
        if len(self._kept) > 1:
            numbers = np.concatenate([blocks for blocks, _ in self._kept])
            blocks = np.sort(numbers)
            blocks = blocks[np.append(True, blocks[1:] != blocks[:-1])]
            cells = np.empty((len(blocks), BLOCK), np.uint8)
            while self._kept:
                some, letters = self._kept.pop()
                cells[np.searchsorted(blocks, some)] = letters
            self._kept = [(blocks, cells)]
        blocks, cells = self._kept[0]
        return SparseSequences(
            self.alphabet, cells.reshape(-1), self.offsets, self.names, blocks=blocks
        )


Source = Sequences | Stream


def breaks_in(source: Source, start: int, end: int) -> Ints:
    """Where a sequence begins within a stretch, after its first letter, counting from that."""
    first, last = np.searchsorted(source.offsets, [start + 1, end])
    return source.offsets[first:last] - start


def sample(source: Source, progress: Progress) -> Sequences:
    """Evenly spaced tiles, cut where a sequence ends, or all the letters if they are few."""
    total = source.letter_count
    if total <= MOST_FITTED:
        return source if isinstance(source, Sequences) else _joined(source, [(0, total)], progress)
    starts = np.linspace(0, total - SAMPLED_TILE, SAMPLED_TILES).astype(np.int64).tolist()
    return _joined(source, [(start, start + SAMPLED_TILE) for start in starts], progress)


def markov(source: Source, order: int, progress: Progress) -> Markov:
    """The model of this order, counted from every letter."""
    size = source.alphabet.size
    words = sum(size**length for length in range(order + 2))

    def count(starts: range) -> Floats:
        counts = np.zeros(words)
        for start in starts:
            lead, end = min(order, start), min(start + _COUNTED_AT_ONCE, source.letter_count)
            part = _joined(source, [(start - lead, end)], progress)
            numbers = word_numbers(part, order, lead, len(part.codes))
            counts += np.bincount(numbers, minlength=words)
        return counts

    starts = range(0, source.letter_count, _COUNTED_AT_ONCE)
    parts = progress.map(count, [starts[first::64] for first in range(min(len(starts), 64))])
    return KmerCounts(size, order, sum(parts, np.zeros(words))).markov(order)


def _joined(source: Source, stretches: list[tuple[int, int]], progress: Progress) -> Sequences:
    codes, offsets, done = [], [], 0
    for start, end in stretches:
        progress.check()
        codes.append(source.between(start, end))
        offsets += [[done], done + breaks_in(source, start, end)]
        done += end - start
    edges = np.concatenate([*offsets, [done]])
    return Sequences(source.alphabet, np.concatenate(codes), edges, [""] * (len(edges) - 1))
