"""Unsaved work, kept on disk as it is done and found again after a crash."""

import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QLockFile, QTimer

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.formats.output import encoded, write_folder
from motifstudio.formats.projects import SUFFIX
from motifstudio.gui.actions.project_file import ProjectFile
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.workspace import Workspace
from motifstudio.project import file
from motifstudio.project.saved import Project

SOONEST_MS = 2000
REST = 10
"""A large project waits this many times as long as its last autosave took."""


def recovery_folder() -> Path:
    return platformdirs.user_state_path("motifstudio", appauthor=False) / "recovery"


class Backup:
    """One window's folder. Its lock tells a window that is running from one that crashed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / f"autosave{SUFFIX}"
        self._lock = QLockFile(str(folder / "lock"))
        self._lock.setStaleLockTime(0)

    @staticmethod
    def orphans() -> list["Backup"]:
        """Those whose windows are gone, oldest first, and now locked by this one."""
        found = [Backup(path.parent) for path in recovery_folder().glob(f"*/autosave{SUFFIX}")]
        return sorted(filter(Backup.claim, found), key=lambda backup: backup.time)

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)

    @property
    def origin(self) -> ProjectFile | None:
        """The file that the project had been saved as, if any, and what it then held."""
        path = self._note("origin")
        return ProjectFile(Path(path), self._note("seen")) if path else None

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, project: Project, origin: ProjectFile | None, progress: Progress) -> None:
        write_folder(self.folder, {"origin": encoded([str(origin.path) if origin else ""])})
        self.claim()
        file.save(project, self.path, progress, compress=False)
        # Last, so that a crash never leaves an older copy claiming to have seen a newer file.
        write_folder(self.folder, {"seen": encoded([origin.seen if origin else ""])})

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _note(self, name: str) -> str:
        with suppress(FileNotFoundError):
            return (self.folder / name).read_text("utf-8")
        return ""


class Autosave:
    """All its work goes through one queue, so that writing and discarding never cross."""

    def __init__(self, workspace: Workspace, origin: Callable[[], ProjectFile | None]) -> None:
        self.workspace, self._origin = workspace, origin
        self._backup = Backup(recovery_folder() / secrets.token_hex(8))
        self._used = False
        self._timer = QTimer(workspace, singleShot=True, interval=SOONEST_MS)
        self._timer.timeout.connect(self._write)

    def soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def adopt(self, backup: Backup) -> None:
        """Restored work stays on disk until it has been saved or given up."""
        self.discard()
        self._backup, self._used = backup, True

    def discard(self) -> None:
        self._timer.stop()
        for job in self._writing():
            self.workspace.jobs.cancel(job)
        if self._used:
            backup, self._used = self._backup, False
            job = Job("Tidying", lambda _: backup.discard(), id, JobQueue.BACKUP, essential=True)
            self.workspace.jobs.start(job)

    def _writing(self) -> list[Job[Any]]:
        active = self.workspace.jobs.active
        return [job for job in active if job.queue is JobQueue.BACKUP and not job.essential]

    def _write(self) -> None:
        if self._writing():
            self.soon()
            return
        project, backup, origin = self.workspace.project, self._backup, self._origin()
        origin = origin and replace(origin)  # As it is now: a later save will change it.

        def work(progress: Progress) -> float:
            began = time.monotonic()
            try:
                backup.write(project, origin, progress)
            except UserError as error:
                raise UserError(f"Autosave is not working, so save often. {error}") from error
            return time.monotonic() - began

        def rest(seconds: float) -> None:
            self._timer.setInterval(max(SOONEST_MS, round(1000 * REST * seconds)))

        self._used = True
        self.workspace.jobs.start(Job("Autosave", work, rest, JobQueue.BACKUP))
