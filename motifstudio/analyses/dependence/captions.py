"""The caption of the dependence figure, and of the pair or split beneath it."""

from collections.abc import Mapping

from motifstudio.analyses.common.captions import listed, logo_facts, logo_key, paragraph, positions
from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.dependence import FALSE_DISCOVERY_RATE, Dependence, Pair, both
from motifstudio.analyses.logo import Logo


def of_dependence(
    sample: str, found: Dependence, logo: Logo, reverse: bool, columns: range | None
) -> str:
    """`columns` are those that are drawn, if not all are."""
    extent = f", {positions(found.numbering, columns)}" if columns else ""
    return paragraph(
        f"Dependence between positions in {sample}{extent}.",
        reverse and "The reverse complement is shown.",
        logo_key(logo),
        found.edges
        and "Arcs are the edges of the tree model; the thicker, the more bits they save.",
        "In the triangle, darker cells are pairs with more mutual information, corrected for the "
        f"sample size: blue at a false discovery rate of {FALSE_DISCOVERY_RATE:.0%}, and grey "
        "within chance.",
    )


def of_pair(pair: Pair, numbering: Numbering) -> str:
    return paragraph(
        f"Beneath, the commonest letters at positions {both(pair.first, pair.second, numbering)} "
        "(outlined in amber) as seen together (blue) and as independent columns predict (grey).",
        pair.phantoms and "Red ones are predicted and never seen.",
    )


def of_split(logos: Mapping[str, Logo]) -> str:
    """The logos are by title, such as "With Q at 4"."""
    halves = [f"w{title[1:]}{logo_facts(logo)}" for title, logo in logos.items()]
    return f"Beneath, logos of the sequences {listed(halves)}."
