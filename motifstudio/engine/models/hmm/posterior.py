"""Forward times Backward: how likely each move is, at each point of a sequence."""

from collections.abc import Iterator

import numpy as np

from motifstudio.core.arrays import Codes, Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.hmm.forward import Forward
from motifstudio.engine.models.hmm.tables import Tables


def flows(
    tables: Tables, letters: Codes, rows: range, units: Floats, progress: Progress
) -> Iterator[Floats]:
    """(node, from, to, sequence) for each row: the odds of the paths that make that move there.

    `letters` is (sequences, length), and each sequence's odds are in units of so many bits. In row
    i, a move to a match or an insert state reads residue i.
    """
    length = letters.shape[1]
    backward = Forward(tables.mirrored(), Batch.of_rows(letters[:, ::-1]))
    onward = [backward.row_bits(length - row, progress)[::-1] - units for row in reversed(rows)]
    forward, moves = Forward(tables, Batch.of_rows(letters)), tables.in_bits().moves[..., None]
    for row in rows:
        yield np.exp2(forward.row_bits(row, progress)[:, :, None] + moves + onward.pop()[:, None])
