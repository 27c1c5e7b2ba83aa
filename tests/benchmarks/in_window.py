"""One feature in a window of its own process. Prints what it cost, as JSON."""

import faulthandler
import json
import resource
import sys
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer

from motifstudio.analyses.common.warm_up import by_group
from motifstudio.gui import application
from motifstudio.gui.jobs import JobQueue
from tests.benchmarks.features import FEATURES
from tests.gui.driver import Driver

SHORTEST_TO_CANCEL = 0.4
PATIENCE = 120
"""Seconds. A dialog that nobody answers would otherwise hang the run."""


def measure(app, act):
    """A stall is a gap between the beats of a 1 ms timer."""
    beats = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    cpu = time.process_time()
    act()
    app.settle()
    cpu, clock = time.process_time() - cpu, time.perf_counter() - beats[0]
    app.wait(30)
    timer.stop()
    return {"clock": clock, "seconds": cpu, "stall": np.diff(beats).max()}


def cancel_wait(app, act, after):
    """From pressing Cancel until the job's thread is free."""
    act()
    app.wait(round(1000 * after))
    if not (job := app.window.status.cancellable):
        app.settle()
        return 0
    began = time.perf_counter()
    app.command("Cancel")
    app.workspace.jobs._queues[job.queue].submit(int).result()
    return time.perf_counter() - began


def main(name, folder):
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    feature, app = FEATURES[name], Driver(application.start([]))
    app.wait(200)
    for file in feature.opened:
        app.drop(folder / file)
    feature.before(app, folder)
    app.settle()
    started = []
    app.workspace.jobs.changed.connect(lambda: started.extend(app.workspace.jobs.active))
    before = app.workspace.project
    cost = measure(app, lambda: feature.act(app, folder))
    assert not app.errors, app.errors
    cost["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    cost["cancel"] = None
    queues = {job.queue for job in started}
    if cost["clock"] > SHORTEST_TO_CANCEL and queues & {JobQueue.ANALYSIS, JobQueue.DETAILS}:
        waits = []
        for share in (0.1, 0.3, 0.5, 0.7):
            app.workspace.become(before)
            app.settle()
            waits.append(cancel_wait(app, lambda: feature.act(app, folder), share * cost["clock"]))
        cost["cancel"] = max(waits)
    app.window.leave()
    print(json.dumps(cost))


if __name__ == "__main__":
    if sys.argv[1:]:
        main(sys.argv[1], Path(sys.argv[2]))
    else:
        for warm_up in by_group().values():
            warm_up.run()
