"""The half of a tab that needs no widget. The window, exports, pages and reports all use it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast, get_args

from motifstudio.analyses.common.columns import DataColumn, table_of
from motifstudio.analyses.common.warm_up import Group
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import LIGHT, Theme
from motifstudio.figures.views.options import Options
from motifstudio.figures.views.work import (
    HEAVY_WORK,
    LIGHT_WORK,
    Inputs,
    Pending,
    Result,
    Results,
    same,
)
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address, ViewState
from motifstudio.project.document import Document, Item
from motifstudio.project.report.excerpts import Excerpt, excerpt
from motifstudio.project.report.parts import ReportSettings
from motifstudio.project.selection import Selection

Content = TypeVar("Content")
Shown = TypeVar("Shown", bound=Figure)

UNFINISHED = "This view has not been worked out yet."
USUAL_WIDTH, USUAL_HEIGHT = 738, 617
"""Of a figure that fills a new window. They decide "the part on screen" if none has been shown."""


class Extent(NamedTuple):
    """As much of a view as is to be exported."""

    figures: Callable[[Theme], list[Figure]]
    caption: Callable[[], str]


def type_argument(kind: type) -> Any:
    """What stands in the brackets of its nearest generic base, as in `Presenter[Scan]`."""
    return next(iter(get_args(kind.__orig_bases__[0])), None)  # type: ignore[attr-defined]


class Presenter(Generic[Content]):
    """`Presenter[Scan]` is a tab of every scan.

    Without a window, make it, call `finish`, and read it unless it is `unready`. A window calls
    `update` instead, and gives each `Pending` that it returns to a worker.
    """

    id: ClassVar[str]
    """Saved in projects, so it never changes. No two tabs of one item share it."""
    title: ClassVar[str]
    order: ClassVar[int] = 0
    """Tabs stand in this order."""
    cropped: ClassVar[str] = ""
    """The id of the figure, if there is one, whose part on screen can be exported by itself."""
    in_report: ClassVar[str] = "always"
    """Or "opened", if the user has looked at it, or the report's setting "known" or "modelling"."""
    report_figures: ClassVar[bool] = True
    report_table: ClassVar[bool] = True
    """False if the numbers are another view's, or a picture's, whose first few say nothing."""
    ranked_by: ClassVar[str] = ""
    """The column that decides which rows a report lists."""

    def __init__(
        self,
        document: Document,
        address: Address,
        selection: Selection,
        state: ViewState,
        theme: Theme = LIGHT,
        shared: Results | None = None,
    ) -> None:
        """The tabs of one address may be given the same `shared`, to save work."""
        self.document, self.address, self.selection = document, address, selection
        self.options, self.theme = Options(state), theme
        self.content = cast(Content, self.item.content)
        self.headline = ""
        self.unready = UNFINISHED
        """Why there is nothing to export just now, if there is not."""
        self.shown: dict[str, Figure] = {}
        """The figures as they are on screen, by id."""
        self.zoomable: Figure | None = None
        self.columns: Sequence[DataColumn] = ()
        self._results: Results = {}
        self._shared = {} if shared is None else shared
        self._drawn: dict[str, Inputs] = {}
        # A worker may hold the last reference, and figures must be freed on the GUI thread. In a
        # cycle, they wait for the collector, which runs there.
        self._cycle = self
        self.setup()

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        content = document[address.key].content
        return address.motif is None and isinstance(content, type_argument(cls))

    @classmethod
    def reported(
        cls, document: Document, address: Address, settings: ReportSettings, opened: bool
    ) -> bool:
        modelling = opened or settings.modelling
        wanted = {"always": True, "opened": opened, "known": settings.known, "modelling": modelling}
        return wanted[cls.in_report]

    def setup(self) -> None:
        """Add the options and the figures."""

    def draw(self) -> None:
        """Fill the figures and the headline, quick things first: heavy work interrupts it."""

    def blank(self) -> None:
        """Take down whatever a refusal has left out of date."""
        for id in self._drawn:
            self.shown[id] = Remark(self.theme, "")
        self._drawn.clear()

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        """What is on screen, made afresh for paper, from top to bottom."""
        return [figure.on_paper(theme, whole) for figure in self.shown.values()]

    def caption(self, whole: bool = True) -> str:
        """For a journal, of exactly what `figures` draws."""
        raise NotImplementedError

    def table(self) -> Callable[[], Table]:
        """The numbers as they stand now. The function returned may be called on any thread."""
        return partial(table_of, self.columns)

    def excerpt(self, rows: int) -> Callable[[], Excerpt] | None:
        """The part of the table that a report lists."""
        if not self.report_table:
            return None
        table, ranked_by = self.table(), self.ranked_by
        return lambda: excerpt(table(), rows, ranked_by)

    def methods(self) -> Iterable[str]:
        """Paragraphs on what this view has worked out by itself."""
        return ()

    @property
    def shows_part(self) -> bool:
        return bool(self.cropped) and self.shown[self.cropped].shows_part

    def extents(self) -> dict[str, Extent]:
        """By name, the usual one first."""
        wholes = {"Whole figure": True} | ({"Part on screen": False} if self.shows_part else {})
        return {
            name: Extent(partial(self.figures, whole=whole), partial(self.caption, whole))
            for name, whole in wholes.items()
        }

    def add(self, id: str, figure: Shown, height: int = USUAL_HEIGHT) -> Shown:
        """A figure that lasts as long as the view. `height` is its usual one on screen."""
        figure.resize(USUAL_WIDTH, height)
        self.shown[id] = figure
        return figure

    def reserve(self, id: str, height: int = USUAL_HEIGHT) -> None:
        """The place of a figure that `redraw` makes once its work is done."""
        self.add(id, Remark(self.theme, ""), height)

    def redraw(self, id: str, inputs: Inputs, make: Callable[[], Shown]) -> Shown:
        """Put a new figure in place of the last, unless it has these inputs already."""
        if id not in self._drawn or not same(self._drawn[id], inputs):
            figure = make()
            figure.resize(self.shown[id].size())
            self.shown[id], self._drawn[id] = figure, inputs
        return cast(Shown, self.shown[id])

    def work(
        self,
        title: str,
        inputs: Inputs,
        run: Callable[[Progress], Result],
        size: float = HEAVY_WORK,
        kernels: Group | None = None,
        slow: bool = False,
    ) -> Result:
        """The result of `run` if it is known for these inputs or quick; if not, raises `Pending`.

        `run` goes to another thread, so it must read nothing of the presenter that can change.
        `slow` work is announced in the headline, and is shared with the other tabs by its title.
        """
        results = self._shared if slow else self._results
        if title not in results or not same(results[title][0], inputs):
            pending = Pending(title, inputs, run, size, kernels, slow, results)
            if size > LIGHT_WORK or kernels:
                raise pending
            pending.finish(Progress())
        if isinstance(outcome := results[title][1], UserError):
            raise UserError(str(outcome))
        return cast(Result, outcome)

    def update(self) -> Pending | None:
        """Draw as much as can be drawn, and return the work that the rest waits for."""
        try:
            self.draw()
            self.unready = ""
        except Pending as pending:
            self.unready = UNFINISHED
            return pending.with_traceback(None)
        except UserError as refusal:
            self.unready = self.headline = str(refusal)
            self.blank()
        return None

    def finish(self, progress: Progress | None = None) -> None:
        """Do all the work on this thread, and draw the figures in their saved viewports."""
        while pending := self.update():
            pending.finish(progress or Progress())
        if not self.unready:
            self.keep_viewports(resize=True)

    def keep_viewports(self, resize: bool) -> None:
        for id in self.shown:
            self.options.keep_viewport(id, partial(self.shown.__getitem__, id), resize)

    @property
    def item(self) -> Item:
        return self.document[self.address.key]

    @property
    def motif_in_view(self) -> int | None:
        return self.item.motif_in_view(self.address, self.selection)

    @property
    def logo_settings(self) -> LogoSettings:
        return self.item.logo_of(self.motif_in_view)

    @property
    def input_name(self) -> str:
        return self.document.input_of(self.address.key).name

    @property
    def caveat(self) -> str:
        """A warning about the motif in view, such as that it is unproven."""
        return "" if self.address.motif is None else self.item.reports[self.address.motif].caveat

    @property
    def subject(self) -> str:
        """The input, or one motif of it, as a caption names it."""
        if self.address.motif is None:
            return self.input_name
        return f"motif {self.item.reports[self.address.motif].matrix.title} in {self.input_name}"
