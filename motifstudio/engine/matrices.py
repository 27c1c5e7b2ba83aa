"""A motif that arrives as a table of counts, with no sites behind it."""

from dataclasses import dataclass

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Floats


@dataclass(frozen=True, eq=False)
class CountMatrix:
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

    @property
    def title(self) -> str:
        return f"{self.name} {self.description}".strip()

    @property
    def width(self) -> int:
        return len(self.counts)
