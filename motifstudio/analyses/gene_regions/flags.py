"""`GeneRegionSettings` as flags of `convert`, whose other uses should not wait for pydantic."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Literal

from motifstudio.core.errors import UserError

if TYPE_CHECKING:
    from motifstudio.analyses.gene_regions.settings import GeneRegionSettings

GenePart = Literal["upstream", "utr5", "utr3", "introns", "donors", "acceptors"]


@dataclass(frozen=True)
class GeneFlags:
    region: GenePart = "upstream"
    """Which part of each gene. Donors and acceptors are the two ends of introns."""
    upstream: int = 300
    """Bases before the gene's start."""
    stop_at_gene: bool = False
    """End an upstream region where another gene lies, on either strand."""
    others: bool = False
    """Take every gene that is not in the list."""
    downstream: int = 0
    """Bases of the gene to add, for a window round its start."""
    flank: int = 20
    """Bases on each side of a splice site."""

    def settings(self) -> "GeneRegionSettings":
        from pydantic import ValidationError

        from motifstudio.analyses.common.settings import complaint
        from motifstudio.analyses.gene_regions.settings import GeneRegionSettings

        try:
            return GeneRegionSettings(**asdict(self))
        except ValidationError as error:
            raise UserError(complaint(error)) from error
