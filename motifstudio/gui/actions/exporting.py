"""Getting results out: figures, numbers and the clipboard.

What draws a page is imported late, so that it adds nothing to the launch.
"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from motifstudio.core.progress import Progress
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.output import write_text
from motifstudio.formats.tables import tsv
from motifstudio.gui.actions.file_dialog import ask_where_to_save
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.workspace import Workspace

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View


class Exporter:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def export_figure(self, view: "View[Any]") -> None:
        from motifstudio.gui.actions.export_dialog import ExportDialog

        ExportDialog(self.window, view, partial(self._ask_path, view.title), self._save).open()

    def _save(self, path: Path, contents: Callable[[], bytes]) -> None:
        from motifstudio.figures.export import write_bytes

        def work(progress: Progress) -> None:
            data = contents()
            progress.check()
            write_bytes(path, data)

        self._write(path, work)

    def export_numbers(self, view: "View[Any]") -> None:
        table = view.table()
        self.export_text(view.title, ".tsv", lambda _: tsv(table()))

    def export_text(
        self,
        topic: str,
        suffix: str,
        chunks: Callable[[Progress], Iterable[str]],
        notices: Iterable[str] = (),
    ) -> None:
        """`notices` are read once the file is written."""

        def cancellable(progress: Progress) -> Iterable[str]:
            for chunk in chunks(progress):
                progress.check()
                yield chunk

        if path := self._ask_path(topic, suffix):
            self._write(path, lambda progress: write_text(path, cancellable(progress)), notices)

    def copy_image(self, view: "View[Any]") -> None:
        from motifstudio.figures.export import USUAL_WIDTH_MM, Page

        page = Page(view.figures(LIGHT, whole=False), USUAL_WIDTH_MM)
        QGuiApplication.clipboard().setImage(page.image())
        self.workspace.announced.emit("Copied the figure.")

    def _ask_path(self, topic: str, suffix: str) -> Path | None:
        source = self.workspace.input
        stem = f"{source.name.split('.')[0] if source else ''} {topic.lower()}".strip()
        return ask_where_to_save(self.window, "Export", stem, suffix)

    def _write(
        self, path: Path, work: Callable[[Progress], None], notices: Iterable[str] = ()
    ) -> None:
        def announce(_: None) -> None:
            self.workspace.announced.emit(". ".join([f"Saved {path}", *notices]))

        self.workspace.jobs.start(
            Job(f"Saving {path.name}", work, announce, JobQueue.FILES, essential=True)
        )
