"""Random sequences with sites planted in them, and how well a search recovers those sites."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import DNA
from motifstudio.core.sequences import Sequences


class Planted(NamedTuple):
    sequences: Sequences
    sites: list
    """For each matrix, its sites' starts along all the sequences end to end."""
    widths: list


def from_rows(rows, alphabet=DNA):
    offsets = np.arange(len(rows) + 1) * rows.shape[1]
    names = [f"s{number}" for number in range(len(rows))]
    return Sequences(alphabet, rows.astype(np.uint8).ravel(), offsets, names)


def matrix_of(word, fidelity=1.0, alphabet=DNA):
    """Each column keeps the word's letter with this probability, and is otherwise uniform."""
    shares = alphabet.shares[alphabet.encode(word.encode())]
    return fidelity * shares + (1 - fidelity) / alphabet.size


def draw(random, probabilities):
    """A letter for each row."""
    thresholds = probabilities.cumsum(axis=1)[:, :-1]
    return (random.random((len(probabilities), 1)) > thresholds).sum(axis=1)


def background(random, count, length, transitions):
    """Rows of a first-order Markov chain; or of independent letters, given one row."""
    transitions = np.asarray(transitions)
    if transitions.ndim == 1:
        return random.choice(len(transitions), (count, length), p=transitions)
    rows = random.integers(len(transitions), size=(count, length))
    for at in range(1, length):
        rows[:, at] = draw(random, transitions[rows[:, at - 1]])
    return rows


def plant(seed, matrices, sites, count=100, length=100, letters=None, alphabet=DNA, one_each=False):
    """Put `sites` of each matrix at random, none overlapping; in DNA, on either strand."""
    random = np.random.default_rng(seed)
    uniform = np.full(alphabet.size, 1 / alphabet.size)
    rows = background(random, count, length, uniform if letters is None else letters)
    taken = np.zeros(rows.shape, bool)
    starts = []
    for matrix in matrices:
        placed = []
        while len(placed) < sites:
            row = len(placed) if one_each else random.integers(count)
            start = random.integers(length - len(matrix) + 1)
            window = row, slice(start, start + len(matrix))
            if not taken[window].any():
                site = draw(random, matrix)
                rows[window] = 3 - site[::-1] if alphabet is DNA and random.random() < 0.5 else site
                taken[window] = True
                placed.append(row * length + start)
        starts.append(np.sort(placed))
    return Planted(from_rows(rows, alphabet), starts, [len(matrix) for matrix in matrices])


def truth(planted, sites, which=0):
    """For each found site, the planted one that it shares at least half its letters with, or -1."""
    width, starts = planted.widths[which], planted.sites[which]
    found = planted.sequences.offsets[sites.sequence] + sites.start
    shared = np.minimum(found[:, None] + sites.width, starts + width)
    shared -= np.maximum(found[:, None], starts)
    return np.where(2 * shared.max(axis=1) >= min(width, sites.width), shared.argmax(axis=1), -1)


def recovery(planted, motif, which=0):
    """The share of planted sites that are called, and of called sites that were planted."""
    matched = truth(planted, motif.sites.take(motif.sites.called), which)
    found = len(set(matched[matched >= 0]))
    return found / len(planted.sites[which]), found / max(len(matched), 1)


def is_exact(planted, sites, which=0):
    """Which found sites sit on a planted one in the motif's own register, on either strand."""
    matched = truth(planted, sites, which)
    found = planted.sequences.offsets[sites.sequence] + sites.start
    shift = found - planted.sites[which][matched]
    shift = np.where(sites.reverse, planted.widths[which] - sites.width - shift, shift)
    values = np.unique(shift[matched >= 0])
    usual = max(values, key=lambda v: sites.probability[(shift == v) & (matched >= 0)].sum())
    return (matched >= 0) & (shift == usual)


def calibration_error(probability, is_real, bins=10):
    """The mean gap between probability and truth, over equal bins weighted by their sites."""
    which = np.minimum(probability * bins, bins - 1).astype(int)
    return np.abs(np.bincount(which, probability - is_real)).sum() / len(probability)
