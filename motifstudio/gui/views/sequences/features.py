"""The annotated features of opened sequences."""

from collections.abc import Callable

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.common.numbering import residue_numbers
from motifstudio.core import wording
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.site_map import MapFigure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import column, framed, label, panes
from motifstudio.gui.views import captions
from motifstudio.gui.views.view import View
from motifstudio.gui.views.zoom_bar import ZoomBar
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address


class FeaturesView(View):
    title = "Features"

    def __init__(self, workspace: Workspace, address: Address, dataset: Dataset) -> None:
        super().__init__(workspace, address)
        self.sequences = dataset.sequences
        features = self.sequences.features
        self.headline.setText(
            f"{wording.counted(len(features), 'feature')}; point at one to read it."
        )
        self.canvas = Canvas(MapFigure(self.theme, self.sequences, []), "Map of features")
        self.figure = self.zoomable = self.canvas.figure

        def residue(feature: int, index: int) -> str:
            return f"{residue_numbers(self.sequences, features[feature].sequence).of(index):,}"

        self.feature_list = ColumnTable("Features", self.theme)
        self.feature_list.display(
            len(features),
            [
                TableColumn(
                    "Kind", "The feature's key in the file.", 130, lambda i: features[i].kind
                ),
                TableColumn(
                    "Label", "Its gene, product or note.", 330, lambda i: features[i].label
                ),
                TableColumn(
                    "Start",
                    "From 1, or by a name’s /150-408.",
                    90,
                    lambda i: residue(i, features[i].start),
                    numeric=True,
                ),
                TableColumn(
                    "End", "Inclusive.", 90, lambda i: residue(i, features[i].end - 1), numeric=True
                ),
                TableColumn("±", "The strand.", 28, lambda i: "−" if features[i].reverse else "+"),
            ],
        )
        self.feature_list.picked.connect(lambda picked, _: self.feature_list.highlight(picked))
        self.feature_list.visited.connect(self._visit)
        upper = framed(column(ZoomBar(self.figure), self.canvas, spacing=2))
        self.body.addWidget(panes((upper, 2), (self.feature_list, 3)), 1)
        key = (
            "Genes and their products are green, and other features grey. Click a row to go to it."
        )
        self.add_to_inspector(label("FEATURES", "section"), label(key, "muted"))

    @property
    def shows_part(self) -> bool:
        return self.figure.scrolls or self.figure.zoomed

    def _visit(self, index: int) -> None:
        feature = self.sequences.features[index]
        self.figure.scroll_to(0, feature.sequence)
        self.figure.frame(feature.start, feature.end)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        features = wording.counted(len(self.sequences.features), "annotated feature")
        return captions.paragraph(
            f"Map of {self.subject}, which has {features}.",
            captions.map_extent(self.figure, whole),
            captions.FEATURES,
        )

    def table(self) -> Callable[[], Table]:
        names, features = self.sequences.names, self.sequences.features
        return lambda: {
            "sequence": [names[f.sequence] for f in features],
            "start": [f.start + 1 for f in features],
            "end": [f.end for f in features],
            "strand": ["-" if f.reverse else "+" for f in features],
            "kind": [f.kind for f in features],
            "label": [f.label for f in features],
        }
