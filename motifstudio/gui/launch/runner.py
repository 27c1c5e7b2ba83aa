"""Running analyses, and filing their results under their inputs."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from motifstudio.analyses.common.dataset import prepare
from motifstudio.analyses.common.declaration import Analysis, MenuEntry
from motifstudio.analyses.common.inputs import Given
from motifstudio.analyses.common.settings import Settings
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_file
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.launch import recent_genomes
from motifstudio.gui.launch.candidates import Candidate, of_item
from motifstudio.gui.workspace import Workspace
from motifstudio.project import filing
from motifstudio.project.document import Item


class Runner:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def start(
        self, analysis: Analysis, chosen: Mapping[str, Candidate], settings: Settings, tab: str = ""
    ) -> None:
        """`chosen` is by the input's name."""
        if closed := [
            name for name, each in chosen.items() if isinstance(each.given.content, Path)
        ]:

            def resume(item: Item) -> None:
                self.start(analysis, {**chosen, closed[0]: of_item(item)}, settings, tab)

            self._reopen(chosen[closed[0]].given.content, resume)
            return
        workspace, began_at = self.workspace, self.workspace.input
        main = chosen[analysis.main_input.name].given
        assert main.key is not None
        source = workspace.document[main.key]

        def work(progress: Progress) -> list[Item]:
            given = {name: _loaded(each.given) for name, each in chosen.items()}
            fits = (i.fits.get(chosen[i.name].fit, {}) for i in analysis.inputs if i.name in chosen)
            options = analysis.options.model_validate(dict(ChainMap(*map(dict, fits))))
            run = analysis.taking(given, settings, options, progress.part(0, 0.02))
            named = {name: each._replace(name=chosen[name].name) for name, each in given.items()}
            run = replace(run, given=named).performed(progress.part(0.02, 0.98))
            return filing.items_of(run, progress.part(0.98, 1))

        def file_result(items: list[Item]) -> None:
            document = filing.with_items(workspace.document, items)
            item = document.items[-1]
            # Someone who has moved on to other data is told, and not dragged back.
            here = workspace.input
            watching = here is not None and began_at is not None and here.key == began_at.key
            workspace.edit(document, item.opening_address if watching else None)
            if watching and tab:
                workspace.tab_wanted.emit(tab)
            of_input = f" of {document.input_of(item.key).name}" if item.parent else ""
            workspace.announced.emit(f"{item.name}{of_input} is ready.")

        title = f"{(analysis.menu or MenuEntry('')).doing} {main.name}"
        group = analysis.warm_up.group if analysis.warm_up else None
        ready = workspace.kernels.needing(group, work)
        wanted = partial(workspace.holds, source)
        workspace.jobs.start(Job(title, ready, file_result, JobQueue.ANALYSIS, source.name, wanted))

    def _reopen(self, path: Path, then: Callable[[Item], object]) -> None:
        """A genome that was used before joins the project, and the view stays where it is."""

        def work(progress: Progress) -> object:
            return prepare(read_file(path, progress.part(0, 0.9)), progress.part(0.9, 1))

        def add(content: object) -> None:
            document, item = self.workspace.document.with_input(path.name, content, None)
            self.workspace.edit(document, None if self.workspace.input else item.opening_address)
            recent_genomes.remember(path)
            then(item)

        self.workspace.jobs.start(Job(f"Reading {path.name}", work, add, JobQueue.FILES))


def _loaded(given: Given) -> Given:
    return given._replace(content=given.content()) if callable(given.content) else given
