"""A motif that arrives as a table of counts, with no sites behind it."""

from dataclasses import dataclass
from typing import Self

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError


@dataclass(frozen=True, eq=False)
class Motif:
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

    def with_probabilities(self) -> Self:
        """Itself, for whatever takes `counts` to be counts."""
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
