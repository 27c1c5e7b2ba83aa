"""Where the information lies along a sequence, and what repeats what."""

from collections.abc import Callable
from functools import partial

import numpy as np

from motifstudio.analyses.common.numbering import numbers_from
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.compare import Comparison, repeats
from motifstudio.analyses.compare.cost_track import CostTracks, TrackChoice, tracks_for
from motifstudio.core import wording
from motifstudio.figures.dot_plot import DotPlotFigure
from motifstudio.figures.pair_alignment import AlignedRow, PairAlignmentFigure
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme
from motifstudio.figures.track import TrackFigure
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views import captions
from motifstudio.gui.views.comparing.track_options import TrackOptions
from motifstudio.gui.views.view import HEAVY_WORK, View
from motifstudio.gui.views.zoom_bar import ZoomBar
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

HINT = "Click a dip, or a line of the dot plot, to see the two copies aligned."
MOST_MOTIFS = 4


class InformationView(View):
    title = "Information"

    def __init__(self, workspace: Workspace, address: Address, comparison: Comparison) -> None:
        super().__init__(workspace, address)
        self.comparison, self.chosen = comparison, -1
        self._around: int | None = None
        self._drawn: TrackChoice | None = None
        self.track = Canvas(
            TrackFigure(self.theme, comparison.sequences, self._motifs()),
            "Bits per letter",
            scrolls=False,
        )
        self.dots = Canvas(
            DotPlotFigure(self.theme, comparison), "Dot plot of repeats", scrolls=False
        )
        self.copies: Canvas[Figure] = Canvas(Remark(self.theme, HINT), "The two copies")
        self.zoomable = self.track.figure
        _link(self.track.figure, self.dots.figure)
        self.track.figure.picked.connect(self._click_track)
        self.dots.figure.picked.connect(self._pick_dot)
        self.body.addWidget(ZoomBar(self.track.figure))
        self.body.addWidget(panes((self.track, 10), (self.dots, 8), (self.copies, 4)), 1)

        self.options = TrackOptions(comparison.tracked, comparison.sequences.alphabet, self.memory)
        self.options.edited.connect(self.refresh)
        found = comparison.repeats
        self.repeat_list = ColumnTable("Repeats", self.theme)
        self.repeat_list.display(
            len(found),
            [
                TableColumn(
                    "Start",
                    "Of the later copy.",
                    78,
                    lambda i: f"{numbers_from(comparison.sequences, found.start[i]).first:,}",
                    True,
                ),
                TableColumn("Length", "", 62, lambda i: f"{found.end[i] - found.start[i]:,}", True),
                TableColumn(
                    "Same",
                    "The share of letters that match the source.",
                    52,
                    lambda i: f"{found.identity[i]:.0%}",
                    True,
                ),
                TableColumn(
                    "Bits",
                    "Saved by copying.",
                    62,
                    lambda i: wording.number(found.bits_saved[i], 0),
                    True,
                ),
            ],
        )
        self.repeat_list.reorder(np.argsort(-found.bits_saved))
        self.repeat_list.visited.connect(self._visit)
        heading = label("REPEATS", "section")
        self.add_to_inspector(self.options, heading, self.repeat_list)
        if len(found):
            self.stretch_inspector(self.repeat_list)
        else:
            for unneeded in (self.dots, self.copies, heading, self.repeat_list):
                unneeded.hide()
        self.headline.setText(repeats.summary(comparison))
        chosen = self.memory.keep("repeat", lambda: self.chosen, -1, range(-1, len(found)))
        within = range(found.start[chosen], found.end[chosen]) if chosen >= 0 else range(0)
        around = self.memory.keep("around", lambda: self._around, None, within)
        if chosen >= 0:
            self.choose(chosen, around)

    @property
    def shows_part(self) -> bool:
        return self.track.figure.zoomed

    def refresh(self) -> None:
        wanted = self.options.value()

        def show(tracks: CostTracks) -> None:
            self._drawn = wanted
            self.track.figure.display(tracks)

        if wanted == self._drawn:
            self.abandon("Smoothing the track")
        else:
            self.compute(
                "Smoothing the track",
                HEAVY_WORK,
                partial(tracks_for, self.comparison, wanted),
                show,
                "coding",
            )

    def choose(self, index: int, around: int | None = None) -> None:
        comparison, found = self.comparison, self.comparison.repeats
        if around is not None:
            around = int(np.clip(around, found.start[index], found.end[index] - 1))
        self.chosen, self._around = index, around
        self.headline.setText(repeats.sentence(comparison, index))
        self.dots.figure.display(index)
        self.repeat_list.highlight(np.arange(len(found)) == index)
        source = [(range(found.source_start[index], found.source_end[index]), "amber")]
        self.track.figure.mark(
            [
                (range(found.start[index], found.end[index]), "sky"),
                *source * (not found.in_context[index]),
            ]
        )
        self.compute(
            "Aligning the copies",
            HEAVY_WORK,
            lambda _: repeats.aligned(comparison, index, around),
            self._show_copies,
            "coding",
        )

    def _show_copies(self, copies: repeats.AlignedCopies) -> None:
        comparison, found = self.comparison, self.comparison.repeats
        origin = (
            comparison.context
            if comparison.context and found.in_context[self.chosen]
            else comparison.sequences
        )
        step = -1 if found.reverse[self.chosen] else 1
        copy = numbers_from(comparison.sequences, copies.positions[0])
        source = numbers_from(origin, copies.source_positions[min(step, 0)])
        rows = (
            AlignedRow("copy", copies.copy, *copy),
            AlignedRow("source", copies.source, source.first, source.step * step),
        )
        self.copies.display(PairAlignmentFigure(self.theme, origin.alphabet, rows))

    def _motifs(self) -> list[SiteReport]:
        """Those found in the same input."""
        siblings = reversed(self.workspace.document.children(self.item.parent))
        length = len(self.comparison.sequences.codes)
        reports = (report for item in siblings for report in item.leading_reports)
        return [report for report in reports if len(report.sequences.codes) == length][:MOST_MOTIFS]

    def _click_track(self, pick: Pick) -> None:
        position, slack = pick.latest.column or 0, 3 / self.track.figure.letter_width
        if (index := repeats.repeat_at(self.comparison, position, slack)) is not None:
            self.choose(index, position)
        elif self.comparison.repeats_from is None:
            self.workspace.announced.emit(repeats.NOT_SEARCHED)
        else:
            self.workspace.announced.emit("No repeat was found there.")

    def _pick_dot(self, pick: Pick) -> None:
        if pick.released and pick.latest.row is not None:
            self.choose(pick.latest.row)

    def _visit(self, index: int) -> None:
        found = self.comparison.repeats
        if found.start[index] not in self.track.figure.span:
            self.track.figure.frame(int(found.start[index]), int(found.end[index]))
        self.choose(index)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        track = self.track.figure.on_paper(theme, whole)
        if not len(self.comparison.repeats):
            return [track]
        dots = self.dots.figure.on_paper(theme, whole)
        track.left = dots.left
        return [track, dots, *([self.copies.figure.on_paper(theme, False)] * (self.chosen >= 0))]

    def caption(self, whole: bool = True) -> str:
        track, choice = self.track.figure, self._drawn or self.options.value()
        unit, found = self.comparison.sequences.alphabet.unit, self.comparison.repeats
        models = captions.listed(list(choice.names)) or "no model"
        less = f", less its cost under {choice.baseline}" * bool(choice.baseline)
        has_strands = self.comparison.sequences.alphabet.is_nucleotide
        motifs = captions.listed([report.name for report in track.reports])
        return captions.paragraph(
            f"Information along {self.subject}: the cost of each {unit} under {models}{less}.",
            captions.stretch(track, whole),
            f"Lines are means in windows of {choice.window:,} {unit}s, and shading their range."
            if choice.window
            else "Each point is the mean of the stretch that it covers.",
            len(track.sequences) > 1 and "The sequences lie end to end.",
            motifs and f"The rows of marks are the sites of {motifs}.",
            track.sequences.features and captions.FEATURES,
            len(found)
            and f"The dot plot draws each repeat (n = {len(found):,}) against its source"
            f"{': blue if forward, red if reverse complement' * has_strands}.",
            self.chosen >= 0 and self._describe_repeat(),
        )

    def _describe_repeat(self) -> str:
        copies = self.copies.figure
        return captions.paragraph(
            "One repeat is circled, shaded on the track and aligned beneath.",
            repeats.sentence(self.comparison, self.chosen),
            isinstance(copies, PairAlignmentFigure) and captions.pair_key(copies, whole=False),
        )

    def table(self) -> Callable[[], Table]:
        return (
            partial(repeats.table, self.comparison)
            if len(self.comparison.repeats)
            else self.track.figure.table
        )


def _link(one: Browser, other: Browser) -> None:
    one.left = other.left
    for leader, follower in ((one, other), (other, one)):
        leader.box.sigXRangeChanged.connect(partial(_follow, leader, follower))


def _follow(leader: Browser, follower: Browser, *_: object) -> None:
    if follower.x_range != leader.x_range:
        follower.look_at(*leader.x_range)
