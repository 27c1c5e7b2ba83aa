"""A project's file as one window knows it, so that a save replaces nothing that it has not seen."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from PySide6.QtCore import QLockFile

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import printable
from motifstudio.project import file
from motifstudio.project.saved import Project

LOCK_WAIT_MS = 40_000
"""Longer than the 30 s after which Qt takes over a lock that another machine left behind."""


class UnseenWork(Exception):
    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint


@dataclass(eq=False)
class ProjectFile:
    path: Path
    seen: str = ""
    """The fingerprint of what was last read from it or written to it; empty if nothing was."""
    was_missing: bool = False
    """The last save found that it had been moved or deleted."""

    def load(self, progress: Progress) -> Project:
        project, self.seen = file.load_with_fingerprint(self.path, progress)
        return project

    def save(self, project: Project, progress: Progress) -> UnseenWork | None:
        """Either saves, or leaves the file alone and says what is in the way."""
        try:
            file.save(project, self.path, progress, replace=self._replace)
        except UnseenWork as unseen:
            return unseen
        return None

    def beside(self) -> "ProjectFile":
        """A free name in the same folder."""
        paths = (self.path.with_stem(f"{self.path.stem} ({number})") for number in count(2))
        return ProjectFile(next(path for path in paths if not path.exists()))

    def _replace(self, new: Path, target: Path) -> None:
        """Checks once the slow writing is over, under a lock that other windows also take."""
        written = file.fingerprint(new)
        lock = QLockFile(str(target.with_name(f".{target.name[:50]}.lock")))
        # Where no lock can be made at all, the check alone is better than no save.
        if not lock.tryLock(LOCK_WAIT_MS) and lock.error() == QLockFile.LockError.LockFailedError:
            raise UserError(printable(f"{target.name}: Another window is saving it. Try again."))
        try:
            found = file.fingerprint(target)
            if found and found != self.seen:
                raise UnseenWork(found)
            new.replace(target)
        finally:
            lock.unlock()
        # Here and not on the GUI thread, since the next save may already be queued.
        self.was_missing, self.seen = bool(self.seen and not found), written
