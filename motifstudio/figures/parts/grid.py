"""Sequences laid out as rows and columns."""

import numpy as np

from motifstudio.analyses.common.numbering import ResidueNumbers, residue_numbers
from motifstudio.core.arrays import Codes
from motifstudio.core.sequences import Sequences
from motifstudio.engine.text_search import TextMatch

FOLD = 50


class SequenceGrid:
    """A row for each sequence; a lone sequence is folded into numbered rows instead."""

    def __init__(self, sequences: Sequences, fold: int = FOLD) -> None:
        self.sequences, self.fold = sequences, fold
        self.folded = len(sequences) == 1
        # Rows are folded by column, so with gaps they are numbered by column too.
        numbers = residue_numbers(sequences, 0)
        gapped = numbers != ResidueNumbers() and sequences.alphabet.gap in sequences[0]
        self._numbers = ResidueNumbers() if gapped else numbers
        length = int(sequences.lengths.max())
        self.row_count = -(-length // self.fold) if self.folded else len(sequences)
        self.column_count = min(length, self.fold) if self.folded else length

    def label(self, row: int) -> str:
        if not self.folded:
            return self.sequences.names[row]
        return f"{self._numbers.of(row * self.fold):,}"

    def cells(self, rows: range, columns: range) -> Codes:
        """Indices into `cells.cell_symbols`."""
        sequences, symbols = self.sequences, len(self.sequences.alphabet.symbols)
        bounds = np.arange(rows.start, rows.stop + 1)
        if self.folded:
            bounds = np.minimum(bounds * self.fold, len(sequences.codes))
        else:
            bounds = sequences.offsets[bounds]
        places = bounds[:-1, None] + np.arange(columns.start, columns.stop)
        cells: Codes = sequences.codes.take(places, mode="clip")
        if sequences.lowercase is not None:
            cells += sequences.lowercase.take(places, mode="clip") * np.uint8(symbols)
        cells[places >= bounds[1:, None]] = 2 * symbols
        return cells

    def place(self, row: int, column: int) -> tuple[int, int]:
        """The sequence, and the position in it, that a cell shows."""
        return (0, row * self.fold + column) if self.folded else (row, column)

    def stretches(self, match: TextMatch) -> list[tuple[int, range]]:
        """The rows, each with its columns, that a match covers."""
        columns = match.columns or range(0)
        if not self.folded or not columns:
            return [(match.row, columns)]
        start, stop, fold = columns.start, columns.stop, self.fold
        rows = range(start // fold, (stop - 1) // fold + 1)
        return [(r, range(max(start - r * fold, 0), min(stop - r * fold, fold))) for r in rows]
