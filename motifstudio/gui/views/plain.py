"""The table of a result that has no view of its own."""

from motifstudio.figures.views.plain import PlainPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.views.view import View


class PlainView(View[PlainPresenter]):
    def build(self) -> None:
        self.rows = ColumnTable("Result", self.theme, self.presenter.columns)
        self.body.addWidget(self.rows, 1)
