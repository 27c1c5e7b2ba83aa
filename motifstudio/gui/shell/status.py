"""The status bar: what is running, how far it has got, and Cancel."""

import time
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from motifstudio.analyses.common.warm_up import COMPILING
from motifstudio.gui.controls.widgets import button, label
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.workspace import Workspace

STEPS = 1000
NEWS_MS = 8000
QUIET_SECONDS = 0.08
"""A view's own work is not mentioned unless it takes this long."""


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self.workspace = workspace
        self.text = label(role="muted", wrap=False)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(200)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self.cancel, "Stop this job (Ctrl+.)", "link")
        self.addWidget(self.text, 1)
        self.addPermanentWidget(self.bar)
        self.addPermanentWidget(self.cancel_button)
        self.setFixedHeight(30)

        self._news = ""
        self._compiling = False
        self._news_timer = QTimer(self, singleShot=True, interval=NEWS_MS)
        self._news_timer.timeout.connect(lambda: self.announce(""))
        workspace.announced.connect(self.announce)
        workspace.jobs.changed.connect(self._refresh)
        self._refresh()

    def announce(self, news: str) -> None:
        self._news = news
        self._news_timer.start()
        self._refresh()

    def watch_kernels(self) -> None:
        self._compiling = self.workspace.kernels.compiling
        if self._compiling:
            QTimer.singleShot(250, self, self.watch_kernels)
        self._refresh()

    @property
    def cancellable(self) -> Job[Any] | None:
        """The job in the bar. A view's own work ends by leaving the view."""
        jobs = self._shown_jobs()
        return jobs[-1] if jobs and jobs[-1].queue is not JobQueue.VIEWS else None

    def cancel(self) -> None:
        if job := self.cancellable:
            self.workspace.jobs.cancel(job)
            self.announce(f"Cancelled: {job.title}")

    def _jobs(self) -> list[Job[Any]]:
        return [job for job in self.workspace.jobs.active if job.queue is not JobQueue.BACKUP]

    def _shown_jobs(self) -> list[Job[Any]]:
        """The running job of each queue: a view's first, and then the latest last."""
        firsts: dict[JobQueue, Job[Any]] = {}
        for job in self._jobs():
            if job.queue is not JobQueue.VIEWS or time.monotonic() - job.queued_at > QUIET_SECONDS:
                firsts.setdefault(job.queue, job)
        return sorted(firsts.values(), key=lambda job: job.queue is not JobQueue.VIEWS)

    def _refresh(self) -> None:
        jobs = self._shown_jobs()
        self.bar.setVisible(bool(jobs) or self._compiling)
        self.cancel_button.setVisible(self.cancellable is not None)
        fraction = jobs[-1].progress.status.fraction if jobs else 0
        self.bar.setMaximum(STEPS if fraction else 0)
        self.bar.setValue(round(STEPS * fraction))
        if jobs:
            job, others = jobs[-1], len(self._jobs()) - 1
            parts = [job.title, job.progress.status.message, f"{others} more to do" * bool(others)]
            self.text.setText("  ·  ".join(filter(None, parts)))
        else:
            self.text.setText(self._news or COMPILING * self._compiling)
