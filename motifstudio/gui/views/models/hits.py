"""The hits of an HMM search, and the path of the one chosen."""

from functools import partial

from motifstudio.analyses.search import E_VALUE
from motifstudio.figures.views.hits import HitsPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import label
from motifstudio.gui.views.models.breakdown_panel import BreakdownPanel
from motifstudio.gui.views.view import View

COMPOSITION = (
    "A search measures against the letters of the searched sequences, and those round the hit, "
    "in place of the model’s own background."
)


class HitsView(View[HitsPresenter]):
    def build(self) -> None:
        presenter = self.presenter
        self.hit_list = ColumnTable("Hits", self.theme, presenter.content.columns())
        self.hit_list.visited.connect(partial(self.choose_option, presenter.hit))
        self.canvas = self.canvas_of("path", "Path of the chosen hit", scrolls=True)
        self.add_panes(table=(self.hit_list, 2), path=(self.canvas, 3))
        self.account, self.steps = label(), BreakdownPanel(self, presenter.path)
        self.add_section("THE CHOSEN HIT", self.account, self.steps)
        self.stretch_inspector(self.steps)
        self.explain_terms({"Composition": COMPOSITION, "E-value": E_VALUE})

    def display(self) -> None:
        presenter = self.presenter
        self.hit_list.highlight_one(presenter.hit.value)
        self.account.setText(presenter.path.trace.summary if presenter.path.trace else "")
        self.steps.display_path()
