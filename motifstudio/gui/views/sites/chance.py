"""How many of the sites chance would explain, at a threshold that the user drags."""

from collections.abc import Callable

from motifstudio.analyses.common import threshold
from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.common.threshold import STEPS_PER_BIT
from motifstudio.figures.chance import ChanceFigure
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import NumberBox, button, framed, label, panes, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.sites.motif_view import InspectingView
from motifstudio.gui.views.sites.site_table import SiteTable
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import with_threshold

GUIDE = (
    "Drag the line to trade missed sites for false ones. The excess says how many are real, "
    "though not which. Once you set it, Export sites takes those at or above it."
)


class ChanceView(InspectingView):
    title = "Chance"

    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address, findings)
        assert self.report.chance is not None
        self.chance = self.report.chance
        self.canvas = Canvas(
            ChanceFigure(self.theme, self.chance), "Sites seen and expected", scrolls=False
        )
        self.canvas.figure.picked.connect(self._drag)
        self.site_list = SiteTable(self)
        self.body.addWidget(panes((self.canvas, 3), (self.site_list, 2)), 1)

        self.bits = NumberBox(1, 1 / STEPS_PER_BIT, " bits")
        self.bits.setRange(self.chance.bits[0], self.chance.bits[-1])
        self.bits.valueChanged.connect(self._store)
        form = form_layout()
        add_row(form, "Threshold", self.bits, "The lowest match that counts as a site.")
        self.select_button = button("Select these sites", self._select_passing, role="link")
        parts = (
            label("THRESHOLD", "section"),
            label(GUIDE, "muted"),
            framed(form),
            framed(row(self.select_button, None)),
        )
        for place, widget in enumerate(parts):
            self.panel.insertWidget(place, widget)

    def refresh(self) -> None:
        super().refresh()
        self.site_list.refresh()
        self._show(self.item.thresholds.get(self.index))

    def _show(self, bits: float | None) -> float:
        cut = threshold.at(self.report, self.chance, bits)
        self.canvas.figure.display(cut)
        self.headline.setText(cut.sentence)
        self.bits.blockSignals(True)
        self.bits.setValue(cut.bits)
        self.bits.blockSignals(False)
        return cut.bits

    def _drag(self, pick: Pick) -> None:
        bits = self._show((pick.latest.column or 0) / STEPS_PER_BIT)
        if pick.released:
            self._store(bits)

    def _store(self, bits: float) -> None:
        self.workspace.edit(
            self.workspace.document.replacing(with_threshold(self.item, self.index, bits))
        )

    def _select_passing(self) -> None:
        if cut := self.canvas.figure.threshold:
            self.select_sites(cut.passing)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        cut = self.canvas.figure.threshold
        return captions.paragraph(
            f"Sites of {self.subject} that score at least each threshold (blue), and the number "
            "expected by chance (amber), on a logarithmic scale.",
            "The shaded excess estimates how many are real.",
            cut and f"The vertical line is the chosen threshold. {cut.sentence}",
        )

    def table(self) -> Callable[[], Table]:
        chance = self.chance
        return lambda: {"bits": chance.bits, "seen": chance.seen, "expected": chance.expected}
