"""A run as a whole: the motifs that it found, or that it found none."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core import wording
from motifstudio.figures.findings import Own, logos_of, titled_logo
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import column, framed, label, scrolling
from motifstudio.gui.views import captions
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import PLACING

HINT = "Click a logo for its sites, and to crop, number or turn it."


class FindingsView(View):
    title = "Motifs"

    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address)
        self.findings, reports = findings, findings.reports
        self.headline.setText(findings.summary)
        self.canvases = [
            Canvas(LogoFigure(self.theme, one_line=True), r.name, scrolls=False) for r in reports
        ]
        for index, canvas in enumerate(self.canvases):
            canvas.setFixedHeight(180)
            canvas.view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
            canvas.figure.picked.connect(partial(self._open, index))
        self.body.addWidget(scrolling(framed(column(*self.canvases, None))), 1)
        self.add_to_inspector(label("METHOD", "section"), *map(label, findings.method))
        if reports:
            self.options = LogoOptions(
                self, reports[0].sequences.alphabet, (*ONLY_FOR_LETTERS, *PLACING)
            )
            self.add_to_inspector(self.options, label(HINT, "muted"))

    def refresh(self) -> None:
        for rank, canvas in enumerate(self.canvases):
            shown = titled_logo(self.findings, rank, self.options.current(), self.item.logo_of)
            canvas.figure.display(*shown)

    def _open(self, index: int, pick: Pick) -> None:
        if pick.released:
            self.workspace.go(Address(self.address.key, index))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return logos_of(theme, self.findings, self.item.logo, self.item.logo_of)

    def caption(self, whole: bool = True) -> str:
        return describe_motifs(self, self.findings, self.item.logo, self.item.logo_of)

    def table(self) -> Callable[[], Table]:
        return lambda: self.findings.table


def describe_motifs(view: View, findings: Findings, settings: LogoSettings, own: Own = None) -> str:
    """The caption for `logos_of`."""
    logos = [titled_logo(findings, rank, settings, own)[0] for rank in range(len(findings.leading))]
    if not logos:
        return f"{view.item.name} in {view.input_name}. {findings.summary}"
    count = wording.counted(len(findings.reports), "motif")
    first = f"the first {len(logos)} of " * (len(logos) < len(findings.reports))
    each = (
        f"Motif {rank} is {report.matrix.title}{captions.logo_facts(shown)}."
        for rank, (report, shown) in enumerate(zip(findings.leading, logos, strict=True), start=1)
    )
    return captions.paragraph(
        f"{view.item.name} in {view.input_name}: {first}{count}, as sequence logos.",
        captions.logo_key(logos[0]),
        *each,
    )
