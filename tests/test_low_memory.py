"""Running out of memory gives one line, and libraries' warnings give none."""

import errno
import subprocess
import sys
import threading

import pytest

from motifstudio import cli
from motifstudio.core.progress import Progress
from motifstudio.core.thread_pool import ThreadPool

SHORTAGES = [
    MemoryError(),
    RuntimeError("can't start new thread"),
    OSError(errno.ENOMEM, "Cannot allocate memory"),
    ImportError("libQt6Gui.so.6: failed to map segment from shared object"),
]


@pytest.mark.parametrize("error", SHORTAGES, ids=repr)
def test_a_command_says_so_in_one_line(error, examples, monkeypatch, capsys):
    def fail(_):
        raise error

    monkeypatch.setattr(Progress, "report", lambda *_: ThreadPool().map(fail, [1, 2], cores=2))
    assert cli.main(["info", str(examples / "crp_promoters.fa")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "not enough memory" in line


def test_work_goes_on_when_there_is_no_room_for_another_thread(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert Progress(threads=4).map(abs, [-1, -2, -3]) == [1, 2, 3]


ACROSS_THE_ORIGIN = """\
LOCUS       ring                      20 bp    DNA     circular BCT 01-JAN-2000
FEATURES             Location/Qualifiers
     gene            18..3
ORIGIN
        1 acgtacgtac gtacgtacgt
//
"""


def test_biopython_does_not_warn_on_the_terminal(tmp_path):
    (path := tmp_path / "ring.gb").write_text(ACROSS_THE_ORIGIN)
    command = [sys.executable, "-m", "motifstudio", "info", path]
    outcome = subprocess.run(command, capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (0, "")
