"""A Markov background whose every order is shrunk towards the order below it.

    P(letter | context) = (count + strength × P(letter | shorter context)) / (total + strength)

This is an interpolated Markov model (Salzberg et al. 1998). Each order's strength is chosen by
leave-one-out likelihood, so a few hundred letters give a gentle order 2, and a genome order 5.
"""

import math

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.markov import KmerCounts, Markov, jeffreys_estimate, of_reverse_complements

Shrinkage = tuple[float, ...]
"""The strength for each order from 1 up. An order that says nothing has an infinite one."""

STRENGTHS = np.geomspace(2, 8192, 13)
WORTHWHILE_BITS = 0.3
"""What an order must gain for each of its k-mers. With less, it learns and hides weak motifs."""


def best_shrinkage(
    kmers: KmerCounts, both_strands: bool, order: int | None, highest: int
) -> Shrinkage:
    """Up to the given `order`, or else as far towards `highest` as left-out letters gain."""
    shrinkage: list[float] = []
    for depth in range(1, 1 + (highest if order is None else order)):
        counts = _counts(kmers, depth, both_strands).counts
        lower = shrunk_markov(kmers, tuple(shrinkage), both_strands).transitions
        lower = np.tile(lower, (kmers.size, 1))
        own = np.ones(counts.shape)
        if both_strands:  # A palindrome was counted on each strand.
            numbers = np.arange(counts.size, dtype=np.float64)
            own += (numbers == of_reverse_complements(numbers)).reshape(counts.shape)
        strengths = STRENGTHS[:, None, None]
        others = np.maximum(counts.sum(axis=1, keepdims=True) - own, 0)
        left_out = (np.maximum(counts - own, 0) + strengths * lower) / (others + strengths)
        gains = (counts * np.log2(left_out / lower)).sum(axis=(1, 2)) / (1 + both_strands)
        pays = order is not None or gains.max() > WORTHWHILE_BITS * counts.size
        shrinkage.append(float(STRENGTHS[gains.argmax()]) if pays else math.inf)
        if shrinkage[-2:] == [math.inf] * 2:  # One order may fail and the next pay, as in codons.
            break
    while shrinkage and shrinkage[-1] == math.inf:
        shrinkage.pop()
    return tuple(shrinkage)


def shrunk_markov(kmers: KmerCounts, shrinkage: Shrinkage, both_strands: bool) -> Markov:
    top = _counts(kmers, len(shrinkage), both_strands)
    if not shrinkage:
        return top
    levels = [top.counts]
    while len(levels[0]) > 1:
        levels.insert(0, levels[0].reshape(kmers.size, -1, kmers.size).sum(axis=0))
    transitions: Floats = jeffreys_estimate(levels[0] + top.openers)
    for counts, strength in zip(levels[1:], shrinkage, strict=True):
        shrunk = counts.reshape(kmers.size, -1, kmers.size) / strength + transitions
        transitions = (shrunk / shrunk.sum(axis=2, keepdims=True)).reshape(counts.shape)
    # So many that the half pseudocount which `Markov` adds changes nothing.
    weights = 1e6 * (top.counts.sum(axis=1, keepdims=True) + 0.1)
    return Markov(top.order, weights * transitions, np.zeros(kmers.size))


def _counts(kmers: KmerCounts, order: int, both_strands: bool) -> Markov:
    markov = kmers.markov(order)
    return markov.on_both_strands() if both_strands else markov
