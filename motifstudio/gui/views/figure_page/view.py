"""A page of lettered panels, with the controls that arrange it."""

from functools import partial

from PySide6.QtCore import Qt

from motifstudio.figures.theme import LIGHT
from motifstudio.figures.views.page import PagePresenter
from motifstudio.gui.controls.widgets import column, framed, label, scrolling
from motifstudio.gui.views.figure_page.arranger import Arranger
from motifstudio.gui.views.figure_page.printed import WIDEST, PrintedPage
from motifstudio.gui.views.view import View

HINT = "To add a panel, go to any view and choose Add to page, in the Figure menu."


class PageView(View[PagePresenter]):
    def build(self) -> None:
        self._laid_out: object = None
        self.printed, self.legend = PrintedPage(), label(role="muted")
        self.legend.setMaximumWidth(WIDEST)
        contents = column(self.printed, self.legend, None, spacing=12)
        contents.setContentsMargins(0, 0, 6, 12)
        self.scroller = scrolling(framed(contents))
        # A bar that came and went would change the page's width, and with it its height.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.body.addWidget(self.scroller, 1)
        self.arranger = Arranger(self.workspace, self.presenter)
        self.printed.clicked.connect(self.arranger.choose)
        self.arranger.chose.connect(self.printed.mark)
        self.arranger.panel_list.visited.connect(self._reveal)
        self.add_to_inspector(self.arranger, label(HINT, "muted"))

    def display(self) -> None:
        page = self.presenter
        self.arranger.display()
        self.printed.mark(page.chosen.value)
        if page.laid_out is None or page.laid_out is not self._laid_out:
            self._laid_out = page.laid_out
            self.printed.display(partial(page.figure, LIGHT) if page.laid_out else None)
            self.legend.setText(page.caption() if page.laid_out else "")

    def _reveal(self, index: int) -> None:
        for place in self.printed.places[index : index + 1]:
            centre = place.center().toPoint()
            self.scroller.ensureVisible(centre.x(), centre.y(), 0, round(place.height() / 2))
