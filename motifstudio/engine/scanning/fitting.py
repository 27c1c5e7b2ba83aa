"""The background that fits the sequences to be scanned. Every choice is made by message length."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints, for_kernel
from motifstudio.core.markov import Markov, jeffreys_estimate, of_reverse_complements, word_numbers
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel
from motifstudio.engine.markov_order import fit_best_markov, message_length
from motifstudio.engine.scanning.pattern import Pattern

Mixture = tuple[tuple[float, Markov], ...]
"""Markov models of one order, each with the share of the windows that come from it."""

FEWEST_LETTERS = 200
"""Fewer are too likely to have been cut out around a site."""
SITE_BITS = 7.0  # A window this good is masked as a site. Lower masks more background with it.
TILE = 256  # Letters of constant composition. Fewer follow it more closely, with more noise.

_SCREENED_LETTERS, _TESTED_LETTERS, _SAMPLED_LETTERS = 1 << 10, 1 << 15, 1 << 18
"""Sample sizes. Larger ones choose more surely, and take longer."""
_MOTIFS_TESTED = 4  # For abundance. Each one more costs another fit of the background.
_COMPONENTS = (2, 4)  # Sizes of mixture to try. P-values take longer in proportion.
_EM_ROUNDS = 12  # More fits the mixture closer, and takes longer.


def fit(
    sequences: Sequences,
    patterns: Sequence[Pattern],
    max_order: int,
    both_strands: bool,
    progress: Progress,
) -> Mixture | None:
    """None if uniform letters will do. The patterns' bits are against uniform letters."""
    sample = _sample(sequences, _SAMPLED_LETTERS)
    known = np.count_nonzero(sample.codes < sample.alphabet.size)
    for pattern in _abundant(sample, patterns, max_order, both_strands, progress):
        sequences = sample = _without_sites(sample, pattern, both_strands)[0]
    # Where most letters are in sites, the rest are likely to be weaker sites.
    if np.count_nonzero(sample.codes < sample.alphabet.size) < max(FEWEST_LETTERS, known / 2):
        return None
    if mixture := _mixture(sample, max_order, both_strands, progress)[0]:
        return mixture
    return shortest(sequences, max_order, both_strands, progress)


def alone(model: Markov, both_strands: bool) -> Mixture:
    return ((1.0, model.on_both_strands() if both_strands else model),)


def shortest(
    sequences: Sequences, max_order: int, both_strands: bool, progress: Progress
) -> Mixture | None:
    """The Markov model with the shortest message, if that is shorter than uniform letters'."""
    model = fit_best_markov(sequences, max_order, progress)
    pays = message_length(model).total_bits < _uniform_bits(model)
    return alone(model, both_strands) if pays else None


def _uniform_bits(model: Markov) -> float:
    return float(model.counts.sum() + model.openers.sum()) * math.log2(model.size)


def _sample(sequences: Sequences, letters: int) -> Sequences:
    """Evenly spaced tiles that hold about this many letters, or all there are."""
    offsets, total = sequences.offsets, len(sequences.codes)
    before = np.append(0, (-(-np.diff(offsets) // TILE)).cumsum())
    count = min(int(before[-1]), math.ceil(int(before[-1]) * letters / max(total, 1)))
    tiles = np.arange(count) * before[-1] // max(count, 1)
    rows = np.searchsorted(before, tiles, "right") - 1
    starts = offsets[rows] + (tiles - before[rows]) * TILE
    lengths = np.minimum(offsets[rows + 1] - starts, TILE)
    edges = np.append(0, lengths.cumsum())
    codes = sequences.codes[np.repeat(starts - edges[:-1], lengths) + np.arange(edges[-1])]
    return Sequences(sequences.alphabet, codes, edges, [""] * count)


def _abundant(
    sample: Sequences,
    patterns: Sequence[Pattern],
    max_order: int,
    both_strands: bool,
    progress: Progress,
) -> list[Pattern]:
    """The patterns whose sites are so many that a background would learn them, and hide them.

    The letters are cheaper to state as such sites and a background than as a background alone.
    Chance matches are not, however many the composition gives.
    """

    def cost(sequences: Sequences) -> float:
        model = fit_best_markov(sequences, max_order, progress)
        return min(message_length(model).total_bits, _uniform_bits(model))

    def saved_by_mixing(sequences: Sequences) -> float:
        return _mixture(sequences, max_order, both_strands, progress)[1]

    def matched_bits(pattern: Pattern) -> float:
        progress.check()
        return _sites(few, pattern, both_strands)[1]

    if len(patterns) > _MOTIFS_TESTED:
        few = _sample(sample, _SCREENED_LETTERS)
        patterns = sorted(patterns, key=matched_bits, reverse=True)[:_MOTIFS_TESTED]
    rest = _sample(sample, _TESTED_LETTERS)
    rest_bits, abundant = cost(rest), []
    for pattern in patterns:
        masked, site_bits = _without_sites(rest, pattern, both_strands)
        saved = rest_bits - site_bits - (masked_bits := cost(masked))
        # A degenerate motif must not be credited with tiles that only differ in composition.
        if saved > 0 and saved + saved_by_mixing(masked) > saved_by_mixing(rest):
            rest, rest_bits = masked, masked_bits
            abundant.append(pattern)
    return abundant


def _without_sites(
    sequences: Sequences, pattern: Pattern, both_strands: bool
) -> tuple[Sequences, float]:
    """The sequences with its sites made unknown, and the bits that it takes to put them back."""
    alphabet = sequences.alphabet
    strands, bits = _sites(sequences, pattern, both_strands)
    forward, reverse = np.bincount(strands, minlength=3)[1:] // pattern.width
    codes = np.where(strands, np.uint8(alphabet.gap + 1), sequences.codes)
    # Each step along a sequence is a letter of background, or a site on either strand.
    steps = np.array([np.count_nonzero(codes < alphabet.size), forward, reverse])
    steps = steps[steps > 0]
    places = -float(steps @ np.log2(steps / steps.sum()))
    letters = np.count_nonzero(strands) * math.log2(alphabet.size) - bits
    return replace(sequences, codes=codes), float(places + letters)


def _sites(sequences: Sequences, pattern: Pattern, both_strands: bool) -> tuple[Codes, float]:
    strands = np.zeros(len(sequences.codes), np.uint8)
    codes, offsets = for_kernel(sequences.codes), for_kernel(sequences.offsets)
    return strands, _mark_sites(
        codes, offsets, pattern.parents, pattern.bits, both_strands, strands
    )


@kernel
def _mark_sites(
    codes: Codes, offsets: Ints, parents: Ints, bits: Floats, both_strands: bool, strands: Codes
) -> float:
    """Takes windows of `SITE_BITS` or more from left to right, without overlap; returns their bits.

    `parents` (width,) and `bits` (width, residues, residues) are a pattern's. `strands` (letters,)
    is set to 1 within a site on the plus strand, and to 2 on the minus.
    """
    width, size, total = len(parents), bits.shape[1], 0.0
    for row in range(len(offsets) - 1):
        free = 0
        for last in range(offsets[row], offsets[row + 1]):
            free = free + 1 if codes[last] < size else 0
            if free < width:
                continue
            first, forward, reverse = last + 1 - width, 0.0, 0.0
            for column in range(width):
                parent = parents[column]
                forward += bits[column, codes[first + parent], codes[first + column]]
                if both_strands:
                    reverse += bits[column, 3 - codes[last - parent], 3 - codes[last - column]]
            if max(forward, reverse) >= SITE_BITS:
                for place in range(first, last + 1):
                    strands[place] = 1 if forward >= reverse else 2
                total, free = total + max(forward, reverse), 0
    return total


def _mixture(
    tiles: Sequences, max_order: int, both_strands: bool, progress: Progress
) -> tuple[Mixture | None, float]:
    """Models for tiles of different composition, if they beat any one model, and the bits saved.

    They are an order lower, so that p-values take no more work than under that one.
    """
    size, strands = tiles.alphabet.size, 1 + both_strands
    words = _word_counts(tiles, max_order)
    letters = float(words.sum())
    if letters < FEWEST_LETTERS:
        return None, 0.0
    if both_strands:
        mirrored = of_reverse_complements(np.arange(words.shape[1], dtype=np.float64))
        words = np.concatenate([words, words[:, mirrored.astype(np.int64)]])

    def of_order(order: int) -> Floats:
        return np.asarray(words.reshape(len(words), -1, size ** (order + 1)).sum(axis=1))

    def cost(data_bits: float, components: int, order: int) -> float:
        parameters = components * (size**order * (size - 1) + 1) - 1
        return float(data_bits / strands + parameters / 2 * math.log2(letters))

    least, best = math.inf, None
    for order in range(max_order + 1):
        pooled = of_order(order).sum(axis=0, keepdims=True)
        least = min(least, cost(-float((pooled * _log_transitions(pooled, size)).sum()), 1, order))

    order, unmixed = max(max_order - 1, 0), least
    counts, axis = of_order(order), _main_axis(of_order(0))
    for components in _COMPONENTS:
        progress.check()
        edges = np.linspace(axis.min(), axis.max(), components + 1)[1:-1]
        shares, data_bits = _em(counts, np.eye(components)[np.digitize(axis, edges)], size)
        if (bits := cost(data_bits, components, order)) < least:
            least, best = bits, shares.T @ counts
    if best is None:
        return None, 0.0
    mixture = tuple(
        (float(each.sum() / best.sum()), Markov(order, each.reshape(-1, size), np.zeros(size)))
        for each in best
    )
    return mixture, unmixed - least


def _word_counts(tiles: Sequences, order: int) -> Floats:
    """(tiles that have any, words of `order + 1` letters)"""
    size = tiles.alphabet.size
    shorter, words = sum(size**length for length in range(order + 1)), size ** (order + 1)
    cells = np.repeat(np.arange(len(tiles)) * (shorter + words), np.diff(tiles.offsets))
    cells += word_numbers(tiles, order, 0, len(cells)).astype(np.int64)
    counts = np.bincount(cells, minlength=len(tiles) * (shorter + words))
    counts = counts.reshape(-1, shorter + words)[:, shorter:]
    return np.asarray(counts[counts.any(axis=1)], np.float64)


def _main_axis(letters: Floats) -> Floats:
    """Each tile's place along the first principal component of their compositions."""
    excess = letters - letters.sum(axis=1, keepdims=True) * letters.sum(axis=0) / letters.sum()
    return np.asarray(excess @ np.linalg.eigh(excess.T @ excess).eigenvectors[:, -1])


def _em(counts: Floats, shares: Floats, size: int) -> tuple[Floats, float]:
    """Improves each tile's `shares` in the components. Also gives the bits that the tiles cost."""
    for _ in range(_EM_ROUNDS):
        weights = jeffreys_estimate(shares.sum(axis=0))
        joint = _log_transitions(shares.T @ counts, size) @ counts.T + np.log2(weights)[:, None]
        top = joint.max(axis=0)
        odds = np.exp2(joint - top)
        shares = (odds / odds.sum(axis=0)).T
    return shares, -float((top + np.log2(odds.sum(axis=0))).sum())


def _log_transitions(counts: Floats, size: int) -> Floats:
    """(models, words): log₂ of the probability of each word's last letter, given the others."""
    return np.log2(jeffreys_estimate(counts.reshape(len(counts), -1, size))).reshape(counts.shape)
