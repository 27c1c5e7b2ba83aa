"""Which model gives the shortest message, where the information lies, and what repeats what."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses.common.captions import paragraph
from motifstudio.analyses.common.numbering import numbers_from
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.compare import Comparison, prose, repeats
from motifstudio.analyses.compare.cost_track import CostTracks, TrackChoice, tracks_for
from motifstudio.figures.dot_plot import DotPlotFigure
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.pair_alignment import AlignedRow, PairAlignmentFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme
from motifstudio.figures.track import TrackFigure
from motifstudio.figures.views.captions import message_key, pair_key, stretch
from motifstudio.figures.views.options import Option
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document

HINT = "Click a dip, or a line of the dot plot, to see the two copies aligned."
MOST_MOTIFS = 4
WINDOWS = (None, 5, 20, 100, 500, 2_000, 10_000, 100_000)


class ComparisonPresenter(Presenter[Comparison]):
    id, title = "models", "Models"

    def setup(self) -> None:
        self.headline = self.content.summary
        self.bars = self.add("messages", MessagesFigure(self.theme, self.content.messages), 345)

    def caption(self, whole: bool = True) -> str:
        source = self.item.sources.get("context")
        context = source.name if source else None
        return prose.of_messages(self.subject, context, self.content, message_key(self.bars))

    def table(self) -> Callable[[], Table]:
        return self.content.table


class InformationPresenter(Presenter[Comparison]):
    id, title, order = "information", "Information", 10
    cropped = "track"

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        content = document[address.key].content
        return isinstance(content, Comparison) and bool(content.tracked)

    def setup(self) -> None:
        comparison, theme, add = self.content, self.theme, self.options.add
        sequences, names, found = comparison.sequences, comparison.tracked, comparison.repeats
        self.track = self.add("track", TrackFigure(theme, sequences, self._motifs()), 265)
        self.dots = self.add("dots", DotPlotFigure(theme, comparison), 213)
        self.add("copies", Remark(theme, HINT), 106)
        self.zoomable = self.track
        self.track.link(self.dots)

        self.models = {name: self.options.flag(f"show {name}", name == names[0]) for name in names}
        self.baseline = add("baseline", None, {None: "Nothing", **{name: name for name in names}})
        unit = sequences.alphabet.unit
        windows = {size: f"{size:,} {unit}s" if size else "Follow the zoom" for size in WINDOWS}
        self.window = add("smoothing", None, windows)
        self.repeat = add("repeat", -1, range(-1, len(found)))
        chosen = self.repeat.value
        within = range(found.start[chosen], found.end[chosen]) if chosen >= 0 else range(0)
        self.around: Option[int | None] = add("around", None, within)
        """Where a repeat that is too long to align whole was clicked."""
        self._summary = repeats.summary(comparison)

    def _motifs(self) -> list[SiteReport]:
        """Those found in the same input."""
        siblings = reversed(self.document.children(self.item.parent))
        length = len(self.content.sequences.codes)
        reports = (report for item in siblings for report in item.leading_reports)
        return [report for report in reports if len(report.sequences.codes) == length][:MOST_MOTIFS]

    @property
    def choice(self) -> TrackChoice:
        names = tuple(name for name, shown in self.models.items() if shown.value)
        return TrackChoice(names, self.baseline.value, self.window.value)

    @property
    def tracks(self) -> CostTracks:
        run = partial(tracks_for, self.content, self.choice)
        return self.work("Smoothing the track", self.choice, run, kernels="coding")

    @property
    def copies(self) -> repeats.AlignedCopies | None:
        if self.repeat.value < 0:
            return None
        inputs = self.repeat.value, self.around.value
        run = partial(repeats.aligned, self.content, *inputs)
        return self.work("Aligning the copies", inputs, lambda _: run(), kernels="coding")

    def draw(self) -> None:
        found, index = self.content.repeats, self.repeat.value
        self.headline = self._summary if index < 0 else repeats.sentence(self.content, index)
        if index >= 0:
            self.dots.display(index)
            copy = range(found.start[index], found.end[index]), "sky"
            source = range(found.source_start[index], found.source_end[index]), "amber"
            self.track.mark([copy] if found.in_context[index] else [copy, source])
        if self.tracks is not self.track.content:
            self.track.display(self.tracks)
        if copies := self.copies:
            self.redraw("copies", (index, copies), partial(self._alignment, index, copies))

    def _alignment(self, index: int, copies: repeats.AlignedCopies) -> PairAlignmentFigure:
        origin = repeats.origin_of(self.content, index)
        step = -1 if self.content.repeats.reverse[index] else 1
        copy = numbers_from(self.content.sequences, copies.positions[0])
        source = numbers_from(origin, copies.source_positions[min(step, 0)])
        rows = (
            AlignedRow("copy", copies.copy, *copy),
            AlignedRow("source", copies.source, source.first, source.step * step),
        )
        return PairAlignmentFigure(self.theme, origin.alphabet, rows)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        track = self.track.on_paper(theme, whole)
        if not len(self.content.repeats):
            return [track]
        dots = self.dots.on_paper(theme, whole)
        track.left = dots.left
        return [track, dots, *([self.shown["copies"].on_paper(theme, False)] * bool(self.copies))]

    def caption(self, whole: bool = True) -> str:
        motifs, extent = [report.name for report in self.track.reports], stretch(self.track, whole)
        track = prose.of_track(self.subject, self.content, self.choice, motifs, extent)
        if not isinstance(copies := self.shown["copies"], PairAlignmentFigure):
            return track
        return paragraph(track, prose.MARKED_REPEAT, self.headline, pair_key(copies, whole=False))

    def table(self) -> Callable[[], Table]:
        comparison = self.content
        return partial(repeats.table, comparison) if len(comparison.repeats) else self.track.table
