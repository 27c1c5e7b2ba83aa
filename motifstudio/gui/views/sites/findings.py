"""A run as a whole: the motifs that it found, or that it found none."""

from functools import partial

from PySide6.QtCore import Qt

from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.motifs import FindingsPresenter
from motifstudio.gui.controls.widgets import column, framed, label, scrolling
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.project.address import Address
from motifstudio.project.document import PLACING

HINT = "Click a logo for its sites, and to crop, number or turn it."


class FindingsView(View[FindingsPresenter]):
    def build(self) -> None:
        findings = self.presenter.findings
        for index, (id, report) in enumerate(
            zip(self.presenter.shown, findings.reports, strict=True)
        ):
            canvas = self.canvas_of(id, report.name, picked=partial(self._open, index))
            canvas.setFixedHeight(180)
            canvas.view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.body.addWidget(scrolling(framed(column(*self.canvases.values(), None))), 1)
        self.add_to_inspector(label("METHOD", "section"), *map(label, findings.method))
        if findings.reports:
            alphabet = findings.reports[0].sequences.alphabet
            self.options = LogoOptions(self, alphabet, (*ONLY_FOR_LETTERS, *PLACING))
            self.add_to_inspector(self.options, label(HINT, "muted"))

    def display(self) -> None:
        if self.canvases:
            self.options.display()

    def _open(self, index: int, pick: Pick) -> None:
        if pick.released:
            self.workspace.go(Address(self.address.key, index))
