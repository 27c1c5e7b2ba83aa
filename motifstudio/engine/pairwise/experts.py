"""Each letter's prediction, blended from experts that each know one kind of low complexity."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.engine.kernels import kernel, vector_kernel

_SWITCH = 0.04  # Of choosing the expert afresh at a letter. Higher reacts sooner, more noisily.

_TANDEM_PSEUDOCOUNTS = 0.25  # For each pair of copies. More trusts a repeat more slowly.
_FLOOR = 0.01  # The background's share. More caps a rare letter's weight, but blunts the rest.


class Experts(NamedTuple):
    """Numbered in the order of the fields: chains, then windows, then tandems."""

    background: Floats
    order: int
    chains: Floats
    """(chain, residue, context): Markov models of `order`. The last context stands for none."""
    windows: Ints
    """(window, 2): an order, and the radius within which the sequence's own words are counted."""
    tandems: Ints
    """(tandem, 2): the length of a repeat's unit, and how many copies on each side are heard."""
    shares: Floats
    """(expert,): how often each is chosen."""


def predictions(experts: Experts, codes: Codes) -> Floats:
    """(letter, residue): what was to be expected at each position of one stretch."""
    size, chains = len(experts.background), len(experts.chains)
    first_tandem = chains + len(experts.windows)
    forecasts = np.empty((len(experts.shares), size, len(codes)))
    forecasts[:chains] = experts.chains.take(_contexts(codes, experts.order, size), axis=2)
    _from_windows(codes, experts.windows, experts.background, forecasts[chains:first_tandem])
    _from_repeats(codes, experts.tandems, experts.background, forecasts[first_tandem:])

    by_past, by_both_sides = _expert_posteriors(codes, forecasts, experts.shares)
    # Hindsight finds the first letters of a low-complexity stretch, which would otherwise count as
    # evidence. Among the chains it would only blunt the letters that really are surprising.
    weights = by_both_sides
    chains_share = weights[:, :chains].sum(axis=1) / by_past[:, :chains].sum(axis=1)
    weights[:, :chains] = by_past[:, :chains] * chains_share[:, None]
    blend = np.einsum("erl,el->rl", forecasts, weights.T.copy()).T
    floored: Floats = (1 - _FLOOR) * blend + _FLOOR * experts.background
    return floored


@kernel
def _contexts(codes: Codes, order: int, size: int) -> Ints:
    """(letters,): the number of the k-mer before each, or -1 where too few letters are known."""
    contexts = np.empty(len(codes), np.int64)
    for i in range(len(codes)):
        word = 0 if i >= order else -1
        for before in range(max(i - order, 0), i):
            word = word * size + codes[before] if word >= 0 and codes[before] < size else -1
        contexts[i] = word
    return contexts


@kernel
def _from_windows(codes: Codes, windows: Ints, background: Floats, forecasts: Floats) -> None:
    """P(r) ∝ count of r after the same context within the radius + √size × background[r].

    `forecasts` is (window, residue, letter). A letter is left out of its own counts.
    """
    size = len(background)
    pseudocounts = size**0.5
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
                total = pseudocounts - (codes[i] < size)
                for residue in range(size):
                    total += counts[contexts[i], residue]
                for residue in range(size):
                    others = counts[contexts[i], residue] - (codes[i] == residue)
                    forecasts[window, residue, i] = (
                        others + pseudocounts * background[residue]
                    ) / total


@vector_kernel
def _from_repeats(codes: Codes, tandems: Ints, background: Floats, forecasts: Floats) -> None:
    """forecasts[tandem, r, letter] ∝ count of r a whole number of periods away + pseudocounts."""
    size, length = len(background), len(codes)
    for expert in range(len(tandems)):
        period, copies = tandems[expert, 0], tandems[expert, 1]
        totals = np.zeros(length)
        for residue in range(size):
            votes = forecasts[expert, residue]
            for i in range(length):
                votes[i] = _TANDEM_PSEUDOCOUNTS * copies * background[residue]
            for copy in range(1, copies + 1):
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
def _expert_posteriors(codes: Codes, forecasts: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """(letter, expert): each one's posterior given earlier letters, and given all other letters.

    Forward-Backward over `forecasts` (expert, residue, letter), with fixed-share switching
    (Herbster and Warmuth 1998): next = (1 − switch) × posterior + switch × shares.
    """
    experts, size, length = forecasts.shape
    fits = np.empty((length, experts))
    for e in range(experts):
        for i in range(length):
            fits[i, e] = forecasts[e, codes[i], i] if codes[i] < size else 1.0

    by_past, by_both_sides = np.empty((length + 1, experts)), np.empty((length, experts))
    for e in range(experts):
        by_past[0, e] = shares[e]
    for i in range(length):
        kept = (1 - _SWITCH) / _dot(by_past[i], fits[i])
        for e in range(experts):
            by_past[i + 1, e] = kept * by_past[i, e] * fits[i, e] + _SWITCH * shares[e]

    future = np.ones(experts)
    for i in range(length - 1, -1, -1):
        unit = 1 / _dot(by_past[i], future)
        for e in range(experts):
            by_both_sides[i, e] = by_past[i, e] * future[e] * unit
            future[e] *= fits[i, e] * unit
        afresh = _dot(shares, future)
        for e in range(experts):
            future[e] = (1 - _SWITCH) * future[e] + _SWITCH * afresh
    return by_past[:length], by_both_sides


@vector_kernel
def _dot(a: Floats, b: Floats) -> float:
    """Σ a × b. numba's own would need scipy's BLAS."""
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total
