import threading

import numpy as np
import pytest

from motifstudio.analyses.discover.declaration import DISCOVER
from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.results import MotifPreview


@pytest.fixture
def endless_search(app, monkeypatch):
    """Starts a search that runs until it is cancelled, and gives the event of its stopping."""
    stopped = threading.Event()

    def run(sequences, settings, progress, **_):
        try:
            found = (MotifPreview(DNA, np.eye(4) * 9, 9),)
            progress.preview(MotifPreview(DNA, np.eye(4) * 7, 7, found))
            while not stopped.wait(0.002):
                progress.report(0.5, "Halfway")
        finally:
            stopped.set()

    app.workspace.kernels.wait_for("discovery", Progress())
    monkeypatch.setitem(vars(DISCOVER), "run", run)
    app.paste("ACGT\nACGA\n")
    app.run("Find motifs…")
    app.wait_until(lambda: "Halfway" in app.window.status.text.text(), seconds=20)
    return stopped


def test_progress_and_the_live_logo_show_until_cancel(app, endless_search):
    status = app.window.status
    assert status.bar.value() == status.bar.maximum() / 2
    assert app.window.live.canvas.figure.logo.depth == 7
    assert app.window.live.found.isVisible()
    assert [logo.depth for _, logo in app.window.live.found.figure.titled] == [9]
    app.click(status.cancel_button)
    assert endless_search.wait(10)
    app.settle()
    assert (len(app.workspace.document.items), app.errors) == (1, [])
    assert app.window.live.isHidden()
    assert status.text.text().startswith("Cancelled")


def test_files_open_while_a_search_runs(app, endless_search, cases):
    app.window.opener.open_files([cases / "11_small_sample.fa"])
    app.wait_until(lambda: len(app.workspace.document.items) == 2)
    assert not endless_search.is_set()


def test_removing_the_input_stops_its_job(app, endless_search):
    app.command("Remove")
    app.settle()
    assert endless_search.wait(10)


def test_closing_waits_for_the_job_to_stop(app, endless_search):
    app.window.leave()
    assert endless_search.is_set()


def test_a_refused_job_names_its_input(app):
    app.paste("ACGTAC\nACGAAC\n")
    app.run("Find motifs…", width=20)
    app.settle()
    assert app.errors[0].startswith("Pasted text 1: A motif of width 20")


def test_a_bug_in_a_job_is_one_line_and_loses_nothing(app, monkeypatch):
    app.workspace.kernels.wait_for("discovery", Progress())
    monkeypatch.setitem(vars(DISCOVER), "run", lambda *_, **__: 1 / 0)
    app.paste("ACGT\nACGA\n")
    app.run("Find motifs…")
    app.settle()
    (message,) = app.errors
    assert "ZeroDivisionError" in message
    assert "\n" not in message
    assert app.view.isVisible()


def test_the_real_sampler_shows_its_logo_as_it_goes(app):
    app.command("Welcome")
    app.click(app.window.pages.welcome.cards["haemophilus_influenzae.fa.gz"])
    app.wait_until(app.window.live.isVisible)
    first = app.window.live.canvas.figure.logo
    app.wait_until(lambda: app.window.live.canvas.figure.logo is not first)
    app.command("Cancel")
    assert not app.workspace.jobs.active
