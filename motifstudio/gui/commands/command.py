"""What a command is, and what it can act on now."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.search import HmmHits
from motifstudio.figures.parts.figure import Figure
from motifstudio.gui.shell.pages import Pages
from motifstudio.project.document import ChosenMotif, Document, Item

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View

Target = TypeVar("Target")
Key = QKeySequence.StandardKey
Deed = Callable[[], object]
Plan = Callable[[], Deed | str]
"""What a command would do now, or why it cannot."""
NOTHING_OPEN = "Open a file first."


class Command(NamedTuple):
    text: str
    """After "Title/", it goes in that submenu."""
    plan: Plan
    shortcut: str | Key = ""
    icon: str = ""
    tip: str = ""
    ticked: Callable[[], bool] | None = None
    options: Callable[[], Iterable[tuple[str, Deed]]] | None = None
    """Makes it a submenu, which is filled afresh each time that it opens."""
    brief: str = ""
    """For its toolbar button, where the text is too long."""


Menu = Iterator[Command | None]
"""None is a separator."""


def always(deed: Deed) -> Plan:
    return lambda: deed


def later(function: str, *first: object) -> Callable[..., object]:
    """Like `partial`, for a "module:function" of `gui` whose import would slow the launch."""
    return lambda *rest: resolve_name(f"motifstudio.gui.{function}")(*first, *rest)


def given(find: Callable[[], Target | str], act: Callable[[Target], object]) -> Plan:
    """A plan to act on what `find` returns, unless that is a reason not to."""
    return lambda: found if isinstance(found := find(), str) else partial(act, found)


class Targets:
    """Each method gives the thing, or why there is none."""

    def __init__(self, pages: Pages) -> None:
        self.pages, self.workspace = pages, pages.workspace

    def project(self) -> Document | str:
        return self.workspace.document if self.workspace.document.items else NOTHING_OPEN

    def item(self) -> Item | str:
        return self.workspace.item or NOTHING_OPEN

    def result(self) -> Item | str:
        item = self.workspace.item
        return item if item and item.parent else "Choose a result in the project first."

    def view(self) -> "View[Any] | str":
        view = self.pages.view
        return view.unready or view if view else NOTHING_OPEN

    def finder(self) -> QLineEdit | str:
        return (self.pages.view and self.pages.view.finder) or "This view has nothing to find."

    def zoomable(self) -> Figure | str:
        view = self.pages.view
        return (view and view.presenter.zoomable) or "This view does not zoom."

    def sequences(self) -> Item | str:
        source = self.workspace.input
        is_dataset = source and isinstance(source.content, Dataset)
        return source if source and is_dataset else "Open some sequences first."

    def hmm(self) -> Item | str:
        return self._holding(HmmResult) or "Choose an HMM in the project first."

    def tracks(self) -> Item | str:
        item = self._holding(Comparison)
        tracked = item and isinstance(item.content, Comparison) and item.content.tracked
        return item if item and tracked else "Choose a comparison of models in the project first."

    def renamable(self) -> Item | str:
        scanned = isinstance(motif := self.motif(), ChosenMotif) and not motif.item.motifs
        return "A scanned motif keeps the name that it came with." if scanned else self.item()

    def motif(self) -> ChosenMotif | str:
        item, address = self.workspace.item, self.workspace.address
        if item is None or address is None or address.motif is None:
            return "Choose a motif in the project first."
        return ChosenMotif(item, address.motif, item.reports[address.motif])

    def sites(self) -> ChosenMotif | Item | str:
        """One motif's, all the hits of a scan or an HMM, or the set-aside copies in view."""
        motif, view = self.motif(), self.pages.view
        if view and view.presenter.id == "set_aside":
            return self.item()
        hits = self._holding(Scan) or self._holding(HmmHits)
        return (hits or motif) if isinstance(motif, str) else motif

    def motifs(self) -> Item | str:
        item = self.workspace.item
        has_motifs = item and (item.reports or isinstance(item.content, Library))
        return item if item and has_motifs else "Choose some motifs in the project first."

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

    def _holding(self, kind: type) -> Item | None:
        item = self.workspace.item
        return item if item and isinstance(item.content, kind) else None
