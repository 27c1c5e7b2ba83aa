"""Comparing a PWM with a library as Tomtom does: the best offset, and its p-value.

After Tanaka, Bailey, Grant, Noble and Keich (2011), a pair of columns scores by how much closer it
is than a typical pair, and the null draws a target's columns from the whole library. Here a target
also loses by each of its columns that the query says nothing about, as far as that column has a
preference. The null draws the target's width from the library too, so that one score has one
p-value and a long target is not excused its unmatched columns.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress

LEVELS = 50  # Steps that column scores are rounded to. More is finer, and slower to convolve.
FAINT = 0.18  # This near to uniform (0.1 bit of DNA) is no preference. Higher ignores more columns.
UNMATCHED = 0.15
"""What an unmatched invariant column of the target loses; matched, it gains about 0.7. Higher
favours whole matches over a query that is one half of a dimer.
"""
Scores = NDArray[np.int8]


class Fits(NamedTuple):
    """The best placement of each target."""

    offset: Ints
    """The query's column under the target's first, after any reversal."""
    reverse: Flags
    p_value: Floats
    """That a random target, with one of their widths and columns from the pool, fits as well."""


def frequencies(counts: Floats) -> Floats:
    """Each row as shares of its sum. An empty column of a motif is uniform."""
    totals = counts.sum(axis=1, keepdims=True)
    return np.where(totals > 0, counts / np.where(totals > 0, totals, 1), 1 / counts.shape[1])


def is_blank(counts: Floats) -> bool:
    """Whether all its columns together prefer less than one invariant column does."""
    return bool(_preference(counts).sum() < 1 - 1e-9)


def fit(
    query: Floats, targets: Sequence[Floats], spare: Floats, both_strands: bool, progress: Progress
) -> Fits:
    """All are (columns, residues) of counts. The pool is the targets' columns and `spare`."""
    widths = np.array([len(target) for target in targets])
    starts, pool = widths.cumsum() - widths, frequencies(np.concatenate([*targets, spare]))
    strands = [pool, pool[:, ::-1]] if both_strands else [pool]
    offset, reverse = np.zeros_like(widths), np.zeros(len(widths), np.bool_)
    if is_blank(query):
        return Fits(offset, reverse, np.ones(len(widths)))
    losses = np.rint(LEVELS * UNMATCHED * _preference(pool)).astype(np.int8)
    scores = _column_scores(query, strands, losses, progress.part(0, 0.4))

    best = np.zeros_like(widths)
    for width in np.unique(widths).tolist():
        members = np.flatnonzero(widths == width)
        columns = starts[members, None] + np.arange(width)
        totals = np.zeros((len(members), len(strands), len(query) + width - 1), np.int16)
        totals -= losses[columns].sum(axis=1, dtype=np.int16)[:, None, None]
        for position, by_strand in enumerate(scores):
            progress.check()
            for strand, row in enumerate(by_strand):
                # The target's last column meets this one first, as the target slides right.
                last_first = columns if strand else columns[:, ::-1]
                totals[:, strand, position : position + width] += (
                    row[last_first] + losses[last_first]
                )
        winner = totals.reshape(len(members), -1).argmax(axis=1)
        reverse[members], shift = np.divmod(winner, totals.shape[2])
        offset[members], best[members] = shift - width + 1, totals.max(axis=(1, 2))

    p_values = _p_values(best, scores, losses, widths, progress.part(0.5, 1))
    return Fits(offset, reverse, p_values)


def _preference(counts: Floats) -> Floats:
    """From 0 for a faint column to 1 for an invariant one, less what sampling alone would give."""
    shares, sites, even = frequencies(counts), counts.sum(axis=1), 1 / counts.shape[1]
    purity = (shares**2).sum(axis=1)
    # Simpson's unbiased estimate. Rows that sum to 1 are probabilities, and are taken as they are.
    purity -= (sites > 1.5) * (1 - purity) / (sites - 1).clip(min=1)
    distances = np.sqrt((purity - even).clip(min=0))
    preferences: Floats = (distances - FAINT).clip(min=0) / (math.sqrt(1 - even) - FAINT)
    return preferences


def _column_scores(
    query: Floats, strands: list[Floats], losses: Scores, progress: Progress
) -> Scores:
    """(query columns, strands, pool columns).

    A query column counts as far as it has a preference, and for the rest leaves the target's
    column unmatched.
    """
    weights = _preference(query)
    weights /= weights.max()
    squares = (strands[0] ** 2).sum(axis=1)
    scores = np.empty((len(query), len(strands), len(squares)), np.int8)
    for position, (column, weight) in enumerate(zip(frequencies(query), weights, strict=True)):
        progress.report(position / len(query))
        products = np.array([np.einsum("ij,j->i", pool, column) for pool in strands])
        distances = np.sqrt(np.maximum(squares - 2 * products + column @ column, 0))
        closeness = (np.median(distances) - distances) / np.sqrt(2)
        scores[position] = np.rint(LEVELS * weight * closeness - (1 - weight) * losses)
    return scores


def _convolve(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.convolve(first, second), np.float64)


def _p_values(
    best: Ints, scores: Scores, losses: Scores, widths: Ints, progress: Progress
) -> Floats:
    """The chance of each best score or more, with placements taken to be independent.

    A placement's score is a sum over the query columns that it covers and the target columns that
    overhang. Its distribution is a convolution, in which each term is counted from `floor`.
    """
    length, strands, longest = len(scores), scores.shape[1], int(widths.max())
    floor = min(int(scores.min()), -int(losses.max()))
    span = max(int(scores.max()), 0) - floor + 1

    def shares(values: Scores) -> Floats:
        progress.check()
        return np.bincount(values.ravel().astype(int) - floor, minlength=span) / values.size

    columns, overhang = list(map(shares, scores)), shares(-losses)
    # Summed over the runs of query columns of each length: all, and those at an end of the query.
    runs, ends = ([np.zeros(n * (span - 1) + 1) for n in range(longest + 1)] for _ in range(2))
    for first in range(length):
        sums: Floats = np.ones(1)
        for count, column in enumerate(columns[first : first + longest], 1):
            progress.report(first / length)
            sums = _convolve(sums, column)
            runs[count] += sums
            if count < length and first in (0, length - count):
                ends[count] += sums

    # Summed over a target's placements that overhang one end of the query, and one that covers it.
    one_end: Floats = np.zeros(1)
    whole: Floats = np.zeros(1)
    p_values = np.zeros(len(best))
    for width, share in enumerate(np.bincount(widths)[1:] / len(widths), 1):
        progress.check()
        one_end = _convolve(one_end + ends[width - 1], overhang)
        whole = _convolve(whole + (width - 1 == length) * runs[width - 1], overhang)
        placements = runs[width] + one_end + (width - length + 1) * whole
        expected = strands * np.append(placements[::-1].cumsum()[::-1], 0)
        p_values -= share * np.expm1(-expected[(best - width * floor).clip(0, len(placements))])
    return p_values.clip(max=1)
