"""A page of lettered panels, each drawn afresh from its source."""

from collections.abc import Callable, Iterator
from typing import Any

from motifstudio.analyses.common import captions
from motifstudio.analyses.common.phrases import listed
from motifstudio.core import wording
from motifstudio.core.errors import UserError
from motifstudio.figures import export
from motifstudio.figures.panels import Lettered, PanelsFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import LIGHT, Theme
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.registry import presenters_for
from motifstudio.figures.views.work import HEAVY_WORK, Pending
from motifstudio.formats.tables import Table
from motifstudio.project import methods
from motifstudio.project.document import Document
from motifstudio.project.figure_page import MOST_PANELS, FigurePage, ViewSnapshot
from motifstudio.project.selection import Selection
from motifstudio.project.snapshots import restored

EMPTY = "This page has no panels. Go to any view and choose Add to page, in the Figure menu."
TOO_TALL = "This page is too tall. Remove a panel, or show only part of one."
REMOVED = "What it showed has been removed. Undo brings it back, or remove the panel."
NOT_OFFERED = "Its source no longer has this view. Undo brings it back, or remove the panel."
OUTGROWN = "Something chosen in it is gone. Undo brings it back, or update or remove the panel."


def all_methods(presenter: Presenter[Any]) -> Iterator[str]:
    """The paragraphs on a view's item, and then on what the view has worked out."""
    yield from methods.of_item(presenter.document, presenter.item, presenter.selection)
    yield from presenter.methods()


class PanelDrawing:
    """One panel's view, set as its snapshot says. It ends either `ready` or with a `trouble`."""

    def __init__(self, snapshot: ViewSnapshot, document: Document) -> None:
        self._snapshot, self._document = snapshot, document
        self._presenter: Presenter[Any] | None = None
        self.ready: Presenter[Any] | None = None
        self.kind: type[Presenter[Any]] | None = None
        self.source, self.trouble, self.lost_selection = "(removed)", REMOVED, False
        key, motif = snapshot.address
        if key in document:
            item = document[key]
            listed = motif is not None and motif in range(len(item.reports))
            self.source = item.reports[motif or 0].matrix.title if listed else item.name
            if (listed or motif is None) and not isinstance(item.content, FigurePage):
                self.kind = presenters_for(document, snapshot.address).get(snapshot.view)
            self.trouble = "" if self.kind else NOT_OFFERED
        self.title = self.kind.title if self.kind else snapshot.view.capitalize()

    def advance(self) -> Pending | None:
        """Draw as much as can be drawn, and return the work that the rest waits for."""
        snapshot = self._snapshot
        if self._presenter is None:
            assert self.kind is not None
            document, selection = restored(snapshot, self._document)
            self.lost_selection = selection is None
            selection = selection or Selection(typed=snapshot.selection.typed)
            self._presenter = self.kind(document, snapshot.address, selection, snapshot.state)
        if pending := self._presenter.update():
            return pending
        self._presenter.finish()
        self.trouble = OUTGROWN if self._presenter.options.lost else self._presenter.unready
        self.ready = None if self.trouble else self._presenter
        return None

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        if self.ready is None:
            raise UserError(self.trouble)
        return self.ready.figures(theme, whole)


class PagePresenter(Presenter[FigurePage]):
    id, title = "page", "Page"
    report_table = False

    def setup(self) -> None:
        self.chosen = self.options.add("panel", 0, range(MOST_PANELS))
        self.drawings: list[PanelDrawing] = []
        self.laid_out: object = None
        """Changes with the page's picture, and is None while there is none."""
        self._kept: dict[ViewSnapshot, PanelDrawing] = {}
        self._sources: object = None
        self._refusal = ""

    def draw(self) -> None:
        self._follow_document()
        if self.laid_out != (wanted := (self.content, self.drawings)):
            self.laid_out = None
            self._advance()
            self._lay_out()
            self.laid_out = wanted
        if self._refusal:
            raise UserError(self._refusal)

    def _follow_document(self) -> None:
        """A panel is kept through edits of the page, for as long as its sources stay the same."""
        assert isinstance(self.item.content, FigurePage)
        self.content = self.item.content
        # A panel's own logo options and threshold are in its snapshot.
        items = (item for item in self.document.items if not isinstance(item.content, FigurePage))
        sources = [(item.key, item.name, item.content, item.motif_logos) for item in items]
        kept, self._sources = self._kept if sources == self._sources else {}, sources
        snapshots = [panel.snapshot for panel in self.content.panels]
        self._kept = {s: kept.get(s) or PanelDrawing(s, self.document) for s in snapshots}
        self.drawings = [self._kept[snapshot] for snapshot in snapshots]

    def _advance(self) -> None:
        """One step at a time, even with no work to wait for, so that a window stays responsive."""
        for index, drawing in enumerate(self.drawings):
            if not (drawing.ready or drawing.trouble):
                step, title = drawing.advance(), f"Drawing panel {self.content.letter(index)}"
                work, kernels = (step.finish, step.kernels) if step else (lambda _: None, None)
                inputs = (drawing, step.title if step else None)
                raise Pending(title, inputs, work, HEAVY_WORK, kernels, True, {})

    def _lay_out(self) -> None:
        if not self.drawings:
            raise UserError(EMPTY)
        figure, troubles = self._compose(LIGHT)
        try:
            size = export.Page([figure], export.USUAL_WIDTH_MM).size_mm
        except UserError:
            raise UserError(TOO_TALL) from None
        bare = [self.content.letter(i) for i, d in enumerate(self.drawings) if d.lost_selection]
        self._refusal = next(iter(troubles), "")
        self.headline = captions.paragraph(
            f"{wording.counted(len(self.drawings), 'panel')}, "
            f"{size.width():,.0f} × {size.height():,.0f} mm.",
            bare and f"An edit of the source has undone the selection in {listed(bare)}.",
        )

    def _compose(self, theme: Theme) -> tuple[PanelsFigure, list[str]]:
        """A panel that cannot be drawn says why in its place, and in the list returned."""
        lettered, troubles = [], []
        for index, panel in enumerate(self.content.panels):
            letter = self.content.letter(index)
            try:
                figures = self.drawings[index].figures(theme, panel.whole)
            except UserError as trouble:
                figures = [Remark(theme, str(trouble))]
                troubles.append(f"Panel {letter} cannot be drawn. {trouble}")
            lettered.append(Lettered(letter, figures, panel.wide))
        return PanelsFigure(theme, lettered, self.content.columns), troubles

    def figure(self, theme: Theme) -> PanelsFigure:
        return self._compose(theme)[0]

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.figure(theme)]

    def _captions(self) -> list[tuple[str, PanelDrawing, str]]:
        page = self.content
        return [
            (page.letter(index), drawing, drawing.ready.caption(page.panels[index].whole))
            for index, drawing in enumerate(self.drawings)
            if drawing.ready
        ]

    def caption(self, whole: bool = True) -> str:
        return " ".join(f"({letter}) {caption}" for letter, _, caption in self._captions())

    def table(self) -> Callable[[], Table]:
        rows = self._captions()
        numbers: Table = {
            "panel": [letter for letter, _, _ in rows],
            "view": [drawing.title for _, drawing, _ in rows],
            "of": [drawing.source for _, drawing, _ in rows],
            "caption": [caption for _, _, caption in rows],
        }
        return lambda: numbers

    def methods(self) -> Iterator[str]:
        for drawing in self.drawings:
            if drawing.ready:
                yield from all_methods(drawing.ready)
