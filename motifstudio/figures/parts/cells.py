"""Residues as coloured cells: drawn one by one on paper, and stamped from an atlas on screen."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Codes
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.theme import Theme

SMALLEST_LETTERED_CELL = 7


def faces(alphabet: Alphabet) -> str:
    """What a cell can show: each symbol, each again in lower case, and nothing."""
    return alphabet.symbols + alphabet.symbols.lower() + " "


def draw_cells(sketch: Sketch, rect: QRectF, alphabet: Alphabet, cells: Codes) -> None:
    """Fill `rect` with (rows, columns) indices into `faces`."""
    theme, letters = sketch.theme, faces(alphabet)
    width, height = rect.width() / cells.shape[1], rect.height() / cells.shape[0]
    lettered = width >= SMALLEST_LETTERED_CELL
    fills = {
        letter: theme.tint(theme.letter(alphabet, letter), 0.3 if lettered else 0.8)
        for letter in alphabet.residues
    }
    size = max(round(min(0.95 * width, 0.68 * height)), 1)
    for row, line in enumerate(cells.tolist()):
        for column, cell in enumerate(
            line if sketch.shows(rect.top() + row * height, height) else ()
        ):
            box = QRectF(rect.left() + column * width, rect.top() + row * height, width, height)
            letter = letters[cell]
            fill = fills.get(letter.upper())
            if fill:
                sketch.box(box, fill)
            if lettered and letter != " ":
                colour, centre = theme.ink if fill else theme.muted, box.center()
                sketch.text(centre.x(), centre.y(), letter, colour, "centre", size)


def stamp_cells(sketch: Sketch, rect: QRectF, alphabet: Alphabet, cells: Codes) -> None:
    """`draw_cells` as one image, which is many times quicker."""
    rows, columns = cells.shape
    ratio = sketch.painter.device().devicePixelRatio()
    tiles = _atlas(sketch.theme, alphabet, rect.width() / columns, rect.height() / rows, ratio)
    pixels = np.empty((rows, tiles.shape[0], columns, tiles.shape[2]), np.uint32)
    for row in range(rows):
        tiles.take(cells[row], axis=1, out=pixels[row], mode="clip")
    size = (columns * tiles.shape[2], rows * tiles.shape[0])
    sketch.painter.drawImage(rect, QImage(pixels.data, *size, QImage.Format.Format_RGB32))


@lru_cache(8)
def _atlas(
    theme: Theme, alphabet: Alphabet, width: float, height: float, ratio: float
) -> NDArray[np.uint32]:
    """(pixel rows, faces, pixel columns)"""
    count, wide, tall = len(faces(alphabet)), round(width * ratio), round(height * ratio)
    image = QImage(count * wide, tall, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.ground))
    with QPainter(image) as painter:
        painter.scale(wide / width, tall / height)
        every_face = np.arange(count, dtype=np.uint8)[None]
        draw_cells(
            Sketch(painter, theme), QRectF(0, 0, count * width, height), alphabet, every_face
        )
    return np.frombuffer(image.constBits(), np.uint32).reshape(tall, count, wide).copy()
