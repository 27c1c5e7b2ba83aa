"""The regions of a BED or GFF3 file."""

from motifstudio.figures.views.annotations import RegionsPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.views.view import View

GUIDE = {
    "Extract regions": "With the genome open, this cuts the regions out as sequences to search.",
    "Add as features": "This draws them under the sequences, on maps and tracks.",
}


class RegionsView(View[RegionsPresenter]):
    def build(self) -> None:
        listed = ColumnTable("Regions", self.theme, self.presenter.columns)
        self.add_panes(lengths=(self.canvas_of("lengths", "Lengths"), 1), table=(listed, 2))
        self.add_section("REGIONS")
        self.explain_terms(GUIDE)
