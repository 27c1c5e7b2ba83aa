"""The one object that carries reporting and cancellation into the engine."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

from motifstudio.core.errors import Cancelled
from motifstudio.core.thread_pool import Item, Result, ThreadPool


@dataclass
class Status:
    """The latest word from a job. The job writes it, and whoever waits looks when they like."""

    fraction: float = 0.0
    message: str = ""
    preview: object = None
    cancelled: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Progress:
    """Reports are cheap, so a job may make one after every short kernel call, from any thread."""

    status: Status = field(default_factory=Status)
    threads: int = os.cpu_count() or 1
    start: float = 0.0
    span: float = 1.0
    pool: ThreadPool = field(default_factory=ThreadPool)

    def check(self) -> None:
        if self.status.cancelled.is_set():
            raise Cancelled

    def report(self, fraction: float, message: str | None = None) -> None:
        self.check()
        self.status.fraction = max(self.status.fraction, self.start + self.span * fraction)
        if message is not None:
            self.status.message = message

    def preview(self, partial_result: object) -> None:
        self.status.preview = partial_result

    def cancel(self) -> None:
        self.status.cancelled.set()

    def part(self, start: float, end: float) -> Self:
        """The progress of a step that covers this share of the whole."""
        return replace(self, start=self.start + self.span * start, span=self.span * (end - start))

    def chunks(self, length: int, size: int) -> Iterator[tuple[int, int]]:
        """Cut `range(length)` into (start, end) pieces, checking for Cancel before each."""
        for start in range(0, length, size):
            self.check()
            yield start, min(start + size, length)

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Apply `work` on any idle cores, keeping the order and reporting as items finish."""
        queue, finished = list(items), count(1)

        def reporting(item: Item) -> Result:
            self.check()
            result = work(item)
            self.report(next(finished) / len(queue))
            return result

        return self.pool.map(reporting, queue, self.threads)

    def share(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """`map`, for a step too small a part of the whole to report."""
        return self.part(0, 0).map(work, items)
