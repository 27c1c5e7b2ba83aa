"""The sortable table of a motif's sites, with their flanks."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt

from motifstudio.analyses.common.columns import DataColumn, LazyValues
from motifstudio.analyses.common.site_positions import context_columns, position_columns
from motifstudio.analyses.common.site_report import Measure
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.cells import stamp_cells
from motifstudio.figures.parts.painter import Painter
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.gui.controls.lists import PADDING, ColumnTable
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.project.selection import toggled

FLANK = 4
CELL_WIDTH = 9
WORK_PER_SITE = 40
_NUMBER = re.compile(r"\d+")

SortKey = Callable[[], NDArray[Any]]


class SiteTable(ColumnTable):
    def __init__(self, view: MotifView[Any]) -> None:
        super().__init__("Sites", view.theme)
        self.view, self.sites, self.sequences = view, view.sites, view.sequences
        measures, sites = view.report.measures, self.sites
        self.stretches = PlacedStretches.of(sites, self.sequences)
        context = context_columns(self.stretches)
        places, rest = [*self._places()], [self._letters(), *map(_measured, measures)]
        around = [column._replace(id=id) for id, column in context.items()]
        # There is room in sight for two: the gene and its distance, or the region and its score.
        columns = [*places, *around[:2], *rest, *around[2:]]
        ids = [column.id for column in columns]
        self._keys: dict[str, SortKey] = {each.id: partial(_exact, each) for each in measures}
        """For the columns that do not sort by what they show."""
        self._keys["site"] = self._words
        self._keys |= {id: partial(self._context_order, id) for id in context}
        self._keys["sequence"] = self._sequence_order
        self._sorted_by: tuple[int, bool] | None = None
        self.cell_painters["Site"] = self._draw_letters
        self.display(columns)
        header, options = self.horizontalHeader(), view.presenter.options
        header.setSortIndicatorShown(True)
        # Version 1 saved only the column's place, whose meaning depends on the report's columns.
        by_place = dict(enumerate(column.id for column in (*places, *rest)))
        usual = by_place.get(options.get("sorted_by_place"), measures[0].id)
        sorted_by = options.keep(
            "sorted_by", lambda: ids[header.sortIndicatorSection()], usual, ids
        )
        descending = options.keep("descending", self._descends, True, (False, True))
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        header.setSortIndicator(ids.index(sorted_by), order)
        header.sortIndicatorChanged.connect(self.refresh)
        self.picked.connect(self._select)

    def refresh(self) -> None:
        self.highlight(self.view.presenter.selected_sites, self.view.selection.focus_in(self.sites))
        section, descending = self.horizontalHeader().sortIndicatorSection(), self._descends()
        if self._sorted_by == (section, descending):
            self.view.abandon("Sorting sites")
            return

        def show(order: Ints) -> None:
            self._sorted_by = (section, descending)
            self.reorder(order[::-1] if descending else order)

        column, size = self.records.columns[section], WORK_PER_SITE * len(self.sites)
        key = self._keys.get(column.id, partial(np.asarray, column.values))
        self.view.compute("Sorting sites", size, lambda _: np.argsort(key(), kind="stable"), show)

    def _descends(self) -> bool:
        return self.horizontalHeader().sortIndicatorOrder() is Qt.SortOrder.DescendingOrder

    def _select(self, picked: Flags, toggle: bool) -> None:
        focus = int(self.records.order[self.currentIndex().row()])
        self.view.select_sites(toggled(self.view.presenter.selected_sites, picked, toggle), focus)

    def _places(self) -> Iterator[DataColumn]:
        shown = position_columns(self.stretches, 98)
        wanted = {
            "sequence": len(self.sequences) > 1,
            "start": True,
            "strand": self.view.report.oriented,
        }
        return (shown[id]._replace(id=id) for id in wanted if wanted[id])

    def _sequence_order(self) -> Ints:
        """Sequences keep their order, but those with places go along their chromosomes."""
        if self.sequences.known_places is None:
            return self.sites.sequence
        chromosomes = self.stretches.chromosomes(lambda name: _NUMBER.sub(_padded, name))
        ranks: Ints = np.lexsort((self.stretches.located.start, chromosomes.astype(str))).argsort()
        return ranks

    def _context_order(self, id: str) -> NDArray[Any]:
        values = self.stretches.context()[id]
        return np.array([np.nan if value is None else value for value in values.tolist()])

    def _letters(self) -> DataColumn:
        width = 2 * PADDING + CELL_WIDTH * (self.sites.width + 2 * FLANK)
        meaning = "Read on its own strand, between its flanks."
        letters = LazyValues(len(self.sites), self.view.report.letters)
        return DataColumn("site", letters, "Site", width, meaning)

    def _words(self) -> NDArray[np.bytes_]:
        sites = self.sites
        batches = np.array_split(np.arange(len(sites)), len(sites) // 20_000 + 1)
        letters = np.concatenate([sites.take(batch).letters(self.sequences) for batch in batches])
        return letters.view(f"S{sites.width}").ravel()

    def _draw_letters(self, painter: Painter, rect: QRectF, site: int) -> None:
        alphabet = self.sequences.alphabet
        cells = self.sites.take(np.array([site])).letters(self.sequences, FLANK)
        lower, blank = len(alphabet.symbols), 2 * len(alphabet.symbols)
        flanks = np.r_[:FLANK, -FLANK:0]
        cells[0, flanks] = np.where(
            cells[0, flanks] == alphabet.gap, blank, cells[0, flanks] + lower
        )
        with painter.clipped(rect):
            rect.setWidth(CELL_WIDTH * cells.shape[1])
            stamp_cells(painter, rect, alphabet, cells)
            for left in (rect.left(), rect.right() - FLANK * CELL_WIDTH):
                veil = QRectF(left, rect.top(), FLANK * CELL_WIDTH, rect.height())
                painter.box(veil, painter.theme.ground, 0.55)


def _padded(number: re.Match[str]) -> str:
    """So that chr2 comes before chr10."""
    return number[0].zfill(12)


def _measured(measure: Measure) -> DataColumn:
    width = max(round(lettering.metrics(12).horizontalAdvance(measure.title)) + 2 * PADDING + 6, 52)
    rows = range(len(measure.values))
    return DataColumn(measure.id, rows, measure.title, width, measure.meaning, measure.show)


def _exact(measure: Measure) -> Floats:
    exact = measure.values if measure.log_odds is None else measure.log_odds
    return np.where(np.isnan(exact), -np.inf, exact)
