"""Each letter's prediction, blended from experts that each know one kind of low complexity."""

from typing import NamedTuple

import numpy as np

from motifstudio.engine.arrays import Codes, Floats, Ints
from motifstudio.engine.kernels import kernel, vector_kernel

SWITCH = 0.03
"""The probability, at each letter, that the expert in charge is chosen afresh."""

_COPIES = 3
"""A tandem expert hears this many copies on each side."""
_TANDEM_PSEUDOCOUNTS = 1.0
_FLOOR = 0.01
"""The share of every prediction that is left to the background, so that no letter is a miracle."""


class Experts(NamedTuple):
    """Numbered in the order of the fields: chains, then windows, then periods."""

    background: Floats
    order: int
    chains: Floats
    """(chain, context, residue): Markov models of `order`. The last row is for no context."""
    windows: Ints
    """(window, 2): an order, and the radius within which the sequence's own words are counted."""
    periods: Ints
    """The lengths of the units of tandem repeats."""
    shares: Floats
    """(expert,): how often each is chosen."""


def predictions(experts: Experts, codes: Codes) -> Floats:
    """(residue, letter): what was to be expected at each position of one stretch."""
    forecasts = np.empty((len(experts.shares), len(experts.background), len(codes)))
    by_chain, by_window, by_period = np.split(
        forecasts, np.cumsum([len(experts.chains), len(experts.windows)])
    )
    by_chain[:] = experts.chains.transpose(0, 2, 1)[
        :, :, _contexts(codes, experts.order, forecasts.shape[1])
    ]
    _from_windows(codes, experts.windows, experts.background, by_window)
    _from_repeats(codes, experts.periods, experts.background, by_period)
    blend = np.einsum("erl,le->rl", forecasts, _in_charge(codes, forecasts, experts.shares))
    floored: Floats = (1 - _FLOOR) * blend + _FLOOR * experts.background[:, None]
    return floored


@kernel
def _contexts(codes: Codes, order: int, size: int) -> Ints:
    """The number of the word before each letter, or -1 where too few letters are known."""
    contexts = np.empty(len(codes), np.int64)
    for i in range(len(codes)):
        word = 0 if i >= order else -1
        for before in range(max(i - order, 0), i):
            word = word * size + codes[before] if word >= 0 and codes[before] < size else -1
        contexts[i] = word
    return contexts


@kernel
def _from_windows(codes: Codes, windows: Ints, background: Floats, forecasts: Floats) -> None:
    """What follows the same context nearby. A letter has no say in its own forecast."""
    size = len(background)
    for window in range(len(windows)):
        order, radius = windows[window, 0], windows[window, 1]
        contexts = _contexts(codes, order, size)
        counts = np.zeros((size**order + 1, size + 1))
        for i in range(-radius, len(codes)):
            if i + radius < len(codes):
                counts[contexts[i + radius], codes[i + radius]] += 1
            if i > radius:
                counts[contexts[i - radius - 1], codes[i - radius - 1]] -= 1
            if i >= 0:
                pseudocounts = size**0.5
                total = pseudocounts - (codes[i] < size)
                for residue in range(size):
                    total += counts[contexts[i], residue]
                for residue in range(size):
                    others = counts[contexts[i], residue] - (codes[i] == residue)
                    forecasts[window, residue, i] = (
                        others + pseudocounts * background[residue]
                    ) / total


@vector_kernel
def _from_repeats(codes: Codes, periods: Ints, background: Floats, forecasts: Floats) -> None:
    """The letters a whole number of periods away vote."""
    size, length = len(background), len(codes)
    for expert, period in enumerate(periods):
        totals = np.zeros(length)
        for residue in range(size):
            votes = forecasts[expert, residue]
            for i in range(length):
                votes[i] = _TANDEM_PSEUDOCOUNTS * background[residue]
            for copy in range(1, _COPIES + 1):
                later_codes, later_votes = codes[copy * period :], votes[copy * period :]
                for i in range(len(later_codes)):
                    votes[i] += later_codes[i] == residue
                for i in range(len(later_codes)):
                    later_votes[i] += codes[i] == residue
            for i in range(length):
                totals[i] += votes[i]
        for residue in range(size):
            for i in range(length):
                forecasts[expert, residue, i] /= totals[i]


@vector_kernel
def _in_charge(codes: Codes, forecasts: Floats, shares: Floats) -> Floats:
    """(letter, expert): the posterior probability of being the one in charge there."""
    experts, size, length = forecasts.shape
    fits = np.empty((length, experts))
    belief = np.empty((length, experts))
    for i in range(length):
        total = 0.0
        for e in range(experts):
            fits[i, e] = forecasts[e, codes[i], i] if codes[i] < size else 1.0
            prior = (1 - SWITCH) * belief[i - 1, e] + SWITCH * shares[e] if i else shares[e]
            belief[i, e] = prior * fits[i, e]
            total += belief[i, e]
        for e in range(experts):
            belief[i, e] /= total
    future = np.zeros(experts)
    afresh = 1.0
    for i in range(length - 1, -1, -1):
        total = 0.0
        for e in range(experts):
            future[e] = (1 - SWITCH) * future[e] + SWITCH * afresh
            total += belief[i, e] * future[e]
        afresh = 0.0
        for e in range(experts):
            belief[i, e] *= future[e] / total
            future[e] *= fits[i, e] / total
            afresh += shares[e] * future[e]
    return belief
