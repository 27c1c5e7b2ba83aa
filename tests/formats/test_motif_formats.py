"""Matrices in every shape, words, and the round trip through each writer."""

import io

import numpy as np
import pytest
from Bio import AlignIO, motifs
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.formats.reading import read_text
from motifstudio.formats.word import spacings_of
from motifstudio.formats.writers import ALIGNMENT_WRITERS, MOTIF_WRITERS, Motifs

COUNTS = [[1, 2, 3, 2], [0, 0, 8, 0], [4, 4, 0, 0]]
STREME = """<STREME><model><alphabet>
<letter id="A" symbol="A"/><letter id="C" symbol="C"/><letter id="G" symbol="G"/>
<letter id="T" symbol="T"/><letter id="N" symbol="N" equals="ACGT"/></alphabet></model>
<motifs><motif id="1-GGM" train_pos_count="6" test_pos_count="2">
<pos A="0.125" C="0.25" G="0.375" T="0.25"/><pos T="0" G="1" C="0" A="0"/>
<pos A="0.5" C="0.5" G="0" T="0"/></motif></motifs></STREME>
"""


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 2\n0 0 8 0\n4 4 0 0",
        ">m\n1,0,4\n2,0,4\n3,8,0\n2,0,0",
        "1,0;2,0;3,0;2,0\n0;0;8;0\n\n4;4;0;0",
        "My motif\nPos\tT\tG\tC\tA\n1\t2\t3\t2\t1\n2\t0\t8\t0\t0\n3\t0\t0\t4\t4",
        '"","A","C","G","T"\n"1",1,2,3,2\n"2",0,0,8,0\n"3",4,4,0,0',
        "1 1 2 3 2\n2 0 0 8 0\n3 4 4 0 0",
        ",1,2,3\nA,1,0,4\nC,2,0,4\nG,3,8,0\nT,2,0,0",
        "ID m\nPO A C G T\n1 1 2 3 2 N\n2 0 0 8 0 G\n3 4 4 0 0 M\n//",
        STREME,
    ],
)
def test_the_same_matrix_in_each_form(text):
    (matrix,) = read_text(text, "paste").content
    assert matrix.counts.tolist() == COUNTS


def test_a_blank_line_parts_matrices_but_double_spacing_does_not():
    rows = "1 0 4\n2 0 4\n3 8 0\n2 0 0\n"
    assert [m.counts.tolist() for m in read_text(f"{rows}\n{rows}", "paste").content] == [
        COUNTS
    ] * 2
    assert [m.width for m in read_text("1 2 3 2\n\n" * 6, "paste").content] == [6]


def test_even_totals_tell_which_way_a_square_matrix_runs():
    reading = read_text("1 0 4 8\n2 0 4 0\n3 8 0 0\n2 0 0 0", "paste")
    assert reading.content[0].counts.tolist()[:3] == COUNTS
    assert reading.choices[0][2:] == (("Positions", "Letters"), "Letters")


def test_one_matrix_of_a_file_settles_a_square_one():
    text = ">a\n0 9 0 0\n0 0 9 0\n0 0 0 9\n9 0 0 0\n>b\n1 2 3 2\n0 0 8 0\n"
    assert read_text(text, "paste").content[0].counts[0].tolist() == [0, 9, 0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3\n4 5 6\n", "2 rows of 3 numbers"),
        ("1 2 3 2\n0 0 8 0\n4 4 0", "Line 3 has 3 numbers"),
        ("A,C,G,T\n#DIV/0!,0,0,1\n1,0,0,0\n0,1,0,0", "Line 2"),
        ("1 2 3 2\n0 -1 8 0\n", "negative"),
        ("1,200\t2\t3\t2\n0\t1\t8\t0\n", "comma is unclear"),
        ("ID m\nP0 A C G T\n01 1 2 3 2\n02 0 0", "Line 4"),
        ("ID m\nP0 A C G T\n01 1 2 3 2\n03 0 0 8 0", "position 2"),
        (STREME[:-30], "cut short"),
    ],
)
def test_faulty_matrices_are_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read_text(text, "paste")


def test_words():
    assert spacings_of("5'-tg[AC]-3'")[0].counts.tolist() == spacings_of("TGM")[0].counts.tolist()
    assert spacings_of("CGGN{11}CCG")[0].width == 17
    assert [spacings_of(w)[0].alphabet for w in ("TGAS", "UGUA", "L-x(2)-E")] == [
        DNA,
        RNA,
        PROTEIN,
    ]
    assert spacings_of("RGD", PROTEIN)[0].counts.max(axis=1).tolist() == [1, 1, 1]


@pytest.mark.parametrize("word", ["", "NNN", "TG[A", "TGA1", "A{99999}", "TGé"])
def test_faulty_words(word):
    with pytest.raises(UserError):
        spacings_of(word)[0]


@pytest.mark.parametrize("writer", MOTIF_WRITERS, ids=lambda writer: writer.label)
@given(st.integers(0, 999), st.integers(1, 21), st.sampled_from([DNA, PROTEIN]), st.booleans())
def test_motifs_round_trip(writer, seed, width, alphabet, known):
    alphabet = DNA if writer.label == "HOMER" else alphabet
    shares = np.random.default_rng(seed).dirichlet(np.full(alphabet.size, 0.2), (2, width))
    matrices = [
        Motif(f"M{i}", alphabet, each * (17 if known else 1), known, "factor" * i)
        for i, each in enumerate(shares)
    ]
    reading = read_text("".join(writer.write(Motifs(matrices))), "written")
    assert reading.format == writer.label
    for before, after in zip(matrices, reading.content, strict=True):
        assert (after.title, after.alphabet) == (before.title, alphabet)
        expected = before.probabilities if writer.label == "HOMER" else before.counts
        assert after.counts == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("index", "format"), [(2, "pfm-four-columns"), (3, "transfac")])
def test_biopython_reads_our_motifs(index, format):
    matrix = Motif("m", DNA, np.array(COUNTS, float))
    theirs = motifs.read(io.StringIO("".join(MOTIF_WRITERS[index].write(Motifs([matrix])))), format)
    assert pytest.approx(matrix.counts / 8) == np.array([theirs.pwm[letter] for letter in "ACGT"]).T


def test_homers_threshold_is_written_back(cases):
    matrices = read_text((cases / "14_rows_not_1.homer").read_text(), "case").content
    assert "".join(MOTIF_WRITERS[2].write(Motifs(matrices))).startswith(">TGA\tdemo\t3.2\n")


@pytest.mark.parametrize("writer", ALIGNMENT_WRITERS, ids=lambda writer: writer.label)
@given(
    st.integers(0, 130).flatmap(
        lambda n: st.lists(st.text("ACDEwy-", min_size=n, max_size=n), min_size=2, max_size=5)
    )
)
def test_alignments_round_trip(writer, rows):
    rows = ["E" + row for row in rows]
    before = read_text("".join(f">é|{i}\n{row}\n" for i, row in enumerate(rows)), "made").content
    written = "".join(writer.write(before))
    after = read_text(written, "written").content
    assert (after.names, after.codes.tolist()) == (before.names, before.codes.tolist())
    assert np.array_equal(after.lowercase, before.lowercase)
    assert [str(r.seq) for r in AlignIO.read(io.StringIO(written), writer.label.lower())] == rows


@pytest.mark.parametrize("writer", ALIGNMENT_WRITERS[1:], ids=lambda writer: writer.label)
def test_awkward_names_lose_no_row(writer):
    before = read_text(">a\nAC\n>a\nAG\n>a_2\nAT\n>#1\nCC\n>CLUSTAL\nGG\n", "made").content
    after = read_text("".join(writer.write(before)), "written").content
    assert after.names == ["a", "a_2", "a_2_2", "_#1", "_CLUSTAL"]
