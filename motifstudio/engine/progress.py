"""The one object that carries reporting and cancellation into the engine."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from motifstudio.engine.errors import Cancelled

Item = TypeVar("Item")
Result = TypeVar("Result")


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
        """Apply `work` on a pool of threads, keeping the order and reporting as items finish."""

        def unless_cancelled(item: Item) -> Result:
            self.check()
            return work(item)

        queue = list(items)
        results = []
        with ThreadPoolExecutor(self.threads) as pool:
            for result in pool.map(unless_cancelled, queue):
                results.append(result)
                self.report(len(results) / len(queue))
        return results
