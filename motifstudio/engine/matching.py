"""Laying one motif over others, and how surprising the best fit is.

The test follows Tanaka, Bailey, Grant, Noble and Keich (2011): a pair of columns scores by how much
closer it is than a typical pair, and the null draws a target's columns from the whole library.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.arrays import Flags, Floats, Ints
from motifstudio.engine.progress import Progress

LEVELS = 50
"""Column scores are rounded to this many steps, so that their sums can be tabulated."""

Scores = NDArray[np.int8]


class Fits(NamedTuple):
    """The best placement of each target."""

    offset: Ints
    """The query's column under the target's first, after any reversal."""
    reverse: Flags
    p_value: Floats
    """That a target as wide, made of columns drawn from the pool, fits as well."""


def frequencies(counts: Floats) -> Floats:
    """Each row as shares of its sum. An empty column of a motif is uniform."""
    totals = counts.sum(axis=1, keepdims=True)
    return np.where(totals > 0, counts / np.where(totals > 0, totals, 1), 1 / counts.shape[1])


def fit(
    query: Floats, targets: Sequence[Floats], spare: Floats, both_strands: bool, progress: Progress
) -> Fits:
    """All are (columns, residues) of counts. The pool is the targets' columns and `spare`."""
    widths = np.array([len(target) for target in targets])
    starts, pool = widths.cumsum() - widths, frequencies(np.concatenate([*targets, spare]))
    strands = [pool, pool[:, ::-1]] if both_strands else [pool]
    scores = _column_scores(frequencies(query), strands, progress.part(0, 0.4))

    offset, reverse = np.zeros_like(widths), np.zeros(len(widths), np.bool_)
    best = np.zeros_like(widths)
    for width in np.unique(widths).tolist():
        members = np.flatnonzero(widths == width)
        columns = starts[members, None] + np.arange(width)
        totals = np.zeros((len(members), len(strands), len(query) + width - 1), np.int16)
        for position, by_strand in enumerate(scores):
            progress.check()
            for strand, row in enumerate(by_strand):
                # The target's last column meets this one first, as the target slides right.
                last_first = columns if strand else columns[:, ::-1]
                totals[:, strand, position : position + width] += row[last_first]
        winner = totals.reshape(len(members), -1).argmax(axis=1)
        reverse[members], shift = np.divmod(winner, totals.shape[2])
        offset[members], best[members] = shift - width + 1, totals.max(axis=(1, 2))

    log_all_lower = np.zeros(len(widths))
    for first, last, lowest, tail in _sums(scores, int(widths.max()), progress.part(0.5, 1)):
        as_good = tail[np.clip(best - lowest, 0, len(tail) - 1)]
        log_all_lower += _placements(first, last, len(query), widths) * np.log1p(-as_good)
    return Fits(offset, reverse, -np.expm1(len(strands) * log_all_lower))


def best_overlay(first: Floats, second: Floats, both_strands: bool) -> tuple[int, bool]:
    """The offset and strand at which the second's preferences agree most with the first's.

    >>> best_overlay(np.eye(4)[[1, 0, 0, 2, 1]], np.eye(4)[[1, 3, 3]], both_strands=True)
    (1, True)
    """
    length = len(first) + len(second) - 1
    padded = 1 << length.bit_length()

    def spectrum(counts: Floats) -> NDArray[np.complex128]:
        return np.fft.rfft(frequencies(counts) - 1 / counts.shape[1], padded, axis=0)

    backwards = [second[::-1], second[:, ::-1]] if both_strands else [second[::-1]]
    products = [(spectrum(first) * spectrum(view)).sum(axis=1) for view in backwards]
    agreement = np.fft.irfft(products, padded)[:, :length].round(9)
    # Among equals, the plus strand wins, and then the smallest shift.
    strands, shifts = np.nonzero(agreement == agreement.max())
    offsets = (shifts - len(second) + 1)[strands == strands[0]]
    return int(offsets[np.abs(offsets).argmin()]), bool(strands[0])


def _column_scores(query: Floats, strands: list[Floats], progress: Progress) -> Scores:
    """(query columns, strands, pool columns). A column counts as far as it has a preference."""
    weights = np.linalg.norm(query - 1 / query.shape[1], axis=1)
    weights /= max(weights.max(), 1e-6)
    squares = (strands[0] ** 2).sum(axis=1)
    scores = np.empty((len(query), len(strands), len(squares)), np.int8)
    for position, column in enumerate(query):
        progress.report(position / len(query))
        products = np.array([np.einsum("ij,j->i", pool, column) for pool in strands])
        distances = np.sqrt(np.maximum(squares - 2 * products + column @ column, 0))
        closeness = (np.median(distances) - distances) / np.sqrt(2)
        scores[position] = np.rint(LEVELS * weights[position] * closeness)
    return scores


def _sums(
    scores: Scores, longest: int, progress: Progress
) -> Iterator[tuple[int, int, int, Floats]]:
    """For each run of query columns: its ends, its lowest sum, and the tail from there up."""
    lows = scores.min(axis=(1, 2)).tolist()
    shares = []
    for row, low in zip(scores, lows, strict=True):
        progress.check()
        shares.append(np.bincount(row.ravel() - low) / row.size)
    for first in range(len(scores)):
        sums, lowest = np.ones(1), 0
        for last in range(first, min(first + longest, len(scores))):
            progress.report(first / len(scores))
            sums, lowest = np.convolve(sums, shares[last]), lowest + lows[last]
            tail = np.append(sums[::-1].cumsum()[::-1], 0)
            yield first, last + 1, lowest, np.minimum(tail, 1 - 1e-16)


def _placements(first: int, last: int, query_width: int, widths: Ints) -> Ints | Flags:
    """In how many placements each target covers exactly these columns of the query."""
    overhang = widths - (last - first)
    if first == 0 and last == query_width:
        return np.maximum(overhang + 1, 0)
    covers: Flags = overhang >= 0 if first == 0 or last == query_width else overhang == 0
    return covers
