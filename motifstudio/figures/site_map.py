"""Sites along the sequences: a row for each, with its features."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core.arrays import Codes, Flags
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome
from motifstudio.core.sequences import Feature, Sequences
from motifstudio.core.sites import Windows
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.features import FeatureTrack
from motifstudio.figures.parts.figure import ScrollRange, Spot
from motifstudio.figures.parts.painter import Painter, rectangles
from motifstudio.figures.theme import Theme
from motifstudio.formats.chromosome_names import UNMATCHED
from motifstudio.formats.nearest_genes import homes_of

SHORTEST_ROW, TALLEST_ROW = 24.0, 240.0
LETTER_HEIGHT = 12.0
MOST_PRINTED_ROWS = 800


class MapFigure(Browser):
    """Scrolls by rows. A spot's row is a site of the first motif."""

    top = 24.0

    def __init__(self, theme: Theme, sequences: Sequences, reports: Sequence[SiteReport]) -> None:
        super().__init__(theme, int(sequences.lengths.max()))
        self.sequences, self.reports = sequences, reports
        self.features = FeatureTrack(sequences.features)
        self.rows = range(len(sequences))
        self.shown: list[Flags] = [report.believed for report in reports]
        self.selected: Flags | None = None
        self.genome: Genome | None = None
        """Has the letters that the sequences did not keep. Reading it must be quick by now."""
        self.shortest_row = SHORTEST_ROW + self.features.height
        self.left = 104.0
        self.y_ticks = None

    def display(self, shown: list[Flags], selected: Flags | None) -> None:
        self.shown, self.selected = shown, selected
        self.update()

    def show_features(self, features: FeatureTrack) -> None:
        self.features, self.shortest_row = features, SHORTEST_ROW + features.height
        self.update()

    def codes_of(self, sequences: Sequences, shown: range) -> Codes:
        if self.genome:
            row, start = sequences.place(shown.start)
            with suppress(UserError):  # The file has gone since.
                return self.genome.fetch(row, start, start + len(shown))[0]
        return super().codes_of(sequences, shown)

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.display(self.shown, self.selected)
        copy.features, copy.genome = self.features, self.genome
        copy.rows, copy.shortest_row = self.rows if whole else self._visible_rows(), 0.1
        if len(copy.rows) > MOST_PRINTED_ROWS:
            raise UserError(
                f"A map can hold {MOST_PRINTED_ROWS} sequences. Export the part on screen."
            )
        return copy

    def height_for(self, width: float) -> float:
        sites = max(len(self.rows) * (SHORTEST_ROW - 4), 70)
        return self.top + self.bottom + sites + len(self.rows) * self.features.height

    @property
    def row_height(self) -> float:
        share = self.area.height() / len(self.rows)
        return max(self.shortest_row, min(share, TALLEST_ROW + self.features.height))

    def _visible_rows(self) -> range:
        return self.rows[self.scrolled_y : self.scrolled_y + self._capacity]

    @property
    def _capacity(self) -> int:
        return max(int(self.area.height() / self.row_height + 1e-6), 1)

    def scroll_ranges(self) -> tuple[ScrollRange, ScrollRange]:
        return ScrollRange(), ScrollRange(max(len(self.rows) - self._capacity, 0), self._capacity)

    def reveal(self, site: int) -> None:
        sites = self.reports[0].sites
        row, start = int(sites.sequence[site]), int(sites.start[site])
        if row not in self._visible_rows():
            self.scroll_to(0, row - self._capacity // 2)
        if start not in self.span:
            self.look_at(start - len(self.span) / 2, start + len(self.span) / 2)

    def zoom_to(self, site: int) -> None:
        """Close enough to read its letters."""
        sites = self.reports[0].sites
        self.reveal(site)
        self.frame(int(sites.start[site]), int(sites.start[site]) + sites.width)

    def _band(self, row: int) -> QRectF:
        """Where a row's sites go. Its features lie beneath."""
        area = self.area
        top = area.top() + self.row_height * (row - self._visible_rows().start)
        return QRectF(area.left(), top, area.width(), self.row_height - self.features.height)

    def draw_marks(self, painter: Painter) -> None:
        theme, sequences = self.theme, self.sequences
        self.draw_legend(painter, [(r.name, theme.series(i)) for i, r in enumerate(self.reports)])
        for row in self._visible_rows():
            band = self._band(row)
            middle, within = band.center().y(), range(*sequences.offsets[row : row + 2])
            name = sequences.names[row]
            painter.text(self.left - 8, middle, name, theme.ink, "right", room=self.left - 10)
            with painter.clipped(self.area):
                top = middle - LETTER_HEIGHT / 2
                lettered = self.draw_letters(painter, top, LETTER_HEIGHT, sequences, within)
                if not lettered and len(within) > self.span.start:
                    end = min(self.to_x(float(len(within))), band.right())
                    painter.line(band.left(), middle, end, middle, theme.tint(theme.muted, 0.6))
                clearance = LETTER_HEIGHT / 2 * lettered
                self._draw_sites(painter, row, clearance)
                if self.features.height:
                    self.features.draw(painter, self, band.bottom(), row)

    def _draw_sites(self, painter: Painter, row: int, clearance: float) -> None:
        theme = self.theme
        for index, report in reversed(list(enumerate(self.reports))):
            near = sites_near(report.sites, row, self.span)
            draw = partial(draw_sites, painter, self, self._band(row), clearance, report, near)
            faded = index > 0 or self.selected is not None
            draw(self.shown[index], theme.tint(theme.series(index), 0.45 if faded else 1))
            if index == 0 and self.selected is not None:
                draw(self.selected, theme.accent)

    def _row_at(self, point: QPointF) -> int | None:
        row = self._visible_rows().start + int((point.y() - self.area.top()) // self.row_height)
        return row if row in self._visible_rows() and self.area.contains(point) else None

    def spot_at(self, point: QPointF) -> Spot | None:
        row = self._row_at(point)
        if row is None or not self.reports or not self._band(row).contains(point):
            return None
        sites, position = self.reports[0].sites, self.value_at(point.x())
        slack = 2 / self.letter_width
        near = sites_near(sites, row, range(int(position - slack), int(position + slack) + 1))
        under = near.start + np.flatnonzero(self.shown[0][near])
        if not len(under):
            return None
        on_this_side = sites.reverse[under] == (point.y() > self._band(row).center().y())
        return Spot(row=int(under[np.lexsort((sites.bits[under], on_this_side))[-1]]))

    def describe(self, point: QPointF) -> str:
        row, spot = self._row_at(point), self.spot_at(point)
        if spot and spot.row is not None:
            report = self.reports[0]
            values = (f"{m.title}: {m.show(spot.row)}" for m in report.measures)
            return "\n".join([report.place(spot.row), report.letters(spot.row), *values])
        if row is not None and point.y() > self._band(row).bottom():
            return self.features.describe(self, point, self._band(row).bottom(), row)
        return ""


def gene_features(sequences: Sequences) -> list[Feature]:
    """The genes on the sequences that are whole chromosomes."""
    if (genes := sequences.genes) is None or sequences.known_places:
        return []
    homes = homes_of(genes, sequences.names)[genes.chromosome]
    columns = (column.tolist() for column in (homes, genes.starts, genes.ends, genes.reverse))
    return [
        Feature(home, start, end, reverse, "gene", name)
        for home, start, end, reverse, name in zip(*columns, genes.names, strict=True)
        if home != UNMATCHED
    ]


def sites_near(sites: Windows, sequence: int, span: range) -> slice:
    """The sites of one sequence that overlap `span`."""
    first, last = np.searchsorted(sites.sequence, [sequence, sequence + 1])
    low, high = np.searchsorted(sites.start[first:last], [span.start - sites.width + 1, span.stop])
    return slice(first + low, first + high)


def draw_sites(
    painter: Painter,
    browser: Browser,
    band: QRectF,
    clearance: float,
    report: SiteReport,
    near: slice,
    chosen: Flags,
    colour: str,
) -> None:
    """A block's height is its site's share of the best match."""
    starts, strengths = report.sites.start[near], report.strengths[:, near] * chosen[near]
    if len(starts) > band.width():
        # Too many to tell apart, so each pixel keeps the tallest on each strand.
        pixels = np.linspace(starts[0], starts[-1], int(band.width())).astype(np.int64)
        firsts = np.unique(starts.searchsorted(pixels))
        starts, strengths = starts[firsts], np.maximum.reduceat(strengths, firsts, axis=1)
    reverse, sites = np.nonzero(strengths)
    lefts, middle = browser.to_x(starts[sites].astype(float)), band.center().y()
    heights = (band.height() / 2 - clearance - 1) * strengths[reverse, sites]
    tops = np.where(reverse, middle + clearance, middle - clearance - heights)
    width = max(browser.letter_width * report.sites.width, 1.0)
    painter.boxes(rectangles(lefts, tops, width, heights), colour)
