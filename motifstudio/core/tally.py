"""How often each symbol stands in each column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif, consensus
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Windows

MOST_COLUMNS = 100_000
CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True, eq=False)
class Tally:
    alphabet: Alphabet
    counts: Floats
    """(width, symbols)"""
    composition: Floats
    """(residues,): letter frequencies of the whole input that these columns came from."""
    lowercase: Floats | None = None
    """(width, symbols): the part of `counts` that was written in lower case."""
    sample_known: bool = True
    from_alignment: bool = False
    worth: Floats | None = None
    """(width,): how many independent sequences one count is worth; None unless rows are weighted.

    Weighted frequencies are as noisy as those of (Σw)² / Σw² equal rows (Kish), which is never
    more than there are rows, whatever the weights' units.
    """
    sample_note: str = ""
    """What `depth` counts, where that is not plain."""

    @property
    def width(self) -> int:
        return len(self.counts)

    @property
    def depth(self) -> float:
        return float(self.counts.sum(axis=1).max(initial=0))

    @property
    def consensus(self) -> Codes:
        """The commonest residue of each column, or a gap where most rows have none."""
        residues = self.counts[:, : self.alphabet.size]
        filled = 2 * residues.sum(axis=1) >= np.maximum(self.counts.sum(axis=1), 1e-9)
        return np.where(filled, consensus(residues, self.alphabet), np.uint8(self.alphabet.gap))

    def against(self, composition: Floats) -> Self:
        return replace(self, composition=composition)

    def as_matrix(self, name: str) -> Motif:
        """Gaps are left out, and an ambiguity code is shared among its meanings."""
        return Motif(name, self.alphabet, self.counts @ self.alphabet.shares, self.sample_known)

    @classmethod
    def of_alignment(
        cls,
        alignment: Sequences,
        progress: Progress,
        rows: Ints | None = None,
        *,
        weighted: bool = False,
    ) -> Self:
        """Only logos ask for the rows' weights, which would mislead a test of significance."""
        row_weights = alignment.weights if weighted else None
        alphabet, codes = alignment.alphabet, alignment.rows
        width, symbols = codes.shape[1], len(alphabet.symbols)
        if width > MOST_COLUMNS:
            raise UserError(f"A logo can have {MOST_COLUMNS:,} columns, and this has {width:,}.")
        rows = np.arange(len(codes)) if rows is None else rows
        # Lower-case letters are counted as a second set of symbols, to make one pass of it.
        counts = np.zeros((width, 2 * symbols))
        squares = np.zeros(width)
        for batch in _batches(len(rows), width, progress):
            block = codes[rows[batch]]
            weights = None if row_weights is None else row_weights[rows[batch]]
            if weights is not None:
                squares += weights**2 @ (block < alphabet.size)
            if alignment.lowercase is not None:
                block += alignment.lowercase.reshape(codes.shape)[rows[batch]] * np.uint8(symbols)
            counts += _count_columns(block, 2 * symbols, weights)
        upper, lower = counts[:, :symbols], counts[:, symbols:]
        total = upper + lower
        lowercase = lower if lower.any() else None
        tally = cls(alphabet, total, _composition(total, alphabet), lowercase, from_alignment=True)
        if row_weights is None:
            return tally
        worth = total[:, : alphabet.size].sum(axis=1) / np.where(squares > 0, squares, 1)
        return replace(
            tally, worth=worth, composition=_composition(total * worth[:, None], alphabet)
        )

    @classmethod
    def of_sites(cls, sites: Windows, sequences: Sequences, progress: Progress) -> Self:
        alphabet = sequences.alphabet
        counts = np.zeros((sites.width, len(alphabet.symbols)))
        for batch in _batches(len(sites), sites.width, progress):
            counts += _count_columns(sites.take(batch).letters(sequences), len(alphabet.symbols))
        return cls(alphabet, counts, _composition(counts, alphabet))

    @classmethod
    def of_matrix(cls, matrix: Motif) -> Self:
        alphabet = matrix.with_probabilities().alphabet
        counts = np.pad(matrix.counts, [(0, 0), (0, len(alphabet.symbols) - alphabet.size)])
        return cls(alphabet, counts, _composition(counts, alphabet), None, matrix.sites_known)


def _batches(count: int, width: int, progress: Progress) -> Iterator[Ints]:
    step = max(CELLS_AT_ONCE // max(width, 1), 8)
    for first in range(0, count, step):
        progress.report(first / count)
        yield np.arange(first, min(first + step, count))


def _count_columns(block: Codes, symbols: int, weights: Floats | None = None) -> Ints | Floats:
    width = block.shape[1]
    cells = block + np.arange(0, width * symbols, symbols)
    each = None if weights is None else np.repeat(weights, width)
    return np.bincount(cells.ravel(), each, minlength=width * symbols).reshape(width, symbols)


def _composition(counts: Floats, alphabet: Alphabet) -> Floats:
    # Half a count each keeps an unseen letter from being infinitely surprising.
    totals: Floats = counts[:, : alphabet.size].sum(axis=0) + 0.5
    totals /= totals.sum()
    return totals
