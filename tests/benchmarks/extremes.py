"""Launch time, and stalls, cancelling and scrolling on the largest inputs, in the real window.

xvfb-run -s "-screen 0 1400x900x24" uv run python -m tests.benchmarks.extremes [PART ...]
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from motifstudio.analyses.common.dataset import dataset
from motifstudio.analyses.common.declaration import Input
from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.gui import application
from motifstudio.gui.actions.examples import EXAMPLES
from motifstudio.gui.jobs import JobQueue
from motifstudio.gui.launch.candidates import offered
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from tests.gui.driver import Driver

GENOME = next(e.path for e in EXAMPLES if e.file.startswith("haemophilus"))
FIRST_PAINT = """
import os, time
from motifstudio.gui.shell.status import StatusBar
StatusBar.paintEvent = lambda *_: (print(time.time(), flush=True), os._exit(0))
from motifstudio.cli import main
from motifstudio.gui.launch.candidates import of_item
main([])
"""


def show(what, seconds, goal=None):
    print(f"{what:58}{1000 * seconds:8.0f} ms" + (f"   goal {goal}" if goal else ""), flush=True)


def launch():
    began = time.time()
    return float(subprocess.check_output([sys.executable, "-c", FIRST_PAINT], timeout=20)) - began


def longest_stall(app, start):
    """Between beats of a 1 ms timer: while the step's jobs run, and in putting up their result."""
    app.wait(100)  # For whatever the last step left to do.
    beats = [(time.perf_counter(), True)]
    items = app.workspace.document
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(
        lambda: beats.append((time.perf_counter(), app.workspace.document is items))
    )
    start()
    beats[0] = (time.perf_counter(), True)
    timer.start()
    app.settle()
    app.wait(50)
    timer.stop()
    times, running = np.array(beats).T
    gaps, running = np.diff(times), running[1:].astype(bool)
    return gaps[running].max(initial=0), gaps[~running].max(initial=0), times[-1] - times[0] - 0.05


def job(app, what, start):
    during, after, took = longest_stall(app, start)
    show(f"{what}: takes", took)
    show("  longest stall while it runs", during, 50)
    show("  longest stall in showing the result", after)


def cancelling(app, what, start):
    waits = []
    for attempt in range(6):
        start()
        app.wait(20 + 200 * attempt)
        if app.window.status.cancellable:
            began = time.perf_counter()
            app.command("Cancel")
            app.workspace.jobs._lanes[JobQueue.ANALYSIS].submit(int).result()
            waits.append(time.perf_counter() - began)
    show(f"Cancel {what}, worst of {len(waits)}", max(waits), 200)


def frames(what, move):
    """`move` takes a share from 0 to 1."""
    times = []
    for share in np.random.default_rng(0).random(100).tolist():
        began = time.perf_counter()
        move(share)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    usual, slow = 1000 * np.percentile(times, [50, 95])
    print(f"{what + ', a frame':58}{usual:8.1f} ms   goal 16 (95% under {slow:.1f})", flush=True)


def scrolling(what, bar):
    frames(f"Scroll {what}", lambda share: bar.setValue(round(share * bar.maximum())))


def zooming(what, browser):
    def look(share):
        half = browser.length**share / 2 + 10
        browser.look_at(browser.length / 2 - half, browser.length / 2 + half)

    frames(f"Zoom {what}", look)


def step(app, what, action):
    """Something that the user does, with everything that it sets off."""
    timed = partial(QTimer.singleShot, 0, action)
    show(f"{what}: longest stall", max(longest_stall(app, timed)[:2]), 50)


def add(app, content, parent=None, motif=None):
    item = Item("Large", content, parent)
    place = partial(
        app.workspace.edit, app.workspace.document.adding(item), Address(item.key, motif)
    )
    step(app, f"Show a large {type(content).__name__}", place)


def turn_to(app, title):
    step(app, f"Turn to {title}", partial(app.turn_to, title))


def random_dna(count, length):
    codes = np.random.default_rng(0).integers(0, 4, count * length, np.uint8)
    return Sequences(DNA, codes, np.arange(count + 1) * length, [f"s{i}" for i in range(count)])


def add_input(app, sequences):
    add(app, dataset(sequences, "FASTA", (), Progress()))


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
    motif = discovery.fits[0]
    chosen = np.sort(np.random.default_rng(0).integers(0, len(motif.sites), 1_000_000))
    by_site = ("own_letters_bits", "prior_bits", "other_strand_bits")
    terms = replace(motif.terms, **{name: getattr(motif.terms, name)[chosen] for name in by_site})
    return replace(discovery, fits=(replace(motif, sites=motif.sites.take(chosen), terms=terms),))


def genome(app, folder):
    job(app, "Open H. influenzae", lambda: app.window.opener.open_files([GENOME]))
    cancelling(app, "a search", lambda: app.run("Find motifs…"))
    job(app, "Find its motifs", lambda: app.run("Find motifs…"))
    found = app.workspace.item
    add(app, with_a_million_sites(found.content), found.parent, 0)
    scrolling("a million sites", app.view.site_list.verticalScrollBar())
    step(app, "Select them all", lambda: app.view.select_sites(np.ones(1_000_000, bool)))
    turn_to(app, "Chance")
    turn_to(app, "Map")
    zooming("the map of a million sites", app.view.figure)

    def scan():
        app.command("Scan…")
        app.choose("Motifs", "All of JASPAR 2026 CORE")
        app.click(app.dialog.run_button)

    cancelling(app, "a scan", scan)
    job(app, "Scan it for 2,633 motifs", scan)
    cancelling(app, "comparing models", lambda: app.run("Compare models…"))
    job(app, "Compare its models", lambda: app.run("Compare models…"))
    turn_to(app, "Information")
    zooming("its track and dot plot", app.view.track.figure)


def track(app, folder):
    add_input(app, random_dna(1, 50_000_000))
    job(app, "Compare models of 50 Mb", lambda: app.run("Compare models…", models="null,markov2"))
    turn_to(app, "Information")
    zooming("a 50 Mb track", app.view.track.figure)


def pairs(app, folder):
    add_input(app, random_dna(1400, 30))

    def align():
        app.command("Align…")
        if sum(each.suits(DNA) for each in offered(app.workspace, Input("", "sequences"))) > 1:
            app.choose("Against", "Each other")
        app.click(app.dialog.run_button)

    cancelling(app, "aligning", align)
    job(app, "Align a million pairs", align)
    scrolling("a million pairs", app.view.pair_list.verticalScrollBar())


def dependence(app, folder):
    write_alignment(folder / "wide.fa", rows=200)
    app.drop(folder / "wide.fa")
    turn_to(app, "Dependence")
    zooming("the dependence of 2,000 columns", app.view.canvas.figure)
    turn_to(app, "Logo")
    step(app, "Preview its export", lambda: app.command("Export figure…"))
    app.dialog.reject()
    step(app, "Copy its image", lambda: app.command("Copy image"))


def alignment(app, folder):
    write_alignment(folder / "large.fa")
    job(app, "Open 100,000 × 2,000", lambda: app.window.opener.open_files([folder / "large.fa"]))
    scrolling("it down", app.view.canvas.down)
    scrolling("it across", app.view.canvas.across)
    half = app.view.selection.with_rows(np.arange(100_000) % 2 == 0)
    job(app, "Logo of half its rows", lambda: app.view.select(half))
    job(app, "Build its HMM", lambda: app.run("Build HMM…"))
    scrolling("2,000 states", app.view.canvas.down)
    step(app, "List 100,000 names", app.view.chooser.showPopup)
    app.view.chooser.hidePopup()
    turn_to(app, "Posterior")


PARTS = {part.__name__: part for part in (genome, track, pairs, dependence, alignment)}


def main(folder, names):
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = str(folder)
    app = Driver(application.start([]))
    app.wait(1000)
    app.wait_until(lambda: not app.workspace.kernels.compiling)
    if not names:
        show("Launch to first paint, median of 5", np.median([launch() for _ in range(5)]), 1000)
    for name in names or PARTS:
        PARTS[name](app, folder)
        assert not app.errors, app.errors
    app.window.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
