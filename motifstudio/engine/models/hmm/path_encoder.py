"""An alignment's rows as paths: each row is a list of the moves and match letters that it uses.

Fitting is then counting steps, and a row's probability in a lane is a sum over its steps.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats, Ints
from motifstudio.engine.kernels import kernel
from motifstudio.engine.models.columns import Rows, residue_counts
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH

_MOVES = 9


class Usage(NamedTuple):
    """A number for each move and each match letter of each lane."""

    moves: Floats
    """(lane, node, from, to)"""
    letters: Floats
    """(lane, match state, residue)"""


class Steps(NamedTuple):
    """A node has a number for each move out of it, then for each symbol of the next match state."""

    numbers: NDArray[np.int32]
    offsets: Ints
    """(rows + 1,): where each row's numbers start."""
    layout_bits: float
    """What it takes to say which columns the inserted letters are written in."""


class PathEncoder:
    """Turns alignment rows into the steps of their paths, for one choice of match columns."""

    def __init__(self, alphabet: Alphabet, columns: Ints, width: int) -> None:
        self.alphabet, self.columns = alphabet, columns
        self._bounds = np.concatenate([[-1], columns, [width]])
        self._shape = len(columns) + 1, _MOVES + len(alphabet.symbols)
        self._log2_factorials = np.append(0, np.cumsum(np.log2(np.arange(1, width + 1))))

    def encode(self, rows: Rows) -> Steps:
        count, width = rows.codes.shape
        numbers = np.empty(count * (width + self._shape[0]), np.int32)
        offsets = np.zeros(count + 1, np.int64)
        bits = _encode(rows, self._bounds, self._shape[1], self._log2_factorials, numbers, offsets)
        return Steps(numbers, offsets, bits)

    def blank(self, lanes: int) -> Floats:
        """(step number, lane): a table of zeros."""
        return np.zeros((self._shape[0] * self._shape[1], lanes))

    def usage(self, counts: Floats) -> Usage:
        by_node = counts.T.reshape(-1, *self._shape)
        moves = by_node[:, :, :_MOVES].reshape(len(by_node), -1, 3, 3)
        return Usage(moves, residue_counts(self.alphabet, by_node[:, :-1, _MOVES:]))

    def table(self, bits: Usage) -> Floats:
        """(step number, lane). An ambiguity code gets the mean of its meanings."""
        table = self.blank(len(bits.moves))
        by_node = table.reshape(*self._shape, -1).transpose(2, 0, 1)
        by_node[:, :, :_MOVES] = bits.moves.reshape(len(by_node), -1, _MOVES)
        by_node[:, :-1, _MOVES:] = bits.letters @ self.alphabet.shares.T
        return table


@kernel
def add_counts(steps: Steps, weights: Floats, counts: Floats) -> None:
    """counts[step number, lane] += weights[row, lane], for each step of each row."""
    for row in range(len(weights)):
        for lane in range(weights.shape[1]):
            weight = weights[row, lane]
            if weight > 0:
                for step in range(steps.offsets[row], steps.offsets[row + 1]):
                    counts[steps.numbers[step], lane] += weight


@kernel
def row_bits(steps: Steps, table: Floats) -> Floats:
    """(row, lane): the sum of the table over each row's steps."""
    bits = np.zeros((len(steps.offsets) - 1, table.shape[1]))
    for row in range(len(bits)):
        for lane in range(table.shape[1]):
            total = 0.0
            for step in range(steps.offsets[row], steps.offsets[row + 1]):
                total += table[steps.numbers[step], lane]
            bits[row, lane] = total
    return bits


@kernel
def _encode(
    rows: Rows,
    bounds: Ints,
    stride: int,
    log2_factorials: Floats,
    numbers: NDArray[np.int32],
    offsets: Ints,
) -> float:
    """A match column's letter is M and its gap D; any other letter is I. Fills a `Steps`' arrays.

    Node k's inserts lie between columns `bounds[k]` and `bounds[k + 1]`, and its numbers start at k
    × `stride`. Returns Σ log₂ C(columns, inserts), the cost of where the inserts are written.
    """
    width, layout_bits, step = rows.codes.shape[1], 0.0, 0
    for row in range(len(rows.codes)):
        codes, start, end = rows.codes[row], rows.starts[row], rows.ends[row]
        target = MATCH
        for k in range(len(bounds) - 1):
            left, right = bounds[k], bounds[k + 1]
            state = target
            target = DELETE if right < width and codes[right] == rows.gap else MATCH
            if right < width and target == MATCH:
                numbers[step], step = k * stride + _MOVES + codes[right], step + 1
            if max(left, 0) < start or min(right, width - 1) >= end:
                continue
            inserts, room = 0, right - left - 1
            for column in range(left + 1, right):
                if codes[column] != rows.gap:
                    numbers[step], step = k * stride + 3 * state + INSERT, step + 1
                    state, inserts = INSERT, inserts + 1
            numbers[step], step = k * stride + 3 * state + target, step + 1
            if inserts > 0:
                layout_bits += log2_factorials[room] - log2_factorials[inserts]
                layout_bits -= log2_factorials[room - inserts]
        offsets[row + 1] = step
    return layout_bits
