"""Getting data in: by dialog, drop, paste, the command line or an example."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSettings
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from motifstudio.analyses.build_hmm import HmmSettings
from motifstudio.analyses.dataset import Opened, prepare
from motifstudio.analyses.discover import DiscoverSettings
from motifstudio.engine.progress import Progress
from motifstudio.formats.reading import Reading, read_file, read_text
from motifstudio.gui.examples import Example
from motifstudio.gui.jobs import Job, Lane
from motifstudio.gui.running import Runner
from motifstudio.gui.selection import Selection
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address, Item

RECENT_KEPT = 10


class Opener:
    def __init__(self, window: QWidget, workspace: Workspace, runner: Runner) -> None:
        self.window, self.workspace, self.runner = window, workspace, runner

    def recent_files(self) -> list[Path]:
        return [Path(line) for line in str(QSettings().value("recent", "")).splitlines()]

    def choose_files(self) -> None:
        folder = next((str(path.parent) for path in self.recent_files()), "")
        chosen, _ = QFileDialog.getOpenFileNames(self.window, "Open sequences", folder)
        self.open_files(map(Path, chosen))

    def open_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._open(
                path.name, partial(read_file, path), partial(self._remember, path.absolute())
            )

    def open_example(self, example: Example) -> None:
        def follow_up(item: Item) -> None:
            self.workspace.select(item.key, Selection(typed=example.typed))
            if example.then == "find motifs":
                self.runner.find_motifs(item, DiscoverSettings())
            elif example.then == "build hmm":
                self.runner.build_hmm(item, HmmSettings())

        self._open(
            example.file, partial(read_file, example.path), follow_up, f"Source: {example.credit}."
        )

    def paste(self) -> None:
        self.receive(QGuiApplication.clipboard().mimeData())

    def receive(self, data: QMimeData | None) -> None:
        """Open what was dropped or pasted: files, or the text itself."""
        if data and (
            paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        ):
            self.open_files(paths)
        elif data and data.text().strip():
            name = self.workspace.document.unused_name("Pasted text", None)
            self._open(name, partial(read_text, data.text(), name))
        else:
            self.workspace.failed.emit(
                "There is nothing to open: copy some sequences or a file first."
            )

    def _open(
        self,
        name: str,
        read: Callable[[Progress], Reading],
        then: Callable[[Item], None] = lambda item: None,
        *credit: str,
    ) -> None:
        def work(progress: Progress) -> Opened:
            reading = read(progress.part(0, 0.7))
            return prepare(
                replace(reading, notices=(*reading.notices, *credit)), progress.part(0.7, 1)
            )

        def add(content: Opened) -> None:
            item = Item(name, content)
            address = Address(item.key, 0 if item.reports else None)
            self.workspace.edit(self.workspace.document.adding(item), address)
            then(item)

        self.workspace.jobs.start(Job(f"Reading {name}", work, add, Lane.FILES))

    def _remember(self, path: Path, item: Item) -> None:
        recent = dict.fromkeys(map(str, [path, *self.recent_files()]))
        QSettings().setValue("recent", "\n".join(list(recent)[:RECENT_KEPT]))
