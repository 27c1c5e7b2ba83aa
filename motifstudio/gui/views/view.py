"""What every tab has: a sentence, figures, an inspector, and numbers to export."""

import math
from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from motifstudio.analyses.warm_up import Group
from motifstudio.engine.progress import Progress
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.widgets import column, framed, label
from motifstudio.gui.jobs import Job, Lane
from motifstudio.gui.selection import Selection
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address, Item

Result = TypeVar("Result")

LIGHT_WORK = 1_000_000
"""Up to about this many array elements, work is quicker done than handed to a thread."""


HEAVY_WORK = math.inf


class View(QWidget):
    title: ClassVar[str]
    finder: QLineEdit | None = None
    zoomable: Figure | None = None

    def __init__(self, workspace: Workspace, address: Address) -> None:
        super().__init__()
        self.workspace, self.address = workspace, address
        self.headline = label(role="headline")
        self.body = column(self.headline, spacing=8)
        self.body.setContentsMargins(16, 12, 4, 4)
        self.setLayout(self.body)
        self.panel = column(margin=14, spacing=10)
        self._inspector_column = column(self.panel, None)
        self.inspector = framed(self._inspector_column, "panel")
        self._before_pick: Selection | None = None
        self._latest: dict[str, object] = {}
        workspace.selected.connect(self._refresh_if_shown)
        workspace.changed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        """Follow the selection and the options, in a view that depends on them."""

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        """What is on screen, made afresh for paper, from top to bottom."""
        raise NotImplementedError

    def table(self) -> Callable[[], Table]:
        """The numbers as they stand now. The function returned may be called on any thread."""
        raise NotImplementedError

    @property
    def shows_part(self) -> bool:
        """Whether some of the figure is scrolled out of sight."""
        return False

    @property
    def item(self) -> Item:
        return self.workspace.document[self.address.key]

    @property
    def theme(self) -> Theme:
        return self.workspace.theme

    @property
    def selection(self) -> Selection:
        return self.workspace.selection(self.address.key)

    def select(self, selection: Selection) -> None:
        self.workspace.select(self.address.key, selection)

    def stretch_inspector(self, filling: QWidget) -> None:
        self._inspector_column.setStretch(0, 1)
        self.panel.setStretchFactor(filling, 1)

    def before(self, pick: Pick) -> Selection:
        """The selection as it was when the mouse went down, which a drag keeps building on."""
        before = self._before_pick or self.selection
        self._before_pick = None if pick.released else before
        return before

    def explain_terms(self, terms: Mapping[str, str]) -> None:
        for term, meaning in terms.items():
            self.panel.addLayout(column(label(term, "strong"), label(meaning, "muted"), spacing=1))

    def compute(
        self,
        title: str,
        size: float,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        kernels: Group | None = None,
    ) -> None:
        """Run `work` now if `size` is light, or else behind. It supersedes its namesake."""
        ticket = self._latest[title] = object()
        if kernels and not self.workspace.kernels.ready(kernels):
            size, work = HEAVY_WORK, self.workspace.kernels.needing(kernels, work)
        if size <= LIGHT_WORK:
            done(work(Progress()))
            return

        def wanted() -> bool:
            return self.is_current and self._latest.get(title) is ticket

        self.workspace.jobs.start(Job(title, work, done, Lane.VIEWS, self.item.name, wanted))

    def abandon(self, title: str) -> None:
        self._latest.pop(title, None)

    @property
    def is_current(self) -> bool:
        return isValid(self) and self.isVisible() and self.workspace.address == self.address

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_shown()

    def _refresh_if_shown(self) -> None:
        if self.is_current:
            self.refresh()
