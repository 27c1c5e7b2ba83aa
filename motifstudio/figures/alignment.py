"""The alignment: a window that scrolls over it on screen, and wrapped blocks on paper."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from motifstudio.analyses.common.numbering import residue_numbers
from motifstudio.analyses.logo import Logo
from motifstudio.core.errors import UserError
from motifstudio.core.sequences import Sequences
from motifstudio.engine.text_search import TextMatch
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.alignment_block import FOLD, AlignmentBlock, SequenceGrid
from motifstudio.figures.parts.cells import draw_cells, stamp_cells
from motifstudio.figures.parts.figure import Figure, ScrollRange, Spot
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.wrapped import Wrapped
from motifstudio.figures.theme import Theme

MOST_PRINTED_CELLS = 100_000
FEW_COLUMNS = 20
NARROWEST_CELL = 9
FOLDS = (FOLD, 25, 10, 5)
CELL_SIZES = ((4, 5), (6, 8), (9, 12), (11, 14), (13, 17), (18, 20), (28, 22))


class AlignmentFigure(Figure):
    """Scrolls by whole rows and columns."""

    def __init__(self, theme: Theme, sequences: Sequences) -> None:
        super().__init__(theme)
        grid = SequenceGrid(sequences)
        sampled = np.linspace(0, grid.row_count - 1, min(grid.row_count, 200), dtype=int)
        widest = max(lettering.metrics().horizontalAdvance(grid.label(row)) for row in sampled)
        self.block = AlignmentBlock(grid, name_width=min(max(math.ceil(widest) + 16, 76), 170))
        if grid.column_count <= FEW_COLUMNS:
            width, height = CELL_SIZES[-1]
            self.block = replace(self.block, cell_width=width, cell_height=height)

    def display(self, block: AlignmentBlock) -> None:
        self.block = block
        self.refit()

    def _capacity(self) -> tuple[int, int]:
        block = self.block
        rows = (self.height - block.header_height) / block.cell_height
        columns = (self.width - block.name_width) / block.cell_width
        return max(int(rows), 1), max(int(columns), 1)

    def _visible(self, overhang: int = 0) -> tuple[range, range]:
        (rows, columns), grid = self._capacity(), self.block.grid
        return (
            range(grid.row_count)[self.scrolled_y : self.scrolled_y + rows + overhang],
            range(grid.column_count)[self.scrolled_x : self.scrolled_x + columns + overhang],
        )

    def scroll_ranges(self) -> tuple[ScrollRange, ScrollRange]:
        (rows, columns), grid = self._capacity(), self.block.grid
        return (
            ScrollRange(max(grid.column_count - columns, 0), columns),
            ScrollRange(max(grid.row_count - rows, 0), rows),
        )

    def zoom(self, factor: float, around: float | None = None) -> None:
        level = CELL_SIZES.index((int(self.block.cell_width), int(self.block.cell_height)))
        level = max(0, min(level + (1 if factor > 1 else -1), len(CELL_SIZES) - 1))
        width, height = CELL_SIZES[level]
        self.display(replace(self.block, cell_width=width, cell_height=height))

    def reveal(self, match: TextMatch) -> None:
        row, columns = self.block.grid.stretches(match)[0]
        seen_rows, seen_columns = self._visible()
        in_sight = not columns or (columns[0] in seen_columns and columns[-1] in seen_columns)
        self.scroll_to(
            self.scrolled_x if in_sight else columns.start - len(seen_columns) // 3,
            self.scrolled_y if row in seen_rows else row - len(seen_rows) // 2,
        )

    def draw(self, painter: Painter) -> None:
        self.block.draw(painter, 0, *self._visible(overhang=1), stamp_cells)

    def on_paper(self, theme: Theme, whole: bool) -> "PrintedAlignment | PrintedSequence":  # type: ignore[override]
        grid = self.block.grid
        rows, columns = (
            (range(grid.row_count), range(grid.column_count)) if whole else self._visible()
        )
        if len(rows) * len(columns) > MOST_PRINTED_CELLS:
            raise UserError(
                f"A figure can hold {MOST_PRINTED_CELLS:,} letters, and this has "
                f"{len(rows) * len(columns):,}. Export the part on screen."
            )
        printed = PrintedAlignment(theme, self.block, rows, columns)
        return PrintedSequence(theme, printed.block, rows) if grid.folded else printed

    def _cell_at(self, point: QPointF) -> tuple[int, int]:
        block = self.block
        return (
            self.scrolled_y + int((point.y() - block.header_height) // block.cell_height),
            self.scrolled_x + int((point.x() - block.name_width) // block.cell_width),
        )

    def spot_at(self, point: QPointF) -> Spot | None:
        (row, column), grid = self._cell_at(point), self.block.grid
        if grid.folded:
            return None
        return Spot(
            min(row, grid.row_count - 1) if row >= self.scrolled_y else None,
            min(column, grid.column_count - 1) if column >= self.scrolled_x else None,
        )

    @property
    def logo(self) -> Logo | None:
        return self.block.logo

    def column_at(self, point: QPointF) -> int | None:
        column = self._cell_at(point)[1]
        return column if self.scrolled_x <= column < self.block.grid.column_count else None

    def describe(self, point: QPointF) -> str:
        (row, column), grid, logo = self._cell_at(point), self.block.grid, self.block.logo
        if row >= grid.row_count or column >= grid.column_count:
            return ""
        if row < self.scrolled_y:
            return logo.describe(column) if logo and column >= self.scrolled_x else ""
        sequences, (sequence, position) = grid.sequences, grid.place(row, column)
        name, codes, gap = sequences.names[sequence], sequences[sequence], sequences.alphabet.gap
        if column < self.scrolled_x or position >= len(codes):
            return name
        number = self.block.numbering.label(position)
        if codes[position] == gap:
            return f"{name}\ngap in column {number}"
        letter = sequences.alphabet.symbols[codes[position]]
        before = int(np.count_nonzero(codes[:position] != gap))
        residue = residue_numbers(sequences, sequence).of(before)
        if not sequences.is_alignment:
            return f"{name}\n{letter} at {residue:,}"
        return f"{name}\n{letter} in column {number}, {sequences.alphabet.unit} {residue:,}"


class PrintedAlignment(Wrapped):
    def __init__(self, theme: Theme, block: AlignmentBlock, rows: range, columns: range) -> None:
        super().__init__(theme, columns)
        shrunk = min(block.cell_height, 14.5) / block.cell_height
        self.block = replace(
            block,
            cell_width=shrunk * block.cell_width,
            cell_height=shrunk * block.cell_height,
            logo_height=64,
        )
        self.rows = rows
        self.left = block.name_width
        self.narrowest_column = self.widest_column = self.block.cell_width
        self.usual_line = self.block.header_height + len(rows) * self.block.cell_height + 10
        self.fill_page()

    def draw_line(self, painter: Painter, top: float, columns: range) -> None:
        spare = self.line_height - self.usual_line
        height = max(self.block.cell_height + spare / (len(self.rows) + 1), 0.1)
        replace(self.block, cell_height=height).draw(painter, top, self.rows, columns, draw_cells)


class PrintedSequence(Figure):
    """A lone sequence. Its rows read on from one another, so a narrow page gets shorter ones."""

    def __init__(self, theme: Theme, block: AlignmentBlock, rows: range) -> None:
        super().__init__(theme)
        self.block, self.rows, self.columns = block, rows, range(block.grid.column_count)

    def _refolded(self, width: float) -> tuple[AlignmentBlock, range]:
        room = width - self.block.name_width
        fold = next((fold for fold in FOLDS if fold * NARROWEST_CELL <= room), FOLDS[-1])
        grid, each = SequenceGrid(self.block.grid.sequences, fold), FOLD // fold
        block = replace(self.block, grid=grid, cell_width=min(self.block.cell_width, room / fold))
        return block, range(grid.row_count)[self.rows.start * each : self.rows.stop * each]

    def height_for(self, width: float) -> float:
        block, rows = self._refolded(width)
        return block.header_height + len(rows) * block.cell_height

    def draw(self, painter: Painter) -> None:
        block, rows = self._refolded(self.width)
        height = max((self.height - block.header_height) / len(rows), 0.1)
        columns = range(block.grid.column_count)
        replace(block, cell_height=height).draw(painter, 0, rows, columns, draw_cells)
