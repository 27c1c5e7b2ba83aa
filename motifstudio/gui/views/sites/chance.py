"""How many of the sites chance would explain, at a threshold that the user drags."""

from PySide6.QtCore import QSignalBlocker

from motifstudio.analyses.common.threshold import STEPS_PER_BIT
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.sites import ChancePresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.widgets import NumberBox, button, framed, label, row
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.gui.views.sites.site_table import SiteTable
from motifstudio.project.document import with_threshold

CHANCE_GUIDE = (
    "Drag the line to trade missed sites for false ones. The excess says how many are real, "
    "though not which. Once you set it, Export sites takes those at or above it."
)


class ChanceView(MotifView[ChancePresenter]):
    def build(self) -> None:
        self.canvas = self.canvas_of("curves", "Sites seen and expected", picked=self._drag)

        self.bits = NumberBox(1, 1 / STEPS_PER_BIT, " bits")
        self.bits.setRange(*self.presenter.chance.bits[[0, -1]])
        self.bits.valueChanged.connect(self._store)
        form = form_layout(("Threshold", self.bits, "The lowest match that counts as a site."))
        self.select_button = button("Select these sites", self._select_passing, role="link")
        selecting = framed(row(self.select_button, None))
        self.add_section("THRESHOLD", label(CHANCE_GUIDE, "muted"), framed(form), selecting)
        super().build()
        self.site_list = SiteTable(self)
        self.add_panes(curves=(self.canvas, 3), table=(self.site_list, 2))

    def display(self) -> None:
        super().display()
        self.site_list.refresh()
        self._show_threshold()

    def _show_threshold(self) -> None:
        self.headline.setText(self.presenter.headline)
        with QSignalBlocker(self.bits):
            self.bits.setValue(self.presenter.cut.bits)

    def _drag(self, pick: Pick) -> None:
        self.presenter.cut_at((pick.latest.column or 0) / STEPS_PER_BIT)
        self._show_threshold()
        if pick.released:
            self._store(self.presenter.cut.bits)

    def _store(self, bits: float) -> None:
        self.workspace.replace(with_threshold(self.item, self.presenter.index, bits))

    def _select_passing(self) -> None:
        self.select_sites(self.presenter.cut.passing)
