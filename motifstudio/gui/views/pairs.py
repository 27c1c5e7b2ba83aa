"""Pairs of sequences: which are related, and the alignment of the one chosen."""

from functools import partial

import numpy as np

from motifstudio.analyses.align.prose import evidence
from motifstudio.figures.views.pairs import PairsPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import framed, label, row
from motifstudio.gui.views.scoring import KeyValuePanel
from motifstudio.gui.views.view import View

WORK_PER_PAIR = 40


class PairsView(View[PairsPresenter]):
    def build(self) -> None:
        found = self.presenter.content
        self.pair_list = ColumnTable("Pairs", self.theme, found.columns())
        size, show = WORK_PER_PAIR * len(found), self.pair_list.reorder
        self.compute("Sorting pairs", size, lambda _: np.argsort(-found.bits, kind="stable"), show)
        self.pair_list.visited.connect(partial(self.choose_option, self.presenter.pair))
        self.pair_list.setFixedWidth(338)
        upper = framed(row(self.pair_list, self.canvas_of("density", "Posterior density")))
        self.letters = self.canvas_of("alignment", "Best alignment", scrolls=True)
        self.add_panes(density=(upper, 3), alignment=(self.letters, 2))
        self.pair_list.setVisible(len(found) > 1)
        self.evidence, self.verdict = KeyValuePanel(), label(role="quote")
        self.as_probabilities = self.probability_switch()
        self.add_section("RELATED OR NOT?", self.evidence, self.as_probabilities, self.verdict)

    def display(self) -> None:
        presenter = self.presenter
        if presenter.unready:  # Just chosen. Later, this would undo the user's scrolling.
            self.pair_list.highlight_one(presenter.pair.value)
        self.evidence.display(evidence(presenter.detail, self.as_probabilities.isChecked()))
        self.verdict.setText(presenter.detail.summary)
