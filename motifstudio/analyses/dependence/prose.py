"""The methods paragraph and captions of the dependence between positions."""

from collections.abc import Mapping

from motifstudio.analyses.common import captions, phrases
from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.common.phrases import Provenance, Sentences, paragraph
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.dependence import FALSE_DISCOVERY_RATE, Dependence, Pair, both
from motifstudio.analyses.logo import Logo
from motifstudio.core.sequences import Sequences


def methods(found: Dependence, made: Provenance) -> str:
    return dependent_positions(made.input_name, found.alignment)


@paragraph
def dependent_positions(name: str, alignment: Sequences) -> Sentences:
    yield (
        f"Every pair of columns of {phrases.described_alignment(name, alignment)} was tested for "
        f"dependence with {phrases.program()}, in the rows that had a plain residue in both, "
        "taking rows as independent."
    )
    yield (
        "Mutual information was corrected by subtracting its exact mean under random pairing. "
        "Significance came from a G-test whose degrees of freedom were G's exact mean, at a false "
        f"discovery rate of {FALSE_DISCOVERY_RATE} over all pairs "
        f"({Cite.FALSE_DISCOVERY}). An edge was added to the dependence tree ({Cite.TREES}) only "
        f"where it shortened the message that states the alignment ({Cite.MESSAGE_LENGTH})."
    )


def of_dependence(
    sample: str, found: Dependence, logo: Logo, reverse: bool, columns: range | None
) -> str:
    """`columns` are those that are drawn, if not all are."""
    extent = f", {captions.positions(found.numbering, columns)}" if columns else ""
    return captions.paragraph(
        f"Dependence between positions in {sample}{extent}.",
        reverse and "The reverse complement is shown.",
        captions.logo_key(logo),
        found.edges
        and "Arcs are the edges of the tree model; the thicker, the more bits they save.",
        "In the triangle, darker cells are pairs with more mutual information, corrected for the "
        f"sample size: blue at a false discovery rate of {FALSE_DISCOVERY_RATE:.0%}, and grey "
        "within chance.",
    )


def of_pair(pair: Pair, numbering: Numbering) -> str:
    return captions.paragraph(
        f"Beneath, the commonest letters at positions {both(pair.first, pair.second, numbering)} "
        "(outlined in amber) as seen together (blue) and as independent columns predict (grey).",
        pair.phantoms and "Red ones are predicted and never seen.",
    )


def of_split(logos: Mapping[str, Logo]) -> str:
    """The logos are by title, such as "With Q at 4"."""
    halves = [f"w{title[1:]}{captions.logo_facts(logo)}" for title, logo in logos.items()]
    return f"Beneath, logos of the sequences {phrases.listed(halves)}."
