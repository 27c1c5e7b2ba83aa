"""Progress reports that also release the GIL for long enough that the window can take it."""

import time
from collections.abc import Iterator

from motifstudio.core.progress import Progress

_TURN, _PAUSE = 0.005, 0.0002


class Pace:
    """A thread asks for the GIL only after waiting 5 ms in which it was never released.

    Reads and small copies release it often, and too briefly for another thread to wake and take
    it. Without a real pause now and then, the window can wait for half a second.
    """

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._next_pause = time.monotonic() + _TURN

    def report(self, fraction: float) -> None:
        self._progress.report(fraction)
        if time.monotonic() > self._next_pause:
            time.sleep(_PAUSE)
            self._next_pause = time.monotonic() + _TURN


def steps(length: int, size: int, progress: Progress) -> Iterator[slice]:
    pace = Pace(progress)
    for start in range(0, length, size):
        pace.report(start / length)
        yield slice(start, start + size)
