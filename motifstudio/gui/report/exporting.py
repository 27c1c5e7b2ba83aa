"""Export report: visit each view behind the scenes, draw it, and write the page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from motifstudio.figures.export import Page
from motifstudio.gui.actions.file_dialog import ask_where_to_save
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.jobs import Job, JobQueue, describe_fault
from motifstudio.gui.launch.runner import Runner
from motifstudio.gui.report import methods
from motifstudio.gui.report.exhibits import exhibit_of
from motifstudio.gui.report.outline import outline, selection_for
from motifstudio.gui.views.backstage import prepare_view
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.report import writing
from motifstudio.project.report.parts import Exhibit, ReportSettings

PURPOSE = (
    "Save the whole project as one web page, with its figures, tables and methods. "
    "It opens in any browser, without a network."
)
STEPS = 1000
DRAWING_SHARE = 0.7


def ask(runner: Runner, project_name: str) -> None:
    window, workspace = runner.window, runner.workspace
    title = project_name or "Motif Studio report"

    def export(settings: ReportSettings) -> None:
        stem = f"{project_name or workspace.document.items[0].name.split('.')[0]} report"
        if path := ask_where_to_save(window, "Export report", stem, ".html"):
            Reporter(window, workspace, settings, title, path).open()

    runner.ask("Export report", PURPOSE, SettingsForm(ReportSettings()), export)


class Reporter(QDialog):
    """Modal, so that the project holds still. It takes one short step in each turn of the loop."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        settings: ReportSettings,
        title: str,
        path: Path,
    ) -> None:
        super().__init__(window)
        self.workspace, self._settings, self._title, self._path = workspace, settings, title, path
        self._chapters, self._stops = outline(workspace, settings)
        self._visited = 0
        self._abandon: Callable[[], object] = lambda: None
        """Stops whatever is being waited for."""

        self.setWindowTitle("Export report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.doing = label(role="muted", wrap=False)
        self.bar = QProgressBar(textVisible=False, maximum=STEPS)
        self.bar.setAccessibleName("Progress")
        for widget in (self.doing, self.bar):
            widget.setFixedWidth(400)
        self.cancel_button = button("Cancel", self.reject)
        heading, buttons = label("Making the report", "headline"), row(None, self.cancel_button)
        self.setLayout(column(heading, self.doing, self.bar, buttons, margin=20, spacing=12))
        self._soon(self._visit)

    def reject(self) -> None:
        if self.isVisible():
            super().reject()
            self._abandon()
            self.workspace.announced.emit("No report was saved.")

    def _soon(self, step: Callable[[], None]) -> None:
        QTimer.singleShot(0, self, partial(self._take, step))

    def _take(self, step: Callable[[], None]) -> None:
        try:
            if self.isVisible():
                step()
        except Exception as fault:
            self.workspace.failed.emit(describe_fault("Making the report", fault))
            self.reject()

    def _visit(self) -> None:
        if self._visited == len(self._stops):
            self._write()
            return
        stop = self._stops[self._visited]
        self.doing.setText(
            "  ·  ".join(filter(None, [stop.chapter.name, stop.section.heading, stop.tab]))
        )
        self.bar.setValue(round(STEPS * DRAWING_SHARE * self._visited / len(self._stops)))

        def ready(view: View) -> None:
            self._abandon = lambda: None
            self._take(partial(self._collect, view))

        backstage = prepare_view(self.workspace, stop.address, stop.tab, ready, self.reject)
        self._abandon = backstage.close
        item = self.workspace.document[stop.address.key]
        backstage.select(item.key, selection_for(self.workspace, item))

    def _collect(self, view: View) -> None:
        stop = self._stops[self._visited]
        exhibit, pages = exhibit_of(view, self._settings.rows)
        stop.section.exhibits.append(exhibit)
        if not view.unready:
            stop.chapter.methods += methods.of_view(view)
        self._visited += 1
        self._soon(partial(self._draw, exhibit, pages))

    def _draw(self, exhibit: Exhibit, pages: list[Page]) -> None:
        if pages:
            exhibit.figures.append(pages.pop(0).prepare(".svg"))
        self._soon(partial(self._draw, exhibit, pages) if pages else self._visit)

    def _write(self) -> None:
        jobs = self.workspace.jobs
        work = partial(writing.write, self._path, self._title, self._chapters)
        job = Job(
            f"Saving {self._path.name}", work, self._finish, JobQueue.FILES, stopped=self.reject
        )
        self._abandon = partial(jobs.cancel, jobs.start(job))
        self.doing.setText(job.title)

        def show_progress() -> None:
            share = DRAWING_SHARE + (1 - DRAWING_SHARE) * job.progress.status.fraction
            self.bar.setValue(round(STEPS * share))

        watcher = QTimer(self, interval=50)
        watcher.timeout.connect(show_progress)
        watcher.start()

    def _finish(self, _: None) -> None:
        self.accept()
        self.workspace.announced.emit(f"Saved {self._path}")
