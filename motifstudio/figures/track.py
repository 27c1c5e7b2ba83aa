"""Bits per letter along the sequence, over its features and motif sites."""

from collections.abc import Sequence
from itertools import chain
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from motifstudio.analyses.common.numbering import residue_numbers
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.compare.cost_track import CostTracks, Sample
from motifstudio.core.sequences import Sequences
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.features import FeatureTrack, covered_stretches
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.painter import Painter, rectangles
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table

LETTERS, SITES = 15.0, 8.0
MOST_RECORD_MARKS = 100


class TrackFigure(Browser):
    """Records lie end to end. Sites and features are drawn under the plot, above the axis."""

    top = 22.0

    def __init__(self, theme: Theme, sequences: Sequences, reports: Sequence[SiteReport]) -> None:
        super().__init__(theme, len(sequences.codes))
        self.sequences, self.reports = sequences, reports
        self.features = FeatureTrack(sequences.features, sequences.offsets)
        self.site_starts = [
            (r.sites.start + sequences.offsets[r.sites.sequence])[r.believed] for r in reports
        ]
        self.content, self.marked = CostTracks(), list[tuple[range, str]]()
        self.under = LETTERS + SITES * len(reports) + self.features.height
        self.usual_height = 190 + self.under
        self.box.sigXRangeChanged.connect(self._resample)
        self._samples: list[Sample] = []

    def display(self, content: CostTracks) -> None:
        self.content, self.y_title = content, content.title
        self._resample()

    def mark(self, stretches: list[tuple[range, str]]) -> None:
        """Shade these stretches, each in the theme's hue of that name."""
        self.marked = stretches
        self.update()

    def on_paper(self, theme: Theme, whole: bool) -> Self:
        copy = super().on_paper(theme, whole)
        copy.mark(self.marked)
        copy.display(self.content)
        return copy

    def table(self) -> Table:
        """The points that are drawn."""
        pairs = list(zip(self.content.tracks, self._samples, strict=True))
        places = {"position": self._samples[0].positions + 0.5 if pairs else np.zeros(0)}
        return places | {track.name: sample.mean for (track, _), sample in pairs}

    def _resample(self) -> None:
        points = 300 if self.content.spread else 220
        self._samples = [track.sample(self.span, points) for track, _ in self.content.tracks]
        spread = self.content.spread
        extremes = [(s.lowest, s.highest) if spread else (s.mean,) for s in self._samples]
        values = np.concatenate([[0.0, 0.1], *chain(*extremes)])
        self.set_ranges(self.x_range, (float(values.min()) * 1.05, float(values.max()) * 1.08))

    def draw_marks(self, painter: Painter) -> None:
        theme, area, content = self.theme, self.area, self.content
        colours = [theme.series(colour) for _, colour in content.tracks]
        self.draw_legend(painter, [(track.name, theme.series(i)) for track, i in content.tracks])
        with painter.clipped(area.adjusted(0, 0, 0, self.under)):
            for stretch, hue in self.marked:
                left = self.to_x(float(stretch.start))
                width = max(self.letter_width * len(stretch), 2)
                band = QRectF(left, area.top(), width, area.height()) & area
                painter.box(band, theme.hues[hue], 0.2)
            self._draw_record_ends(painter)
            painter.line(area.left(), self.to_y(0.0), area.right(), self.to_y(0.0), theme.rule)
            for sample, colour in zip(self._samples, colours, strict=True):
                if content.spread:
                    self._draw_spread(painter, sample, colour)
                painter.polyline(self.curve(sample.positions, sample.mean), colour)
            self._draw_beneath(painter, area.bottom() + 2)

    def _draw_spread(self, painter: Painter, sample: Sample, colour: str) -> None:
        width = self.area.width() / max(len(sample.mean) - 3, 1)
        lefts, tops = self.to_x(sample.positions) - width / 2, self.to_y(sample.highest)
        painter.boxes(rectangles(lefts, tops, width, self.to_y(sample.lowest) - tops), colour, 0.25)

    def _draw_record_ends(self, painter: Painter) -> None:
        first, last = np.searchsorted(self.sequences.offsets, [self.span.start + 1, self.span.stop])
        for end in self.sequences.offsets[first:last] if last - first <= MOST_RECORD_MARKS else ():
            x = self.to_x(float(end))
            painter.line(x, self.area.top(), x, self.area.bottom(), self.theme.rule, dashed=True)

    def _draw_beneath(self, painter: Painter, top: float) -> None:
        self.draw_letters(painter, top, LETTERS - 2, self.sequences, range(self.length))
        for index, (report, starts) in enumerate(zip(self.reports, self.site_starts, strict=True)):
            width, y = report.sites.width, top + LETTERS + SITES * index
            first, last = np.searchsorted(starts, [self.span.start - width, self.span.stop])
            lefts = self.to_x(starts[first:last].astype(float))
            runs = covered_stretches(lefts, lefts + self.letter_width * width, int(self.width))
            marks = [QRectF(left, y, right - left, SITES - 2) for left, right in runs]
            painter.boxes(marks, self.theme.series(index + 3))
        self.features.draw(painter, self, top + LETTERS + SITES * len(self.reports), 0)

    def spot_at(self, point: QPointF) -> Spot | None:
        return Spot(column=int(self.value_at(point.x()))) if self.area.contains(point) else None

    def describe(self, point: QPointF) -> str:
        position = int(self.value_at(point.x()))
        below = point.y() - self.area.bottom() - 2 - LETTERS
        if position not in self.span:
            return ""
        if below >= SITES * len(self.reports):
            top = point.y() - below + SITES * len(self.reports)
            return self.features.describe(self, point, top, 0)
        if below >= 0:
            return f"Sites of {self.reports[int(below // SITES)].name}"
        values = (
            f"{track.name}: {np.interp(position + 0.5, sample.positions, sample.mean):.3f} bits"
            for (track, _), sample in zip(self.content.tracks, self._samples, strict=True)
        )
        record, within = self.sequences.place(position)
        residue = residue_numbers(self.sequences, record).of(within)
        return "\n".join([f"{self.sequences.names[record]} {residue:,}", *values])
