"""Two sequences aligned, with how sure each column is."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats, Ints
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.cells import draw_cells
from motifstudio.figures.parts.painter import Painter, rectangles
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

ROW, BETWEEN = 15.0, 7.0
WIDEST_NAME = 84


@dataclass(frozen=True, eq=False)
class AlignedRow:
    name: str
    text: str
    """With gaps."""
    first: int
    """The position of its first letter, counted from 1."""
    step: int = 1
    """-1 when it runs backwards along its sequence."""

    def positions(self) -> Ints:
        """(columns,): the position of the letter in each column; at a gap, of the next letter."""
        is_letter = np.frombuffer(self.text.encode(), np.uint8) != ord("-")
        before: Ints = is_letter.cumsum() - is_letter
        return self.first + self.step * before


class PairAlignmentFigure(Wrapped):
    narrowest_column = widest_column = 10.0
    shortest_line = usual_line = tallest_line = 54.0

    def __init__(
        self,
        theme: Theme,
        alphabet: Alphabet,
        rows: tuple[AlignedRow, AlignedRow],
        confidence: Floats | None = None,
    ) -> None:
        super().__init__(theme, range(len(rows[0].text)))
        self.alphabet, self.rows, self.confidence = alphabet, rows, confidence
        self.codes = np.array([alphabet.encode(row.text.encode()) for row in rows])
        self.positions = [row.positions() for row in rows]
        advance = lettering.metrics().horizontalAdvance
        self.name_width = min(max(advance(row.name) for row in rows) + 1, WIDEST_NAME)
        furthest = max(int(each.max(initial=1)) for each in self.positions)
        self.left = self.name_width + advance(f"{furthest:,}") + 20

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        if not columns:
            return
        theme, pitch, codes = self.theme, self.column_width, self.codes[:, columns]
        for index, row in enumerate(self.rows):
            y = top + 4 + index * (ROW + BETWEEN)
            painter.text(0, y + ROW / 2, row.name, theme.ink, room=self.name_width)
            first = f"{self.positions[index][columns.start]:,}"
            painter.text(self.left - 6, y + ROW / 2, first, align="right")
            cells = QRectF(self.left, y, pitch * len(columns), ROW)
            draw_cells(painter, cells, self.alphabet, codes[None, index])
        lefts = self.left + pitch * np.arange(len(columns))
        same = lefts[codes[0] == codes[1]] + pitch / 2 - 0.5
        painter.boxes(rectangles(same, top + 5 + ROW, 1, BETWEEN - 2), theme.ink)
        if self.confidence is not None:
            y = top + 5 + 2 * ROW + BETWEEN
            for x, sure in zip(lefts.tolist(), self.confidence[columns].tolist(), strict=True):
                painter.box(QRectF(x, y, pitch, 3), theme.accent, round(min(max(sure, 0), 1), 1))

    def describe(self, point: QPointF) -> str:
        if (column := self.column_at(point)) is None:
            return ""
        lines = [
            f"{row.name}: "
            + ("gap" if row.text[column] == "-" else f"{row.text[column]} at {at[column]:,}")
            for row, at in zip(self.rows, self.positions, strict=True)
        ]
        sure = [] if self.confidence is None else [f"{self.confidence[column]:.0%} sure"]
        return "\n".join(lines + sure)
