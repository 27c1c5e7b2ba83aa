"""Running analyses, and filing their results under their inputs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.common.warm_up import Group
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.gui.controls.forms import Model, SettingsForm
from motifstudio.gui.controls.settings_dialog import SettingsDialog
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Content, Item, Sources

Option = TypeVar("Option")
Work = Callable[[Progress], Content]


def sequences_of(item: Item) -> Sequences:
    assert isinstance(item.content, Dataset)
    return item.content.sequences


def sequences_if_any(item: Item | None) -> Sequences | None:
    return sequences_of(item) if item else None


class Runner:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def datasets(
        self, like: Alphabet | None = None, but: Item | None = None
    ) -> list[tuple[str, Item]]:
        """The open inputs of this kind of alphabet, by name, latest first."""
        return [
            (item.name, item)
            for item in reversed(self.workspace.document.items)
            if isinstance(item.content, Dataset)
            and (like is None or item.content.sequences.alphabet.size == like.size)
            and item is not but
        ]

    def ask(
        self,
        verb: str,
        purpose: str,
        form: SettingsForm[Model],
        run: Callable[[Model], object],
        objection: Callable[[], str] = str,
    ) -> None:
        SettingsDialog(self.window, verb, purpose, form, run, objection).open()

    def start(
        self,
        title: str,
        noun: str,
        source: Item,
        kernels: Group | None,
        work: Work,
        tab: str = "",
        sources: Sources | None = None,
    ) -> None:
        """The result is filed under `source`, as "noun 1", "noun 2" and so on."""

        def make(progress: Progress) -> Item:
            item = Item(noun, work(progress), source.key, sources=sources or {})
            item.prepare(progress)
            return item

        def numbered(item: Item) -> list[Item]:
            return [replace(item, name=self.workspace.document.unused_name(noun, source.key))]

        self.start_making(title, source, kernels, make, numbered, tab)

    def start_making(
        self,
        title: str,
        source: Item,
        kernels: Group | None,
        work: Callable[[Progress], Option],
        as_items: Callable[[Option], Sequence[Item]],
        tab: str = "",
    ) -> None:
        workspace, began_at = self.workspace, self.workspace.input

        def file_result(result: Option) -> None:
            document, items = workspace.document, as_items(result)
            for item in items:
                document = document.adding(item)
            # Someone who has moved on to other data is told, and not dragged back.
            here = workspace.input
            watching = here is not None and began_at is not None and here.key == began_at.key
            workspace.edit(document, item.opening_address if watching else None)
            if watching and tab:
                workspace.tab_wanted.emit(tab)
            of_input = f" of {document.input_of(item.key).name}" if item.parent else ""
            workspace.announced.emit(f"{item.name}{of_input} is ready.")

        ready = workspace.kernels.needing(kernels, work) if kernels else work
        wanted = partial(workspace.holds, source)
        workspace.jobs.start(Job(title, ready, file_result, JobQueue.ANALYSIS, source.name, wanted))
