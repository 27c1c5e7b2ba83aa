"""The mutual information of each pair of columns, and whether chance explains it.

A pair is judged on the rows that have a plain residue in both columns. Chance means pairing the
same letters at random, so that each cell of the pair's table is hypergeometric.
"""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import kernel

_CELLS_PER_CALL = 4_000_000  # More means fewer calls, and a slower Cancel.
_TABLE_CELL_OVERHEAD = 30
"""Judging one cell of a table takes about as long as counting this many rows."""
_SMOOTH_COUNT = 10  # From this mean up, a series replaces the exact sum. Lower is quicker, rougher.
_SYMBOLS = 32
"""More than any alphabet has."""


class Associations(NamedTuple):
    """Each is (columns, columns) and symmetric."""

    information: Floats
    """Mutual information in bits a row, less its mean under chance; so it can be negative."""
    log_p: Floats
    """The natural logarithm of the p-value."""


class _Lookups(NamedTuple):
    """Tables of ln n! and n ln n, indexed by the count n."""

    log_factorial: Floats
    n_log_n: Floats


def by_column(rows: Codes, columns: Ints, progress: Progress) -> Codes:
    """(columns, rows): a copy in which each column is contiguous."""
    letters = np.empty((len(columns), len(rows)), np.uint8)
    for first, last in progress.chunks(len(rows), 1 + 1_000_000 // max(len(columns), 1)):
        letters[:, first:last] = rows[first:last, columns].T
    return letters


def joint_counts(first: Codes, second: Codes) -> Ints:
    """(symbol, symbol), with room for any alphabet, for two rows of `by_column`."""
    counts = np.zeros((_SYMBOLS, _SYMBOLS), np.int64)
    _count(first, second, counts)
    return counts


def associations(letters: Codes, residues: int, progress: Progress) -> Associations:
    """The mutual information and p-value of every pair of the rows of `by_column`."""
    width, depth = letters.shape
    lookups = _lookups(depth, progress)
    found = Associations(np.zeros((width, width)), np.zeros((width, width)))
    step = 1 + _CELLS_PER_CALL // (depth + _TABLE_CELL_OVERHEAD * residues**2)

    def test_column(column: int) -> None:
        for first, last in progress.chunks(column, step):
            _test_pairs(letters, column, first, last, residues, lookups, found)

    # Long and short rows of the triangle alternate, so that progress is even.
    progress.map(test_column, sorted(range(width), key=lambda column: min(column, width - column)))
    return found


def _lookups(most: int, progress: Progress) -> _Lookups:
    log_factorial, n_log_n = np.zeros((2, most + 1))
    for first, last in progress.chunks(most, 1 << 19):
        counts = np.arange(first, last) + 1
        n_log_n[counts] = counts * np.log(counts)
        log_factorial[counts] = log_factorial[first] + np.log(counts).cumsum()
    return _Lookups(log_factorial, n_log_n)


@kernel
def _count(first: Codes, second: Codes, counts: Ints) -> None:
    """counts[a, b] += 1 for each row's letters in two columns, each (rows,)."""
    for row in range(len(first)):
        counts[first[row], second[row]] += 1


@kernel
def _test_pairs(
    letters: Codes,
    column: int,
    first: int,
    last: int,
    residues: int,
    lookups: _Lookups,
    found: Associations,
) -> None:
    """Tests one column of `letters` (columns, rows) against those from `first` up to `last`."""
    counts = np.empty((_SYMBOLS, _SYMBOLS), np.int64)
    for other in range(first, last):
        counts.fill(0)
        _count(letters[column], letters[other], counts)
        information, log_p = _g_test(counts, residues, lookups)
        found.information[column, other] = found.information[other, column] = information
        found.log_p[column, other] = found.log_p[other, column] = log_p


@kernel
def _g_test(counts: Ints, residues: int, lookups: _Lookups) -> tuple[float, float]:
    """A G-test whose degrees of freedom are G's exact mean, as sparse tables need.

    G / 2 = Σ n ln(n / expected) over `counts` (symbol, symbol). Where two rare letters meet, the
    tail is still too thin, so p is never put below the exact probability of the table itself.
    """
    log_factorial, n_log_n = lookups
    across, down, total = np.zeros(residues, np.int64), np.zeros(residues, np.int64), 0
    for a in range(residues):
        for b in range(residues):
            across[a] += counts[a, b]
            down[b] += counts[a, b]
        total += across[a]
    seen = by_chance = n_log_n[total]
    log_table = -log_factorial[total]
    for a in range(residues):
        margins = n_log_n[across[a]] + n_log_n[down[a]]
        seen, by_chance = seen - margins, by_chance - margins
        log_table += log_factorial[across[a]] + log_factorial[down[a]]
        for b in range(residues):
            if across[a] > 1 and down[b] > 1:  # Counts of 0 and 1 add nothing.
                seen += n_log_n[counts[a, b]]
                by_chance += _mean_n_log_n(across[a], down[b], total, lookups)
                log_table -= log_factorial[counts[a, b]]
    if log_table > -1e-6:  # The margins allow no other table.
        return 0.0, 0.0
    log_p = max(_log_gamma_tail(max(by_chance, 0.5), seen), log_table)
    return (seen - by_chance) / (total * math.log(2)), log_p


@kernel
def _mean_n_log_n(a: int, b: int, total: int, lookups: _Lookups) -> float:
    """E[n ln n] for the hypergeometric number n of rows that are among both `a` and `b`."""
    mean = a * b / total
    if mean >= _SMOOTH_COUNT:
        spread = (1 - a / total) * (1 - b / total) * total / (total - 1)
        skew = (1 - 2 * a / total) * (1 - 2 * b / total)
        return mean * math.log(mean) + spread / 2 + spread * (spread / 4 - skew / 6) / mean
    log_factorial, n_log_n = lookups
    neither = total - a - b
    fewest = max(0, -neither)
    probability = math.exp(
        (log_factorial[a] - log_factorial[fewest] - log_factorial[a - fewest])
        + (log_factorial[total - a] - log_factorial[b - fewest] - log_factorial[neither + fewest])
        - (log_factorial[total] - log_factorial[b] - log_factorial[total - b])
    )
    result = 0.0
    for n in range(fewest, min(a, b) + 1):
        result += probability * n_log_n[n]
        probability *= (a - n) * (b - n) / ((n + 1) * (neither + n + 1))
        if n > mean and probability < 1e-7:
            break
    return result


@kernel
def _log_gamma_tail(shape: float, x: float) -> float:
    """ln P(X > x) for gamma X of unit scale, by Legendre's continued fraction; 0 to its mean."""
    if x <= shape:
        return 0.0
    fraction = 0.0
    for n in range(40, 0, -1):
        fraction = n * (shape - n) / (x - shape + 2 * n + 1 + fraction)
    return shape * math.log(x) - x - math.lgamma(shape) - math.log(x - shape + 1 + fraction)
