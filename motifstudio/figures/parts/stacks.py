"""The parts that logos are drawn from, wherever they appear."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.painter import Painter, rectangles

NARROWEST_STACK = 3.0
MOST_NARROW_STACKS = 60
SMALLEST_GLYPH = 0.4
"""Pixels. A letter lower than this is left out, though it keeps its room."""
SIGNED_SCALE_WIDTH = 62.0


def draw_stacks(
    painter: Painter,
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
        _draw_bars(painter, rect, alphabet, letters, heights, hanging)
        return
    order = np.argsort(heights, axis=1, kind="stable")
    pixels = np.take_along_axis(heights, order, axis=1) * rect.height()
    stacked = pixels.cumsum(axis=1)
    tops = rect.top() + stacked - pixels if hanging else rect.bottom() - stacked
    widths = np.ones(len(heights)) if widths is None else widths
    breadths = (pitch - min(2.0, 0.08 * pitch)) * widths
    lefts = rect.left() + pitch * (np.arange(len(heights)) + 0.5) - breadths / 2
    colours = [painter.theme.letter(alphabet, letter) for letter in letters]
    column, rank = np.nonzero(pixels >= SMALLEST_GLYPH)
    letter = order[column, rank]
    colour = letter.copy()
    if pale is not None:
        colours += [painter.theme.tint(each, 0.3) for each in colours]
        colour += len(letters) * pale[column, letter]
    clearance = np.minimum(0.6, 0.1 * pixels[column, rank])
    boxes = (lefts[column], tops[column, rank], breadths[column], pixels[column, rank] - clearance)
    for index, shade, left, top, width, height in zip(
        *(part.tolist() for part in (letter, colour, *boxes)), strict=True
    ):
        painter.glyph(letters[index], left, top, width, height, colours[shade])


def _draw_bars(
    painter: Painter, rect: QRectF, alphabet: Alphabet, letters: str, heights: Floats, hanging: bool
) -> None:
    """Too narrow to read, so each bar is the tallest letter of the few columns that it covers."""
    step = math.ceil(len(heights) / max(rect.width() / NARROWEST_STACK, 1))
    tallest = np.maximum.reduceat(heights, np.arange(0, len(heights), step))
    winners, tops = tallest.argmax(axis=1), tallest.max(axis=1) * rect.height()
    width = rect.width() / len(tallest)
    starts = np.full(len(tops), rect.top()) if hanging else rect.bottom() - tops
    for letter in np.unique(winners).tolist():
        won = np.flatnonzero(winners == letter)
        bars = rectangles(rect.left() + width * won, starts[won], width, tops[won])
        painter.boxes(bars, painter.theme.letter(alphabet, letters[letter]))


def draw_scale(painter: Painter, rect: QRectF, ceiling: float, title: str) -> None:
    """A vertical axis from 0 to `ceiling`, just left of `rect`."""
    x = rect.left() - 4
    painter.line(x, rect.top(), x, rect.bottom())
    step = 0.5 if ceiling == 1 else 1
    while step * rect.height() / ceiling < 14 and step < ceiling / 2 + 0.5:
        step *= 2
    for value in np.arange(0, ceiling + 1e-9, step):
        y = rect.bottom() - rect.height() * value / ceiling
        painter.line(x - 3, y, x + 0.5, y)
        painter.text(x - 6, y, f"{value:g}", align="right")
    painter.upright_text(x - (32 if ceiling == 1 else 24), rect.center().y(), title)


def draw_signed_scale(
    painter: Painter, rect: QRectF, floor: float, ceiling: float, title: str
) -> None:
    """A vertical axis that spans 0, in any units, with a line across `rect` at 0."""
    x, pixels = rect.left() - 4, rect.height() / (ceiling - floor)
    painter.line(x, rect.top(), x, rect.bottom())
    least = max(16 / pixels, (ceiling - floor) / 7)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
    ticks = step * np.arange(math.ceil(floor / step), math.floor(ceiling / step) + 1)
    lowest = power * math.ceil(floor / power)
    if ticks[0] == 0 and -lowest * pixels >= 12:
        ticks = np.append(ticks, lowest)
    # Labels longer than “−0.05” would run into the title, so it takes their power of ten.
    short = step > 0.009 and abs(ticks).max() < 1000
    exponent = 0 if short else math.floor(math.log10(step) + 1e-9)
    for value in ticks.tolist():
        y = rect.top() + pixels * (ceiling - value)
        painter.line(x - 3, y, x + 0.5 if value else rect.right(), y)
        painter.text(x - 6, y, f"{value / 10.0**exponent:g}".replace("-", "−"), align="right")
    unit = f" (× 1e{exponent})".replace("-", "−") * bool(exponent)
    painter.upright_text(x - SIGNED_SCALE_WIDTH + 14, rect.center().y(), title + unit)


def draw_error_bars(painter: Painter, rect: QRectF, ends: Floats, widths: Floats) -> None:
    """`ends` is (columns, 2), in shares of the rectangle's height.

    A bar thins with its stack, or the long bars of nearly empty columns would be all one sees.
    """
    pitch = rect.width() / max(len(ends), 1)
    if pitch < NARROWEST_STACK:
        return
    for column, (low, high) in enumerate((rect.bottom() - ends * rect.height()).tolist()):
        x, share = rect.left() + pitch * (column + 0.5), float(widths[column])
        cap, weight = min(0.2 * pitch, 5) * share, max(share, 0.2)
        lines = [QLineF(x, low, x, high), *(QLineF(x - cap, y, x + cap, y) for y in (low, high))]
        if low > high:
            # The halo keeps a bar in sight across a letter of its own colour.
            painter.lines(lines, painter.theme.ground, 1.8 * weight)
            painter.lines(lines, painter.theme.ink, 0.9 * weight)


def draw_ruler(
    painter: Painter, left: float, y: float, pitch: float, columns: range, numbering: Numbering
) -> None:
    """Number zero-based `columns` as densely as the numbers fit."""
    if not columns:
        return
    ends = columns[0], columns[-1]
    low, high = map(numbering.position, ends)
    widest = max(lettering.metrics().horizontalAdvance(numbering.label(end)) for end in ends)
    needed = (widest + 5) / pitch
    power = 10 ** max(math.floor(math.log10(needed)), 0)
    # With no 0, +1 takes its place, one column nearer to the next number.
    steps = power, 5 * power, 10 * power, 50 * power
    step = next(step for step in steps if max(step - numbering.skip_zero, 1) >= needed)
    start = low - (numbering.skip_zero and low == 1)
    marked = map(numbering.column, range(-(-start // step) * step, high + 1, step) or [low])
    for column in dict.fromkeys(marked):
        x = left + pitch * (column - columns.start + 0.5)
        painter.centred_text(x, y, numbering.label(column))
