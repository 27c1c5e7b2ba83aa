"""What the Dependence view draws: the strongest pairs, and the alignment split by one letter."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import dependence
from motifstudio.analyses.dependence import FALSE_DISCOVERY_RATE, Dependence
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally

MOST_RANKED = 30_000
"""More pairs would give a zoomed-out figure more detail, and take longer to sort."""


class ColumnPairs(NamedTuple):
    """The pairs of columns that are worth drawing, the strongest last."""

    first: Ints
    second: Ints
    bits: Floats
    significant: Flags


class DependenceStudy(NamedTuple):
    found: Dependence
    pairs: ColumnPairs
    tally: Tally
    alignment: Sequences
    """On the strand that the logo shows, since that is the one that is numbered."""

    def rows_with(self, letter: str, column: int) -> Flags:
        alignment = self.alignment
        having: Flags = alignment.rows[:, column] == alignment.alphabet.encode(letter.encode())[0]
        return having


def study(reverse: bool, alignment: Sequences, progress: Progress) -> DependenceStudy:
    if reverse:
        codes = alignment.alphabet.complement[alignment.rows[:, ::-1]].ravel()
        alignment = replace(alignment, codes=codes, lowercase=None, features=())
    found = dependence.run(alignment, progress.part(0, 0.9))
    pairs = strongest_pairs(found, range(len(found.information)))
    tally = Tally.of_alignment(alignment, progress.part(0.9, 1))
    return DependenceStudy(found, pairs, tally, alignment)


def strongest_pairs(found: Dependence, columns: range) -> ColumnPairs:
    part = (slice(columns.start, columns.stop),) * 2
    information = found.information[part]
    first, second = np.nonzero(np.triu(information > 0, 1))
    bits = information[first, second]
    significant = found.q_values[part][first, second] <= FALSE_DISCOVERY_RATE
    rank, surplus = bits + significant * 100.0, max(len(bits) - MOST_RANKED, 0)
    kept = np.argpartition(rank, surplus)[surplus:] if surplus else np.arange(len(bits))
    kept = kept[np.argsort(rank[kept])]
    return ColumnPairs(
        first[kept] + columns.start, second[kept] + columns.start, bits[kept], significant[kept]
    )
