"""The widget of a tab: controls and interaction round the figures of its presenter."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QSplitter, QWidget
from shiboken6 import isValid

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.views.options import Option
from motifstudio.figures.views.presenter import UNFINISHED, Presenter
from motifstudio.figures.views.work import LIGHT_WORK, Pending, Result, same
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import (
    Chooser,
    Part,
    add_parts,
    button,
    choice,
    column,
    framed,
    label,
    row,
)
from motifstudio.gui.jobs import Job, JobQueue, describe_fault
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Item
from motifstudio.project.selection import Selection

Presented = TypeVar("Presented", bound=Presenter[Any])


def show_choices(box: Chooser, option: Option[Any]) -> None:
    with QSignalBlocker(box):
        box.offer(list(option.labels.values()))
        if option.allowed:
            box.setCurrentIndex(list(option.allowed).index(option.value))


class View(QWidget, Generic[Presented]):
    """`View[SitesPresenter]` is the widget of that presenter."""

    finder: QLineEdit | None = None
    asked = Signal(str)
    """For something that only the window can do."""

    def __init__(self, workspace: Workspace, presenter: Presented) -> None:
        super().__init__()
        self.workspace, self.presenter, self.theme = workspace, presenter, workspace.theme
        self.address, self.title = presenter.address, presenter.title
        self.figures, self.caption = presenter.figures, presenter.caption
        self.table, self.extents = presenter.table, presenter.extents
        self.headline = label(presenter.headline, "headline")
        self.retry = button("Try again", self._refresh_if_shown, role="link")
        self.body = column(self.headline, spacing=8)
        if presenter.caveat:
            self.body.insertWidget(0, label(presenter.caveat, "quote"))
        self.body.addWidget(self.retry, alignment=Qt.AlignmentFlag.AlignLeft)
        self.retry.hide()
        self.body.setContentsMargins(16, 12, 4, 4)
        self.setLayout(self.body)
        self.panel = column(margin=14, spacing=10)
        self._inspector_column = column(self.panel, None)
        self.inspector = framed(self._inspector_column, "panel")
        self._before_pick: Selection | None = None
        self._unfinished: dict[str, Callable[[], None]] = {}
        """By title, each with the way to start it again."""
        self._jobs: list[Job[Any]] = []
        self.canvases: dict[str, Canvas[Any]] = {}
        self._picks: dict[str, Callable[[Pick], object]] = {}
        self._panes: dict[QSplitter, list[str]] = {}
        self._placed = False
        self._awaited: tuple[Pending, Job[object]] | None = None
        # By a timer, so that the layout has had its turn first.
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self.settle)
        workspace.jobs.changed.connect(self._settling.start)
        workspace.selected.connect(self._refresh_if_shown)
        workspace.changed.connect(self._refresh_if_shown)
        self.build()

    def build(self) -> None:
        """Lay out the canvases and the controls."""

    def display(self) -> None:
        """Bring the controls into line with the presenter. Unfinished work cuts this short."""

    @property
    def unready(self) -> str:
        """Why there is nothing to export just now, if there is not."""
        return UNFINISHED if self._unfinished else self.presenter.unready

    @property
    def item(self) -> Item:
        return self.workspace.document[self.address.key]

    @property
    def selection(self) -> Selection:
        return self.workspace.selection(self.address.key)

    def select(self, selection: Selection) -> None:
        self.workspace.select(self.address.key, selection)

    def add_to_body(self, *parts: Part) -> None:
        add_parts(self.body, *parts)

    def add_to_inspector(self, *parts: Part) -> None:
        add_parts(self.panel, *parts)

    def add_section(self, title: str, *parts: Part, link: QWidget | None = None) -> None:
        """Of the inspector. The `link` stands beside its heading."""
        heading = label(title, "section")
        self.add_to_inspector(row(heading, None, link) if link else heading, *parts)

    def clear_button(self, text: str = "Clear") -> QPushButton:
        return button(text, lambda: self.select(Selection()), "Select nothing (Esc)", "link")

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

    def canvas_of(
        self,
        id: str,
        name: str,
        scrolls: bool = False,
        picked: Callable[[Pick], object] | None = None,
    ) -> Canvas[Any]:
        """It shows the presenter's figure of that id, and whichever takes its place."""
        canvas = self.canvases[id] = Canvas(self.presenter.shown[id], name, scrolls)
        self._picks[id] = picked or (lambda _: None)
        canvas.figure.picked.connect(self._picks[id])
        return canvas

    def add_panes(self, **weighted: tuple[QWidget, int]) -> None:
        """One under another, by weight. Their heights are saved under the keywords."""
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for widget, _ in weighted.values():
            splitter.addWidget(widget)
        splitter.setSizes([1000 * weight for _, weight in weighted.values()])
        self.body.addWidget(splitter, 1)
        self._panes[splitter] = list(weighted)

    def check_box(self, option: Option[bool], text: str = "") -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(option.value)
        box.toggled.connect(partial(self.choose_option, option))
        return box

    def probability_switch(self) -> QCheckBox:
        """Whether a score is listed as probabilities, and not in bits."""
        return self.check_box(self.presenter.options.flag("as_probabilities"), "As probabilities")

    def drop_down(self, option: Option[Any], name: str = "") -> Chooser:
        """If what is allowed changes, call `show_choices` on it."""
        box = choice(name)
        show_choices(box, option)
        box.currentIndexChanged.connect(
            lambda index: self.choose_option(option, list(option.allowed)[index])
        )
        return box

    def choose_option(self, option: Option[Any], value: object) -> None:
        option.value = value
        self._refresh_if_shown()

    def refresh(self) -> None:
        presenter = self.presenter
        presenter.document, presenter.selection = self.workspace.document, self.selection
        while (pending := presenter.update()) and pending.size <= LIGHT_WORK:
            if pending.kernels and not self.workspace.kernels.ready(pending.kernels):
                break
            pending.finish(Progress())
        self.retry.hide()
        self._await(pending)
        slow = pending and pending.slow and f"{pending.title}…"
        self.headline.setText(slow or presenter.headline)
        for id, canvas in self.canvases.items():
            if canvas.figure is not presenter.shown[id]:
                canvas.display(presenter.shown[id])
                canvas.figure.picked.connect(self._picks[id])
        with suppress(Pending, UserError):
            self.display()

    def _await(self, pending: Pending | None) -> None:
        """Start the work unless it is under way. Any other is no longer wanted."""
        if pending and self._awaited:
            old, job = self._awaited
            running = job in self.workspace.jobs.active
            if running and old.title == pending.title and same(old.inputs, pending.inputs):
                return
        self._awaited = None
        if pending is None:
            return

        def wanted() -> bool:
            return self.is_current and self._awaited is not None and self._awaited[0] is pending

        def keep(outcome: object) -> None:
            pending.keep(outcome)
            self._refresh_if_shown()

        def offer_again() -> None:
            if pending.slow and wanted():
                self.headline.setText(f"{pending.title} was stopped.")
                self.retry.show()

        queue = JobQueue.DETAILS if pending.slow else JobQueue.VIEWS
        work = self.workspace.kernels.needing(pending.kernels, pending.run)
        job = Job(pending.title, work, keep, queue, wanted=wanted, stopped=offer_again)
        self._awaited = pending, job
        self._start(job)

    def compute(
        self,
        title: str,
        size: float,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
    ) -> None:
        """Work for the controls alone, such as sorting a list. It supersedes its namesake."""
        again = self._unfinished[title] = partial(self.compute, title, size, work, done)

        def finish(result: Result) -> None:
            self.abandon(title)
            done(result)

        def wanted() -> bool:
            return self.is_current and self._unfinished.get(title) is again

        if size <= LIGHT_WORK:
            finish(work(Progress()))
        else:
            self._start(Job(title, work, finish, JobQueue.VIEWS, wanted=wanted))

    def abandon(self, title: str) -> None:
        self._unfinished.pop(title, None)

    def _start(self, job: Job[Any]) -> None:
        self._jobs = [*(old for old in self._jobs if old in self.workspace.jobs.active), job]
        self.workspace.jobs.start(job)

    @property
    def busy(self) -> bool:
        return any(job in self._jobs for job in self.workspace.jobs.active)

    @property
    def is_current(self) -> bool:
        return isValid(self) and self.isVisible() and self.workspace.address == self.address

    @called_by_qt
    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_current or event.spontaneous():
            return
        self.workspace.view_states[self.address, self.presenter.id] = self.presenter.options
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
        if states.get(place) is self.presenter.options and not event.spontaneous():
            states[place] = dict(self.presenter.options)

    def settle(self) -> None:
        """Put back the panes, zoom and scrolling, once the view has its size and its figures."""
        if self._placed or not self.is_current or self.unready:
            return
        self._placed = True
        for splitter, ids in self._panes.items():
            self._keep_heights(splitter, ids)
        self.presenter.keep_viewports(resize=False)

    def _keep_heights(self, splitter: QSplitter, ids: list[str]) -> None:
        def height(pane: int) -> int:
            return splitter.sizes()[pane]

        keep = self.presenter.options.keep
        heights = [
            keep(f"{id}.pane", partial(height, pane), height(pane), range(100_000))
            for pane, id in enumerate(ids)
        ]
        if heights != splitter.sizes():
            splitter.setSizes(heights)

    def _refresh_if_shown(self) -> None:
        if self.is_current:
            self.refresh()
            self._settling.start()
            self.workspace.refreshed.emit()
