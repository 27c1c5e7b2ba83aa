"""Sharing a job's work among the cores, however deeply its parallel parts are nested."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class ThreadPool:
    """Whoever calls `map` does the work, and any core that is or falls idle joins in.

    So the last long item of an outer map gets all the cores for its inner ones.
    """

    def __init__(self) -> None:
        self._working = 1
        self._open: list[_Batch[Any, Any]] = []
        self._lock = threading.Lock()

    def map(
        self, work: Callable[[Item], Result], items: Sequence[Item], cores: int
    ) -> list[Result]:
        """The results in the items' order. If items fail, the error is that of the first."""
        batch = _Batch(work, items, cores)
        with self._lock:
            self._open.append(batch)
        self._drain(batch)
        for helper in batch.helpers:
            helper.join()
        with self._lock:
            self._open.remove(batch)
        if batch.errors:
            raise batch.errors[min(batch.errors)]
        return [batch.results[index] for index in range(len(items))]

    def _drain(self, batch: "_Batch[Item, Result]") -> None:
        while taken := self._take(batch):
            index, item = taken
            try:
                batch.results[index] = batch.work(item)
            except BaseException as error:
                batch.errors[index] = error

    def _take(self, batch: "_Batch[Item, Result]") -> tuple[int, Item] | None:
        with self._lock:
            if batch.needs_hands:
                taken = batch.waiting.popleft()
                self._recruit(batch)
                return taken
            batch.hands -= 1
            # The last to finish keeps its core for the caller, who then goes on.
            if batch.hands:
                self._working -= 1
                for other in self._open:
                    self._recruit(other)
            return None

    def _recruit(self, batch: "_Batch[Item, Result]") -> None:
        if batch.needs_hands and self._working < batch.cores:
            helper = threading.Thread(target=self._drain, args=[batch], name="pool")
            try:
                helper.start()
            except (RuntimeError, MemoryError):  # No room for a thread: those at work carry on.
                return
            batch.helpers.append(helper)
            batch.hands += 1
            self._working += 1


class _Batch(Generic[Item, Result]):
    def __init__(self, work: Callable[[Item], Result], items: Sequence[Item], cores: int) -> None:
        self.work, self.cores = work, cores
        self.hands = 1
        self.waiting = deque(enumerate(items))
        self.results: dict[int, Result] = {}
        self.errors: dict[int, BaseException] = {}
        self.helpers: list[threading.Thread] = []

    @property
    def needs_hands(self) -> bool:
        return bool(self.waiting) and not self.errors
