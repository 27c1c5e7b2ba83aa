"""Over-represented k-mers, plain and spaced, for chains to start from."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice, starmap, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.markov import Markov, of_reverse_complements
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.text import CHUNK, LetterTracks, SearchText
from motifstudio.engine.kernels import lean_kernel

KMERS_PER_SHAPE = 40
"""Enough that, after near repeats are passed over, each shape still offers several."""
LONGEST_SPACER = 20
MOST_SEQUENCES = 40
"""With more than this, a motif's k-mers recur exactly."""
MISMATCH, OCCUPANCY = 0.08, 0.7


class KmerShape(NamedTuple):
    """Two runs of letters with a spacer between them, which may be empty."""

    left: int
    spacer: int
    right: int


class KmerSeed(NamedTuple):
    surprise: float
    """In nats: how unlikely its count is, allowing for the number of words tried."""
    word: str
    excess: float
    pattern: KmerShape
    background: Markov
    """The one that it stands out from."""


def seeds(problem: SearchProblem, count: int, progress: Progress) -> list[KmerSeed]:
    """K-mers of each family by turns, the most surprising first, without near repeats."""
    text, control, widest = problem.text, problem.control, problem.widths[-1]
    patterns = [pattern for pattern in _patterns(text) if sum(pattern) <= max(widest, 4)]
    plain = [pattern for pattern in patterns if not pattern.spacer]
    families = [(plain, problem.null), (patterns[len(plain) :], problem.null)]
    if problem.low_order_null is not problem.null:
        families.append((plain, problem.low_order_null))

    # The longest words take longest, and so go first.
    tasks = [(pattern, background) for patterns, background in families for pattern in patterns]
    tasks.sort(key=lambda task: -task[0].left - task[0].right)
    best = progress.map(lambda task: _best_kmers(text, control, *task, progress), tasks)
    found = dict(zip(tasks, best, strict=True))

    def ranked(patterns: list[KmerShape], background: Markov) -> Iterator[KmerSeed]:
        words = chain.from_iterable(found[pattern, background] for pattern in patterns)
        return _varied(sorted(words, key=lambda seed: -seed.surprise), text)

    rankings = list(starmap(ranked, families))
    if problem.is_small and text.kmers.size == 4 and len(text.sequences) <= MOST_SEQUENCES:
        lengths = [length for length in (8, 6) if length <= widest]
        rankings += [_varied(_inexact_kmers(problem, length), text) for length in lengths]
    by_turns = chain.from_iterable(zip_longest(*rankings))
    return list(islice(filter(None, by_turns), count))


def _patterns(text: SearchText) -> list[KmerShape]:
    """Longer words as the text grows, since shorter ones are then common by chance."""
    if not text.sequences.alphabet.is_nucleotide:
        spaced = [KmerShape(n, spacer, 3 - n) for spacer in range(1, 5) for n in (1, 2)]
        return [KmerShape(3, 0, 0)] + [KmerShape(4, 0, 0)] * (len(text) > 20_000) + spaced
    lengths = [4, 6, 8] + [10] * (len(text) > 1_500_000)
    half = 4 if len(text) > 100_000 else 3
    spaced = [KmerShape(half, spacer, half) for spacer in range(1, LONGEST_SPACER + 1)]
    return [KmerShape(length, 0, 0) for length in lengths] + spaced


def _best_kmers(
    text: SearchText,
    control: SearchText | None,
    pattern: KmerShape,
    background: Markov,
    progress: Progress,
) -> list[KmerSeed]:
    alphabet = text.sequences.alphabet
    seen = _count(text, pattern, progress)
    runs = [background.word_probabilities(length) for length in (pattern.left, pattern.right)]
    expected = np.outer(*runs).ravel() * seen.sum()
    if control is not None:
        elsewhere = _count(control, pattern, progress)
        expected = np.maximum(expected, elsewhere * (seen.sum() / max(elsewhere.sum(), 1)))
    progress.check()

    words = np.flatnonzero((seen > 1) & ((seen - expected) ** 2 > 4 * expected) & (seen > expected))
    shape = (alphabet.size,) * (pattern.left + pattern.right)
    seen, expected = seen[words], expected[words]
    if text.both_strands:
        mirrors = np.ravel_multi_index(3 - np.array(np.unravel_index(words, shape))[::-1], shape)
        # Each word stands for its reverse complement too, and a palindrome was counted twice.
        share = (words < mirrors) + 0.5 * (words == mirrors)
        words, seen, expected = (x[share > 0] for x in (words, seen * share, expected * share))
    surprise = seen * np.log(seen / expected) - (seen - expected) - math.log(math.prod(shape))

    best = np.argsort(-surprise, kind="stable")[:KMERS_PER_SHAPE]
    spelled = np.array(np.unravel_index(words[best], shape), np.uint8).T
    spacer = ("N" if alphabet.is_nucleotide else "X") * pattern.spacer
    return [
        KmerSeed(
            score, word[: pattern.left] + spacer + word[pattern.left :], excess, pattern, background
        )
        for score, word, excess in zip(
            surprise[best].tolist(),
            map(alphabet.decode, spelled),
            (seen - expected)[best].tolist(),
            strict=True,
        )
    ]


def _inexact_kmers(problem: SearchProblem, length: int) -> list[KmerSeed]:
    """The best k-mers as the consensus of a ZOOPS motif that allows mismatches.

    A sequence's likelihood ratios for all of them at once are its k-mer counts, each over its
    background probability, times the mismatch matrix of each half of the k-mer.
    """
    text, half = problem.text, 4 ** (length // 2)
    starts = np.flatnonzero(text.tracks.max_width >= length)
    places, letters = text.places(length, starts), starts[:, None] + np.arange(length)
    costs = problem.null.costs(text.kmers.depth)[text.tracks.contexts] - text.tracks.local_bits
    weights = np.exp2(costs[letters].sum(axis=1)) / places.in_sequence / text.strands
    numbers = text.tracks.letters[letters] @ 4 ** np.arange(length)[::-1]
    one_letter = np.where(np.eye(4), 1 - MISMATCH, MISMATCH / 3).astype(np.float32)
    blur, totals = reduce(np.kron, [one_letter] * (length // 2)), np.zeros((half, half))
    for sequence in np.unique(places.sequence):
        own = places.sequence == sequence
        counts: Floats = np.bincount(numbers[own], weights[own], half * half).astype(np.float64)
        counts = counts + of_reverse_complements(counts) if text.both_strands else counts
        ratios = blur @ counts.reshape(half, half).astype(np.float32) @ blur
        totals += np.log(1 - OCCUPANCY + OCCUPANCY * ratios)
    best = np.argsort(-totals.ravel(), kind="stable")[: 8 * KMERS_PER_SHAPE]
    spelled = np.array(np.unravel_index(best, (4,) * length), np.uint8).T
    sites, shape = OCCUPANCY * places.sequences / 1.5, KmerShape(length, 0, 0)
    words = map(text.sequences.alphabet.decode, spelled)
    return [
        KmerSeed(total, word, sites, shape, problem.null)
        for total, word in zip(totals.ravel()[best].tolist(), words, strict=True)
    ]


def _varied(ranked: list[KmerSeed], text: SearchText) -> Iterator[KmerSeed]:
    """Pass over a word once its pieces are well covered by better ones."""
    alphabet = text.sequences.alphabet
    used = Counter[str]()
    for seed in ranked:
        word, (left, spacer, _) = seed.word, seed.pattern
        if spacer:
            pieces = {word[:left], word[left + spacer :]}
        else:
            length = min(len(word) - 1, 6)
            pieces = {word[i : i + length] for i in range(len(word) - length + 1)}
        if text.both_strands:
            mirrored = (alphabet.complement[alphabet.encode(p.encode())][::-1] for p in pieces)
            pieces = set(map(min, pieces, map(alphabet.decode, mirrored)))
        if all(used[piece] < 2 for piece in pieces):
            used.update(pieces)
            yield seed


def _count(text: SearchText, pattern: KmerShape, progress: Progress) -> Floats:
    size = text.sequences.alphabet.size
    offsets = np.r_[: pattern.left, pattern.left + pattern.spacer : sum(pattern)]
    counts = np.zeros(size ** len(offsets), np.int32)
    numbers = np.empty(2048, np.uint32)
    for start, end in progress.chunks(len(text) - sum(pattern) + 1, CHUNK):
        _count_kmers(text.tracks, offsets, size, start, end, numbers, counts)
    seen = counts.astype(np.float64)
    return seen + of_reverse_complements(seen) if text.both_strands else seen


@lean_kernel
def _count_kmers(
    tracks: LetterTracks,
    offsets: Ints,
    size: int,
    start: int,
    end: int,
    numbers: NDArray[np.uint32],
    counts: NDArray[np.int32],
) -> None:
    """Count the k-mer at these `offsets` from each position where it fits. `numbers` is scratch."""
    for tile in range(start, end, len(numbers)):
        length = min(len(numbers), end - tile)
        for i in range(length):
            numbers[i] = 0
        for offset in offsets:
            letters = tracks.letters[tile + offset :]
            for i in range(length):
                numbers[i] = numbers[i] * size + letters[i]
        max_width = tracks.max_width[tile:]
        for i in range(length):
            counts[numbers[i]] += max_width[i] > offsets[-1]
