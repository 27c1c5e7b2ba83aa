"""Phrases of a caption that are read off the figure, such as how much of it is in sight."""

from motifstudio.analyses.common.captions import paragraph, positions
from motifstudio.core import wording
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.pair_alignment import PairAlignmentFigure
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.path import PathFigure
from motifstudio.figures.site_map import MapFigure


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
