"""Get the kernels ready without stalling the window.

Compiling holds the interpreter for long stretches, so it happens in other processes. They fill
the disk cache, from which this one then loads.
"""

import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from motifstudio.analyses import warm_up
from motifstudio.engine.progress import Progress

Result = TypeVar("Result")


class Kernels:
    def __init__(self) -> None:
        self._compilers = {
            group: subprocess.Popen([sys.executable, "-P", "-m", warm_up.__name__, group])
            for group in warm_up.EXERCISES
            if not warm_up.receipt(group).exists()
        }
        self._closed = False
        self._pool = ThreadPoolExecutor(len(warm_up.EXERCISES), "kernels")
        self._loads = {group: self._pool.submit(self._load, group) for group in warm_up.EXERCISES}

    @property
    def compiling(self) -> bool:
        return any(not self._loads[group].done() for group in self._compilers)

    def ready(self, group: warm_up.Group) -> bool:
        return self._loads[group].done()

    def wait_for(self, group: warm_up.Group, progress: Progress) -> None:
        while wait([self._loads[group]], timeout=0.02).not_done:
            progress.report(0, warm_up.COMPILING if group in self._compilers else None)
        progress.report(0, "")

    def needing(
        self, group: warm_up.Group, work: Callable[[Progress], Result]
    ) -> Callable[[Progress], Result]:
        def when_ready(progress: Progress) -> Result:
            self.wait_for(group, progress)
            return work(progress)

        return when_ready

    def close(self) -> None:
        self._closed = True
        for compiler in self._compilers.values():
            compiler.kill()
        self._pool.shutdown()

    def _load(self, group: warm_up.Group) -> None:
        if group in self._compilers:
            self._compilers[group].wait()
        if not self._closed:
            warm_up.EXERCISES[group]()
