"""The regions of a BED or GFF3 file, and the annotated features of opened sequences."""

from motifstudio.figures.views.annotations import FeaturesPresenter, RegionsPresenter
from motifstudio.formats.vcf import Variants
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import column, framed, label
from motifstudio.gui.views.view import View
from motifstudio.gui.views.zoom_bar import ZoomBar

REGIONS_GUIDE = {
    "Extract regions": "With the genome open, this cuts the regions out as sequences to search.",
    "Add as features": "This draws them under the sequences, on maps and tracks.",
}
KEY = "Genes and their products are green, and other features grey. Click a row to go to it."


class RegionsView(View[RegionsPresenter]):
    def build(self) -> None:
        listed = ColumnTable("Regions", self.theme, self.presenter.columns)
        self.add_panes(lengths=(self.canvas_of("lengths", "Lengths"), 1), table=(listed, 2))
        self.add_section("REGIONS")
        if isinstance(self.presenter.content.regions, Variants):
            self.explain_terms({"Score variants": "This lists the sites that they make and break."})
        self.explain_terms(REGIONS_GUIDE)


class FeaturesView(View[FeaturesPresenter]):
    def build(self) -> None:
        self.figure = self.presenter.figure
        self.canvas = self.canvas_of("map", "Map of features", scrolls=True)
        columns = sorted(self.presenter.columns, key=lambda each: each.id not in ("kind", "label"))
        self.feature_list = ColumnTable("Features", self.theme, columns)
        self.feature_list.picked.connect(lambda picked, _: self.feature_list.highlight(picked))
        self.feature_list.visited.connect(self._visit)
        upper = framed(column(ZoomBar(self.figure), self.canvas, spacing=2))
        self.finder = self.feature_list.finder([f.label for f in self.figure.sequences.features])
        lower = framed(column(self.finder, self.feature_list))
        self.add_panes(map=(upper, 2), table=(lower, 3))
        self.add_section("FEATURES", label(KEY, "muted"))

    def _visit(self, index: int) -> None:
        feature = self.figure.sequences.features[index]
        self.figure.scroll_to(0, feature.sequence)
        self.figure.frame(feature.start, feature.end)
