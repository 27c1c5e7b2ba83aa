"""What a search set aside: each family's logo, over the places of its copies."""

from motifstudio.analyses.common.site_positions import context_columns, position_columns
from motifstudio.figures.views.set_aside import SetAsidePresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.views.view import View

TERMS = {
    "Repeat": "Close copies of one stretch, such as Alu, which would pass for many motifs. They "
    "were not learned from, but sites in them are listed. The first copy is not set aside, nor "
    "are those outside the sample, if the search took one.",
    "Constant flank": "Letters that nearly all the sequences have at one place, such as an "
    "adapter. No site may cover them.",
}


class SetAsideView(View[SetAsidePresenter]):
    def build(self) -> None:
        self.places, self._listed = ColumnTable("Places", self.theme), 0
        if len(self.presenter.families) > 1:
            self.add_to_body(self.drop_down(self.presenter.family, "What was set aside"))
        logo = self.canvas_of("logo", "Logo of what was set aside", scrolls=True)
        self.add_panes(logo=(logo, 3), places=(self.places, 2))
        self.explain_terms(TERMS)

    def display(self) -> None:
        if (chosen := self.presenter.chosen).number != self._listed:
            self._listed, shown = chosen.number, position_columns(chosen.stretches, 300)
            del shown["strand"]
            self.places.display([*shown.values(), *context_columns(chosen.stretches).values()])
