import errno
import io
import json
import os
import random
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.analyses.common.dataset import dataset
from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.project import file
from motifstudio.project.document import Document, Item, new_key
from motifstudio.project.saved import Project


def project_of(*rows, names=None, **fields):
    sequences = Sequences.from_strings(rows, DNA, names)
    return Project(Document((Item("x", dataset(sequences, "FASTA", (), Progress()), **fields),)))


@pytest.fixture
def saved(tmp_path):
    file.save(project_of("ACGT", "ACGA"), path := tmp_path / "p.motifstudio", Progress())
    return path


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)


def refusal(path):
    with pytest.raises(UserError) as caught:
        file.load(path, Progress())
    return str(caught.value)


@given(
    st.lists(st.text(st.characters()), min_size=1, max_size=3),
    st.sampled_from([1, 101]),
    st.floats(),
)
def test_any_name_and_number_comes_back(tmp_path_factory, names, copies, number):
    names = [*names, "\udcff"] * copies
    project = project_of(*["AC"] * len(names), names=names, thresholds={0: number})
    file.save(project, path := tmp_path_factory.getbasetemp() / "any.motifstudio", Progress())
    (item,) = file.load(path, Progress()).document.items
    assert list(item.content.sequences.names) == names
    np.testing.assert_equal(item.thresholds, {0: number})


def test_other_programs_can_read_the_arrays(saved):
    with np.load(saved, allow_pickle=False) as arrays:
        assert arrays["arrays/0"].tolist() == [0, 1, 2, 3, 0, 1, 2, 0]


def test_new_items_never_take_a_saved_projects_keys(tmp_path):
    far = new_key() + 1000
    file.save(Project(last_key=far), path := tmp_path / "p.motifstudio", Progress())
    file.load(path, Progress())
    assert new_key() > far


def test_a_file_cut_anywhere_is_refused(saved):
    whole = saved.read_bytes()
    for length in range(0, len(whole), 7):
        saved.write_bytes(whole[:length])
        assert refusal(saved) == f"p.motifstudio: {file.DAMAGED}"


def test_a_changed_byte_is_refused_or_harmless(saved):
    whole, chance = saved.read_bytes(), random.Random(0)
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= chance.randrange(1, 256)
        saved.write_bytes(damaged)
        try:
            (item,) = file.load(saved, Progress()).document.items
        except UserError:
            continue
        assert item.content.sequences.text(1) == "ACGA"


def test_a_newer_version_is_named(saved):
    manifest = json.dumps({"version": file.VERSION + 1, "written_by": "9.1"})
    rewrite(saved, lambda members: members.update({"motifstudio.json": manifest}))
    assert "saved by a newer Motif Studio, 9.1" in refusal(saved)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"notices"', b'"remarks"', "newer"),
        (b'"tally", "fields"', b'"os.system", "fields"', "newer"),
        (b'"name": "x"', b'"name": 3', "damaged"),
        (b'"parent": null', b'"parent": 77777', "damaged"),
        (b'"arrays/0.npy"', b'"../outside.npy"', "damaged"),
    ],
)
def test_records_that_make_no_sense_are_refused(saved, old, new, cause):
    name = "records.jsonl"
    rewrite(saved, lambda members: members.update({name: members[name].replace(old, new)}))
    assert cause in refusal(saved)


def test_an_array_of_objects_is_never_loaded(saved):
    np.save(pickled := io.BytesIO(), np.array([None]), allow_pickle=True)
    rewrite(saved, lambda members: members.update({"arrays/0.npy": pickled.getvalue()}))
    assert "damaged" in refusal(saved)


def test_what_is_too_large_is_neither_read_nor_written(saved, monkeypatch):
    before = saved.read_bytes()
    monkeypatch.setattr(file, "MOST_BYTES", 500)
    assert file.TOO_LARGE in refusal(saved)
    with pytest.raises(UserError, match="this is larger"):
        file.save(project_of("AAAA"), saved, Progress())
    assert saved.read_bytes() == before


def test_a_cancelled_save_changes_nothing(saved):
    before, progress = saved.read_bytes(), Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        file.save(project_of("AAAA"), saved, progress)
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [before]


def test_a_full_disk_is_named_and_changes_nothing(saved, monkeypatch):
    class NearlyFull(io.FileIO):
        def write(self, data):
            if self.tell() + len(data) > 400:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(data)

    before = saved.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(type(saved), "open", lambda path, mode: NearlyFull(path, mode))
        with pytest.raises(UserError, match="It cannot be written: no space left on device"):
            file.save(project_of("AAAA"), saved, Progress())
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [before]


SAVE_AGAIN = """
import os, pathlib, sys
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.project import file

class Killing(Progress):
    def report(self, fraction, message=None):
        if fraction > 0.3:
            os.kill(os.getpid(), 9)

path = pathlib.Path("p.motifstudio")
project = file.load(path, Progress())
if sys.argv[1] == "unprivileged" and os.geteuid() == 0:
    os.seteuid(65534)
try:
    file.save(project, path, Killing())
except UserError as error:
    sys.exit(str(error))
"""


def save_again(path, how):
    command = [sys.executable, "-c", SAVE_AGAIN, how]
    return subprocess.run(command, cwd=path.parent, capture_output=True, text=True)


def test_a_kill_during_a_save_leaves_the_last_good_file(saved):
    before = saved.read_bytes()
    assert save_again(saved, "killed").returncode in (-9, 9)
    assert saved.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_folder_is_named_and_changes_nothing(saved):
    before = saved.read_bytes()
    saved.parent.chmod(0o555)
    outcome = save_again(saved, "unprivileged")
    saved.parent.chmod(0o755)
    assert outcome.stderr == "p.motifstudio: It cannot be written: permission denied.\n"
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [before]
