"""From an alignment to a profile HMM: every row is one path, so fitting is counting."""

import math

import numpy as np

from motifstudio.engine.arrays import Floats, Ints
from motifstudio.engine.columns import MATCH_OCCUPANCY, Rows, Tally
from motifstudio.engine.hmm.profile import DELETE, INSERT, MATCH, ProfileHmm
from motifstudio.engine.kernels import kernel
from motifstudio.engine.priors import DirichletMixture, background, residue_prior
from motifstudio.engine.progress import Progress

# [from, to]. A gap opens about once in 20 positions. The firmer prior on deletes keeps their cost
# even along the model, so that a fragment is placed by its letters.
_MOVE_PSEUDOCOUNTS = np.array([[2.0, 0.05, 0.05], [0.6, 0.6, 0.03], [1.0, 0.05, 2.5]])


def evidence(written: Tally, weighted: bool, progress: Progress) -> Tally:
    """What a profile is fitted to."""
    tally = written.without_missing_ends(progress.part(0, 0.5))
    return tally.weighted(progress.part(0.5, 1)) if weighted else tally


def fit(tally: Tally, occupancy: float, progress: Progress) -> ProfileHmm:
    alphabet, columns = tally.alphabet, tally.match_columns(occupancy)
    transitions = _count_moves(tally.rows, columns, progress)[0] + _MOVE_PSEUDOCOUNTS
    transitions[-1, :, DELETE] = 0
    transitions /= transitions.sum(axis=2, keepdims=True)
    transitions[0, DELETE] = 0
    match = residue_prior(alphabet).estimate(tally.residues[columns], progress)
    return ProfileHmm(alphabet, columns, match, background(alphabet), transitions)


def message_bits(written: Tally, progress: Progress) -> float:
    """The length of the model and the alignment, down to where each gap is written."""
    alphabet, columns = written.alphabet, written.occupied(MATCH_OCCUPANCY)
    width, residues = len(written.symbols), written.residues
    kinds = np.array([[len(columns), width - len(columns)]])
    moves, layout_bits = _count_moves(written.rows, columns, progress)

    bits = DirichletMixture.jeffreys(2).message_bits(kinds, progress) + layout_bits
    for state, pseudocounts in enumerate(_MOVE_PSEUDOCOUNTS):
        bits += DirichletMixture.single(pseudocounts).message_bits(moves[:-1, state], progress)
        at_the_end = DirichletMixture.single(pseudocounts[:DELETE])
        bits += at_the_end.message_bits(moves[-1:, state, :DELETE], progress)
    bits += residue_prior(alphabet).message_bits(residues[columns], progress)
    inserted = np.delete(residues, columns, axis=0).sum(axis=0)
    return bits - float(inserted @ np.log2(background(alphabet)))


def _count_moves(rows: Rows, columns: Ints, progress: Progress) -> tuple[Floats, float]:
    """The weight on each transition, and the bits that say which columns the inserts are in."""
    width = rows.codes.shape[1]
    bounds = np.concatenate([[-1], columns, [width]])
    log2_factorials = np.append(0, np.cumsum(np.log2(np.arange(1, width + 1))))
    moves = np.zeros((len(columns) + 1, 3, 3))
    layout = [_walk(block, bounds, log2_factorials, moves) for block in rows.blocks(progress)]
    return moves, math.fsum(layout)


@kernel
def _walk(rows: Rows, bounds: Ints, log2_factorials: Floats, moves: Floats) -> float:
    """Node k's inserts lie between columns `bounds[k]` and `bounds[k + 1]`."""
    width, layout_bits = rows.codes.shape[1], 0.0
    for row, weight in enumerate(rows.weights):
        codes, start, end = rows.codes[row], rows.starts[row], rows.ends[row]
        target = MATCH
        for k in range(len(moves)):
            left, right = bounds[k], bounds[k + 1]
            state = target
            target = DELETE if right < width and codes[right] == rows.gap else MATCH
            if max(left, 0) < start or min(right, width - 1) >= end:
                continue
            inserts, room = 0, right - left - 1
            for column in range(left + 1, right):
                inserts += codes[column] != rows.gap
            if inserts > 0:
                moves[k, state, INSERT] += weight
                moves[k, INSERT, INSERT] += weight * (inserts - 1)
                state = INSERT
                layout_bits += log2_factorials[room] - log2_factorials[inserts]
                layout_bits -= log2_factorials[room - inserts]
            moves[k, state, target] += weight
    return layout_bits
