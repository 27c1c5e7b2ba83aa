"""Get the kernels ready without stalling the window.

Compiling holds the interpreter for long stretches, so it happens in other processes. They fill
the disk cache, from which this one then loads.
"""

import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from motifstudio.analyses.common import warm_up
from motifstudio.analyses.common.warm_up import Group
from motifstudio.core.progress import Progress

Result = TypeVar("Result")

AT_ONCE = 2
# A bundle's executable is the program itself, and not a Python.
PROGRAM = [sys.executable, *([] if getattr(sys, "frozen", False) else ["-P", "-m", "motifstudio"])]


class Kernels:
    def __init__(self) -> None:
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._ahead = ThreadPoolExecutor(AT_ONCE, "kernels")
        self._groups = warm_up.by_group()
        self._urgent = ThreadPoolExecutor(len(self._groups), "kernels")
        self._uncompiled = [group for group in self._groups if not warm_up.receipt(group).exists()]
        self._loads = {group: self._ahead.submit(self._load, group) for group in self._uncompiled}

    @property
    def compiling(self) -> bool:
        return any(not self.ready(group) for group in self._uncompiled)

    def ready(self, group: Group) -> bool:
        with self._lock:
            return group in self._loads and self._loads[group].done()

    def wait_for(self, group: Group, progress: Progress) -> None:
        load = self._hurry(group)
        while wait([load], timeout=0.02).not_done:
            progress.report(0, warm_up.COMPILING if group in self._uncompiled else None)
        progress.report(0, "")

    def needing(
        self, group: Group | None, work: Callable[[Progress], Result]
    ) -> Callable[[Progress], Result]:
        def when_ready(progress: Progress) -> Result:
            if group:
                self.wait_for(group, progress)
            return work(progress)

        return when_ready

    def close(self) -> None:
        self._closed.set()
        for pool in (self._ahead, self._urgent):
            pool.shutdown(cancel_futures=True)

    def _hurry(self, group: Group) -> Future[None]:
        """What a job is waiting for does not queue behind the rest."""
        with self._lock:
            if group not in self._loads or self._loads[group].cancel():
                self._loads[group] = self._urgent.submit(self._load, group)
            return self._loads[group]

    def _load(self, group: Group) -> None:
        if group in self._uncompiled:
            with subprocess.Popen([*PROGRAM, "compile-kernels", group]) as compiler:
                while compiler.poll() is None:
                    if self._closed.wait(0.05):
                        compiler.kill()
        if not self._closed.is_set():
            self._groups[group].run()
