"""Gene models, and the gene whose start is nearest to a site. Zero-based and half-open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifstudio.core.arrays import Flags, Ints

NO_GENE = -1
_CHROMOSOME_STEP = 1 << 42
"""More than twice any position, so that one sorted array holds every chromosome's starts."""
_VERSION = re.compile(r"(?<=\d{5})\.\d+$")
"""Of an accession. A worm's F56A11.1 and F56A11.2 are two genes."""


@dataclass(frozen=True, eq=False, repr=False)
class Genes:
    """Each gene has the exons and the coding part of one transcript."""

    chromosomes: Sequence[str]
    chromosome: Ints
    starts: Ints
    ends: Ints
    reverse: Flags
    names: Sequence[str]
    identifiers: Sequence[str]
    """Each gene's IDs and locus tags, and those of its transcripts, joined by tabs."""
    synonyms: Sequence[str]
    """Joined by tabs."""
    exons: Ints
    """(3, exons): the gene, start and end of each, in that order."""
    coding: Ints
    """(2, genes): from the first coding letter to the last. Equal if there are none."""
    aliases: Sequence[str]
    """Another name for each chromosome, such as RefSeq's “1” for NC_000001.11, or ""."""
    alternate: Flags
    """(chromosomes,): which are patches or other haplotypes, whose genes are second copies."""
    circular: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<Genes: {len(self):,}>"

    @cached_property
    def first_letters(self) -> Ints:
        """The position of each gene's start, which is its 5' end."""
        return np.where(self.reverse, self.ends - 1, self.starts)

    def exons_of(self, gene: int) -> list[tuple[int, int]]:
        first, last = np.searchsorted(self.exons[0], [gene, gene + 1])
        return [(start, end) for start, end in self.exons[1:, first:last].T.tolist()]

    def named(self, name: str) -> list[int]:
        """The genes that it fits best: as a name, an ID, an ID of any version, then a synonym."""
        key = name.casefold()
        names, identifiers, unversioned, synonyms = self._indexes
        found = (
            names.get(key)
            or identifiers.get(key)
            or unversioned.get(key)
            or synonyms.get(key)
            or unversioned.get(_VERSION.sub("", key))
            or []
        )
        # A fly has both Dl and dl.
        return [gene for gene in found if self.names[gene] == name] or found

    @cached_property
    def _indexes(self) -> tuple[dict[str, list[int]], ...]:
        bare = ["\t".join(_VERSION.sub("", i) for i in ids.split("\t")) for ids in self.identifiers]
        return tuple(map(_index, (self.names, self.identifiers, bare, self.synonyms)))

    def nearest(
        self, chromosome: Ints, starts: Ints, ends: Ints, lengths: Ints | None = None
    ) -> tuple[Ints, Ints]:
        """For each site, the gene whose start is nearest to its middle, and the distance.

        `chromosome` indexes `chromosomes`, or is negative. The distance is along the gene's
        strand, from its first letter: negative upstream. A middle between two letters is taken as
        the upstream one. Given `lengths`, circular chromosomes are also measured across the origin.
        """
        if not len(self):
            return np.full(len(starts), NO_GENE), np.zeros(len(starts), np.int64)
        # Positions are doubled, so that every middle is a whole number.
        keys, owners = self._sorted_starts
        origin = chromosome.astype(np.int64) * _CHROMOSOME_STEP
        middles = origin + starts + ends - 1
        after = np.searchsorted(keys, middles)
        candidates = [
            (np.maximum(after - 1, 0), middles),
            (np.minimum(after, len(keys) - 1), middles),
        ]
        if lengths is not None and self.circular:
            turn = (2 * lengths * np.isin(list(self.chromosomes), self.circular))[chromosome]
            first, last = np.searchsorted(keys, [origin, origin + _CHROMOSOME_STEP])
            candidates += [
                (np.minimum(first, len(keys) - 1), middles - turn),
                (np.maximum(last - 1, 0), middles + turn),
            ]
        gene, offset = np.full(len(starts), NO_GENE), np.full(len(starts), _CHROMOSOME_STEP)
        for rank, middle in candidates:
            other, apart = owners[rank], middle - keys[rank]
            nearer = (self.chromosome[other] == chromosome) & (np.abs(apart) < np.abs(offset))
            gene[nearer], offset[nearer] = other[nearer], apart[nearer]
        return gene, np.where(self.reverse[gene], -offset, offset) // 2 * (gene != NO_GENE)

    @cached_property
    def _sorted_starts(self) -> tuple[Ints, Ints]:
        """Of genes that start together, the first in the file stands for all."""
        keys = self.chromosome * _CHROMOSOME_STEP + 2 * self.first_letters
        return np.unique(keys, return_index=True)


def _index(entries: Sequence[str]) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for gene, joined in enumerate(entries):
        for key in set(joined.casefold().split("\t")) - {""}:
            index.setdefault(key, []).append(gene)
    return index
