"""Sequences sampled from each model, with the combinations that the data never show marked."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QRectF

from motifstudio.analyses.motif_models import Generated
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags
from motifstudio.figures.parts.cells import draw_cells
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import Theme

HEADER, ROW, GAP = 38.0, 17.0, 16.0
NARROWEST_LETTER, WIDEST_LETTER = 8.0, 17.0
MOST_ROWS, MOST_COLUMNS = 16, 240


class SamplesFigure(Figure):
    def __init__(self, theme: Theme, alphabet: Alphabet, samples: Mapping[str, Generated]) -> None:
        super().__init__(theme)
        self.alphabet, self.samples = alphabet, samples
        self.rows = {name: _first_rows(alphabet, sample) for name, sample in samples.items()}
        self.length = max(codes.shape[1] for codes, _ in self.rows.values())

    def _across(self, width: float) -> int:
        needed = max(self.length * NARROWEST_LETTER, 130) + GAP
        return next((n for n in (4, 2) if n * needed <= width + GAP), 1)

    def height_for(self, width: float) -> float:
        down = -(-len(self.samples) // self._across(width))
        return down * (HEADER + ROW * max(10 // down, 3))

    def draw(self, painter: Painter) -> None:
        across = self._across(self.width)
        width, height = (self.width + GAP) / across, self.height / -(-len(self.samples) // across)
        for index, (name, sample) in enumerate(self.samples.items()):
            down, along = divmod(index, across)
            rect = QRectF(along * width, down * height, width - GAP, height)
            self._draw_sample(painter, rect, name, sample)

    def _draw_sample(self, painter: Painter, rect: QRectF, name: str, sample: Generated) -> None:
        theme, alphabet = self.theme, self.alphabet
        painter.text(rect.left(), rect.top() + 12, f"Made by {name}", theme.ink, size=12, bold=True)
        note = f"{sample.share:.0%} have a phantom"
        fitting = slice(max(int((rect.height() - HEADER) / ROW), 1))
        codes, marked = self.rows[name][0][fitting], self.rows[name][1]
        note += f" (the first {MOST_COLUMNS} columns are shown)" * (codes.shape[1] == MOST_COLUMNS)
        colour = theme.hues["red"] if sample.share >= 0.05 else None
        painter.text(rect.left(), rect.top() + 27, note, colour, room=rect.width())
        pitch = min(rect.width() / max(self.length, 1), WIDEST_LETTER)
        for index in range(len(codes) if codes.size else 0):
            top = rect.top() + HEADER + index * ROW
            line = QRectF(rect.left(), top, pitch * codes.shape[1], ROW - 3)
            draw_cells(painter, line, alphabet, codes[None, index])
            for column in np.flatnonzero(marked[index]).tolist():
                mark = QRectF(line.left() + column * pitch, line.top(), pitch, line.height())
                painter.rounded(mark, None, theme.hues["red"], 1.6)


def _first_rows(alphabet: Alphabet, sample: Generated) -> tuple[Codes, Flags]:
    """Their codes and marks, without the columns that only later rows' insertions fill."""
    codes = np.array([alphabet.encode(text.encode()) for text in sample.texts[:MOST_ROWS]])
    used = np.flatnonzero((codes != alphabet.gap).any(axis=0))[:MOST_COLUMNS]
    return codes[:, used], sample.never_seen[:MOST_ROWS, used]
