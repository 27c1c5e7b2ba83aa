"""Stretches of sequences, such as sites and hits, as they lie in the genome."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.places import Located
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Windows
from motifstudio.formats.nearest_genes import GeneLookup

Columns = dict[str, NDArray[Any]]

_lookups: WeakKeyDictionary[Sequences, GeneLookup] = WeakKeyDictionary()


def gene_lookup(sequences: Sequences) -> GeneLookup | None:
    """By the index of a sequence, for positions in the genome. Names are matched only once."""
    if sequences.genes is None:
        return None
    if sequences not in _lookups:
        names = [sequences.chromosome(index) for index in range(len(sequences))]
        # The length of a chromosome is known only if it is here whole.
        lengths = None if sequences.known_places else sequences.ungapped.lengths
        _lookups[sequences] = GeneLookup(sequences.genes, names, lengths)
    return _lookups[sequences]


@dataclass(frozen=True, eq=False)
class Stretches:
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

    def context(self) -> Columns:
        """Each one's nearest gene, and its region's name and score, where those are known."""
        columns: Columns = {}
        if (lookup := gene_lookup(self.sequences)) is not None:
            start, end = self.located.start, self.located.end
            # Across an origin, count on past the end.
            end = np.where(end > start, end, start + self.end - self.start)
            nearest = lookup.columns(self.sequence, start, end)
            measured = np.asarray(nearest["distance"]).tolist()
            # Whole numbers, which six significant digits would round.
            distances = [None if math.isnan(away) else int(away) for away in measured]
            columns["gene"] = np.array(nearest["gene"], object)
            columns["distance"] = np.array(distances, object)
        if places := self.sequences.known_places:
            if places.labels is not None:
                columns["region"] = self.of_sequences(places.labels.__getitem__)
            if places.scores is not None:
                columns["region_score"] = places.scores[self.sequence]
        return columns
