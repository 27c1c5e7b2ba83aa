"""The methods paragraph of the dependence between positions."""

from motifstudio.analyses.common.phrases import Sentences, described_alignment, paragraph, program
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.dependence import FALSE_DISCOVERY_RATE
from motifstudio.core.sequences import Sequences


@paragraph
def dependent_positions(name: str, alignment: Sequences) -> Sentences:
    yield (
        f"Every pair of columns of {described_alignment(name, alignment)} was tested for "
        f"dependence with {program()}, in the rows that had a plain residue in both, "
        "taking rows as independent."
    )
    yield (
        "Mutual information was corrected by subtracting its exact mean under random pairing. "
        "Significance came from a G-test whose degrees of freedom were G's exact mean, at a false "
        f"discovery rate of {FALSE_DISCOVERY_RATE} over all pairs "
        f"({Cite.FALSE_DISCOVERY}). An edge was added to the dependence tree ({Cite.TREES}) only "
        f"where it shortened the message that states the alignment ({Cite.MESSAGE_LENGTH})."
    )
