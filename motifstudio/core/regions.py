"""Stretches of named sequences, which may not be at hand: zero-based and half-open."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.genes import Genes

NO_SUMMIT = -1


@dataclass(frozen=True, eq=False)
class Regions:
    names: Sequence[str]
    """Of the sequence that each lies on."""
    starts: Ints
    ends: Ints
    strands: Ints
    """1, -1, or 0 for neither."""
    kinds: Sequence[str]
    labels: Sequence[str]
    summits: Ints
    """The position of a peak's highest point, or NO_SUMMIT."""
    blocks: Ints | None = None
    """(3, blocks): the region, start and end of each exon of the spliced regions, in order."""
    circular: tuple[str, ...] = ()
    """The names of the sequences whose end joins their start."""
    genes: Genes | None = None
    """The gene models of a GFF3 or GTF file."""
    scores: Floats | None = None
    """NaN for a region that has none; None if none has."""
    signals: Floats | None = None
    """narrowPeak's measure of enrichment, likewise."""

    @property
    def is_spliced(self) -> Flags:
        spliced = np.zeros(len(self), np.bool_)
        if self.blocks is not None:
            spliced[self.blocks[0]] = True
        return spliced

    def parts(self, index: int) -> list[tuple[int, int]]:
        """The start and end of each of a region's exons, or else of the whole."""
        whole = [(int(self.starts[index]), int(self.ends[index]))]
        if self.blocks is None:
            return whole
        first, last = np.searchsorted(self.blocks[0], [index, index + 1])
        return [(start, end) for start, end in self.blocks[1:, first:last].T.tolist()] or whole

    @property
    def summary(self) -> str:
        lengths = self.ends - self.starts
        span = " to ".join(dict.fromkeys(f"{end:,}" for end in (lengths.min(), lengths.max())))
        return f"{len(self):,} region{'s' * (len(self) != 1)} of length {span}"

    def __len__(self) -> int:
        return len(self.names)
