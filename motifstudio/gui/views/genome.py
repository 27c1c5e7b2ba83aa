"""The sequences of a genome that stays in its file."""

from motifstudio.figures.views.genome import GenomePresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.views.view import View

GUIDE = {
    "Its file": "The project refers to it, and asks where it is if it has moved when needed.",
    "Extract regions": "With peaks open, this cuts them out as sequences to search.",
    "Draw controls": "With those sequences in view, this makes a matched control set.",
}


class GenomeView(View[GenomePresenter]):
    def build(self) -> None:
        listed = ColumnTable("Sequences", self.theme, self.presenter.columns)
        self.add_panes(lengths=(self.canvas_of("lengths", "Lengths"), 1), table=(listed, 2))
        self.add_section("GENOME")
        self.explain_terms(GUIDE)
