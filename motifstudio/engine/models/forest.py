"""A model without gaps, in which a position's letter may depend on one other position's.

With no such edges it is a position weight matrix (PWM).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats, Ints
from motifstudio.engine.models.interface import Paths, draw, numbered


class Edge(NamedTuple):
    """Between two zero-based alignment columns."""

    parent: int
    child: int
    saved_bits: float
    """How much shorter it makes the message, after its share of the cost of naming the edges."""


@dataclass(frozen=True, eq=False)
class Forest:
    alphabet: Alphabet
    columns: Ints
    """(positions,): the zero-based alignment column of each."""
    probabilities: Floats
    """(positions, residues): for a position that has no parent, or whose parent is unknown."""
    background: Floats
    edges: tuple[Edge, ...]
    """An edge into a column comes before any edge out of it."""
    conditionals: Floats
    """(edges, the parent's residue, the child's residue)"""

    @property
    def links(self) -> Ints:
        """(edges, 2): each edge's parent and child, as positions."""
        ends = np.array([edge[:2] for edge in self.edges], np.int64).reshape(-1, 2)
        return np.searchsorted(self.columns, ends)

    def generate(self, count: int, random: np.random.Generator) -> Paths:
        width = len(self.columns)
        rows = np.column_stack([draw(np.tile(p, (count, 1)), random) for p in self.probabilities])
        for (parent, child), given in zip(self.links, self.conditionals, strict=True):
            rows[:, child] = draw(given[rows[:, parent]], random)
        sequences = numbered(self.alphabet, rows.ravel(), np.full(count, width))
        before = np.tile(np.arange(width, dtype=np.int32), (count, 1))
        return Paths(sequences, np.ones(rows.shape, np.bool_), before)
