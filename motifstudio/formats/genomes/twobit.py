"""UCSC's 2bit, which holds its own index."""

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

    def letters(self, chromosomes: Ints, starts: Ints, ends: Ints) -> bytes:
        stretches = zip(chromosomes.tolist(), starts.tolist(), ends.tolist(), strict=True)
        with self._lock:
            return b"".join(bytes(self._sequences[i][start:end]) for i, start, end in stretches)
