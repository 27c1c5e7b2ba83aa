"""The Methods dialog, and Export report."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from motifstudio.core.progress import Progress
from motifstudio.figures.report import DRAWING_SHARE, Report
from motifstudio.figures.views.page import all_methods
from motifstudio.gui.actions.file_dialog import ask_where_to_save
from motifstudio.gui.controls.dialogs import Dialog, SettingsDialog, TextDialog
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.jobs import Job, JobQueue, describe_fault
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.methods import with_references
from motifstudio.project.report.parts import ReportSettings

METHODS = "How this was made, with the settings that were used, ready to paste into a paper."
PURPOSE = (
    "Save the whole project as one web page, with its figures, tables and methods. "
    "It opens in any browser, without a network."
)
STEPS = 1000


def show_methods(window: QWidget, view: View[Any]) -> None:
    paragraphs = list(dict.fromkeys(all_methods(view.presenter)))
    dialog = TextDialog(window, "Methods", METHODS, with_references(paragraphs))
    dialog.resize(680, 600)
    dialog.open()


def ask_report(window: QWidget, workspace: Workspace, project_name: str) -> None:
    title = project_name or "Motif Studio report"

    def export(settings: ReportSettings) -> None:
        stem = f"{project_name or workspace.document.items[0].name.split('.')[0]} report"
        if path := ask_where_to_save(window, "Export report", stem, ".html"):
            Reporter(window, workspace, Report(workspace.project, settings, title), path).open()

    SettingsDialog(window, "Export report", PURPOSE, SettingsForm(ReportSettings()), export).open()


class Reporter(Dialog):
    """Modal, so that the project holds still. It takes one short step in each turn of the loop."""

    def __init__(self, window: QWidget, workspace: Workspace, report: Report, path: Path) -> None:
        super().__init__(window, "Export report")
        self.workspace, self._path = workspace, path
        self._report, self._progress = report, Progress()
        self._steps = self._report.draw(self._progress)
        self._job: Job[Any] | None = None

        self.doing = label(role="muted", wrap=False)
        self.bar = QProgressBar(textVisible=False, maximum=STEPS)
        self.bar.setAccessibleName("Progress")
        for widget in (self.doing, self.bar):
            widget.setFixedWidth(400)
        self.cancel_button = button("Cancel", self.reject)
        heading, buttons = label("Making the report", "headline"), row(None, self.cancel_button)
        self.setLayout(column(heading, self.doing, self.bar, buttons, margin=20, spacing=12))
        self._continue()

    def reject(self) -> None:
        if self.isVisible():
            super().reject()
            if self._job is not None:
                self.workspace.jobs.cancel(self._job)
            self.workspace.announced.emit("No report was saved.")

    def _continue(self) -> None:
        QTimer.singleShot(0, self, self._step)

    def _step(self) -> None:
        if not self.isVisible():
            return
        try:
            pending = next(self._steps)
        except StopIteration:
            self._write()
            return
        except Exception as fault:
            self.workspace.failed.emit(describe_fault("Making the report", fault))
            self.reject()
            return
        self.doing.setText(self._progress.status.message)
        self.bar.setValue(round(STEPS * DRAWING_SHARE * self._progress.status.fraction))
        if pending is None:
            self._continue()
            return

        def keep(outcome: object) -> None:
            pending.keep(outcome)
            self._continue()

        work = self.workspace.kernels.needing(pending.kernels, pending.run)
        self._start(Job(pending.title, work, keep, JobQueue.DETAILS))

    def _start(self, job: Job[Any]) -> None:
        job.stopped, self._job = self.reject, job
        self.workspace.jobs.start(job)

    def _write(self) -> None:
        work = partial(self._report.write, self._path)
        self._start(job := Job(f"Saving {self._path.name}", work, self._finish, JobQueue.FILES))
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
