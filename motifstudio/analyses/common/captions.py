"""Phrases that the captions of several figures share."""

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.logo import Logo
from motifstudio.analyses.logo.contributions import ContributionLogo

FEATURES = "Under the sequence, genes and their products are green and other features grey."
HEIGHTS = {
    "contribution": "The height of a letter is its score, and negative ones hang below the axis.",
    "probability": "The height of a letter is its frequency at that position.",
    "bits": "The height of a stack is the information at that position, in bits, and its letters "
    "share it by their frequencies.",
}
COLOURED_BY = {
    "base-pairing": "base pairing",
    "chemistry": "chemistry",
    "charge": "charge",
    "hydrophobicity": "hydrophobicity",
}


def paragraph(*sentences: object) -> str:
    """Whatever is not text is left out, so a sentence can follow `condition and`."""
    return " ".join(text for text in sentences if isinstance(text, str) and text)


def logo_facts(logo: Logo | None) -> str:
    """Its sample size, background and so on, in brackets after a space."""
    return f" ({logo.footnote.replace(' · ', '; ')})" if logo and logo.footnote else ""


def logo_key(logo: Logo | None) -> str:
    if logo is None:
        return ""
    scheme = logo.settings.colours
    grouped = scheme == "colour-blind" and not logo.alphabet.is_nucleotide
    meaning = "chemistry" if grouped else COLOURED_BY.get(scheme)
    return paragraph(
        HEIGHTS["contribution" if isinstance(logo, ContributionLogo) else logo.settings.units],
        meaning and not logo.settings.letter_colours and f"Letters are coloured by {meaning}.",
    )


def positions(numbering: Numbering, columns: range) -> str:
    first, last = numbering.label(columns[0]), numbering.label(columns[-1])
    return f"position {first}" if first == last else f"positions {first} to {last}"
