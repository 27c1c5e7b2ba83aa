"""What the letters round each letter say about it, beyond what the Markov background does.

Real sequence has patches that are rich in GC or in CpG, and tandem repeats. Under one Markov model
for all of it, each of those would pass for a motif.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.text import CHUNK, LetterTracks, SearchText
from motifstudio.engine.kernels import lean_kernel

RADIUS = 50
"""Letters each way. Fewer follow smaller patches, and learn more of a site from the site itself."""
HOLE = 6
"""Letters each way that are not counted, as they may belong to the same site."""
LETTER_STRENGTHS = (math.inf, 300.0, 100.0, 40.0)
PAIR_STRENGTHS = (math.inf, 100.0, 40.0)
WORTHWHILE_BITS = 8.0
"""What each part must gain in the sample. With less, it takes more from sites than from patches."""
C = 1
LONGEST_PERIOD = 6
SAMPLED_PIECES, PIECE = 24, 500


class LocalModel(NamedTuple):
    """Pseudocounts that draw the nearby letters, and those after a C, to the Markov model."""

    letters: float = math.inf
    pairs: float = math.inf


class _Tables(NamedTuple):
    transitions: Floats
    """(contexts, residues), for the context of every k-mer that `LetterTracks.contexts` numbers."""
    frequencies: Floats
    after_c: Floats
    """The probability of each letter after a C."""
    continuing: Floats
    """By the length of a tandem repeat so far, the probability that it goes on."""


def best_local_model(text: SearchText, background: Markov, progress: Progress) -> LocalModel:
    """The strengths that best predict a sample of the usable letters."""
    tables, bits = _tables(text, background), np.zeros(len(text), np.float32)
    stride = max(len(text) // SAMPLED_PIECES, PIECE)
    pieces = [(start, min(start + PIECE, len(text))) for start in range(0, len(text), stride)]

    def gain(model: LocalModel) -> float:
        progress.check()
        for start, end in pieces:
            _fill(text, tables, model, start, end, bits)
        parts = sum(map(math.isfinite, model))
        return sum(float(bits[start:end].sum()) for start, end in pieces) - parts * WORTHWHILE_BITS

    pairs = PAIR_STRENGTHS if background.size == 4 else PAIR_STRENGTHS[:1]
    return max(map(LocalModel._make, product(LETTER_STRENGTHS, pairs)), key=gain)


def local_bits(
    text: SearchText, background: Markov, model: LocalModel, progress: Progress
) -> NDArray[np.float32]:
    """(letters,): log2 of each letter's probability given its surroundings, over that without."""
    tables, bits, chunk = _tables(text, background), np.zeros(len(text), np.float32), CHUNK // 4
    progress.share(
        lambda start: _fill(text, tables, model, start, min(start + chunk, len(text)), bits),
        range(0, len(text), chunk),
    )
    return bits


def _tables(text: SearchText, background: Markov) -> _Tables:
    size = background.size
    costs = background.costs(text.kmers.depth)[1:].astype(np.float64)
    pairs = background.word_probabilities(2).reshape(size, size)
    # A repeat that has run for 8 bits is as common as that by chance, and says nothing yet.
    surplus = np.maximum(np.arange(32) * math.log2(size) - 8, 0)
    return _Tables(
        np.exp2(-costs).reshape(-1, size),
        background.frequencies,
        pairs[C] / pairs[C].sum(),
        np.minimum(1 - np.exp2(-surplus / 8), 0.9),
    )


def _fill(
    text: SearchText,
    tables: _Tables,
    model: LocalModel,
    start: int,
    end: int,
    bits: NDArray[np.float32],
) -> None:
    size = len(tables.frequencies)
    counts, runs = np.zeros((3, size)), np.zeros(LONGEST_PERIOD + 1, np.int64)
    _local_bits(
        text.tracks, tables, 1 / model.letters, 1 / model.pairs, counts, runs, start, end, bits
    )


@lean_kernel
def _local_bits(
    tracks: LetterTracks,
    tables: _Tables,
    letter_weight: float,
    pair_weight: float,
    counts: Floats,
    runs: Ints,
    start: int,
    end: int,
    bits: NDArray[np.float32],
) -> None:
    """bits[i] = log2 P'(letter i) / P(letter i), from the rest of its stretch within `RADIUS`.

    P'(x) ∝ P(x) × (nearby x + strength × frequency of x) / frequency of x, and likewise for the
    nearby letters that follow a C, if this one does. A letter that continues the longest tandem
    repeat gains further. One that ends it loses nothing, or the ends of repeats would pay as a
    motif. The weights are 1 / strength. `counts` (3, residues) is
    scratch: the nearby letters, those after a C, and a row to work in. `runs` is by period.
    """
    letters, size = tracks.letters, len(tables.frequencies)
    nearby, tilt = counts[0], counts[2]
    first = max(start - RADIUS - 1, 0)
    for i in range(first, end):
        if not tracks.max_width[i]:
            continue
        last = i + tracks.max_width[i] - 1
        if i == first or tracks.max_width[i - 1] <= 1:
            first = i
            for row in range(2):
                for x in range(size):
                    counts[row, x] = 0
            for period in range(len(runs)):
                runs[period] = 0
            for at in range(i + HOLE, min(i + RADIUS, last + 1)):
                _count(letters, at, first, 1, counts)
        for at, change in (
            (i + RADIUS, 1),
            (i + HOLE, -1),
            (i - HOLE - 1, 1),
            (i - RADIUS - 1, -1),
        ):
            if first <= at <= last:
                _count(letters, at, first, change, counts)

        letter, longest, repeated = letters[i], 0, False
        for period in range(1, min(len(runs), i - first + 1)):
            matches = letters[i - period] == letter
            if runs[period] > longest:
                longest, repeated = runs[period], matches
            runs[period] = min(runs[period] + 1, 31) if matches else runs[period] // 3
        if i < start:
            continue

        row = (tracks.contexts[i] - 1) // size
        for x in range(size):
            tilt[x] = 1 + letter_weight * nearby[x] / tables.frequencies[x]
        if pair_weight > 0 and i > first and letters[i - 1] == C:
            mean = 0.0
            for x in range(size):
                mean += tables.after_c[x] * tilt[x]
            for x in range(size):
                tilt[x] += mean * pair_weight * counts[1, x] / tables.after_c[x]
        total = 0.0
        for x in range(size):
            total += tables.transitions[row, x] * tilt[x]
        continuing = tables.continuing[longest] * repeated
        ratio = (1 - continuing) * tilt[letter] / total
        bits[i] = math.log2(ratio + continuing / tables.transitions[row, letter])


@lean_kernel
def _count(letters: Codes, at: int, first: int, change: int, counts: Floats) -> None:
    """Count a letter in or out, and again if it follows a C."""
    counts[0, letters[at]] += change
    counts[1, letters[at]] += change * (at > first and letters[at - 1] == C)
