import logging
import threading

import numpy as np

from motifstudio.gui.jobs import Job, JobQueue


def test_a_job_that_runs_out_of_memory_gives_one_line_and_work_can_be_saved(
    app, tmp_path, caplog, monkeypatch
):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    def work(progress):
        return progress.map(lambda size: np.empty(size, np.uint8), [1, 2**60])

    app.paste("ACGT\nACGA")
    app.workspace.jobs.start(Job("Searching", work, id, JobQueue.ANALYSIS))
    app.settle()
    assert app.errors == ["Searching ran out of memory. Everything that was open is unchanged."]
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert app.save(tmp_path / "p.motifstudio").exists()
