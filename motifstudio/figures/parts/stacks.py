"""The parts that logos are drawn from, wherever they appear."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from motifstudio.analyses.wording import number
from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Flags, Floats
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.sketch import Sketch

NARROWEST_STACK = 3.0
MOST_NARROW_STACKS = 60
SMALLEST_GLYPH = 0.4
"""Pixels. A letter lower than this is left out, though it keeps its room."""


def draw_stacks(
    sketch: Sketch,
    rect: QRectF,
    alphabet: Alphabet,
    letters: str,
    heights: Floats,
    widths: Floats | None = None,
    pale: Flags | None = None,
    hanging: bool = False,
) -> None:
    """Fill `rect` with one stack for each row of `heights`, tallest letter on top.

    `heights` are shares of the rectangle's height, and `widths` are shares of a column's width.
    """
    if not len(heights):
        return
    pitch = rect.width() / len(heights)
    if pitch < NARROWEST_STACK and len(heights) > MOST_NARROW_STACKS:
        _draw_bars(sketch, rect, alphabet, letters, heights)
        return
    order = np.argsort(heights, axis=1, kind="stable")
    pixels = np.take_along_axis(heights, order, axis=1) * rect.height()
    tops = (
        rect.top() + pixels.cumsum(axis=1) - pixels
        if hanging
        else rect.bottom() - pixels.cumsum(axis=1)
    )
    breadths = (pitch - min(2.0, 0.08 * pitch)) * (
        np.ones(len(heights)) if widths is None else widths
    )
    lefts = rect.left() + pitch * (np.arange(len(heights)) + 0.5) - breadths / 2
    colours = [sketch.theme.letter(alphabet, letter) for letter in letters]
    column, rank = np.nonzero(pixels >= SMALLEST_GLYPH)
    letter = order[column, rank]
    colour = letter.copy()
    if pale is not None:
        colours += [sketch.theme.tint(each, 0.3) for each in colours]
        colour += len(letters) * pale[column, letter]
    clearance = np.minimum(0.6, 0.1 * pixels[column, rank])
    boxes = (lefts[column], tops[column, rank], breadths[column], pixels[column, rank] - clearance)
    for index, shade, left, top, width, height in zip(
        *(part.tolist() for part in (letter, colour, *boxes)), strict=True
    ):
        sketch.glyph(letters[index], left, top, width, height, colours[shade])


def _draw_bars(
    sketch: Sketch, rect: QRectF, alphabet: Alphabet, letters: str, heights: Floats
) -> None:
    """Too narrow to read, so each bar is the tallest letter of the few columns that it covers."""
    step = math.ceil(len(heights) / max(rect.width() / NARROWEST_STACK, 1))
    tallest = np.maximum.reduceat(heights, np.arange(0, len(heights), step))
    winners, tops = tallest.argmax(axis=1), tallest.max(axis=1) * rect.height()
    width = rect.width() / len(tallest)
    for letter in np.unique(winners).tolist():
        bars = [
            QRectF(rect.left() + width * bar, rect.bottom() - tops[bar], width, tops[bar])
            for bar in np.flatnonzero(winners == letter).tolist()
        ]
        sketch.boxes(bars, sketch.theme.letter(alphabet, letters[letter]))


def draw_scale(sketch: Sketch, rect: QRectF, ceiling: float, title: str) -> None:
    """A vertical axis from 0 to `ceiling`, just left of `rect`."""
    x = rect.left() - 4
    sketch.line(x, rect.top(), x, rect.bottom())
    step = 0.5 if ceiling == 1 else 1
    while step * rect.height() / ceiling < 14 and step < ceiling / 2 + 0.5:
        step *= 2
    for value in np.arange(0, ceiling + 1e-9, step):
        y = rect.bottom() - rect.height() * value / ceiling
        sketch.line(x - 3, y, x + 0.5, y)
        sketch.text(x - 6, y, f"{value:g}", align="right")
    sketch.upright_text(x - (32 if ceiling == 1 else 24), rect.center().y(), title)


def draw_ruler(
    sketch: Sketch, left: float, y: float, pitch: float, columns: range, first: int = 1
) -> None:
    """Number zero-based `columns` from `first`, as densely as the numbers fit."""
    low, high = columns.start + first, columns.stop + first - 1
    widest = max(lettering.metrics().horizontalAdvance(number(end, 0)) for end in (low, high))
    needed = (widest + 5) / pitch
    power = 10 ** max(math.floor(math.log10(needed)), 0)
    step = next(power * m for m in (1, 5, 10) if power * m >= needed)
    for position in range(-(-low // step) * step, high + 1, step) or [low]:
        sketch.text(left + pitch * (position - low + 0.5), y, number(position, 0), align="centre")
