"""Starting analyses, and filing their results under their inputs."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from motifstudio.analyses import build_hmm, discover
from motifstudio.analyses.build_hmm import HmmSettings
from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.analyses.discover import DiscoverSettings
from motifstudio.analyses.warm_up import Group
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.gui.forms import SettingsForm
from motifstudio.gui.jobs import Job, Lane
from motifstudio.gui.settings_dialog import SettingsDialog
from motifstudio.gui.widgets import choice
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address, Content, Item

Option = TypeVar("Option")

MOST_STARTING_MATRICES = 5000


def sequences_of(item: Item) -> Sequences:
    assert isinstance(item.content, Dataset)
    return item.content.sequences


class Runner:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def ask_find_motifs(self, item: Item) -> None:
        alphabet = sequences_of(item).alphabet
        others = [other for other in self.workspace.document.items if other is not item]
        controls = [
            (other.name, other.content.sequences)
            for other in others
            if isinstance(other.content, Dataset) and other.content.sequences.alphabet is alphabet
        ]
        matrices = [
            (matrix.title, matrix)
            for other in others
            if isinstance(other.content, Library)
            for matrix in other.content.matrices[:MOST_STARTING_MATRICES]
            if matrix.alphabet is alphabet
        ]
        form = SettingsForm(
            DiscoverSettings(), without=[] if alphabet.is_nucleotide else ["strands"]
        )
        control = _offer(
            form, "Control set", "Look only for motifs that these sequences lack.", controls
        )
        start = _offer(
            form, "Starting matrix", "Begin the search from this motif.", matrices, advanced=True
        )
        SettingsDialog(
            self.window,
            "Find motifs",
            f"Search {item.name}. Whatever is left as Automatic is worked out from the data.",
            form,
            lambda settings: self.find_motifs(item, settings, control(), start()),
        ).open()

    def find_motifs(
        self,
        item: Item,
        settings: DiscoverSettings,
        control: Sequences | None = None,
        start: CountMatrix | None = None,
    ) -> None:
        def work(progress: Progress) -> Content:
            return discover.run(sequences_of(item), settings, progress, control, start)

        self._start(f"Searching {item.name}", "Search", item, "discovery", work)

    def ask_build_hmm(self, item: Item) -> None:
        SettingsDialog(
            self.window,
            "Build HMM",
            f"Make a profile HMM of {item.name}, and follow sequences through it.",
            SettingsForm(HmmSettings()),
            lambda settings: self.build_hmm(item, settings),
        ).open()

    def build_hmm(self, item: Item, settings: HmmSettings) -> None:
        def work(progress: Progress) -> Content:
            return build_hmm.run(sequences_of(item), settings, progress)

        self._start(f"Building an HMM of {item.name}", "HMM", item, "hmm", work)

    def _start(
        self, title: str, noun: str, source: Item, group: Group, work: Callable[[Progress], Content]
    ) -> None:
        workspace = self.workspace

        def file_result(content: Content) -> None:
            item = Item(workspace.document.unused_name(noun, source.key), content, source.key)
            # Someone who has moved on to other data is told, and not dragged back.
            watching = workspace.input is not None and workspace.input.key == source.key
            address = Address(item.key, 0 if item.reports else None)
            workspace.edit(workspace.document.adding(item), address if watching else None)
            workspace.announced.emit(f"{item.name} of {source.name} is ready.")

        def wanted() -> bool:
            return source.key in workspace.document

        workspace.jobs.start(
            Job(
                title,
                workspace.kernels.needing(group, work),
                file_result,
                Lane.ANALYSIS,
                source.name,
                wanted,
            )
        )


def _offer(
    form: SettingsForm[DiscoverSettings],
    title: str,
    description: str,
    options: list[tuple[str, Option]],
    advanced: bool = False,
) -> Callable[[], Option | None]:
    """Add a choice among things already open, if there are any, and return its reader."""
    if not options:
        return lambda: None
    box = choice(title)
    box.addItems(["None", *(name for name, _ in options)])
    form.add(title, box, description, advanced)
    return lambda: options[box.currentIndex() - 1][1] if box.currentIndex() else None
