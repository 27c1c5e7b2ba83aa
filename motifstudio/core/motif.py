"""The one type of motif, which any analysis gives or takes: a position frequency matrix (PFM)."""

from dataclasses import dataclass
from typing import Protocol, Self, runtime_checkable

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.errors import UserError


@runtime_checkable
class DependenceTree(Protocol):
    """Columns that each depend on at most one other. See `engine.models.forest.Forest`."""

    @property
    def probabilities(self) -> Floats: ...
    @property
    def links(self) -> Ints: ...
    @property
    def conditionals(self) -> Floats: ...


@dataclass(frozen=True, eq=False, repr=False)
class Motif:
    """The counts of each letter at each position."""

    name: str
    alphabet: Alphabet
    counts: Floats
    """(width, residues). Where a file gives probabilities, these times its number of sites."""
    sites_known: bool = True
    """False when the file does not say how many sites there were; rows then sum to 1."""
    description: str = ""
    """What follows the name in the file, such as the factor that a JASPAR accession stands for."""
    homer_threshold: float | None = None
    """In natural log odds. It is kept only to be written back."""
    background: Floats | None = None
    """(residues,), as its file states or implies. It is kept only to be written back."""
    both_strands: bool = True
    """As its file states. It is kept only to be written back."""
    contributions: bool = False
    """Whether `counts` holds scores of either sign, as in a CWM. They can only be drawn."""
    tree: DependenceTree | None = None
    """If there is one, a scan scores with it. The counts still give the logo."""
    exact: bool = False
    """Whether a hit must have an allowed letter in every column, as with a PROSITE pattern."""
    at_start: bool = False
    at_end: bool = False
    """With `at_start`, which ends of its sequence a hit must touch."""
    e_value: float | None = None
    """From the search that found it. It is kept only to be written out."""

    def __repr__(self) -> str:
        return f"<Motif {self.title}: {self.alphabet.label}, width {self.width}>"

    def with_probabilities(self) -> Self:
        """Itself, unless it holds contribution scores. Call it before taking `counts` as counts."""
        if self.contributions:
            raise UserError(
                f"“{self.name}” holds contribution scores, and this needs probabilities. Use the "
                f"motif’s counts or probabilities (its PFM)."
            )
        return self

    @property
    def title(self) -> str:
        return f"{self.name} {self.description}".strip()

    @property
    def width(self) -> int:
        return len(self.counts)

    @property
    def probabilities(self) -> Floats:
        """(width, residues): the position probability matrix. An empty column is uniform."""
        totals = self.with_probabilities().counts.sum(axis=1, keepdims=True)
        shares = np.full(self.counts.shape, 1 / self.alphabet.size)
        np.divide(self.counts, totals, out=shares, where=totals > 0)
        return shares

    @property
    def consensus(self) -> str:
        return self.alphabet.decode(consensus(self.counts, self.alphabet))


def consensus(counts: Floats, alphabet: Alphabet, degenerate: bool = False) -> Codes:
    """The commonest residue in each row of the (width, residues) `counts`.

    If `degenerate`, the nearest IUPAC code, or in a protein X where no residue has half.
    """
    best = counts.argmax(axis=1)
    if degenerate:
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-12)
        if alphabet.is_nucleotide:
            distances = ((shares[:, None] - alphabet.shares) ** 2).sum(axis=2)
            distances[:, alphabet.gap] = np.inf
            best = distances.argmin(axis=1)
        else:
            best[shares.max(axis=1) < 0.5] = alphabet.symbols.index("X")
    codes: Codes = best.astype(np.uint8)
    return codes
