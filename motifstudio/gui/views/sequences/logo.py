"""The logo of an alignment, cropped to the selection."""

from collections.abc import Callable

from motifstudio.analyses import logo
from motifstudio.analyses.common.dataset import Dataset
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import button, label, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.logo_options import LogoOptions
from motifstudio.gui.views.sequences.dataset_view import DatasetView, Logos
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.selection import Selection

HINT = "Drag across the logo to crop it. Right-click a stack to number from it."


class LogoView(DatasetView):
    title = "Logo"

    def __init__(self, workspace: Workspace, address: Address, dataset: Dataset) -> None:
        super().__init__(workspace, address, dataset)
        self.canvas = Canvas(LogoFigure(self.theme), "Logo")
        self.figure = self.canvas.figure
        self.figure.picked.connect(self._crop)
        self.body.addWidget(self.canvas, 1)
        self.chosen = label()
        self.clear = button(
            "Show all", lambda: self.select(Selection()), "Select nothing (Esc)", "link"
        )
        self.options = LogoOptions(self, self.sequences.alphabet)
        self.panel.addLayout(row(label("SELECTION", "section"), None, self.clear))
        self.add_to_inspector(self.chosen, self.options)

    @property
    def shows_part(self) -> bool:
        return self.figure.scrolls

    def refresh(self) -> None:
        chosen = self.describe_selection(mirrored=self.item.logo.reverse_complement)
        self.chosen.setText(chosen or HINT)
        self.clear.setVisible(not self.selection.empty)
        self.make_logos(self.options.current(), self._show)

    def _show(self, logos: Logos) -> None:
        self.headline.setText(logos.cropped.summary)
        self.figure.display(logos.cropped)

    def _crop(self, pick: Pick) -> None:
        columns = pick.columns if pick.columns and len(pick.columns) > 1 else None
        self.figure.mark(None if pick.released else columns)
        if pick.released and columns:
            if self.item.logo.reverse_complement:
                columns = logo.mirrored(columns, self.sequences.rows.shape[1])
            self.select(self.selection.with_columns(columns))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        shown, rows = self.figure.logo, self.describe_rows()
        return captions.paragraph(
            f"Sequence logo of {f'{rows} from ' * bool(rows)}{self.subject}"
            f"{captions.logo_extent(self.figure, whole)}{captions.logo_facts(shown)}.",
            captions.logo_key(shown),
        )

    def table(self) -> Callable[[], Table]:
        return self.figure.logo.table if self.figure.logo else dict
