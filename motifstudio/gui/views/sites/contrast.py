"""This motif or alignment against another: the letters that it has more and less of."""

from functools import partial

from motifstudio.figures.views.similar import ContrastPresenter
from motifstudio.gui.controls.widgets import button, framed, label, row
from motifstudio.gui.views.view import View, show_choices

CONTRAST_GUIDE = {
    "Above the line": "Letters that are commoner here than in the other, in percentage points.",
    "Lining up": "Alignments of one width go column for column, and motifs at their best offset "
    "and strand. Other sequences serve as a background.",
}


class ContrastView(View[ContrastPresenter]):
    def build(self) -> None:
        self.other = self.drop_down(self.presenter.other, "Compare with")
        self.other.setFixedWidth(320)
        self.canvas = self.canvas_of("logos", "Aligned logos and their difference", scrolls=True)
        self._chooser = framed(row(label("Compare with", wrap=False), self.other, None))
        opening = button("Open a control set…", partial(self.asked.emit, "open beside"))
        pasting = button("Paste one", partial(self.asked.emit, "paste beside"))
        self._getting = framed(row(opening, pasting, None))
        self.add_to_body(self._chooser, self._getting, (self.canvas, 1))
        self.add_section("CONTRAST")
        self.explain_terms(CONTRAST_GUIDE)

    def display(self) -> None:
        other = self.presenter.other
        show_choices(self.other, other)
        self._chooser.setVisible(bool(other.allowed))
        self._getting.setVisible(not other.allowed)
