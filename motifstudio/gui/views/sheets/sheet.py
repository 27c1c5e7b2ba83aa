"""A page of lettered panels, each drawn afresh from its source."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from motifstudio.core import wording
from motifstudio.core.errors import UserError
from motifstudio.figures.panels import Lettered, PanelsFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import LIGHT, Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.widgets import button, column, framed, label, row, scrolling
from motifstudio.gui.views import captions
from motifstudio.gui.views.sheets.arranger import Arranger
from motifstudio.gui.views.sheets.cast import Cast
from motifstudio.gui.views.sheets.proof import WIDEST, Proof
from motifstudio.gui.views.view import UNFINISHED, View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.sheet import Panel, Pose, Sheet

EMPTY = "This page has no panels. Go to any view and choose Add to page, in the Figure menu."
HINT = "To add a panel, go to any view and choose Add to page, in the Figure menu."


class SheetView(View):
    title = "Page"

    def __init__(self, workspace: Workspace, address: Address, sheet: Sheet) -> None:
        super().__init__(workspace, address)
        self.sheet = sheet
        self._refusal = UNFINISHED
        self._drawn: object = None
        self.cast = Cast(self, workspace)
        self.cast.advanced.connect(self._refresh_if_shown)
        self.cast.stopped.connect(self._offer_again)
        self.retry = button("Try again", self._refresh_if_shown, role="link")
        self.proof, self.legend = Proof(), label(role="muted")
        self.legend.setMaximumWidth(WIDEST)
        contents = column(self.proof, self.legend, None, spacing=12)
        contents.setContentsMargins(0, 0, 6, 12)
        self.scroller = scrolling(framed(contents))
        # A bar that came and went would change the page's width, and with it its height.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.body.addLayout(row(self.retry, None))
        self.body.addWidget(self.scroller, 1)
        self.retry.hide()
        self.arranger = Arranger(self, sheet)
        self.proof.clicked.connect(self.arranger.choose)
        self.arranger.chose.connect(self.proof.mark)
        self.arranger.panel_list.visited.connect(self._reveal)
        self.add_to_inspector(self.arranger, label(HINT, "muted"))

    @property
    def unready(self) -> str:
        return self._refusal

    @property
    def busy(self) -> bool:
        return self.cast.awaited is not None

    def refresh(self) -> None:
        assert isinstance(self.item.content, Sheet)
        self.sheet = sheet = self.item.content
        poses = [panel.pose for panel in sheet.panels]
        self.cast.gather(poses)
        views = [self._view(panel) for panel in sheet.panels]
        cropped = [view is not None and view.shows_part for view in views]
        self.arranger.display(sheet, [self._source(pose) for pose in poses], cropped)
        self.proof.mark(self.arranger.chosen)
        self.retry.hide()
        if self.cast.awaited is not None:
            self._withhold(UNFINISHED)
            self.headline.setText(f"Drawing panel {sheet.letter(poses.index(self.cast.awaited))}…")
        elif not poses:
            self._withhold(EMPTY)
        elif self._drawn != (drawn := (sheet, [self.cast.parts[pose] for pose in poses])):
            self._drawn = drawn
            self._draw()

    def _withhold(self, reason: str) -> None:
        self._refusal, self._drawn = reason, None
        self.headline.setText(reason)
        self.proof.display(None)
        self.legend.clear()

    def _draw(self) -> None:
        _, troubles = self._compose(LIGHT)
        try:
            self.proof.display(lambda: self._compose(LIGHT)[0])
        except UserError:
            self._withhold("This page is too tall. Remove a panel, or show only part of one.")
            return
        self._refusal = next(iter(troubles), "")
        self.headline.setText(self._refusal or self._summary())
        self.legend.setText(self.caption())

    def _compose(self, theme: Theme) -> tuple[PanelsFigure, list[str]]:
        """A panel that cannot be drawn says why in its place, and in the list returned."""
        lettered, troubles = [], []
        for index, panel in enumerate(self.sheet.panels):
            letter = self.sheet.letter(index)
            try:
                figures = self._figures_of(panel, theme)
            except UserError as trouble:
                figures = [Remark(theme, str(trouble))]
                troubles.append(f"Panel {letter} cannot be drawn. {trouble}")
            lettered.append(Lettered(letter, figures, panel.wide))
        return PanelsFigure(theme, lettered, self.sheet.columns), troubles

    def _figures_of(self, panel: Panel, theme: Theme) -> list[Figure]:
        part = self.cast.parts[panel.pose]
        if part.view is None:
            raise UserError(part.trouble)
        return part.view.figures(theme, panel.whole)

    def _summary(self) -> str:
        parts = [self.cast.parts[panel.pose] for panel in self.sheet.panels]
        bare = [self.sheet.letter(i) for i, part in enumerate(parts) if part.lost_selection]
        size = self.proof.size_mm
        return captions.paragraph(
            f"{wording.counted(len(parts), 'panel')}, "
            f"{size.width():,.0f} × {size.height():,.0f} mm.",
            bare and f"An edit of the source has undone the selection in {captions.listed(bare)}.",
        )

    def _view(self, panel: Panel) -> View | None:
        part = self.cast.parts.get(panel.pose)
        return part.view if part else None

    def _source(self, pose: Pose) -> str:
        document, (key, motif) = self.workspace.document, pose.address
        if key not in document:
            return "(removed)"
        item = document[key]
        listed = motif is not None and motif in range(len(item.reports))
        return item.reports[motif or 0].matrix.title if listed else item.name

    def _reveal(self, index: int) -> None:
        for place in self.proof.places[index : index + 1]:
            centre = place.center().toPoint()
            self.scroller.ensureVisible(centre.x(), centre.y(), 0, round(place.height() / 2))

    def _offer_again(self) -> None:
        self.headline.setText("Drawing the page was stopped.")
        self.retry.show()
        self.workspace.refreshed.emit()

    @called_by_qt
    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self.cast.halt()

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self._compose(theme)[0]]

    def _captions(self) -> Iterator[tuple[str, Panel, str]]:
        for index, panel in enumerate(self.sheet.panels):
            if view := self._view(panel):
                yield self.sheet.letter(index), panel, view.caption(panel.whole)

    def caption(self, whole: bool = True) -> str:
        return " ".join(f"({letter}) {caption}" for letter, _, caption in self._captions())

    def table(self) -> Callable[[], Table]:
        rows = list(self._captions())
        numbers: Table = {
            "panel": [letter for letter, _, _ in rows],
            "view": [panel.pose.tab for _, panel, _ in rows],
            "of": [self._source(panel.pose) for _, panel, _ in rows],
            "caption": [caption for _, _, caption in rows],
        }
        return lambda: numbers
