"""The kernel cache, and taking out gaps."""

import os
import subprocess
import sys
from dataclasses import replace

import numba
import numpy as np
import pytest
from hypothesis import given, strategies

from motifstudio.analyses.common import warm_up
from motifstudio.core import sequences
from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import Cancelled
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernels import kernel


def double(number):
    return 2 * number


def loads_from_cache():
    fresh = kernel(double)
    assert fresh(21) == 42
    return bool(fresh.stats.cache_hits)


@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_mends_itself(kept, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert not loads_from_cache()
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:kept])
    assert [loads_from_cache(), loads_from_cache()] == [False, True]


def test_a_cache_that_cannot_be_written_is_not_kept_elsewhere(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert [loads_from_cache(), loads_from_cache()] == [False, False]


COMPILE_TOGETHER = """
import os, pathlib, sys, time
import numba
from motifstudio.engine.kernels import kernel

folder, number = pathlib.Path(sys.argv[1]), eval(sys.argv[2])
numba.config.CACHE_DIR = str(folder / "cache")

def in_step(source, target, replace=os.replace):
    # Neither process stores anything until both are about to.
    (folder / f"{os.getpid()}.ready").touch()
    deadline = time.monotonic() + 100
    while len(list(folder.glob("*.ready"))) < 2 and time.monotonic() < deadline:
        time.sleep(0.01)
    replace(source, target)

@kernel
def double(number):
    return 2 * number

os.replace = in_step
print(double(number), len(double.stats.cache_hits))
"""


def test_two_processes_that_compile_at_once_each_keep_their_own_code(tmp_path):
    (script := tmp_path / "together.py").write_text(COMPILE_TOGETHER)

    def run_both():
        commands = [[sys.executable, script, tmp_path, number] for number in ("21", "1.25")]
        both = [subprocess.Popen(each, stdout=subprocess.PIPE, text=True) for each in commands]
        return [process.communicate()[0].strip() for process in both]

    assert run_both() == ["42 0", "2.5 0"]
    assert run_both() == ["42 1", "2.5 1"]


def test_code_under_another_signatures_name_is_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    kernel(double)(1.25)
    (for_floats,) = tmp_path.rglob("*.nbc")
    assert not loads_from_cache()
    (for_integers,) = set(tmp_path.rglob("*.nbc")) - {for_floats}
    for_integers.write_bytes(for_floats.read_bytes())
    assert [loads_from_cache(), loads_from_cache()] == [False, True]


def test_a_receipt_holds_for_one_kind_of_cpu():
    def receipt(**settings):
        script = "from motifstudio.analyses.common.warm_up import receipt; print(receipt('hmm'))"
        command = [sys.executable, "-c", script]
        return subprocess.check_output(command, env=os.environ | settings, text=True).strip()

    assert receipt() == str(warm_up.receipt("hmm")) != receipt(NUMBA_CPU_NAME="generic")


@given(strategies.lists(strategies.text("ACgt--", max_size=9), min_size=1))
def test_gaps_are_taken_out_across_chunks(texts):
    lowercase = np.array([letter.islower() for letter in "".join(texts)], bool)
    gapped = replace(Sequences.from_strings(texts, DNA), lowercase=lowercase)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sequences, "_LETTERS_AT_ONCE", 4)
        plain = gapped.without_gaps(Progress())
    wanted = [text.replace("-", "") for text in texts]
    assert [plain.text(index) for index in range(len(texts))] == [text.upper() for text in wanted]
    assert plain.lowercase.tolist() == [letter.islower() for letter in "".join(wanted)]
    assert plain is gapped.ungapped


def test_taking_out_gaps_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        Sequences.from_strings(["A-C"], DNA).without_gaps(progress)


FROM_THE_CACHE = """
import sys
from motifstudio.analyses.common.warm_up import by_group
for warm_up in by_group().values():
    warm_up.run()
print("numba.np.polynomial.polynomial_functions" in sys.modules)
"""


def test_every_kernel_runs_from_the_cache_without_the_compilers_modules():
    command = [sys.executable, "-c", FROM_THE_CACHE]
    subprocess.run(command, check=True)
    assert subprocess.check_output(command, text=True).strip() == "False"
