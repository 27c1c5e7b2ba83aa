"""The few windows that could be sites of a motif, and their scores."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.text import LetterTracks, SearchText, letters_per_word
from motifstudio.engine.kernels import lean_kernel

TILE = 1024
"""Windows scored together, few enough to stay in the fastest cache."""
CELLS = 1 << 22
"""Letters of windows that a kernel reads between two checks for Cancel."""


class Candidates(NamedTuple):
    """Windows in order of start, counted along all the sequences end to end."""

    start: Ints
    reverse: Flags
    letters: Codes
    """(candidates, active columns), read on the window's strand."""
    background_bits: Floats
    """What those letters cost under the Markov background."""
    local_bits: Floats
    """How much less they cost given their surroundings."""

    def take(self, chosen: Ints) -> "Candidates":
        return Candidates._make(column[chosen] for column in self)


class Cutoff(NamedTuple):
    """A window is kept if it reaches `bits`, or comes within `slack` of its stretch's best."""

    bits: float
    slack: float = -np.inf


class _Scorer(NamedTuple):
    tables: NDArray[np.float32]
    """(strands, groups, words): the log probability of each group of columns reading each word."""
    step: int
    """Columns in a group."""
    offsets: Ints
    """(strands, active columns): where the active columns fall in the window."""
    width: int
    costs: NDArray[np.float32]
    """In the background, by context."""
    local: np.float32
    """1 to allow for each letter's surroundings, or 0."""


def strands_of(model: PwmModel, text: SearchText) -> int:
    """The strands that give different sites."""
    return 1 if model.palindromic else text.strands


def scan(
    text: SearchText, model: PwmModel, cutoff: Cutoff, progress: Progress, local: bool = True
) -> Candidates:
    """Unless `local`, the cutoff is on the score against the Markov background alone."""
    scorer = _scorer(text, model, local)
    chunk, windows = CELLS // max(model.width, 16), len(text) - model.width + 1

    def passing(start: int) -> Ints:
        end = min(start + chunk, windows)
        found = np.empty(2 * (end - start), np.int64)
        scores = np.full((3, TILE + model.width), -np.inf, np.float32)
        return found[: _scan(text.tracks, scorer, cutoff, start, end, scores, found)].copy()

    keys = np.concatenate(
        [np.zeros(0, np.int64), *progress.share(passing, range(0, windows, chunk))]
    )
    candidates = Candidates(
        keys >> 1,
        (keys & 1).astype(np.bool_),
        np.empty((len(keys), len(model.columns)), np.uint8),
        np.empty(len(keys)),
        np.empty(len(keys)),
    )
    progress.share(
        lambda start: _read(text.tracks, scorer, candidates, start, min(start + chunk, len(keys))),
        range(0, len(keys), chunk),
    )
    return candidates


def score(
    candidates: Candidates, model: PwmModel, progress: Progress, own: Floats | None = None
) -> Floats:
    """Log likelihood ratios, leaving out the share `own` that each window has in the counts."""
    shares = np.zeros(len(candidates.start)) if own is None else own
    evidence = model.evidence[model.columns]
    totals = evidence.sum(axis=1)
    bits = np.empty(len(shares))
    for start, end in progress.chunks(len(bits), CELLS // model.width):
        part = slice(start, end)
        _probabilities(
            candidates.letters[part], evidence, totals, model.palindromic, shares[part], bits[part]
        )
        bits[part] = np.log2(bits[part]) + candidates.background_bits[part]
    return bits


def count_letters(
    candidates: Candidates, weights: Floats, model: PwmModel, progress: Progress
) -> Floats:
    """(active columns, residues): the candidates' letters, weighted."""
    counts = np.zeros((len(model.columns), model.counts.shape[1]))
    for start, end in progress.chunks(len(weights), CELLS // model.width):
        _count_letters(candidates.letters[start:end], weights[start:end], counts)
    return symmetrical(counts) if model.palindromic else counts


def count_contexts(
    text: SearchText, starts: Ints, weights: Floats, width: int, progress: Progress
) -> Floats:
    """The letters of weighted windows by the k-mers that they end, as `text.kmers` counts them."""
    counts = np.zeros_like(text.kmers.counts)
    for first, last in progress.chunks(len(weights), CELLS // width):
        _count_contexts(text.tracks, starts[first:last], weights[first:last], width, counts)
    return counts


def symmetrical(counts: Floats) -> Floats:
    return (counts + counts[::-1, ::-1]) / 2


def _scorer(text: SearchText, model: PwmModel, local: bool) -> _Scorer:
    strands = strands_of(model, text)
    size = model.counts.shape[1]
    step = letters_per_word(size)
    groups = -(-model.width // step)
    forward = np.log2(model.probabilities) * model.active[:, None]
    padded = np.zeros((strands, groups * step, size), np.float32)
    padded[:, : model.width] = [forward, forward[::-1, ::-1]][:strands]
    tables = padded.reshape(strands, groups, step * size) @ _kmer_one_hot(size)
    costs = model.background.costs(text.kmers.depth)
    return _Scorer(tables, step, _offsets(model)[:strands], model.width, costs, np.float32(local))


def _offsets(model: PwmModel) -> Ints:
    return np.array([model.columns, model.width - 1 - model.columns])


@cache
def _kmer_one_hot(size: int) -> NDArray[np.float32]:
    """(letters per word × residues, words): 1 where a word has that residue in that place."""
    step = letters_per_word(size)
    digits = np.indices((size,) * step).reshape(step, 1, -1)
    return np.array(digits == np.arange(size)[:, None], np.float32).reshape(step * size, -1)


@lean_kernel
def _scan(
    tracks: LetterTracks,
    scorer: _Scorer,
    cutoff: Cutoff,
    start: int,
    end: int,
    scores: NDArray[np.float32],
    found: Ints,
) -> int:
    """Write 2 × start + strand to `found` for each window that passes, and return how many did.

    bits[i] = Σ over column groups of tables[group, k-mer at i + offset] + the background cost of
    the active letters. `scores` is (3, TILE + width) scratch: each strand's bits, and the costs.
    """
    count = 0
    best = -np.inf
    for tile in range(start, end, TILE):
        length = min(TILE, end - tile)
        contexts, local_bits, costs = tracks.contexts[tile:], tracks.local_bits[tile:], scores[2]
        for i in range(length + scorer.width - 1):
            costs[i] = scorer.costs[contexts[i]] - scorer.local * local_bits[i]
        for strand in range(len(scorer.tables)):
            bits = scores[strand]
            for i in range(length):
                bits[i] = 0
            for offset in scorer.offsets[strand]:
                surprise = costs[offset:]
                for i in range(length):
                    bits[i] += surprise[i]
            for group, table in enumerate(scorer.tables[strand]):
                words = tracks.words[tile + group * scorer.step :]
                for i in range(length):
                    bits[i] += table[words[i]]
        max_width, forward, reverse = tracks.max_width[tile:], scores[0], scores[1]
        for i in range(length):
            top = max(forward[i], reverse[i])
            if (top < cutoff.bits and cutoff.slack == -np.inf) or max_width[i] < scorer.width:
                continue
            best = max(best, top)
            for strand in range(len(scorer.tables)):
                found[count] = 2 * (tile + i) + strand
                count += scores[strand, i] >= min(cutoff.bits, best - cutoff.slack)
            if max_width[i] == scorer.width:
                best = -np.inf
    return count


@lean_kernel
def _read(
    tracks: LetterTracks, scorer: _Scorer, candidates: Candidates, start: int, end: int
) -> None:
    """Fill in the letters, on their own strand, and the background cost of these candidates."""
    for c in range(start, end):
        reverse = candidates.reverse[c]
        surprise = local = 0.0
        for column in range(scorer.offsets.shape[1]):
            at = candidates.start[c] + scorer.offsets[int(reverse), column]
            candidates.letters[c, column] = tracks.letters[at] ^ 3 * reverse
            surprise += scorer.costs[tracks.contexts[at]]
            local += tracks.local_bits[at]
        candidates.background_bits[c], candidates.local_bits[c] = surprise, local


@lean_kernel
def _probabilities(
    letters: Codes, evidence: Floats, totals: Floats, palindromic: bool, own: Floats, result: Floats
) -> None:
    """result[c] = Π (evidence[column, letter] − own[c]) / (totals[column] − own[c]).

    That is the leave-one-out probability of each row of `letters` (candidates, active columns).
    A palindrome counted each site on both strands, so it takes both out.
    """
    last = len(evidence) - 1
    for c in range(len(letters)):
        probability = 1.0
        for column in range(last + 1):
            letter = letters[c, column]
            mirrored = palindromic and letter + letters[c, last - column] == 3
            others = evidence[column, letter] - own[c] * (1 + mirrored)
            probability *= others / (totals[column] - own[c] * (1 + palindromic))
        result[c] = probability


@lean_kernel
def _count_letters(letters: Codes, weights: Floats, counts: Floats) -> None:
    """counts[column, letters[c, column]] += weights[c], for every candidate and column."""
    for c in range(len(letters)):
        for column in range(len(counts)):
            counts[column, letters[c, column]] += weights[c]


@lean_kernel
def _count_contexts(
    tracks: LetterTracks, starts: Ints, weights: Floats, width: int, counts: Floats
) -> None:
    """Add each window's weight to the count of the k-mer that each of its usable letters ends."""
    for c in range(len(starts)):
        if weights[c]:
            for at in range(max(starts[c], 0), min(starts[c] + width, len(tracks.contexts))):
                counts[tracks.contexts[at]] += weights[c] * (tracks.max_width[at] > 0)
