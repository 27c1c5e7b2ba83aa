"""Telling a motif from patchy composition, which one Markov model for all the text misses."""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.candidates import Cutoff, scan
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.text import SearchText
from motifstudio.engine.kernels import lean_kernel

PIECE = 100
MOST_PIECES = 600
IMITATED_SHARE = 0.65
"""Real motifs keep under half of their matches in the imitations, and composition nearly all."""


class Decoys(NamedTuple):
    """Pieces of a text, and random imitations with the same pairs of letters as each piece."""

    pieces: SearchText
    imitations: SearchText

    @classmethod
    def of(cls, text: SearchText, random: np.random.Generator, progress: Progress) -> Self:
        starts, lengths = text.stretch_starts, text.stretch_lengths
        count = min(MOST_PIECES, 4 * len(text) // PIECE + 4)
        chosen = random.choice(len(starts), count, p=lengths / lengths.sum())
        sizes = np.minimum(lengths[chosen], PIECE)
        firsts = starts[chosen] + random.integers(lengths[chosen] - sizes + 1)
        offsets = np.concatenate([[0], sizes.cumsum()])
        codes = text.sequences.codes[
            np.repeat(firsts - offsets[:-1], sizes) + np.arange(offsets[-1])
        ]
        imitated = np.empty_like(codes)
        _imitate(codes, offsets, random.random(len(codes)), imitated)

        def text_of(letters: Codes) -> SearchText:
            sequences = Sequences(text.sequences.alphabet, letters, offsets, [""] * count)
            return SearchText.of(
                sequences, np.ones(len(letters), np.bool_), text.both_strands, 0, progress
            )

        return cls(text_of(codes), text_of(imitated))

    def explain(self, model: PwmModel, cutoff: Cutoff, progress: Progress) -> bool:
        """Whether the imitations have most of the matches that the pieces have."""
        real, imitated = (len(scan(text, model, cutoff, progress).start) for text in self)
        return imitated > IMITATED_SHARE * real + 2


@lean_kernel
def _imitate(codes: Codes, offsets: Ints, draws: Floats, imitated: Codes) -> None:
    """Draw each letter from those that follow the last one in its piece, read as a circle."""
    for piece in range(len(offsets) - 1):
        first, end = offsets[piece], offsets[piece + 1]
        source = first
        for at in range(first, end):
            letter = imitated[at] = codes[source]
            occurrences = 0
            for other in range(first, end):
                occurrences += codes[other] == letter
            source, skipped = first, int(draws[at] * occurrences)
            while skipped >= 0:
                skipped -= codes[source] == letter
                source += 1
            source = first if source == end else source
