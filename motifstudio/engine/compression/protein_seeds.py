"""Proposes earlier places in a protein that were led up to by the same or similar residues."""

import math
from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.alphabet import PROTEIN
from motifstudio.core.arrays import Codes
from motifstudio.core.progress import Progress
from motifstudio.engine.compression.packed_bases import Strands
from motifstudio.engine.compression.seeds import Places

_GROUPS = ("ILMV", "FWY", "KR", "EQ", "DN", "AST", "C", "G", "H", "P")
"""Residues that often replace each other."""
_WAYS = 4  # Occurrences proposed of each k-mer. More finds older relatives, and is slower.


class ProteinIndex(NamedTuple):
    previous: Places
    """(seeds, positions): the latest earlier position that follows the same k-mer, or 0."""

    @classmethod
    def new(cls, text: Codes, progress: Progress) -> Self:
        """One exact seed and three of grouped residues, each just long enough to be rare."""
        groups = np.full(256, -1)
        for number, members in enumerate(_GROUPS):
            groups[PROTEIN.encode(members.encode())] = number
        residues = np.where(groups < 0, -1, np.arange(256))
        exact, loose = (np.arange(1, max(round(math.log(len(text), n)), 2) + 1) for n in (16, 9))
        seeds = (
            (residues, exact),
            (groups, loose),
            (groups, loose + (loose - 1) // 2),
            (groups, loose * (loose + 1) // 2),
        )
        previous = np.zeros((len(seeds), len(text)), np.int32)
        for row, (classes, steps_back) in zip(previous, seeds, strict=True):
            positions = np.arange(steps_back[-1], len(text))
            kmers = np.zeros(len(positions), np.int64)
            for back in steps_back:
                progress.check()
                letters = classes[text[positions - back]]
                kmers = np.where((letters < 0) | (kmers < 0), -1, kmers * PROTEIN.size + letters)
            order = np.argsort(kmers, kind="stable")
            kmers, positions = kmers[order], positions[order]
            again = (np.diff(kmers) == 0) & (kmers[1:] >= 0)
            row[positions[1:][again]] = positions[:-1][again]
        return cls(previous)

    def proposals(self, strands: Strands, start: int, end: int) -> Places:
        """(positions, slots): the places for each position, the nearest first, then zeros."""
        found = [self.previous[:, start:end]]
        for _ in range(_WAYS - 1):
            found.append(np.take_along_axis(self.previous, found[-1], axis=1))
        return np.ascontiguousarray(-np.sort(-np.concatenate(found).T))
