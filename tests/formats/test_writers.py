import csv
import io
import os
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest
from Bio import motifs
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Sites
from motifstudio.formats.jaspar import jaspar
from motifstudio.formats.meme import meme
from motifstudio.formats.output import write_atomically, write_text
from motifstudio.formats.reading import read_text
from motifstudio.formats.site_files import bed, fasta, gff3, site_table
from motifstudio.formats.tables import tsv

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def parsed(table):
    return list(csv.reader(io.StringIO("".join(tsv(table)), newline=""), delimiter="\t"))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "sites.tsv"
    write_text(path, ["é", "\n"])
    with pytest.raises(Cancelled), write_atomically(path) as temporary:
        assert temporary.suffix == ".tsv"
        temporary.write_text("half")
        raise Cancelled
    assert path.read_bytes() == "é\n".encode()
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_permissions_are_the_usual_ones_or_the_old_ones(tmp_path):
    usual, ours = tmp_path / "usual", tmp_path / "ours"
    usual.write_text("")
    write_text(ours, [])
    assert ours.stat().st_mode == usual.stat().st_mode
    ours.chmod(0o600)
    write_text(ours, [])
    assert ours.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    write_text(tmp_path / "link", ["new"])
    assert (tmp_path / "target").read_text() == "new"


def test_places_that_cannot_be_written(tmp_path):
    with pytest.raises(UserError, match=r"^out.tsv: .*folder does not exist"):
        write_text(tmp_path / "absent" / "out.tsv", [])
    with pytest.raises(UserError, match="cannot be written"):
        write_text(tmp_path, [])


def test_numbers_in_tables():
    table = {
        "float": np.array([1e-300, -1.23456789, np.nan]),
        "int": np.array([123456789012, -1, 0]),
        "mixed": [None, np.float32(0.5), True],
    }
    assert parsed(table) == [
        ["float", "int", "mixed"],
        ["1e-300", "123456789012", ""],
        ["-1.23457", "-1", "0.5"],
        ["", "0", "yes"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+x", "@x", "-x", "-1+1", "-A1", " =1", "\t=1", "-A()"])
def test_formulas_stay_text(text):
    assert parsed({text: [text]}) == [["'" + text]] * 2


@pytest.mark.parametrize("text", ["+", "-", "-4", "+4", "--AC-T", "a=b", '"=1"', "a\tb\nc"])
def test_harmless_text_is_unchanged(text):
    assert parsed({"text": [text]})[1] == [text]


def test_long_and_empty_tables():
    numbers = np.arange(30_000)
    assert parsed({"a": numbers, "b": numbers})[1:] == [[str(n)] * 2 for n in range(30_000)]
    assert parsed({"a": [], "b": []}) == [["a", "b"]]


@given(st.sampled_from([DNA, RNA, PROTEIN]), st.integers(1, 12), st.booleans(), st.integers(0, 99))
def test_motifs_round_trip(alphabet, width, sites_known, seed):
    shares = np.random.default_rng(seed).dirichlet(np.full(alphabet.size, 0.3), width)
    matrix = Motif("M1", alphabet, shares * (40 if sites_known else 1), sites_known, "Arnt")
    matrices = [matrix, replace(matrix, name="motif 2", description="")]
    for written in (jaspar(matrices), meme(matrices, np.ones(alphabet.size), True)):
        first, second = read_text("".join(written), "out").content
        assert (first.name, first.description, second.name) == ("M1", "Arnt", "motif_2")
        assert (first.alphabet, first.sites_known) == (alphabet, sites_known)
        assert first.counts == pytest.approx(matrix.counts, abs=1e-8)  # Nine decimals or more.


@pytest.mark.parametrize("format", ["jaspar", "minimal"])
def test_biopython_reads_our_motifs(format):
    matrices = [Motif("m", DNA, np.array([[7.0, 1, 0, 2], [0, 0, 10, 0]]))]
    written = jaspar(matrices) if format == "jaspar" else meme(matrices, np.ones(4), True)
    (motif,) = motifs.parse(io.StringIO("".join(written)), format)
    assert [list(motif.counts[letter]) for letter in "ACGT"] == matrices[0].counts.T.tolist()


def test_meme_without_motifs_is_a_header():
    assert "".join(meme([], np.array([0.3, 0.2, 0.2, 0.3]), False, RNA)) == (
        "MEME version 4\n\nALPHABET= ACGU\n\nstrands: +\n\nBackground letter frequencies\n"
        "A 0.300000 C 0.200000 G 0.200000 U 0.300000\n"
    )


SEQUENCES = Sequences.from_strings(["AAAA", "CC-GATTCCCCGAATCCC"], DNA, ["other", "chr;1"])
SITES = Sites(
    width=5,
    sequence=np.array([1, 1]),
    start=np.array([2, 10]),
    reverse=np.array([False, True]),
    bits=np.array([9.5, -1.25]),
    probability=np.array([0.75, 2e-9]),
    log_odds=np.log2([3, 2e-9]),
    frequency=np.array([0.8, 0.0]),
    in_map=np.array([True, False]),
)


def test_site_table():
    assert "".join(tsv(site_table([("1", SITES)], SEQUENCES))).splitlines() == [
        "motif\tsequence\tstart\tend\tstrand\tsite\tbits\tprobability\tfrequency\tcalled",
        "1\tchr;1\t3\t7\t+\tGATTC\t9.5\t0.75\t0.8\tyes",
        "1\tchr;1\t11\t15\t-\tGATTC\t-1.25\t2e-09\t0\tno",
    ]


def test_site_table_of_many_sites_and_of_none():
    many, none = SITES.take(np.arange(5001) % 2), SITES.take(np.arange(0))
    table = site_table([("a", many), ("b", none), ("c", SITES)], SEQUENCES)
    assert table["motif"].tolist() == ["a"] * 5001 + ["c"] * 2
    assert table["start"].tolist() == [3, 11] * 2500 + [3, 3, 11]
    assert len(parsed(site_table([], SEQUENCES))) == 1


def test_bed_is_zero_based():
    assert "".join(bed([("my motif", SITES)], SEQUENCES)) == (
        "chr;1\t2\t7\tmy_motif\t750\t+\nchr;1\t10\t15\tmy_motif\t0\t-\n"
    )


def test_gff3_is_escaped():
    label = "a=b;c,d\t5%&é"
    version, _, line = "".join(gff3([(label, SITES)], SEQUENCES)).splitlines()
    *fields, attributes = line.split("\t")
    assert version == "##gff-version 3"
    assert fields == ["chr%3B1", "motifstudio", "nucleotide_motif", "11", "15", "2e-09", "-", "."]
    assert unquote(dict(pair.split("=") for pair in attributes.split(";"))["Name"]) == label


def test_site_fasta_round_trips():
    sites = read_text("".join(fasta([("1", SITES)], SEQUENCES)), "out").content
    assert sites.names == ["chr;1:3-7(+)", "chr;1:11-15(-)"]
    assert [sites.text(0), sites.text(1)] == ["GATTC", "GATTC"]
