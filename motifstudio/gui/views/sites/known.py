"""The known motifs that are most like this one."""

from motifstudio.figures.views.similar import KnownPresenter
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import button, framed, label
from motifstudio.gui.views.view import View, show_choices
from motifstudio.project.document import renamed

LONGEST_NAME = 20
GUIDE = {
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
        form = form_layout()
        add_row(form, "Library", self.library, "Where to look.")
        self.add_to_inspector(label("KNOWN MOTIFS", "section"), framed(form), self.adopt)
        self.adopt.hide()
        self.explain_terms(GUIDE)

    def display(self) -> None:
        show_choices(self.library, self.presenter.library)
        self.adopt.hide()
        name = self.presenter.suggested_name
        self.adopt.setText(f"Name it {name[:LONGEST_NAME].replace('&', '&&')}")
        self.adopt.setVisible(bool(name))

    def _adopt_name(self) -> None:
        item = renamed(self.item, self.address.motif, self.presenter.suggested_name)
        self.workspace.edit(self.workspace.document.replacing(item))
