"""Launch time, stalls, cancelling and scrolling in the real window.

xvfb-run -s "-screen 0 1400x900x24" uv run python -m tests.benchmarks.window
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from motifstudio.gui import application
from motifstudio.gui.actions.examples import EXAMPLES
from motifstudio.gui.jobs import Lane
from motifstudio.project.document import Address, Item
from tests.gui.driver import Driver

GENOME = next(e.path for e in EXAMPLES if e.file.startswith("haemophilus"))
FIRST_PAINT = """
import os, time
from motifstudio.gui.shell.status import StatusBar
StatusBar.paintEvent = lambda *_: (print(time.time(), flush=True), os._exit(0))
from motifstudio.cli import main
main([])
"""


def show(what, seconds, goal=None):
    print(f"{what:58}{1000 * seconds:8.0f} ms" + (f"   goal {goal}" if goal else ""), flush=True)


def launch():
    began = time.time()
    return float(subprocess.check_output([sys.executable, "-c", FIRST_PAINT], timeout=20)) - began


def longest_stall(app, step):
    """Between beats of a 1 ms timer: while the step's jobs run, and in putting up their result."""
    beats = [(time.perf_counter(), True)]
    items = app.workspace.document
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(
        lambda: beats.append((time.perf_counter(), app.workspace.document is items))
    )
    step()
    beats[0] = (time.perf_counter(), True)
    timer.start()
    app.settle()
    app.wait(50)
    timer.stop()
    times, running = np.array(beats).T
    gaps, running = np.diff(times), running[1:].astype(bool)
    return gaps[running].max(initial=0), gaps[~running].max(initial=0), times[-1] - times[0] - 0.05


def job(app, what, step):
    during, after, took = longest_stall(app, step)
    show(f"{what}: takes", took)
    show("  longest stall while it runs", during, 50)
    show("  longest stall in showing the result", after)


def cancelling(app, after_seconds):
    app.run("Find motifs…")
    app.wait(round(1000 * after_seconds))
    began = time.perf_counter()
    app.command("Cancel")
    app.workspace.jobs._lanes[Lane.ANALYSIS].submit(int).result()
    return time.perf_counter() - began


def frames(what, bar):
    times = []
    for position in np.random.default_rng(0).integers(0, bar.maximum(), 200).tolist():
        began = time.perf_counter()
        bar.setValue(position)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    usual, slow = 1000 * np.percentile(times, [50, 95])
    print(f"{what:58}{usual:8.1f} ms   goal 16 (95% under {slow:.1f})")


def write_alignment(path, rows=100_000, columns=2_000):
    """Each column has a letter of its own in most rows, and any other in the rest."""
    random, letters = np.random.default_rng(0), np.frombuffer(b"ACDEFGHIKLMNPQRSTVWY-", np.uint8)
    usual = random.choice(letters[:20], columns)
    with path.open("wb") as file:
        for row in range(rows):
            drawn = random.integers(0, 64, columns, np.uint8)
            line = np.where(drawn < 21, letters[drawn % 21], usual)
            file.write(b">protein_%d\n%s\n" % (row, line.tobytes()))


def with_a_million_sites(discovery):
    motif = discovery.motifs[0]
    sites = motif.sites.take(
        np.sort(np.random.default_rng(0).integers(0, len(motif.sites), 1_000_000))
    )
    return replace(discovery, motifs=(replace(motif, sites=sites),))


def main(folder):
    os.environ["XDG_CONFIG_HOME"] = str(folder)
    app = Driver(application.start([]))
    app.wait(1000)
    app.wait_until(lambda: not app.workspace.kernels.compiling)
    app.wait(2000)
    show("Launch to first paint, median of 5", np.median([launch() for _ in range(5)]), 1000)

    job(app, "Open H. influenzae", lambda: app.window.opener.open_files([GENOME]))
    show("Cancel a search, worst of 8", max(cancelling(app, 0.02 + 0.2 * i) for i in range(8)), 200)
    job(app, "Find its motifs", lambda: app.run("Find motifs…"))

    found = app.workspace.item
    item = Item("A million sites", with_a_million_sites(found.content), found.parent)
    app.workspace.edit(app.workspace.document.adding(item), Address(item.key, 0))
    app.settle()
    frames("Scroll a million sites, a frame", app.view.site_list.verticalScrollBar())

    write_alignment(folder / "large.fa")
    job(app, "Open 100,000 × 2,000", lambda: app.window.opener.open_files([folder / "large.fa"]))
    frames("Scroll it down, a frame", app.view.canvas.down)
    frames("Scroll it across, a frame", app.view.canvas.across)
    half = app.view.selection.with_rows(np.arange(100_000) % 2 == 0)
    job(app, "Logo of half its rows", lambda: app.view.select(half))
    job(app, "Build its HMM", lambda: app.run("Build HMM…"))
    frames("Scroll 2,000 states, a frame", app.view.canvas.down)
    assert not app.errors, app.errors
    app.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
