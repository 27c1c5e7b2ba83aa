"""Phrases that the captions of several views share. Each is read off the figure that is drawn."""

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.logo import Logo
from motifstudio.analyses.logo.contributions import ContributionLogo
from motifstudio.core import wording
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.pair_alignment import PairAlignmentFigure
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.path import PathFigure
from motifstudio.figures.site_map import MapFigure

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


def listed(names: list[str]) -> str:
    """
    >>> listed(["a"]), listed(["a", "b", "c"])
    ('a', 'a, b and c')
    """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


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


def logo_extent(figure: LogoFigure, whole: bool) -> str:
    columns = figure.columns if whole else figure.visible_columns()
    logo = figure.logo
    return f", {positions(logo.settings.numbering, columns)}" if logo and columns else ""


def stretch(figure: Browser, whole: bool) -> str:
    shown = f"Positions {wording.span(figure.span)} of {figure.length:,} are shown."
    return shown if figure.zoomed and not whole else ""


def columns_shown(figure: Wrapped, whole: bool, noun: str) -> str:
    count = len(figure.columns if whole else figure.visible_columns())
    return f"{count:,} of {len(figure.columns):,} {noun} are shown." * (count < len(figure.columns))


def map_extent(figure: MapFigure, whole: bool) -> str:
    rows = figure.rows if whole else figure.on_paper(figure.theme, whole).rows
    some = f"Sequences {wording.span(rows)} of {len(figure.rows):,} are shown."
    return paragraph(rows != figure.rows and some, stretch(figure, whole))


def message_key(figure: MessagesFigure) -> str:
    return paragraph(
        "Each bar is the length of a two-part message: the data given the model (blue) and the "
        "model itself (amber). The shortest, in full colour, is the most probable model.",
        figure.x_range[0] > 0 and "The axis does not start at 0.",
    )


def pair_key(figure: PairAlignmentFigure, whole: bool) -> str:
    return paragraph(
        "Ticks join identical letters.",
        figure.confidence is not None
        and "The strip beneath is stronger where a column is more certain.",
        columns_shown(figure, whole, "columns"),
    )


def path_key(figure: PathFigure, whole: bool) -> str:
    overlay, lanes = figure.overlay, len(figure.model.lanes)
    weight = "its probability" if overlay.counts is None else "the sequences that take it"
    selected = overlay.selected
    return paragraph(
        "Boxes are match states, with the letters that they favour; diamonds are insert states "
        f"and circles delete states. The width of an arrow shows {weight}.",
        overlay.trace
        and "The most probable path is highlighted, above its residues and the posterior "
        "probability of each.",
        len(figure.shown_lanes) < lanes
        and f"Lane {figure.shown_lanes.start + 1} of {lanes} is shown.",
        selected and f"{figure.lane(selected[0]).name(selected[1])} is outlined in amber.",
        columns_shown(figure, whole, "columns of states"),
    )
