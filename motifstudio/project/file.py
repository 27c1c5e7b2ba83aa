"""The .motifstudio file, which docs/projects.md describes."""

import hashlib
import io
import json
import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from motifstudio.analyses.common.phrases import this_version
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import printable
from motifstudio.formats.output import Replace, write_atomically
from motifstudio.formats.projects import MANIFEST
from motifstudio.project.document import new_key
from motifstudio.project.migrations import VERSION
from motifstudio.project.packing import RECORDS_MEMBER, pack, unpack
from motifstudio.project.saved import Project

FORMAT = "motifstudio project"
MOST_BYTES = 16_000_000_000
TOO_LARGE = f"A project can hold {MOST_BYTES // 10**9} GB before compression, and this is larger."
DAMAGED = "It is damaged or incomplete, as when a copy was cut short. Try another copy of it."


def save(
    project: Project,
    path: Path,
    progress: Progress,
    compress: bool = True,
    replace: Replace = os.replace,
) -> None:
    """Whatever goes wrong, what was at `path` stays as it was."""
    with write_atomically(path, replace) as temporary, temporary.open("wb") as file:
        _write(project, file, progress, compress)


def as_bytes(project: Project, progress: Progress) -> bytes:
    _write(project, file := io.BytesIO(), progress, compress=True)
    return file.getvalue()


def load(path: Path, progress: Progress) -> Project:
    return load_with_fingerprint(path, progress)[0]


def load_with_fingerprint(path: Path, progress: Progress) -> tuple[Project, str]:
    """Both from one opening, so that they agree even if the file is replaced meanwhile."""
    with _explaining(path), path.open("rb") as file, _reporting_damage(), ZipFile(file) as archive:
        _check_size(archive)
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["version"] > VERSION:
            raise UserError(
                f"It was saved by a newer Motif Studio, {manifest['written_by']}, and this is "
                f"{this_version()}. Update this one to open it."
            )
        project = unpack(archive, manifest["version"], progress.part(0, 0.9))
        project.document.check()
        for item in project.document.items:
            item.prepare(progress)
    new_key(after=project.last_key)
    return project, _fingerprint(archive)


def is_from_command(path: Path) -> bool:
    """Whether a command wrote it, and nobody has saved over it since. False if that is unclear."""
    with (
        suppress(UserError),
        _reporting_damage(),
        ZipFile(path) as archive,
        archive.open(RECORDS_MEMBER) as records,
    ):
        (project,) = deque(records, maxlen=1)
        return json.loads(project)["fields"]["from_command"] is True
    return False


def fingerprint(path: Path) -> str:
    """Differs when the contents do, whatever the dates say. Empty if there is no file."""
    try:
        with ZipFile(path) as archive:
            return _fingerprint(archive)
    except FileNotFoundError:
        return ""
    except (BadZipFile, NotImplementedError, ValueError):  # Not a project, or only part of one.
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def _fingerprint(archive: ZipFile) -> str:
    """From the members' checksums, so that a large project is checked as quickly as a small one."""
    members = [(each.filename, each.file_size, each.CRC) for each in archive.infolist()]
    return hashlib.sha256(json.dumps(members).encode()).hexdigest()


def _write(project: Project, file: IO[bytes], progress: Progress, compress: bool) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED if compress else ZIP_STORED, compresslevel=1) as archive:
        manifest = {"format": FORMAT, "version": VERSION, "written_by": this_version()}
        archive.writestr(MANIFEST, json.dumps(manifest), ZIP_STORED)
        pack(project, archive, progress)
        _check_size(archive)


def _check_size(archive: ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise UserError(TOO_LARGE)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    """Damage can bring on almost any exception, in zlib, json, numpy or a record's own checks."""
    try:
        yield
    except (UserError, Cancelled):
        raise
    except MemoryError as error:
        raise UserError("There is not enough memory to open it.") from error
    except Exception as error:
        raise UserError(DAMAGED) from error


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(printable(f"{path.name}: {error}")) from error
    except OSError as error:
        cause = str(error.strerror).lower()
        raise UserError(printable(f"{path.name}: It cannot be read: {cause}.")) from error
