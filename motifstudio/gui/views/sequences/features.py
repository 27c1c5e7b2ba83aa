"""The annotated features of opened sequences."""

from motifstudio.figures.views.annotations import FeaturesPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import column, framed, label
from motifstudio.gui.views.view import View
from motifstudio.gui.views.zoom_bar import ZoomBar

KEY = "Genes and their products are green, and other features grey. Click a row to go to it."


class FeaturesView(View[FeaturesPresenter]):
    def build(self) -> None:
        self.figure = self.presenter.figure
        self.canvas = self.canvas_of("map", "Map of features", scrolls=True)
        columns = sorted(self.presenter.columns, key=lambda each: each.id not in ("kind", "label"))
        self.feature_list = ColumnTable("Features", self.theme, columns)
        self.feature_list.picked.connect(lambda picked, _: self.feature_list.highlight(picked))
        self.feature_list.visited.connect(self._visit)
        upper = framed(column(ZoomBar(self.figure), self.canvas, spacing=2))
        self.add_panes(map=(upper, 2), table=(self.feature_list, 3))
        self.add_section("FEATURES", label(KEY, "muted"))

    def _visit(self, index: int) -> None:
        feature = self.figure.sequences.features[index]
        self.figure.scroll_to(0, feature.sequence)
        self.figure.frame(feature.start, feature.end)
