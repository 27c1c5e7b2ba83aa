"""What every tab has: a sentence, figures, an inspector, and numbers to export."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from motifstudio.analyses.common.warm_up import Group
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.presenter import UNFINISHED as UNFINISHED
from motifstudio.figures.views.presenter import Extent as Extent
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.widgets import column, framed, label
from motifstudio.gui.jobs import Job, JobQueue, describe_fault
from motifstudio.gui.views.memory import Memory
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from motifstudio.project.selection import Selection

Result = TypeVar("Result")

LIGHT_WORK = 1_000_000
"""Up to about this many array elements, work is quicker done than handed to a thread."""


HEAVY_WORK = math.inf


def attempt(work: Callable[[Progress], Result], progress: Progress) -> Result | UserError:
    """A view shows a refusal in place of its result, rather than in a banner."""
    try:
        return work(progress)
    except UserError as refusal:
        return refusal


class View(QWidget):
    presenter: Any
    title: ClassVar[str]
    finder: QLineEdit | None = None
    zoomable: Figure | None = None
    asked = Signal(str)
    """For something that only the window can do."""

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
        self._unfinished: dict[str, Callable[[], None]] = {}
        """By title, each with the way to start it again."""
        self._refusals: dict[str, str] = {}
        self._jobs: list[Job[Any]] = []
        self.memory = Memory(workspace.view_states.get((address, self.presenter.id), {}))
        # By a timer, so that the layout has had its turn first.
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self.settle)
        workspace.jobs.changed.connect(self._settle_soon)
        workspace.selected.connect(self._refresh_if_shown)
        workspace.changed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        """Follow the selection and the options, in a view that depends on them."""

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        """What is on screen, made afresh for paper, from top to bottom."""
        raise NotImplementedError

    def caption(self, whole: bool = True) -> str:
        """For a journal, of exactly what `figures` draws."""
        raise NotImplementedError

    def extents(self) -> dict[str, Extent]:
        """By name, the usual one first."""
        wholes = {"Whole figure": True} | ({"Part on screen": False} if self.shows_part else {})
        return {
            name: Extent(partial(self.figures, whole=whole), partial(self.caption, whole))
            for name, whole in wholes.items()
        }

    def table(self) -> Callable[[], Table]:
        """The numbers as they stand now. The function returned may be called on any thread."""
        raise NotImplementedError

    def blank(self) -> None:
        """Take down whatever a refusal has left out of date."""

    @property
    def unready(self) -> str:
        """Why there is nothing to export just now, if there is not."""
        return UNFINISHED if self._unfinished else next(iter(self._refusals.values()), "")

    @property
    def shows_part(self) -> bool:
        """Whether some of the figure is scrolled out of sight."""
        return False

    @property
    def item(self) -> Item:
        return self.workspace.document[self.address.key]

    @property
    def motif_in_view(self) -> int | None:
        return self.item.motif_in_view(self.address, self.selection)

    @property
    def logo_settings(self) -> LogoSettings:
        return self.item.logo_of(self.motif_in_view)

    @property
    def input_name(self) -> str:
        return self.workspace.document.input_of(self.address.key).name

    @property
    def subject(self) -> str:
        """The input, or one motif of it, as a caption names it."""
        if self.address.motif is None:
            return self.input_name
        return f"motif {self.item.reports[self.address.motif].matrix.title} in {self.input_name}"

    @property
    def theme(self) -> Theme:
        return self.workspace.theme

    @property
    def selection(self) -> Selection:
        return self.workspace.selection(self.address.key)

    def select(self, selection: Selection) -> None:
        self.workspace.select(self.address.key, selection)

    def add_to_inspector(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.panel.addWidget(widget)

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
        self.abandon(title)
        again = self._unfinished[title] = partial(self.compute, title, size, work, done, kernels)
        if kernels and not self.workspace.kernels.ready(kernels):
            size, work = HEAVY_WORK, self.workspace.kernels.needing(kernels, work)

        def finish(outcome: Result | UserError) -> None:
            self.abandon(title)
            self.refuse(title, str(outcome)) if isinstance(outcome, UserError) else done(outcome)

        def wanted() -> bool:
            return self.is_current and self._unfinished.get(title) is again

        if size <= LIGHT_WORK:
            finish(attempt(work, Progress()))
        else:
            self.start(Job(title, partial(attempt, work), finish, JobQueue.VIEWS, wanted=wanted))

    def start(self, job: Job[Result]) -> Job[Result]:
        self._jobs = [*(old for old in self._jobs if old in self.workspace.jobs.active), job]
        return self.workspace.jobs.start(job)

    @property
    def busy(self) -> bool:
        return any(job in self._jobs for job in self.workspace.jobs.active)

    def abandon(self, title: str) -> None:
        self._unfinished.pop(title, None)
        self._refusals.pop(title, None)

    def refuse(self, title: str, reason: str) -> None:
        """Say why the work of this title cannot be done, until it is asked for again."""
        self.abandon(title)
        self._refusals[title] = reason
        self.headline.setText(reason)
        self.blank()

    @property
    def is_current(self) -> bool:
        return isValid(self) and self.isVisible() and self.workspace.address == self.address

    @called_by_qt
    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_current or event.spontaneous():
            return
        self.workspace.view_states[self.address, self.presenter.id] = self.memory
        try:
            # Leaving the view cancelled whatever it was doing.
            for start_again in list(self._unfinished.values()):
                start_again()
            self._refresh_if_shown()
        except Exception as fault:
            # One that escaped through Qt from here would end the process, and lose the project.
            self.workspace.failed.emit(describe_fault(f"The {self.title} view", fault))

    @called_by_qt
    def hideEvent(self, event: QHideEvent) -> None:
        # A copy, since a hidden view may be deleted.
        states, place = self.workspace.view_states, (self.address, self.presenter.id)
        if states.get(place) is self.memory and not event.spontaneous():
            states[place] = dict(self.memory)

    def settle(self) -> None:
        if self.is_current and not self.unready:
            self.memory.keep_places(self)

    def _settle_soon(self) -> None:
        self._settling.start()

    def _refresh_if_shown(self) -> None:
        if self.is_current:
            self.refresh()
            self._settle_soon()
            self.workspace.refreshed.emit()
