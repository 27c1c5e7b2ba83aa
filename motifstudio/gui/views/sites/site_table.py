"""The sortable table of a motif's sites, with their flanks."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt

from motifstudio.analyses.common.numbering import numbered
from motifstudio.analyses.common.site_report import Measure
from motifstudio.core.arrays import Flags, Ints
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.cells import stamp_cells
from motifstudio.figures.parts.sketch import Sketch
from motifstudio.gui.controls.lists import PADDING, ColumnTable, TableColumn
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.project.selection import toggled

FLANK = 4
CELL_WIDTH = 9
WORK_PER_SITE = 40

SortKey = Callable[[], NDArray[Any]]


class SiteTable(ColumnTable):
    def __init__(self, view: MotifView[Any]) -> None:
        super().__init__("Sites", view.theme)
        self.view, self.sites, self.sequences = view, view.sites, view.sequences
        measures = view.report.measures
        by_id = self._places() | {"site": self._letters()} | {m.id: _measured(m) for m in measures}
        self._columns, ids = list(by_id.values()), list(by_id)
        self._sorted_by: tuple[int, bool] | None = None
        self.display(len(self.sites), [column for column, _ in self._columns])
        header, options = self.horizontalHeader(), view.presenter.options
        header.setSortIndicatorShown(True)
        # A version 1 project gives only the column's place.
        usual = dict(enumerate(ids)).get(options.get("sorted_by_place"), measures[0].id)
        sorted_by = options.keep(
            "sorted_by", lambda: ids[header.sortIndicatorSection()], usual, ids
        )
        descending = options.keep("descending", self._descends, True, (False, True))
        section = ids.index(sorted_by)
        header.setSortIndicator(
            section, Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        )
        header.sortIndicatorChanged.connect(self.refresh)
        self.picked.connect(self._select)

    def refresh(self) -> None:
        self.highlight(self.view.selected_sites, self.view.selection.focus_in(self.sites))
        section, descending = self.horizontalHeader().sortIndicatorSection(), self._descends()
        if self._sorted_by == (section, descending):
            self.view.abandon("Sorting sites")
            return

        def show(order: Ints) -> None:
            self._sorted_by = (section, descending)
            self.reorder(order[::-1] if descending else order)

        key, size = self._columns[section][1], WORK_PER_SITE * len(self.sites)
        self.view.compute("Sorting sites", size, lambda _: np.argsort(key(), kind="stable"), show)

    def _descends(self) -> bool:
        return self.horizontalHeader().sortIndicatorOrder() is Qt.SortOrder.DescendingOrder

    def _select(self, picked: Flags, toggle: bool) -> None:
        focus = int(self.records.order[self.currentIndex().row()])
        self.view.select_sites(toggled(self.view.selected_sites, picked, toggle), focus)

    def _places(self) -> dict[str, tuple[TableColumn, SortKey]]:
        sites, names = self.sites, self.sequences.names
        starts = numbered(self.sequences, sites.sequence, sites.start)
        width = max(2 * PADDING + 8 * len(f"{starts.max(initial=1):,}"), 52)
        sequence = TableColumn(
            "Sequence", "The first word of its header.", 98, lambda i: names[sites.sequence[i]]
        )
        counting = "On the plus strand, without gaps: from 1, or by a name’s /150-408."
        start = TableColumn("Start", counting, width, lambda i: f"{starts[i]:,}", numeric=True)
        strand = TableColumn("±", "The strand.", 28, lambda i: "−" if sites.reverse[i] else "+")
        places: list[tuple[str, TableColumn, SortKey, bool]] = [
            ("sequence", sequence, lambda: sites.sequence, len(names) > 1),
            ("start", start, lambda: starts, True),
            ("strand", strand, lambda: sites.reverse, self.view.report.oriented),
        ]
        return {id: (column, key) for id, column, key, telling in places if telling}

    def _letters(self) -> tuple[TableColumn, SortKey]:
        sites, sequences = self.sites, self.sequences

        def words() -> NDArray[np.bytes_]:
            batches = np.array_split(np.arange(len(sites)), len(sites) // 20_000 + 1)
            letters = np.concatenate([sites.take(batch).letters(sequences) for batch in batches])
            return letters.view(f"S{sites.width}").ravel()

        width = 2 * PADDING + CELL_WIDTH * (sites.width + 2 * FLANK)
        meaning = "Read on its own strand, between its flanks."
        return TableColumn(
            "Site", meaning, width, self.view.report.letters, draw=self._draw_letters
        ), words

    def _draw_letters(self, sketch: Sketch, rect: QRectF, site: int) -> None:
        alphabet = self.sequences.alphabet
        cells = self.sites.take(np.array([site])).letters(self.sequences, FLANK)
        lower, blank = len(alphabet.symbols), 2 * len(alphabet.symbols)
        flanks = np.r_[:FLANK, -FLANK:0]
        cells[0, flanks] = np.where(
            cells[0, flanks] == alphabet.gap, blank, cells[0, flanks] + lower
        )
        with sketch.clipped(rect):
            rect.setWidth(CELL_WIDTH * cells.shape[1])
            stamp_cells(sketch, rect, alphabet, cells)
            for left in (rect.left(), rect.right() - FLANK * CELL_WIDTH):
                veil = QRectF(left, rect.top(), FLANK * CELL_WIDTH, rect.height())
                sketch.box(veil, sketch.theme.ground, 0.55)


def _measured(measure: Measure) -> tuple[TableColumn, SortKey]:
    width = max(round(lettering.metrics(12).horizontalAdvance(measure.title)) + 2 * PADDING + 6, 52)
    exact = measure.values if measure.log_odds is None else measure.log_odds
    column = TableColumn(measure.title, measure.meaning, width, measure.show, numeric=True)
    return column, lambda: np.where(np.isnan(exact), -np.inf, exact)
