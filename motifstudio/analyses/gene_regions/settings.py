"""Which part of each gene to take."""

from typing import Annotated

from pydantic import Field

from motifstudio.analyses.common.settings import Advanced, Labels, Settings
from motifstudio.analyses.gene_regions.flags import GenePart
from motifstudio.core.wording import counted

_NOUNS = {
    "upstream": "upstream regions",
    "utr5": "5’ UTRs",
    "utr3": "3’ UTRs",
    "introns": "introns",
    "donors": "splice donors",
    "acceptors": "splice acceptors",
}


class GeneRegionSettings(Settings):
    region: Annotated[
        GenePart,
        Labels(utr5="5’ UTR", utr3="3’ UTR", donors="Splice donors", acceptors="Splice acceptors"),
    ] = Field(
        "upstream",
        title="Region",
        description="Which part of each gene. Donors and acceptors are the two ends of introns.",
    )
    upstream: int = Field(
        300, ge=0, le=1_000_000, title="Upstream", description="Bases before the gene's start."
    )
    stop_at_gene: bool = Field(
        False,
        title="Stop at the previous gene",
        description="End an upstream region where another gene lies, on either strand.",
    )
    others: bool = Field(
        False,
        title="All other genes, as a control",
        description="Take every gene that is not in the list.",
    )
    downstream: Annotated[int, Advanced] = Field(
        0,
        ge=0,
        le=1_000_000,
        title="Downstream",
        description="Bases of the gene to add, for a window round its start.",
    )
    flank: Annotated[int, Advanced] = Field(
        20, ge=1, le=100_000, title="Flank", description="Bases on each side of a splice site."
    )

    @property
    def noun(self) -> str:
        return "starts" if self.region == "upstream" and self.downstream else _NOUNS[self.region]

    @property
    def lack(self) -> str:
        """What is wrong with a gene that gives no region."""
        if self.region == "upstream":
            return "no room upstream"
        return f"no {_NOUNS[self.region][:-1]}" if "utr" in self.region else "no intron"

    def described(self) -> str:
        """For the methods."""
        if self.region == "upstream":
            after = f" and the {self.downstream:,} from it on" * bool(self.downstream)
            stop = ", stopping at the previous gene on either strand," * self.stop_at_gene
            return f"The {counted(self.upstream, 'base')} before the annotated start{after}{stop}"
        flank = f", with {counted(self.flank, 'base')} on each side," * (
            self.region in ("donors", "acceptors")
        )
        return f"The {self.noun} of the canonical, or else longest coding, transcript{flank}"
