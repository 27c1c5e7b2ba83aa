"""What the window's commands can act on now. Each gives the thing, or why there is none."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.dataset import Dataset
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.site_report import SiteReport
from motifstudio.figures.figure import Figure
from motifstudio.gui.pages import Pages
from motifstudio.project.document import Item

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View

NOTHING_OPEN = "Open a file first."


class ChosenMotif(NamedTuple):
    item: Item
    number: int
    report: SiteReport


class Targets:
    def __init__(self, pages: Pages) -> None:
        self.pages, self.workspace = pages, pages.workspace

    def item(self) -> Item | str:
        return self.workspace.item or NOTHING_OPEN

    def view(self) -> "View | str":
        return self.pages.view or NOTHING_OPEN

    def finder(self) -> QLineEdit | str:
        return (self.pages.view and self.pages.view.finder) or "This view has nothing to find."

    def zoomable(self) -> Figure | str:
        return (self.pages.view and self.pages.view.zoomable) or "This view does not zoom."

    def sequences(self) -> Item | str:
        source = self.workspace.input
        return (
            source
            if source and isinstance(source.content, Dataset)
            else "Open some sequences first."
        )

    def alignment(self) -> Item | str:
        source = self.workspace.input
        if source and isinstance(source.content, Dataset) and source.content.sequences.width:
            return source
        return "This needs an alignment: sequences that all have the same length."

    def motif(self) -> ChosenMotif | str:
        item, address = self.workspace.item, self.workspace.address
        if item is None or address is None or address.motif is None:
            return "Choose a motif in the project first."
        return ChosenMotif(item, address.motif, item.reports[address.motif])

    def motifs(self) -> list[SiteReport] | str:
        motif, item = self.motif(), self.workspace.item
        if isinstance(motif, ChosenMotif):
            return [motif.report]
        return list(item.reports if item else ()) or motif

    def own_motif(self) -> ChosenMotif | str:
        motif = self.motif()
        if isinstance(motif, ChosenMotif) and not isinstance(motif.item.content, Discovery):
            return "This works on motifs that Find motifs has found."
        return motif

    def stranded_motif(self) -> ChosenMotif | str:
        motif = self.own_motif()
        if isinstance(motif, ChosenMotif) and not motif.report.stranded:
            return "This search looked at one strand only."
        return motif
