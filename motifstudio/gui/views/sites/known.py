"""The known motifs that are most like this one."""

from motifstudio.figures.views.similar import KnownPresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.widgets import button, framed
from motifstudio.gui.views.view import View, show_choices
from motifstudio.project.document import renamed

LONGEST_NAME = 20
KNOWN_GUIDE = {
    "E-value": "How many motifs of a library this size would fit as well by chance.",
    "Your own library": "Open any motif file, and it is offered here.",
    "A caution": "Related factors bind alike, so a match names a family more than a protein.",
}


class KnownView(View[KnownPresenter]):
    def build(self) -> None:
        self.canvas = self.canvas_of("logos", "Closest known motifs", scrolls=True)
        self.body.addWidget(self.canvas, 1)
        self.library = self.drop_down(self.presenter.library)
        self.adopt = button("", self._adopt_name, "Rename the motif after its best match.")
        form = form_layout(("Library", self.library, "Where to look."))
        self.add_section("KNOWN MOTIFS", framed(form), self.adopt)
        self.adopt.hide()
        self.explain_terms(KNOWN_GUIDE)

    def display(self) -> None:
        show_choices(self.library, self.presenter.library)
        self.adopt.hide()
        name = self.presenter.suggested_name
        self.adopt.setText(f"Name it {name[:LONGEST_NAME].replace('&', '&&')}")
        self.adopt.setVisible(bool(name))

    def _adopt_name(self) -> None:
        name = self.presenter.suggested_name
        self.workspace.replace(renamed(self.item, self.address.motif, name))
