"""Residues as coloured cells: drawn one by one on paper, and stamped from an atlas on screen."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

SMALLEST_LETTERED_CELL = 7


def cell_symbols(alphabet: Alphabet) -> str:
    """What a cell can show: each symbol, each again in lower case, and nothing."""
    return alphabet.symbols + alphabet.symbols.lower() + " "


def draw_cells(painter: Painter, rect: QRectF, alphabet: Alphabet, cells: Codes) -> None:
    """Fill `rect` with (rows, columns) indices into `cell_symbols`."""
    theme, letters = painter.theme, cell_symbols(alphabet)
    width, height = rect.width() / cells.shape[1], rect.height() / cells.shape[0]
    lettered = width >= SMALLEST_LETTERED_CELL
    fills = {
        letter: theme.tint(theme.letter(alphabet, letter), 0.3 if lettered else 0.8)
        for letter in alphabet.residues
    }
    size = max(round(min(0.95 * width, 0.68 * height)), 1)
    for row, line in enumerate(cells.tolist()):
        top = rect.top() + row * height
        if not painter.shows(top, height):
            continue
        # Colour by colour, since each change of brush costs an SVG several lines.
        boxes = defaultdict(list)
        for column, cell in enumerate(line):
            if fill := fills.get(letters[cell].upper()):
                boxes[fill].append(QRectF(rect.left() + column * width, top, width, height))
        for fill, alike in boxes.items():
            painter.boxes(alike, fill)
        for column, cell in enumerate(line if lettered else ()):
            if (letter := letters[cell]) != " ":
                colour = theme.ink if letter.upper() in fills else theme.muted
                x = rect.left() + (column + 0.5) * width
                painter.text(x, top + height / 2, letter, colour, "centre", size)


def stamp_cells(painter: Painter, rect: QRectF, alphabet: Alphabet, cells: Codes) -> None:
    """`draw_cells` as one image, which is many times quicker."""
    rows, columns = cells.shape
    ratio = painter.qt.device().devicePixelRatio()
    tiles = _atlas(painter.theme, alphabet, rect.width() / columns, rect.height() / rows, ratio)
    pixels = np.empty((rows, tiles.shape[0], columns, tiles.shape[2]), np.uint32)
    for row in range(rows):
        tiles.take(cells[row], axis=1, out=pixels[row], mode="clip")
    size = (columns * tiles.shape[2], rows * tiles.shape[0])
    painter.qt.drawImage(rect, QImage(pixels.data, *size, QImage.Format.Format_RGB32))


@lru_cache(8)
def _atlas(
    theme: Theme, alphabet: Alphabet, width: float, height: float, ratio: float
) -> NDArray[np.uint32]:
    """An image of each cell, shaped (pixel rows, symbols, pixel columns)."""
    count, wide, tall = len(cell_symbols(alphabet)), round(width * ratio), round(height * ratio)
    image = QImage(count * wide, tall, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.ground))
    with QPainter(image) as qt:
        qt.scale(wide / width, tall / height)
        every_symbol = np.arange(count, dtype=np.uint8)[None]
        strip = QRectF(0, 0, count * width, height)
        draw_cells(Painter(qt, theme), strip, alphabet, every_symbol)
    return np.frombuffer(image.constBits(), np.uint32).reshape(tall, count, wide).copy()
