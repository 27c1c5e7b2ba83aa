"""The widget of a tab: controls and interaction round the figures of its presenter."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QSplitter, QWidget

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.figures.parts.figure import Figure, Pick
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.options import Option
from motifstudio.figures.views.presenter import UNFINISHED, Extent, Presenter
from motifstudio.figures.views.work import LIGHT_WORK, Pending, same
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.widgets import Chooser, button, choice, panes
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace

Presented = TypeVar("Presented", bound=Presenter[Any])


def show_choices(box: Chooser, option: Option[Any]) -> None:
    with QSignalBlocker(box):
        box.offer(list(option.labels.values()))
        if option.allowed:
            box.setCurrentIndex(list(option.allowed).index(option.value))


class PresenterView(View, Generic[Presented]):
    """`PresenterView[SitesPresenter]` is the widget of that presenter."""

    presenter: Presented

    def __init__(self, workspace: Workspace, presenter: Presented) -> None:
        self.presenter, self.title = presenter, presenter.title  # type: ignore[misc]
        super().__init__(workspace, presenter.address)
        self.memory = presenter.options  # type: ignore[assignment]
        self.canvases: dict[str, Canvas[Any]] = {}
        self._picks: dict[str, Callable[[Pick], object]] = {}
        self._panes: dict[QSplitter, list[str]] = {}
        self._placed = False
        self._awaited: tuple[Pending, Job[object]] | None = None
        self.retry = button("Try again", self._refresh_if_shown, role="link")
        self.body.addWidget(self.retry, alignment=Qt.AlignmentFlag.AlignLeft)
        self.retry.hide()
        self.headline.setText(presenter.headline)
        self.build()

    def build(self) -> None:
        """Lay out the canvases and the controls."""

    def display(self) -> None:
        """Bring the controls into line with the presenter. Unfinished work cuts this short."""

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
        """One under another. Their heights are saved under the keywords."""
        self.body.addWidget(splitter := panes(*weighted.values()), 1)
        self._panes[splitter] = list(weighted)

    def check_box(self, option: Option[bool], text: str = "") -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(option.value)
        box.toggled.connect(partial(self.choose_option, option))
        return box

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
            pending.keep(pending.run(Progress()))
        self.retry.hide()
        self._await(pending)
        slow = pending and pending.slow and f"{pending.title}…"
        self.headline.setText(slow or presenter.headline)
        for id, canvas in self.canvases.items():
            if canvas.figure is not presenter.shown[id]:
                canvas.display(presenter.shown[id])
                canvas.figure.picked.connect(self._picks[id])
        self.zoomable = presenter.zoomable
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

        kernels, queue = pending.kernels, JobQueue.DETAILS if pending.slow else JobQueue.VIEWS
        work = self.workspace.kernels.needing(kernels, pending.run) if kernels else pending.run
        job = Job(pending.title, work, keep, queue, wanted=wanted, stopped=offer_again)
        self._awaited = pending, job
        self.start(job)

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

    @property
    def unready(self) -> str:
        return UNFINISHED if self._unfinished else self.presenter.unready

    @property
    def shows_part(self) -> bool:
        return self.presenter.shows_part

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return self.presenter.figures(theme, whole)

    def caption(self, whole: bool = True) -> str:
        return self.presenter.caption(whole)

    def extents(self) -> dict[str, Extent]:
        return self.presenter.extents()

    def table(self) -> Callable[[], Table]:
        return self.presenter.table()
