"""Stretches of sequences, such as sites and hits, as they lie in the genome."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.genes import NO_GENE, Genes
from motifstudio.core.places import Located
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Windows
from motifstudio.formats.nearest_genes import GeneLookup

Columns = dict[str, NDArray[Any]]

_lookups: WeakKeyDictionary[Sequences, tuple[GeneLookup, bool]] = WeakKeyDictionary()


def _gene_lookup(sequences: Sequences, genes: Genes) -> tuple[GeneLookup, bool]:
    """Made once. Also whether the genes lie on the sequences, and not on what those came from."""
    if sequences not in _lookups:
        places = sequences.known_places
        if places is None or not set(genes.chromosomes).isdisjoint(
            name for name, home in zip(sequences.names, places.chromosomes, strict=True) if home
        ):
            found = GeneLookup(genes, sequences.names, sequences.ungapped.lengths), True
        else:
            names = [sequences.chromosome(index) for index in range(len(sequences))]
            found = GeneLookup(genes, names), False
        _lookups[sequences] = found
    return _lookups[sequences]


@dataclass(frozen=True, eq=False)
class PlacedStretches:
    """Zero-based and half-open, in the ungapped sequences."""

    sequences: Sequences
    sequence: Ints
    start: Ints
    end: Ints
    reverse: Flags | None = None
    """None if they have no direction."""

    @classmethod
    def of(cls, sites: Windows, sequences: Sequences) -> Self:
        return cls(sequences, sites.sequence, sites.start, sites.start + sites.width, sites.reverse)

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, rows: slice) -> Self:
        return replace(
            self,
            sequence=self.sequence[rows],
            start=self.start[rows],
            end=self.end[rows],
            reverse=None if self.reverse is None else self.reverse[rows],
        )

    @cached_property
    def located(self) -> Located:
        reverse = np.zeros(len(self), np.bool_) if self.reverse is None else self.reverse
        return self.sequences.in_genome(self.sequence, self.start, self.end, reverse)

    @property
    def strands(self) -> NDArray[np.str_]:
        """In the genome, with a dot where there is none."""
        if self.reverse is None or not self.sequences.alphabet.is_nucleotide:
            return np.full(len(self), ".")
        return np.where(self.located.reverse, "-", "+")

    def of_sequences(self, value: Callable[[int], object]) -> NDArray[np.object_]:
        """For each stretch, a value that is worked out once for its sequence."""
        holders, holder = self._holders
        return np.array([value(index) for index in holders.tolist()], object)[holder]

    @cached_property
    def _holders(self) -> tuple[Ints, Ints]:
        return np.unique(self.sequence, return_inverse=True)

    def chromosomes(self, spell: Callable[[str], str] = str) -> NDArray[np.object_]:
        return self.of_sequences(lambda index: spell(self.sequences.chromosome(index)))

    def names(self, spell: Callable[[str], str] = str) -> list[str]:
        """Such as chr1:11-15(-), from 1."""
        _, starts, ends, reverse = (column.tolist() for column in self.located)
        rows = zip(self.chromosomes(spell), starts, ends, reverse, strict=True)
        return [f"{name}:{start + 1}-{end}({'+-'[minus]})" for name, start, end, minus in rows]

    def broken(self) -> dict[int, list[tuple[int, int]]]:
        """The parts of those that cross an intron or an origin, by row."""
        places, located = self.sequences.known_places, self.located
        rows = np.flatnonzero(located.end - located.start != self.end - self.start).tolist()
        return {
            row: places.parts(int(self.sequence[row]), int(self.start[row]), int(self.end[row]))
            for row in rows
            if places
        }

    def genome_columns(self) -> Columns:
        """To follow a table's own columns: all that is known of their places. From 1."""
        if self.sequences.known_places is None:
            return self.context()
        position = {
            "chromosome": self.chromosomes(),
            "genome_start": self.located.start + 1,
            "genome_end": self.located.end,
        }
        strand = {} if self.reverse is None else {"genome_strand": self.strands}
        return position | strand | self.context()

    def nearest_genes(self) -> tuple[Ints, Floats] | None:
        """Each one's gene and distance, or NO_GENE and NaN. None if the sequences have no genes."""
        if self.sequences.genes is None:
            return None
        lookup, own = _gene_lookup(self.sequences, self.sequences.genes)
        start, end = (self.start, self.end) if own else (self.located.start, self.located.end)
        # Across an origin, count on past the end.
        end = np.where(end > start, end, start + self.end - self.start)
        return lookup.nearest(self.sequence, start, end)

    def context(self) -> Columns:
        """Each one's nearest gene, and its region's name and score, where those are known."""
        columns: Columns = {}
        if (genes := self.sequences.genes) is not None and (nearest := self.nearest_genes()):
            names = ["" if gene == NO_GENE else genes.names[gene] for gene in nearest[0].tolist()]
            columns["gene"] = np.array(names, object)
            # Whole numbers, which six significant digits would round.
            distances = [None if math.isnan(away) else int(away) for away in nearest[1].tolist()]
            columns["distance"] = np.array(distances, object)
        return columns | region_columns(self.sequences, self.sequence)


def region_columns(sequences: Sequences, rows: Ints, prefix: str = "") -> Columns:
    """The name and score of the region that each of these sequences was cut for, if known."""
    columns: Columns = {}
    if places := sequences.known_places:
        if (labels := places.labels) is not None:
            columns[f"{prefix}region"] = np.array([labels[row] for row in rows.tolist()], object)
        if places.scores is not None:
            columns[f"{prefix}region_score"] = places.scores[rows]
    return columns
