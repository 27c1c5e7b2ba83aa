"""Which model gives the shortest message, where the information lies, and what repeats what."""

import numpy as np

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.common.messages import shown_messages
from motifstudio.analyses.compare import repeats
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.comparison import ComparisonPresenter, InformationPresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import column, framed, grid, label
from motifstudio.gui.views.models import MESSAGE_LENGTH
from motifstudio.gui.views.view import View
from motifstudio.gui.views.zoom_bar import ZoomBar

PROBABILITY = "That it is the right one of these models, if all were as likely beforehand."
COMPARISON_GUIDE = {
    **MESSAGE_LENGTH,
    "null": "Every letter is equally likely.",
    "markov0, markov1, …": "Each letter depends on that many letters before it.",
    "repeats": "Stretches are imperfect copies of earlier ones; in DNA, on either strand.",
    "experts": "Many predictors are mixed by their recent success. "
    "It learns as it goes, so there is no model to state.",
}
SUBTRACT = "Show differences: below zero, a model beats this one."


class ComparisonView(View[ComparisonPresenter]):
    def build(self) -> None:
        comparison = self.presenter.content
        messages, letters = comparison.messages, max(comparison.letters, 1)
        model, data, total, probability = zip(*shown_messages(messages), strict=True)
        rates = [f"{message.total_bits / letters:.4f}" for message in messages]
        columns = [DataColumn("", [message.name for message in messages], "Model", 110)] + [
            DataColumn("", range(len(messages)), title, width, meaning, texts.__getitem__)
            for title, meaning, width, texts in (
                ("Model bits", "H: the cost of stating it.", 110, model),
                ("Data bits", "D|H: the cost of the data given it.", 130, data),
                ("Total", "The two together.", 130, total),
                ("Per letter", "The total, for each letter.", 90, rates),
                ("Probability", PROBABILITY, 100, probability),
            )
        ]
        numbers = ColumnTable("Message lengths", self.theme, columns)
        self.bars = self.canvas_of("messages", "Message lengths")
        self.add_panes(messages=(self.bars, 4), table=(numbers, 3))
        self.add_section("MODELS", *map(label, comparison.notices))
        self.explain_terms(COMPARISON_GUIDE)


class InformationView(View[InformationPresenter]):
    def build(self) -> None:
        presenter, found = self.presenter, self.presenter.content.repeats
        self.track = self.canvas_of("track", "Bits per letter", picked=self._pick_dip)
        self.dots = self.canvas_of("dots", "Dot plot of repeats", picked=self._pick_dot)
        self.copies = self.canvas_of("copies", "The two copies", scrolls=True)
        self.body.addWidget(ZoomBar(presenter.track))
        self.add_panes(track=(self.track, 10), dots=(self.dots, 8), copies=(self.copies, 4))

        self.models = {name: self.check_box(on, name) for name, on in presenter.models.items()}
        self.baseline = self.drop_down(presenter.baseline)
        self.smoothing = self.drop_down(presenter.window)
        form = form_layout(
            ("Subtract", self.baseline, SUBTRACT),
            ("Smoothing", self.smoothing, "The window that costs are averaged over."),
        )
        self.repeat_list = ColumnTable("Repeats", self.theme, repeats.columns(presenter.content))
        self.repeat_list.selected = np.arange(len(found)) == presenter.repeat.value
        self.repeat_list.reorder(np.argsort(-found.bits_saved))
        self.repeat_list.visited.connect(self._visit)
        options = framed(column(label("TRACK", "section"), grid(self.models.values(), 2), form))
        heading = label("REPEATS", "section")
        self.add_to_inspector(options, heading, self.repeat_list)
        if len(found):
            self.stretch_inspector(self.repeat_list)
        else:
            for unneeded in (self.dots, self.copies, heading, self.repeat_list):
                unneeded.hide()

    def choose(self, index: int, around: int | None = None) -> None:
        found = self.presenter.content.repeats
        if around is not None:
            around = int(np.clip(around, found.start[index], found.end[index] - 1))
        self.presenter.around.value = around
        self.repeat_list.highlight_one(index)
        self.choose_option(self.presenter.repeat, index)

    def _pick_dip(self, pick: Pick) -> None:
        comparison = self.presenter.content
        position, slack = pick.latest.column or 0, 3 / self.presenter.track.letter_width
        if (index := repeats.repeat_at(comparison, position, slack)) is not None:
            self.choose(index, position)
        elif comparison.repeats_from is None:
            self.workspace.announced.emit(repeats.NOT_SEARCHED)
        else:
            self.workspace.announced.emit("No repeat was found there.")

    def _pick_dot(self, pick: Pick) -> None:
        if pick.released and pick.latest.row is not None:
            self.choose(pick.latest.row)

    def _visit(self, index: int) -> None:
        found, track = self.presenter.content.repeats, self.presenter.track
        if found.start[index] not in track.span:
            track.frame(int(found.start[index]), int(found.end[index]))
        self.choose(index)
