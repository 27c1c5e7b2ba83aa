"""What the letters of unrelated sequences would be like: the null of every comparison."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.markov_order import fit_best_markov
from motifstudio.engine.models.background import background
from motifstudio.engine.pairwise.experts import Experts, predictions

_SAMPLE_STRETCHES, _STRETCH = 128, 1000  # A larger sample is steadier, and slower.
_SEGMENT = 11  # Letters classed together as simple or not. More is surer, but misses short runs.
_ROUNDS = 4  # Of that classing. More separates the two kinds further, and takes longer.
_PSEUDOCOUNTS = 12  # Pseudocounts a residue. Fewer would take two short relatives for a population.

_NUCLEOTIDE_WINDOWS = ((0, 10), (1, 30), (3, 50), (4, 60), (0, 250), (1, 250), (2, 250), (3, 250))
_PROTEIN_WINDOWS = ((0, 8), (0, 25), (0, 250), (1, 250))
"""(order, radius). Each one more sees another kind of bias, and slows every letter."""
_TANDEMS = (
    *((period, 1) for period in range(6, 25)),
    *((period, 2) for period in range(1, 25)),
    *((period, 12) for period in range(2, 8)),
)
"""Near copies survive insertions; far ones see a bias that only recurs, as in collagen."""
_SHARES = (0.87, 0.1, 0.03)
"""Of the chains, windows and tandems. More for the last two discounts low complexity sooner, and
real matches too.
"""

_PIECE, _MARGIN = 2000, 300  # Longer pieces repeat fewer margins, but outgrow the cache.


def fit(sequences: Sequences, order: int | None, local_bias: bool, progress: Progress) -> Experts:
    """Without `local_bias` there is one expert, the Markov model of all the sequences."""
    alphabet, sample = sequences.alphabet, _sample(sequences)
    if order is None:
        # A higher order would learn a family of relatives by heart, and then call them unrelated.
        whole = fit_best_markov(sample, 2 if alphabet.is_nucleotide else 0, progress)
    else:
        whole = Markov.fit(sample, order, progress)
    plain = background(alphabet)
    if not local_bias:
        chain, none = _table(whole.transitions, whole.frequencies), np.zeros((0, 2), np.int64)
        return Experts(plain, whole.order, chain[None], none, none, np.ones(1))

    def smoothed(counts: Floats) -> Floats:
        padded = counts + _PSEUDOCOUNTS * alphabet.size * plain
        return np.asarray(padded / padded.sum(axis=-1, keepdims=True))

    kinds = [np.zeros_like(whole.counts), *(m.counts for m in _two_kinds(sample, whole, progress))]
    chains = np.array([_table(smoothed(counts), smoothed(counts.sum(axis=0))) for counts in kinds])
    windows = np.array(_NUCLEOTIDE_WINDOWS if alphabet.is_nucleotide else _PROTEIN_WINDOWS)
    sizes = np.array([len(chains), len(windows), len(_TANDEMS)])
    shares = np.repeat(np.array(_SHARES) / sizes, sizes)
    return Experts(plain, whole.order, chains, windows, np.array(_TANDEMS), shares)


def predict(experts: Experts, sequences: Sequences) -> Iterator[Floats]:
    """(letter, residue): the predictions for all the letters, a piece at a time."""
    for first, last in pairwise(sequences.offsets):
        for start in range(first, last, _PIECE):
            end, lead = min(start + _PIECE, last), min(_MARGIN, start - first)
            codes = sequences.codes[start - lead : min(end + _MARGIN, last)]
            expected = predictions(experts, np.minimum(codes, sequences.alphabet.size))
            yield expected[lead : lead + end - start]


def bits(experts: Experts, sequences: Sequences, progress: Progress) -> float:
    """What the letters cost, each sequence apart. Letters that are not residues are free."""
    total, done = 0.0, 0
    for expected in predict(experts, sequences):
        progress.check()
        codes = sequences.codes[done : (done := done + len(expected))]
        known = np.flatnonzero(codes < sequences.alphabet.size)
        total -= float(np.log2(expected[known, codes[known]]).sum())
    return total


def _table(transitions: Floats, without_context: Floats) -> Floats:
    return np.column_stack([transitions.T, without_context])


def _sample(sequences: Sequences) -> Sequences:
    """Evenly spaced stretches, which are plenty for models this small."""
    if len(sequences.codes) <= _SAMPLE_STRETCHES * _STRETCH:
        return sequences
    starts = np.linspace(0, len(sequences.codes) - _STRETCH, _SAMPLE_STRETCHES).astype(np.int64)
    codes = sequences.codes[starts[:, None] + np.arange(_STRETCH)].ravel()
    offsets = np.arange(_SAMPLE_STRETCHES + 1) * _STRETCH
    return Sequences(sequences.alphabet, codes, offsets, [""] * _SAMPLE_STRETCHES)


def _two_kinds(sample: Sequences, whole: Markov, progress: Progress) -> list[Markov]:
    """Models of the more and the less predictable segments, refined as in k-means."""

    def costs(model: Markov) -> Floats:
        bits = model.surprise(sample, 0, len(sample.codes))
        return np.asarray(np.convolve(bits, np.ones(_SEGMENT))[_SEGMENT // 2 :][: len(bits)], float)

    def split(simple: Flags) -> list[Markov]:
        return [Markov.fit(sample, whole.order, progress, kind) for kind in (simple, ~simple)]

    overall = costs(whole)
    models = split(overall < overall.mean())
    for _ in range(_ROUNDS):
        models = split(costs(models[0]) < costs(models[1]))
    return models
