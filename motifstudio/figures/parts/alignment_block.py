"""One rectangle of an alignment, with its names, ruler, consensus and logo."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.logo import Logo
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags
from motifstudio.engine.text_search import TextMatch
from motifstudio.figures.logo import draw_logo
from motifstudio.figures.parts.grid import SequenceGrid
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.figures.parts.stacks import draw_ruler, draw_scale

RULER_HEIGHT = 20
CONSENSUS_HEIGHT = 24
DIMMING = 0.62
"""The opacity of the ground colour laid over whatever is not selected."""

CellDrawer = Callable[[Sketch, QRectF, Alphabet, Codes], None]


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
        self, sketch: Sketch, top: float, rows: range, columns: range, draw_cells: CellDrawer
    ) -> None:
        if not rows or not columns:
            return
        sketch = sketch if self.logo is None else sketch.in_colours_of(self.logo)
        size = (self.cell_width * len(columns), self.cell_height * len(rows))
        body = QRectF(self.name_width, top + self.header_height, *size)
        self._draw_header(sketch, top, columns, draw_cells)
        draw_cells(sketch, body, self.grid.sequences.alphabet, self.grid.cells(rows, columns))
        self._draw_rows(sketch, body, rows)
        self._dim_columns(sketch, body.adjusted(0, -self.header_height, 0, 0), columns)
        self._outline_found(sketch, body, rows, columns)

    def _draw_header(
        self, sketch: Sketch, top: float, columns: range, draw_cells: CellDrawer
    ) -> None:
        left, width = self.name_width, self.cell_width * len(columns)
        ruler_top = top + self.header_height - RULER_HEIGHT
        draw_ruler(sketch, left, ruler_top + 10, self.cell_width, columns, self.numbering)
        if self.logo is None or self.consensus is None:
            return
        letters = QRectF(left, top + 8, width, self.logo_height - 8)
        draw_scale(sketch, letters, self.logo.ceiling, self.logo.settings.units)
        draw_logo(sketch, letters, self.logo, columns)
        strip = QRectF(left, letters.bottom() + 6, width, self.cell_height)
        draw_cells(sketch, strip, self.logo.alphabet, self.consensus[None, columns])
        sketch.text(left - 8, strip.center().y(), "consensus", align="right")

    def _draw_rows(self, sketch: Sketch, body: QRectF, rows: range) -> None:
        theme, height = sketch.theme, self.cell_height
        # The rows of a folded sequence are all one sequence.
        selected = None if self.grid.folded else self.selected_rows
        for index, row in enumerate(rows):
            top = body.top() + index * height
            if selected is not None and selected[row]:
                sketch.box(QRectF(0, top, self.name_width, height), theme.highlight)
            elif selected is not None:
                sketch.box(QRectF(body.left(), top, body.width(), height), theme.ground, DIMMING)
            if height >= 9:
                x, y, room = self.name_width - 8, top + height / 2, self.name_width - 12
                colour = theme.muted if self.grid.folded else theme.ink
                size = min(11, int(height) - 1)
                sketch.text(x, y, self.grid.label(row), colour, "right", size, room=room)

    def _dim_columns(self, sketch: Sketch, area: QRectF, columns: range) -> None:
        if self.selected_columns is None:
            return
        before = range(columns.start, min(self.selected_columns.start, columns.stop))
        after = range(max(self.selected_columns.stop, columns.start), columns.stop)
        for part in filter(None, (before, after)):
            left = area.left() + self.cell_width * (part.start - columns.start)
            dimmed = QRectF(left, area.top(), self.cell_width * len(part), area.height())
            sketch.box(dimmed, sketch.theme.ground, DIMMING)

    def _outline_found(self, sketch: Sketch, body: QRectF, rows: range, columns: range) -> None:
        for row, stretch in self.grid.stretches(self.found) if self.found else []:
            top = body.top() + self.cell_height * (row - rows.start)
            left = body.left() + self.cell_width * (stretch.start - columns.start)
            letters = QRectF(left, top, self.cell_width * len(stretch), self.cell_height) & body
            name = QRectF(1, top, self.name_width - 3, self.cell_height)
            if row in rows:
                sketch.rounded(letters if stretch else name, None, sketch.theme.accent, 2)
