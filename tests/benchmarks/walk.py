"""A long random walk through the real window: no fault, no stale view, and no growth in memory.

xvfb-run -s "-screen 0 1400x900x24" uv run python -m tests.benchmarks.walk [SEED] [ACTIONS]
"""

import ctypes
import gc
import logging
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from motifstudio.core.errors import UserError
from motifstudio.gui import application
from tests.gui.driver import Driver
from tests.gui.everything import CASES, EXAMPLES
from tests.gui.walker import Walker

LEG = 500
FILES = [CASES / "classic_gibbs.txt", CASES / "15_square.pfm", EXAMPLES / "crp_promoters.fa"]


def start_afresh(app):
    app.command("New project")
    if app.dialog:
        app.click(app.dialog.discard_button)
    for message in app.errors:
        app.window.banners.dismiss(message)
    app.settle()
    for _ in range(2):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()


def megabytes():
    """Resident, once the allocator has given back what it was keeping for reuse."""
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def main(folder, seed=0, actions=5000):
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = str(folder)
    app, faults = Driver(application.start([])), []

    def note(kind, error, traceback):
        if not isinstance(error, UserError):
            logging.error("Uncaught", exc_info=error)
            faults.append(repr(error))

    sys.excepthook = note
    walker = Walker(app, seed, folder, FILES)
    print("With an empty project after each leg:\n\n| Actions | MB | Widgets | Python objects |")
    for done in range(LEG, actions + 1, LEG):
        walker.walk(LEG)
        assert not faults, faults
        start_afresh(app)
        widgets, objects = len(QApplication.allWidgets()), len(gc.get_objects())
        print(f"| {done:,} | {megabytes():.0f} | {widgets} | {objects:,} |", flush=True)
    print(f"No fault. {walker.compared} views were the same as fresh ones.")
    app.window.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *map(int, sys.argv[1:]))
