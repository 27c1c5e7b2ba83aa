"""Work off the GUI thread.

Workers never touch Qt. They write to their `Progress`, and a timer on the GUI thread looks in.
"""

import logging
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from motifstudio.core.errors import UserError, out_of_memory
from motifstudio.core.progress import Progress
from motifstudio.formats.genomes.file import GenomeMissing

Result = TypeVar("Result")

POLL_MS = 15


class JobQueue(Enum):
    """Jobs in one queue run in turn, so a long search never holds up a file or a view."""

    ANALYSIS = auto()
    DETAILS = auto()
    """What a tab works out when it is first opened."""
    FILES = auto()
    VIEWS = auto()
    BACKUP = auto()
    """Autosaving, which the status bar does not mention."""


@dataclass(eq=False)
class Job(Generic[Result]):
    title: str
    work: Callable[[Progress], Result]
    done: Callable[[Result], object]
    """Called on the GUI thread, and never for a job that failed or was cancelled."""
    queue: JobQueue
    subject: str = ""
    """Named in front of a failure's message."""
    wanted: Callable[[], bool] = lambda: True
    """The job is cancelled once this turns false, as when its input is removed."""
    stopped: Callable[[], object] = lambda: None
    """Called in place of `done`."""
    essential: bool = False
    """Closing the window lets it finish, as it must for a file being saved."""
    progress: Progress = field(default_factory=Progress)
    queued_at: float = field(default_factory=time.monotonic)


class JobRunner(QObject):
    changed = Signal()
    failed = Signal(str)
    genome_missing = Signal(object, object)
    """The error, and the job that can be run again once the file is found."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queues = {queue: ThreadPoolExecutor(1, queue.name.lower()) for queue in JobQueue}
        for queue in self._queues.values():
            # Starts its thread now. With memory short, there might be no room for one to save.
            queue.submit(int)
        self._futures: dict[Job[Any], Future[Any]] = {}
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def active(self) -> list[Job[Any]]:
        return list(self._futures)

    def start(self, job: Job[Result]) -> Job[Result]:
        self._futures[job] = self._queues[job.queue].submit(job.work, job.progress)
        self._timer.start()
        self.changed.emit()
        return job

    def cancel(self, job: Job[Any]) -> None:
        job.progress.cancel()
        if future := self._futures.pop(job, None):
            future.cancel()
            job.stopped()
            self.changed.emit()

    def cancel_inessential(self) -> None:
        for job in self.active:
            if not job.essential:
                self.cancel(job)

    def close(self) -> None:
        """Qt aborts if it is torn down under a running worker, so this waits for them."""
        self._timer.stop()
        self.cancel_inessential()
        for queue in self._queues.values():
            queue.shutdown()

    def _poll(self) -> None:
        for job in self.active:
            if not job.wanted():
                self.cancel(job)
            elif job in self._futures and self._futures[job].done():
                self._finish(job, self._futures.pop(job))
        if not self._futures:
            self._timer.stop()
        self.changed.emit()

    def _finish(self, job: Job[Result], future: Future[Result]) -> None:
        error = future.exception()
        if error is None:
            job.done(future.result())
            return
        job.stopped()
        if missing := _missing_genome(error):
            self.genome_missing.emit(missing, job)
        elif isinstance(error, UserError) and not out_of_memory(error):
            self.failed.emit(f"{job.subject}: {error}" if job.subject else str(error))
        else:
            self.failed.emit(describe_fault(job.title, error))


def _missing_genome(error: BaseException | None) -> GenomeMissing | None:
    if error is None or isinstance(error, GenomeMissing):
        return error
    return _missing_genome(error.__cause__)


def describe_fault(activity: str, error: BaseException) -> str:
    """Log a bug in full, and give the one line that the window shows."""
    logger = logging.getLogger("motifstudio")
    if out_of_memory(error):
        # Gives back what the failed work held. It is no bug, so only the log file has the details.
        traceback.clear_frames(error.__traceback__)
        logger.info("%s ran out of memory", activity, exc_info=error)
        return f"{activity} ran out of memory. Everything that was open is unchanged."
    logger.error("%s failed", activity, exc_info=error)
    return f"{activity} failed through a fault in Motif Studio ({type(error).__name__}: {error})."
