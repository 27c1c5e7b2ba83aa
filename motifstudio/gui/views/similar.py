"""A motif or an alignment beside others: the known motifs most like it, and a contrast."""

from functools import partial

from motifstudio.figures.views.similar import ContrastPresenter, KnownPresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.widgets import button, framed, label, row
from motifstudio.gui.views.view import View, show_choices
from motifstudio.project.document import renamed

LONGEST_NAME = 20
KNOWN_GUIDE = {
    "E-value": "How many motifs of a library this size would fit as well by chance.",
    "Your own library": "Open any motif file, and it is offered here.",
    "A caution": "Related factors bind alike, so a match names a family more than a protein.",
}
CONTRAST_GUIDE = {
    "Above the line": "Letters that are commoner here than in the other, in percentage points.",
    "Lining up": "Alignments of one width go column for column, and motifs at their best offset "
    "and strand. Other sequences serve as a background.",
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
