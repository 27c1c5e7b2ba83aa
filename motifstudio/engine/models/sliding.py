"""Log-odds scoring with a PWM or a tree, which slides along a sequence without gaps."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel, lean_kernel
from motifstudio.engine.models.batches import Batch, log2_background, score_in_batches
from motifstudio.engine.models.forest import Forest
from motifstudio.engine.models.interface import LetterCosts, Scores, Term, emission_odds, meanings


class _LogOdds(NamedTuple):
    bits: Floats
    """(rows, symbols): a row for each position, then for each edge a row for each residue."""
    parents: Ints
    """(positions,): -1 for none."""
    first_rows: Ints
    """(positions,): where the rows of the edge into it start."""
    residues: int


class _Placements(NamedTuple):
    """For each sequence, a summary of the placements tried so far."""

    best_bits: Floats
    best_shift: Ints
    """The residue under the model's first position; negative when the model overhangs."""
    total: Floats
    """The sum of their odds, in units of the best one's."""


class UngappedScorer:
    """A forest as a `Scorer`. A sequence that is shorter than the model slides along it."""

    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        width, size = forest.probabilities.shape
        rows = np.vstack([forest.probabilities, forest.conditionals.reshape(-1, size)])
        bits = np.log2(emission_odds(forest.alphabet, rows, forest.background)).T.copy()
        parents, first_rows = np.full(width, -1), np.zeros(width, np.int64)
        sources, children = forest.links.T
        parents[children], first_rows[children] = sources, np.arange(width, len(rows), size)
        self._table = _LogOdds(bits, parents, first_rows, size)

    def score(self, sequences: Sequences, progress: Progress) -> Scores:
        return score_in_batches(sequences, len(self._forest.columns), self._score_batch, progress)

    def letter_costs(self, codes: Codes, progress: Progress) -> LetterCosts:
        batch = Batch.of_one(codes)
        scores = self._score_batch(batch, progress)
        positions = np.flatnonzero(scores.matched[0])
        residues = scores.before[0, positions]
        forest, terms, columns = self._forest, [], np.full(len(codes), -1)
        columns[residues] = forest.columns[positions]
        usual = (meanings(forest.alphabet) @ forest.background).tolist()
        for position, residue in zip(positions.tolist(), residues.tolist(), strict=True):
            progress.check()
            bits = _bits_at(self._table, batch.codes, residue - position, position)
            label = f"{forest.alphabet.symbols[codes[residue]]} in M{position + 1}"
            terms.append(Term(label, bits, residue, background=usual[codes[residue]]))
        return LetterCosts.of(float(scores.bits[0]), terms, columns)

    def _score_batch(self, batch: Batch, progress: Progress) -> Scores:
        forest, count, width = self._forest, len(batch.starts), len(self._forest.columns)
        found = _Placements(np.full(count, -np.inf), np.zeros(count, np.int64), np.zeros(count))
        most = int(np.abs(batch.lengths - width).max()) + 1
        for first, last in batch.calls(0, most, min(width, batch.longest)):
            _slide(self._table, batch, first, last, found)
            progress.report(last / most)
        bits = found.best_bits + np.log2(found.total)
        whole = bits + log2_background(batch, forest.alphabet, forest.background, progress)
        positions, lengths = found.best_shift[:, None] + np.arange(width), batch.lengths[:, None]
        return Scores(
            bits=np.where(batch.lengths > 0, bits, 0),
            log2_probability=np.where(batch.lengths == width, whole, np.nan),
            lane=np.zeros(count, np.int64),
            matched=(positions >= 0) & (positions < lengths),
            before=positions.clip(0, lengths).astype(np.int32),
        )


@kernel
def _slide(table: _LogOdds, batch: Batch, first: int, last: int, found: _Placements) -> None:
    """Scores placements `first` up to `last` of each sequence, as Σ `_bits_at` over positions.

    `found` keeps the best, and a running Σ 2^(score − best).
    """
    width = len(table.parents)
    for sequence, start in enumerate(batch.starts):
        length = batch.lengths[sequence]
        codes = batch.codes[start : start + length]
        for step in range(first, min(last, abs(length - width) + 1)):
            shift = step if length >= width else -step
            score = 0.0
            for position in range(max(0, -shift), min(width, length - shift)):
                score += _bits_at(table, codes, shift, position)
            lead = score - found.best_bits[sequence]
            if lead > 0:
                found.best_bits[sequence], found.best_shift[sequence] = score, shift
                found.total[sequence] = found.total[sequence] * np.exp2(-lead) + 1
            else:
                found.total[sequence] += np.exp2(lead)


@lean_kernel
def _bits_at(table: _LogOdds, codes: Codes, shift: int, position: int) -> float:
    """One letter's log-odds: given its parent's letter if that is a residue, or else by the PWM."""
    row, parent = position, table.parents[position]
    if parent >= 0 and 0 <= shift + parent < len(codes) and codes[shift + parent] < table.residues:
        row = table.first_rows[position] + codes[shift + parent]
    bits: float = table.bits[row, codes[shift + position]]
    return bits
