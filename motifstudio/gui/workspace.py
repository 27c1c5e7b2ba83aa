"""Everything that the parts of the window share: the document, the place in it, the selection."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from motifstudio.figures.theme import Theme
from motifstudio.formats.choices import Choice
from motifstudio.gui.jobs import JobRunner
from motifstudio.gui.kernels import Kernels
from motifstudio.project.address import Address, ViewState
from motifstudio.project.document import Document, Item
from motifstudio.project.paper import Paper
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection

UNDO_DEPTH = 100


class Guesses(NamedTuple):
    """What was guessed in reading a file, and how to read it again with another answer."""

    choices: tuple[Choice, ...]
    overrule: Callable[[str, str], None]


class Workspace(QObject):
    changed = Signal()
    """The document or the place in it."""
    refreshed = Signal()
    """The view in front, which may be another tab."""
    tab_wanted = Signal(str)
    selected = Signal()
    announced = Signal(str)
    """News for the status bar."""
    failed = Signal(str)

    def __init__(self, parent: QObject, theme: Theme) -> None:
        super().__init__(parent)
        self.theme = theme
        self.document = Document()
        self.address: Address | None = None
        """None on the welcome page."""
        self.jobs = JobRunner(self)
        self.jobs.failed.connect(self.failed)
        self.past: list[tuple[Document, Address | None]] = []
        self.future: list[tuple[Document, Address | None]] = []
        self.guesses: WeakKeyDictionary[object, Guesses] = WeakKeyDictionary()
        self.opening = 0
        """Goes up each time that another project takes the place of this one."""
        self.paper = Paper()
        self.view_states: dict[tuple[Address, str], ViewState] = {}
        """By address and view id."""
        self._selections: dict[int, Selection] = {}

    @cached_property
    def kernels(self) -> Kernels:
        return Kernels()

    @property
    def item(self) -> Item | None:
        return None if self.address is None else self.document[self.address.key]

    @property
    def input(self) -> Item | None:
        return None if self.address is None else self.document.input_of(self.address.key)

    @property
    def project(self) -> Project:
        """All that is saved, as it stands now. Any thread may read it."""
        states = {
            place: dict(state)
            for place, state in self.view_states.items()
            if place[0].key in self.document
        }
        return Project(self.document, self.address, dict(self._selections), states, self.paper)

    def become(self, project: Project) -> None:
        self.jobs.cancel_inessential()
        self.past, self.future = [], []
        self.opening += 1
        # By way of nothing, so that no view takes one project's item for another's.
        self._show(Document(), None)
        self.document, self.paper = project.document, project.paper
        self._selections, self.view_states = dict(project.selections), dict(project.view_states)
        self._show(project.document, project.address)

    def holds(self, item: Item) -> bool:
        """Whether it is still there with the same content, and so work on it is still of use."""
        return item.key in self.document and self.document[item.key].content is item.content

    def go(self, address: Address | None) -> None:
        self._show(self.document, address)

    def edit(self, document: Document, address: Address | None = None) -> None:
        """One undoable change, which may also move to a new place."""
        self.past = [*self.past[-UNDO_DEPTH:], (self.document, self.address)]
        self.future = []
        self._show(document, address or self.address)

    def replace(self, item: Item) -> None:
        """Put an edited item in the place of the one with its key."""
        self.edit(self.document.replacing(item))

    def undo(self) -> None:
        self.future.append((self.document, self.address))
        self._show(*self.past.pop())

    def redo(self) -> None:
        self.past.append((self.document, self.address))
        self._show(*self.future.pop())

    def selection(self, key: int) -> Selection:
        return self._selections.get(self.document.input_of(key).key, Selection())

    def select(self, key: int, selection: Selection) -> None:
        self._selections[self.document.input_of(key).key] = selection
        self.selected.emit()

    def close(self) -> None:
        self.jobs.close()
        if "kernels" in vars(self):
            self.kernels.close()

    def _show(self, document: Document, address: Address | None) -> None:
        if address is not None and address.key not in document:
            inputs = [item.key for item in document.children(None)]
            parent = self.document[address.key].parent
            address = Address(parent if parent in inputs else inputs[-1]) if inputs else None
        self._selections = {
            key: selection
            for key, selection in self._selections.items()
            if key in document and document[key].content is self.document[key].content
        }
        self.document, self.address = document, address
        self.changed.emit()
