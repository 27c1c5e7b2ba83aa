"""Sequences as rows and columns, and one rectangle of them with its names, ruler and logo."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from motifstudio.analyses.common.numbering import Numbering, ResidueNumbers, residue_numbers
from motifstudio.analyses.logo import Logo
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags
from motifstudio.core.sequences import Sequences
from motifstudio.engine.text_search import TextMatch
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.stacks import draw_ruler, draw_scale

FOLD = 50
RULER_HEIGHT = 20
CONSENSUS_HEIGHT = 24
DIMMING = 0.62
"""The opacity of the ground colour laid over whatever is not selected."""

CellDrawer = Callable[[Painter, QRectF, Alphabet, Codes], None]


class SequenceGrid:
    """A row for each sequence; a lone sequence is folded into numbered rows instead."""

    def __init__(self, sequences: Sequences, fold: int = FOLD) -> None:
        self.sequences, self.fold = sequences, fold
        self.folded = len(sequences) == 1
        # Rows are folded by column, so with gaps they are numbered by column too.
        numbers = residue_numbers(sequences, 0)
        gapped = numbers != ResidueNumbers() and sequences.alphabet.gap in sequences[0]
        self._numbers = ResidueNumbers() if gapped else numbers
        length = int(sequences.lengths.max())
        self.row_count = -(-length // self.fold) if self.folded else len(sequences)
        self.column_count = min(length, self.fold) if self.folded else length

    def label(self, row: int) -> str:
        if not self.folded:
            return self.sequences.names[row]
        return f"{self._numbers.of(row * self.fold):,}"

    def cells(self, rows: range, columns: range) -> Codes:
        """Indices into `cells.cell_symbols`."""
        sequences, symbols = self.sequences, len(self.sequences.alphabet.symbols)
        bounds = np.arange(rows.start, rows.stop + 1)
        if self.folded:
            bounds = np.minimum(bounds * self.fold, len(sequences.codes))
        else:
            bounds = sequences.offsets[bounds]
        places = bounds[:-1, None] + np.arange(columns.start, columns.stop)
        cells: Codes = sequences.codes.take(places, mode="clip")
        if sequences.lowercase is not None:
            cells += sequences.lowercase.take(places, mode="clip") * np.uint8(symbols)
        cells[places >= bounds[1:, None]] = 2 * symbols
        return cells

    def place(self, row: int, column: int) -> tuple[int, int]:
        """The sequence, and the position in it, that a cell shows."""
        return (0, row * self.fold + column) if self.folded else (row, column)

    def stretches(self, match: TextMatch) -> list[tuple[int, range]]:
        """The rows, each with its columns, that a match covers."""
        columns = match.columns or range(0)
        if not self.folded or not columns:
            return [(match.row, columns)]
        start, stop, fold = columns.start, columns.stop, self.fold
        rows = range(start // fold, (stop - 1) // fold + 1)
        return [(r, range(max(start - r * fold, 0), min(stop - r * fold, fold))) for r in rows]


@dataclass(frozen=True, eq=False)
class AlignmentBlock:
    grid: SequenceGrid
    name_width: float
    cell_width: float = 13
    cell_height: float = 17
    logo_height: float = 92
    logo: Logo | None = None
    consensus: Codes | None = None
    selected_rows: Flags | None = None
    selected_columns: range | None = None
    found: TextMatch | None = None

    @property
    def header_height(self) -> float:
        return RULER_HEIGHT + (0 if self.logo is None else self.logo_height + CONSENSUS_HEIGHT)

    @property
    def numbering(self) -> Numbering:
        return Numbering() if self.logo is None else self.logo.settings.numbering

    def draw(
        self, painter: Painter, top: float, rows: range, columns: range, draw_cells: CellDrawer
    ) -> None:
        if not rows or not columns:
            return
        painter = painter if self.logo is None else painter.in_colours_of(self.logo)
        size = (self.cell_width * len(columns), self.cell_height * len(rows))
        body = QRectF(self.name_width, top + self.header_height, *size)
        self._draw_header(painter, top, columns, draw_cells)
        draw_cells(painter, body, self.grid.sequences.alphabet, self.grid.cells(rows, columns))
        self._draw_rows(painter, body, rows)
        self._dim_columns(painter, body.adjusted(0, -self.header_height, 0, 0), columns)
        self._outline_found(painter, body, rows, columns)

    def _draw_header(
        self, painter: Painter, top: float, columns: range, draw_cells: CellDrawer
    ) -> None:
        left, width = self.name_width, self.cell_width * len(columns)
        ruler_top = top + self.header_height - RULER_HEIGHT
        draw_ruler(painter, left, ruler_top + 10, self.cell_width, columns, self.numbering)
        if self.logo is None or self.consensus is None:
            return
        letters = QRectF(left, top + 8, width, self.logo_height - 8)
        draw_scale(painter, letters, self.logo.ceiling, self.logo.settings.units)
        draw_logo(painter, letters, self.logo, columns)
        strip = QRectF(left, letters.bottom() + 6, width, self.cell_height)
        draw_cells(painter, strip, self.logo.alphabet, self.consensus[None, columns])
        painter.text(left - 8, strip.center().y(), "consensus", align="right")

    def _draw_rows(self, painter: Painter, body: QRectF, rows: range) -> None:
        theme, height = painter.theme, self.cell_height
        # The rows of a folded sequence are all one sequence.
        selected = None if self.grid.folded else self.selected_rows
        for index, row in enumerate(rows):
            top = body.top() + index * height
            if selected is not None and selected[row]:
                painter.box(QRectF(0, top, self.name_width, height), theme.highlight)
            elif selected is not None:
                painter.box(QRectF(body.left(), top, body.width(), height), theme.ground, DIMMING)
            if height >= 9:
                x, y, room = self.name_width - 8, top + height / 2, self.name_width - 12
                colour = theme.muted if self.grid.folded else theme.ink
                size = min(11, int(height) - 1)
                painter.text(x, y, self.grid.label(row), colour, "right", size, room=room)

    def _dim_columns(self, painter: Painter, area: QRectF, columns: range) -> None:
        if self.selected_columns is None:
            return
        before = range(columns.start, min(self.selected_columns.start, columns.stop))
        after = range(max(self.selected_columns.stop, columns.start), columns.stop)
        for part in filter(None, (before, after)):
            left = area.left() + self.cell_width * (part.start - columns.start)
            dimmed = QRectF(left, area.top(), self.cell_width * len(part), area.height())
            painter.box(dimmed, painter.theme.ground, DIMMING)

    def _outline_found(self, painter: Painter, body: QRectF, rows: range, columns: range) -> None:
        for row, stretch in self.grid.stretches(self.found) if self.found else []:
            top = body.top() + self.cell_height * (row - rows.start)
            left = body.left() + self.cell_width * (stretch.start - columns.start)
            letters = QRectF(left, top, self.cell_width * len(stretch), self.cell_height) & body
            name = QRectF(1, top, self.name_width - 3, self.cell_height)
            if row in rows:
                painter.rounded(letters if stretch else name, None, painter.theme.accent, 2)
