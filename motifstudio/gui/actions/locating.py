"""Asks where a genome has gone, when a job needs its letters, and then runs that job again."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from motifstudio.core.progress import Progress
from motifstudio.formats.genomes.file import GenomeMissing
from motifstudio.gui.actions.file_dialog import ask_what_to_open
from motifstudio.gui.controls.dialogs import Dialog
from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.launch import recent_genomes
from motifstudio.gui.workspace import Workspace


def ask_for_genome(
    window: QWidget, workspace: Workspace, missing: GenomeMissing, job: Job[Any]
) -> None:
    if not any(dialog.isVisible() for dialog in window.findChildren(LocateDialog)):
        LocateDialog(window, workspace, missing, job).open()


class LocateDialog(Dialog):
    def __init__(
        self, window: QWidget, workspace: Workspace, missing: GenomeMissing, job: Job[Any]
    ) -> None:
        super().__init__(window, "Where is the genome?")
        self._workspace, self._genome, self._job = workspace, missing.genome, job
        why = f"{missing} “{job.title}” needs it. All else in the project works without it."
        texts = label(f"Where is {Path(self._genome.path).name}?", "headline"), label(why, "muted")
        for text in texts:
            text.setFixedWidth(440)
        self.locate_button = button("Locate…", self._choose, role="primary")
        buttons = row(None, button("Cancel", self.reject), self.locate_button)
        self.lay_out(column(*texts, buttons, margin=20, spacing=14), self.locate_button)

    def _choose(self) -> None:
        if not (chosen := ask_what_to_open(self)):
            return
        path, jobs, again = chosen[0], self._workspace.jobs, replace(self._job, progress=Progress())

        def resume(_: None) -> None:
            recent_genomes.remember(path)
            jobs.start(again)

        relocate = partial(self._genome.relocate, path)
        jobs.start(Job(f"Reading {path.name}", relocate, resume, JobQueue.FILES, path.name))
        self.accept()
