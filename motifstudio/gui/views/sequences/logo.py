"""The logo of an alignment, cropped to the selection."""

from motifstudio.analyses import logo
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.sequences import LogoPresenter
from motifstudio.gui.controls.widgets import label
from motifstudio.gui.views.logo_options import LogoOptions
from motifstudio.gui.views.view import View

CROP_HINT = "Drag across the logo to crop it. Right-click a stack to number from it."


class LogoView(View[LogoPresenter]):
    def build(self) -> None:
        self.sequences, self.figure = self.presenter.content.sequences, self.presenter.figure
        self.canvas = self.canvas_of("logo", "Logo", scrolls=True, picked=self._crop)
        self.body.addWidget(self.canvas, 1)
        self.chosen, self.clear = label(), self.clear_button("Show all")
        self.options = LogoOptions(self, self.sequences.alphabet)
        self.add_section("SELECTION", self.chosen, self.options, link=self.clear)

    def display(self) -> None:
        chosen = self.presenter.describe_selection(mirrored=self.item.logo.reverse_complement)
        self.chosen.setText(chosen or CROP_HINT)
        self.clear.setVisible(not self.selection.empty)
        self.options.display()

    def _crop(self, pick: Pick) -> None:
        columns = pick.columns if pick.columns and len(pick.columns) > 1 else None
        self.figure.mark(None if pick.released else columns)
        if pick.released and columns:
            if self.item.logo.reverse_complement:
                columns = logo.mirrored(columns, self.sequences.rows.shape[1])
            self.select(self.selection.with_columns(columns))
