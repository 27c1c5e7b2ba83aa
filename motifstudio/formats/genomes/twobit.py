"""UCSC's 2bit, which holds its own index."""

from bisect import bisect_right
from pathlib import Path
from threading import Lock
from weakref import finalize

import numpy as np

from motifstudio.core.arrays import Ints
from motifstudio.core.errors import UserError

SIGNATURES = (b"\x43\x27\x41\x1a", b"\x1a\x41\x27\x43")


class TwoBit:
    def __init__(self, path: Path) -> None:
        from Bio.SeqIO.TwoBitIO import TwoBitIterator

        file = path.open("rb")
        finalize(self, file.close)
        try:
            records = list(TwoBitIterator(file))
        except ValueError as error:
            raise UserError(f"This 2bit file cannot be read ({error}). Use FASTA.") from error
        self.names = [str(record.id) for record in records]
        self._sequences = [record.seq for record in records]
        self.lengths = np.array([len(each) for each in self._sequences], np.int64)
        self._lock = Lock()
        self._masks = [each._data.maskBlocks for each in self._sequences]

    def letters(self, chromosomes: Ints, starts: Ints, ends: Ints) -> bytes:
        stretches = zip(chromosomes.tolist(), starts.tolist(), ends.tolist(), strict=True)
        with self._lock:
            return b"".join(self._stretch(*stretch) for stretch in stretches)

    def _stretch(self, chromosome: int, start: int, end: int) -> bytes:
        """Biopython would go through all the chromosome's lower-case runs, so it is shown few."""
        sequence, runs = self._sequences[chromosome], self._masks[chromosome]
        first = bisect_right(runs[:, 1], start)
        sequence._data.maskBlocks = runs[first : bisect_right(runs[:, 0], end, first)]
        return bytes(sequence[start:end])
