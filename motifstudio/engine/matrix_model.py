"""The position matrix: independent columns, with no insertions or deletions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Floats, Ints
from motifstudio.engine.batches import Batch, log2_background, score_in_batches
from motifstudio.engine.columns import MATCH_OCCUPANCY, Tally
from motifstudio.engine.kernels import kernel
from motifstudio.engine.models import Scores, emission_odds
from motifstudio.engine.priors import DirichletMixture, background, residue_prior
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences


@dataclass(frozen=True, eq=False)
class MatrixModel:
    alphabet: Alphabet
    columns: Ints
    probabilities: Floats
    """(positions, residues)"""
    background: Floats

    def score(self, sequences: Sequences, progress: Progress) -> Scores:
        """The matrix slides along a sequence; a sequence shorter than it slides along it."""
        return score_in_batches(sequences, len(self.columns), self._score_batch, progress)

    @cached_property
    def _bits(self) -> Floats:
        odds = emission_odds(self.alphabet, self.probabilities, self.background)
        return np.ascontiguousarray(np.log2(odds).T)

    def _score_batch(self, batch: Batch, progress: Progress) -> Scores:
        count, width = len(batch.starts), len(self.columns)
        found = _Placements(np.full(count, -np.inf), np.zeros(count, np.int64), np.zeros(count))
        most = int(np.abs(batch.lengths - width).max()) + 1
        for first, last in batch.calls(0, most, min(width, batch.longest)):
            _slide(self._bits, batch, first, last, found)
            progress.report(last / most)
        bits = found.best_bits + np.log2(found.total)
        whole = bits + log2_background(batch, self.alphabet, self.background, progress)
        positions, lengths = found.best_shift[:, None] + np.arange(width), batch.lengths[:, None]
        return Scores(
            bits=np.where(batch.lengths > 0, bits, 0),
            log2_probability=np.where(batch.lengths == width, whole, np.nan),
            matched=(positions >= 0) & (positions < lengths),
            before=positions.clip(0, lengths).astype(np.int32),
        )


def fit(written: Tally, progress: Progress) -> MatrixModel:
    """Columns that are mostly gaps are left out: they would put the rest out of register."""
    alphabet = written.alphabet
    columns = written.without_missing_ends(progress).match_columns(MATCH_OCCUPANCY)
    probabilities = residue_prior(alphabet).estimate(written.residues[columns], progress)
    return MatrixModel(alphabet, columns, probabilities, background(alphabet))


def message_bits(written: Tally, progress: Progress) -> float:
    """The length of the model and the alignment: each column's gaps, and then its residues."""
    bits = 1 + residue_prior(written.alphabet).message_bits(written.residues, progress)
    if written.gaps.any():  # The first bit says so.
        filled = np.column_stack([written.letters, written.gaps])
        bits += DirichletMixture.jeffreys(2).message_bits(filled, progress)
    return bits


class _Placements(NamedTuple):
    """For each sequence, a summary of the placements tried so far."""

    best_bits: Floats
    best_shift: Ints
    """The residue under the matrix's first position; negative when the matrix overhangs."""
    total: Floats
    """The sum of their odds, in units of the best one's."""


@kernel
def _slide(bits: Floats, batch: Batch, first: int, last: int, found: _Placements) -> None:
    width = len(bits)
    for sequence, start in enumerate(batch.starts):
        length = batch.lengths[sequence]
        for step in range(first, min(last, abs(length - width) + 1)):
            shift = step if length >= width else -step
            score = 0.0
            for position in range(max(0, -shift), min(width, length - shift)):
                score += bits[position, batch.codes[start + shift + position]]
            lead = score - found.best_bits[sequence]
            if lead > 0:
                found.best_bits[sequence], found.best_shift[sequence] = score, shift
                found.total[sequence] = found.total[sequence] * np.exp2(-lead) + 1
            else:
                found.total[sequence] += np.exp2(lead)
