"""Cutting a table of residues by states into kernel calls of a few milliseconds."""

import math
from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Floats, Ints, for_kernel
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel
from motifstudio.engine.models.interface import Scores, meanings
from motifstudio.engine.simd import SLOTS, slot_runs

CELLS_PER_CALL = 4_000_000  # More means fewer calls, and a slower Cancel.
MOST_PATH_STEPS = 1_000_000_000  # Sequences × positions, at 5 bytes of memory each.

_ROW_OVERHEAD = 8
"""Starting a row takes about as long as this many cells."""
_SEQUENCE_OVERHEAD = 16
"""Starting a sequence takes about as long as this many rows."""


class Batch(NamedTuple):
    """Many short sequences that one call finishes, or a few that take many; longest first."""

    codes: Codes
    starts: Ints
    lengths: Ints

    @classmethod
    def of_one(cls, codes: Codes) -> "Batch":
        return cls.of_rows(codes[None])

    @classmethod
    def of_rows(cls, rows: Codes) -> "Batch":
        count, length = rows.shape
        return cls(rows.flatten(), np.arange(count) * length, np.full(count, length))

    def take(self, chosen: Flags | Ints) -> "Batch":
        return Batch(self.codes, self.starts[chosen], self.lengths[chosen])

    @property
    def longest(self) -> int:
        return int(self.lengths[0])

    @property
    def groups(self) -> int:
        return math.ceil(len(self.starts) / SLOTS)

    def calls(self, first: int, last: int, width: int) -> Iterator[tuple[int, int]]:
        """Half-open ranges that cover these rows of a table so many cells wide."""
        step = max(_rows_per_call(width) // (self.groups * SLOTS), 1)
        return ((row, min(row + step, last)) for row in range(first, last, step))


def _rows_per_call(width: int) -> int:
    return CELLS_PER_CALL // (width + _ROW_OVERHEAD)


def score_in_batches(
    sequences: Sequences, width: int, score: Callable[[Batch, Progress], Scores], progress: Progress
) -> Scores:
    """Share the sequences among the threads, and put their scores back in order."""
    if len(sequences) * width > MOST_PATH_STEPS:
        raise UserError(
            f"The paths of {len(sequences):,} sequences through {width:,} positions are too much "
            f"to hold. Score at most {MOST_PATH_STEPS // width:,} sequences at a time."
        )
    scores = Scores.blank(len(sequences), width)

    def fill(members: Ints, batch: Batch, progress: Progress) -> None:
        part = score(batch, progress)
        for field in fields(Scores):
            getattr(scores, field.name)[members] = getattr(part, field.name)

    codes = for_kernel(sequences.codes)
    in_batches(Batch(codes, sequences.offsets[:-1], sequences.lengths), width, fill, progress)
    return scores


def in_batches(
    pieces: Batch, width: int, work: Callable[[Ints, Batch, Progress], None], progress: Progress
) -> None:
    """Sort any pieces into proper batches for the threads. `work` is told which each one holds."""
    longest_first = np.argsort(-pieces.lengths, kind="stable")
    rows = pieces.lengths[longest_first] + 1
    done = np.append(0, np.cumsum(rows)) / max(rows.sum(), 1)

    def run(span: slice) -> None:
        members = longest_first[span]
        work(members, pieces.take(members), progress.part(done[span.start], done[span.stop]))

    progress.share(run, slot_runs(rows + _SEQUENCE_OVERHEAD, _rows_per_call(width)))


def log2_background(
    batch: Batch, alphabet: Alphabet, background: Floats, progress: Progress
) -> Floats:
    """The probability of each sequence under the background."""
    by_symbol = np.log2(meanings(alphabet) @ background)
    totals = np.zeros(len(batch.starts))
    for first, last in batch.calls(0, batch.longest, 1):
        progress.check()
        _add_up(by_symbol, batch, first, last, totals)
    return totals


@kernel
def _add_up(by_symbol: Floats, batch: Batch, first: int, last: int, totals: Floats) -> None:
    """totals[sequence] += by_symbol[letter], over positions `first` up to `last` of each."""
    for sequence, start in enumerate(batch.starts):
        for position in range(first, min(last, batch.lengths[sequence])):
            totals[sequence] += by_symbol[batch.codes[start + position]]
