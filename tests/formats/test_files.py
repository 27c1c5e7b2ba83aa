"""Encodings, compression, damage, limits, progress, and the seams between chunks."""

import bz2
import gzip
import lzma
import random
import subprocess
import sys
from string import ascii_letters, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.progress import Progress
from motifstudio.formats import collector, text
from motifstudio.formats.reading import read_file, read_text

FASTA = ">café’s first\nACGT\xa0\n>b\nAC-A\n"
PACKED = gzip.compress(FASTA.encode(), mtime=0)


def contents(reading):
    return [(name, reading.content.text(i)) for i, name in enumerate(reading.content.names)]


@pytest.fixture
def saved(tmp_path):
    def save(data, name="input.txt"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("name", ["input.aln", "input.gz"])
def test_content_decides_and_not_the_name(saved, encoding, pack, name):
    reading = read_file(saved(pack(FASTA.encode(encoding)), name))
    assert contents(reading) == [("café’s", "ACGT"), ("b", "AC-A")]


def test_a_character_across_the_end_of_the_encoding_sample(saved):
    data = b">a\n".ljust((1 << 20) - 3, b"A") + "\n>é\nACGT\n".encode()
    assert read_file(saved(data)).content.names == ["a", "é"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (gzip.compress(b"", mtime=0), "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a plain text file"),
        (b"PK\x03\x04\x14\0\0\0", "not a plain text file"),
        (PACKED[:-12], "cut short"),
        (PACKED[:-8] + bytes(8), "damaged"),
        (PACKED[:10] + b"\xff" * 30, "damaged"),
        (b"\x28\xb5\x2f\xfd" + b"\xff" * 30, "damaged"),
    ],
)
def test_unreadable_bytes(saved, data, cause):
    with pytest.raises(UserError, match=f"^input.txt: .*{cause}"):
        read_file(saved(data))


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(UserError, match=r"^absent.fa: It cannot be opened: no such file"):
        read_file(tmp_path / "absent.fa")
    with pytest.raises(UserError, match=f"^{tmp_path.name}: It cannot be opened"):
        read_file(tmp_path)


@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, lambda data: gzip.compress(data) + gzip.compress(b"")]
)
def test_size_limit_counts_unpacked_text(saved, monkeypatch, pack):
    monkeypatch.setattr(text, "MAX_SIZE", 1000)
    with pytest.raises(UserError, match="over the limit"):
        read_file(saved(pack(b">a\n" + b"A" * 1000)))


def test_sequence_limit(monkeypatch):
    monkeypatch.setattr(collector, "MOST_SEQUENCES", 2)
    with pytest.raises(UserError, match="limit of 2 sequences"):
        read_text("ACGT\n" * 3, "paste")


class Watched(Progress):
    def report(self, fraction, message=None):
        super().report(fraction, message)
        if self.status.fraction > 0.2:
            self.cancel()


def test_progress_is_reported_and_cancel_is_obeyed(saved):
    path = saved(b">a\n" + b"ACGTACGT\n" * 500_000)
    finished, stopped = Progress(), Watched()
    read_file(path, finished)
    assert finished.status.fraction == pytest.approx(1)
    with pytest.raises(Cancelled):
        read_file(path, stopped)
    assert stopped.status.fraction < 0.5


def test_small_files_need_neither_biopython_nor_numba(cases):
    script = (
        "import sys, pathlib; from motifstudio.formats.reading import read_file;"
        "read_file(pathlib.Path(sys.argv[1])); print({'Bio', 'numba'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, cases / "07_duplicate_names.sto"]
    assert subprocess.check_output(command, text=True).strip() == "set()"


RECORDS = st.lists(
    st.tuples(
        st.text(ascii_letters + digits + "|>", min_size=1, max_size=8),
        st.text("ACGT", min_size=1, max_size=150),
    ),
    min_size=1,
    max_size=8,
)


@given(RECORDS, st.integers(1, 200), st.integers(8, 60), st.integers(0, 150))
def test_fasta_is_the_same_wherever_chunks_end(records, wrap, chunk, description):
    written = "".join(
        f">{name} {'d' * description}\n"
        + "".join(letters[i : i + wrap] + "\n" for i in range(0, len(letters), wrap))
        for name, letters in records
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "CHUNK", chunk + 4)
        assert contents(read_text(written, "paste")) == records


@given(RECORDS, st.integers(8, 60))
def test_lists_are_the_same_wherever_chunks_end(records, chunk):
    rows = ["ACGTA"] + [letters for _, letters in records]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "CHUNK", chunk)
        assert [row for _, row in contents(read_text("\n".join(rows), "paste"))] == rows


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_text_is_read_or_refused_in_one_line(cases, examples):
    samples = [p.read_text("utf-8") for p in sorted(cases.iterdir()) if p.suffix != ".2bit"]
    genbank = gzip.decompress((examples / "beta_globin.gb.gz").read_bytes()).decode()
    table = genbank.index("FEATURES")
    samples += [f"{genbank[:80]}\n{genbank[table : table + 900]}\nORIGIN\n 1 acgt\n//\n"] * 8
    chance = random.Random(1)
    for _ in range(1500):
        sample = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(sample) + 1)
            insert = chance.choice(["", "\n", " ", "\t", *">#[]=/(,.-09é"])
            sample = sample[:at] + insert + sample[at + chance.choice([0, 1, 5, 40]) :]
        try:
            assert read_text(sample, "paste").content
        except UserError as error:
            assert str(error).startswith("paste: ")
            assert str(error).isprintable()
