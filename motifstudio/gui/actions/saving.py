"""The project's file: saving, opening, and asking before work would be lost."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from motifstudio.formats.projects import SUFFIX
from motifstudio.gui.actions import recent
from motifstudio.gui.actions.file_dialog import ask_where_to_save
from motifstudio.gui.actions.project_file import ProjectFile, UnseenWork
from motifstudio.gui.actions.questions import UnsavedDialog, UnseenWorkDialog
from motifstudio.gui.actions.recovery import Autosave, Backup
from motifstudio.gui.controls.banners import Banners
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Document
from motifstudio.project.saved import Project

Next = Callable[[], object]


def _nothing() -> None:
    pass


class Saver:
    def __init__(self, window: QWidget, workspace: Workspace, banners: Banners) -> None:
        self.window, self.workspace, self.banners = window, workspace, banners
        self._file: ProjectFile | None = None
        self.autosave = Autosave(workspace, lambda: self._file)
        self._saved: Document | None = workspace.document
        self._seen = workspace.document
        self._offered: list[Backup] = []
        workspace.changed.connect(self._follow)

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def name(self) -> str:
        return self.path.stem if self.path else ""

    @property
    def unsaved(self) -> bool:
        document = self.workspace.document
        return document is not self._saved and bool(document.items or self.path)

    @property
    def at_risk(self) -> bool:
        """Whether this window may hold the only copy of its work."""
        return self.unsaved or self._gone

    @property
    def _gone(self) -> bool:
        return self.path is not None and not os.access(self.path, os.F_OK)

    def save(self, then: Next = _nothing) -> None:
        self._save_to(self._file, then) if self._file else self.save_as(then)

    def save_as(self, then: Next = _nothing) -> None:
        inputs = self.workspace.document.children(None)
        stem = self.name or next((item.name.split(".")[0] for item in inputs), "project")
        if path := ask_where_to_save(self.window, "Save project", stem, SUFFIX, confirm=False):
            own = self._file
            same = own and os.path.realpath(own.path) == os.path.realpath(path)
            self._save_to(own if own and same else ProjectFile(path), then)

    def when_safe(self, then: Next) -> None:
        """Go on once the work is saved, or the user has let it go."""
        if self.at_risk:
            UnsavedDialog(self.window, self.name, self._gone, partial(self.save, then), then).open()
        else:
            then()

    def new(self) -> None:
        self.when_safe(lambda: self._become(Project(), None))

    def open(self, path: Path, then: Next = _nothing) -> None:
        source = ProjectFile(path.absolute())

        def become(project: Project) -> None:
            self._become(project, None if project.from_command else source)
            recent.remember(path)
            then()

        self._load(f"Opening {path.name}", source, become)

    def offer_recovery(self) -> None:
        self._offered = Backup.orphans()
        for backup in self._offered:
            subject = f"changes to {backup.origin.path.name}" if backup.origin else "work"
            message = (
                f"Motif Studio did not close properly. Your unsaved {subject} can be restored, "
                f"as of {backup.time:%H:%M:%S on %d %B}."
            )
            actions: dict[str, Next] = {
                "Restore": partial(self._restore, backup, message),
                "Discard": partial(self._discard, backup, message),
            }
            self.banners.offer(message, actions)

    def close(self) -> None:
        """Offers that were not answered are made again next time."""
        self.autosave.discard()
        for backup in self._offered:
            backup.release()

    def _restore(self, backup: Backup, message: str) -> None:
        def become(project: Project) -> None:
            self._become(project, backup.origin, saved=False)
            self.autosave.adopt(backup)
            self.banners.dismiss(message)

        self._load("Restoring unsaved work", ProjectFile(backup.path), become)

    def _discard(self, backup: Backup, message: str) -> None:
        backup.discard()
        self.banners.dismiss(message)

    def _load(self, title: str, source: ProjectFile, become: Callable[[Project], None]) -> None:
        def read() -> None:
            done = partial(replace_if_unchanged, self.workspace.document)
            self.workspace.jobs.start(Job(title, source.load, done, JobQueue.FILES))

        def replace_if_unchanged(let_go: Document, project: Project) -> None:
            become(project) if self.workspace.document is let_go else self.when_safe(read)

        self.when_safe(read)

    def _become(self, project: Project, file: ProjectFile | None, saved: bool = True) -> None:
        self.autosave.discard()
        self._file, self._saved = file, project.document if saved else None
        self.workspace.become(project)

    def _save_to(self, file: ProjectFile, then: Next) -> None:
        project, opening = self.workspace.project, self.workspace.opening

        def write(target: ProjectFile) -> None:
            work, done = partial(target.save, project), partial(finish, target)
            title = f"Saving {target.path.name}"
            self.workspace.jobs.start(Job(title, work, done, JobQueue.FILES, essential=True))

        def finish(target: ProjectFile, unseen: UnseenWork | None) -> None:
            if unseen:
                self._ask_about(unseen, target, write)
                return
            recent.remember(target.path)
            again = " again: it had been moved or deleted" if target.was_missing else ""
            self.workspace.announced.emit(f"Saved {target.path}{again}")
            if self.workspace.opening != opening:
                return
            self._file, self._saved = target, project.document
            self.workspace.changed.emit()
            if then is not _nothing:
                self.when_safe(then)  # A result may have come in meanwhile.

        write(file)

    def _ask_about(
        self, unseen: UnseenWork, target: ProjectFile, write: Callable[[ProjectFile], None]
    ) -> None:
        copy = target.beside()
        # Consent covers only what is there now: a further change is asked about again.
        replace = partial(write, ProjectFile(target.path, unseen.fingerprint))
        names, changed = (target.path.name, copy.path.name), target is self._file
        UnseenWorkDialog(self.window, *names, changed, partial(write, copy), replace).open()

    def _follow(self) -> None:
        if not self.unsaved:
            self.autosave.discard()
        elif self.workspace.document is not self._seen:
            self.autosave.soon()
        self._seen = self.workspace.document
