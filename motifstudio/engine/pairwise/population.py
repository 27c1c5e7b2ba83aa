"""What the letters of unrelated sequences would be like: the null of every comparison."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from motifstudio.engine.arrays import Flags, Floats
from motifstudio.engine.markov import Markov
from motifstudio.engine.models.background import background
from motifstudio.engine.pairwise.experts import Experts, predictions
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

_SAMPLE_STRETCHES, _STRETCH = 128, 1000
_SEGMENT = 11
"""The letters that are weighed together when the sample is split into two kinds of segment."""
_ROUNDS = 4

_NUCLEOTIDE_WINDOWS = ((0, 10), (1, 30), (0, 250), (1, 250), (2, 250), (3, 250))
_PROTEIN_WINDOWS = ((0, 8), (0, 25), (0, 250), (1, 250))
_LONGEST_PERIOD = 16
_WINDOW_SHARE, _TANDEM_SHARE = 0.1, 0.01

_PIECE, _MARGIN = 2000, 300


def fit(sequences: Sequences, order: int | None, local_bias: bool, progress: Progress) -> Experts:
    """Without `local_bias` there is one expert, the Markov model of all the sequences."""
    alphabet, sample = sequences.alphabet, _sample(sequences)
    if order is None:
        # A higher order would learn a family of relatives by heart, and then call them unrelated.
        whole = Markov.shortest(sample, 2 if alphabet.is_nucleotide else 0, progress)
    else:
        whole = Markov.fit(sample, order, progress)
    if not local_bias:
        no_windows, no_periods = np.zeros((0, 2), np.int64), np.zeros(0, np.int64)
        chains = _table(whole)[None]
        return Experts(
            background(alphabet), whole.order, chains, no_windows, no_periods, np.ones(1)
        )
    plain = np.broadcast_to(background(alphabet)[:, None], _table(whole).shape)
    chains = np.array([plain, *map(_table, _two_kinds(sample, whole, progress))])
    windows = np.array(_NUCLEOTIDE_WINDOWS if alphabet.is_nucleotide else _PROTEIN_WINDOWS)
    periods = np.arange(1, _LONGEST_PERIOD + 1)
    counts = np.array([len(chains), len(windows), len(periods)])
    shares = np.array([1 - _WINDOW_SHARE - _TANDEM_SHARE, _WINDOW_SHARE, _TANDEM_SHARE])
    return Experts(
        background(alphabet),
        whole.order,
        chains,
        windows,
        periods,
        np.repeat(shares / counts, counts),
    )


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


def _table(model: Markov) -> Floats:
    return np.column_stack([model.transitions.T, model.frequencies])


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
