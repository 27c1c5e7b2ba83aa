"""PHYLIP, NEXUS, MSF, A3M, FASTQ and EMBL, and files of several alignments."""

import io
import re

import pytest
from Bio import AlignIO
from Bio.Align import MultipleSeqAlignment
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.errors import UserError
from motifstudio.core.sequences import Feature
from motifstudio.formats.choices import Ambiguous
from motifstudio.formats.reading import read_text

NEXUS = """#NEXUS
begin data; dimensions ntax=2 nchar=6; format datatype=dna gap=- missing=? matchchar=.;
matrix
one ACGTGG [a comment]
two ..-.CC
; end;
begin trees;
tree odd = ((one,two;
end;
"""
MSF = """PileUp

 MSF: 6  Type: N  Check: 1 ..

 Name: one oo  Len: 6  Check: 1  Weight: 1.0
 Name: two oo  Len: 6  Check: 1  Weight: 1.0
//
     1  4
one  AC GT
two  AC .T

one  GG
two  CC
"""
EMBL = """ID   X1; SV 2; linear; DNA; STD; SYN; 12 BP.
XX
FT   CDS             complement(2..7)
FT                   /gene="abc"
XX
SQ   Sequence 12 BP;
     acgttgcaac gt        12
//
"""


def rows(text, **answers):
    sequences = read_text(text, "paste", answers=answers).content
    return [(name, sequences.text(i)) for i, name in enumerate(sequences.names)]


@pytest.mark.parametrize(
    "text",
    [
        NEXUS,
        MSF,
        "2 6\none       ACGTGG\ntwo       AC-TCC\n",
        "2 6\none ACG\ntwo AC-\n\nTGG\nTCC\n",
        "2 6\none ACG\ntwo AC-\n\none TGG\ntwo TCC\n",
        "2 6\none\nACGTGG\ntwo\nAC-\nTCC\n",
        "2 6\none ACGTGG\ntwo ..-.CC\n",
        "@one first\nACGTGG\n+\n@IIIII\n\n@two\nAC-\nTCC\n+two\n+II\nIII\n",
    ],
)
def test_the_same_alignment_in_each_format(text):
    assert rows(text) == [("one", "ACGTGG"), ("two", "AC-TCC")]


@given(
    st.integers(4, 130).flatmap(
        lambda n: st.lists(st.text("ACDEFGHIK", min_size=n, max_size=n), min_size=2, max_size=5)
    ),
    st.sampled_from(["phylip", "phylip-relaxed", "phylip-sequential", "nexus"]),
    st.sampled_from(["s{}", "sequence_{}"]),
)
def test_what_biopython_writes_is_read_back(letters, format, name):
    records = [
        SeqRecord(Seq(row), name.format(i), annotations={"molecule_type": "protein"})
        for i, row in enumerate(letters)
    ]
    AlignIO.write(MultipleSeqAlignment(records), written := io.StringIO(), format)
    assert rows(written.getvalue()) == [(record.id, str(record.seq)) for record in records]


def test_phylip_that_fits_both_layouts_is_asked_about():
    text = "2 5\nA CC\nG TT\nD EE\nF HH\n"
    with pytest.raises(Ambiguous) as asked:
        rows(text)
    assert list(asked.value.previews) == ["Interleaved", "Sequential"]
    assert rows(text, layout="Interleaved") == [("A", "CCDEE"), ("G", "TTFHH")]
    assert rows(text, layout="sequential") == [("A", "CCGTT"), ("D", "EEFHH")]


@pytest.mark.parametrize(
    "form",
    [
        "# STOCKHOLM 1.0\n#=GF ID {0}\na {0}\nb {0}\n//\n",
        "CLUSTAL W (1.83)\n\na {0}\nb {0}\n\n",
        "2 4\na {0}\nb {0}\n",
    ],
)
def test_any_of_several_alignments_can_be_chosen(form):
    text = "".join(map(form.format, ["AAAA", "CCCC", "GGGG"]))
    (choice,) = read_text(text, "paste").choices
    chosen = [rows(text, alignment=option)[0][1] for option in choice.options]
    assert chosen == ["AAAA", "CCCC", "GGGG"]
    assert rows(text, alignment="2")[0][1] == "CCCC"
    with pytest.raises(UserError, match="“4” is not an option"):
        rows(text, alignment="4")


def test_a3m_insertions_get_columns_or_are_dropped():
    text = ">ss_pred\nCHHHC\n>a\nWEIRD\n>b\nWEtkIRD\n>c\nmW-sIRDe\n"
    assert [row for _, row in rows(text)] == ["-WE--IRD-", "-WETKIRD-", "MW-S-IRDE"]
    assert [row for _, row in rows(text, lowercase="Dropped")] == ["WEIRD", "WEIRD", "W-IRD"]
    assert [row for _, row in rows(text, lowercase="Ordinary")] == ["WEIRD", "WETKIRD", "MW-SIRDE"]
    assert "not aligned" not in " ".join(read_text(text, "paste").notices)


def test_masked_dna_is_not_taken_for_a3m():
    assert rows(">a\nACGTaa\n>b\ncACGA\n") == [("a", "ACGTAA"), ("b", "CACGA")]


def test_embl_with_its_features():
    assert rows(EMBL) == [("X1.2", "ACGTTGCAACGT")]
    assert read_text(EMBL, "paste").content.features == [Feature(0, 1, 7, True, "CDS", "abc")]


@pytest.mark.parametrize(
    "text",
    [
        "3 6\none ACGTGG\ntwo AC-TCC\n",
        "2 6\none ACGTGG\ntwo AC-T",
        NEXUS[: NEXUS.index("two")],
        NEXUS.replace("two ..-.CC\n", ""),
        MSF[: MSF.rindex("one")],
        EMBL[:-10],
        "@one\nACGT\n+\nIIII\n@two\nACGT\n+\nII",
        "@one\nACGT\n+\nIIII\n@two\nAC",
    ],
)
def test_a_file_that_is_cut_short_says_so(text):
    with pytest.raises(UserError, match=re.compile("^paste: .*cut short")):
        rows(text)


def nexus(options, matrix):
    return (
        "#NEXUS\n[nested [comment; 'over\nlines]]\nbegin taxa; dimensions ntax=2; end;\n"
        f"BEGIN CHARACTERS; DIMENSIONS NCHAR = 4; FORMAT {options};\nMATRIX\n{matrix};\nEND;\n"
    )


@pytest.mark.parametrize(
    ("options", "matrix", "expected"),
    [
        ("", "'it''s' AC\nGT\nb\nA C G -", [("it's", "ACGT"), ("b", "ACG-")]),
        ("", "a A{AG}(C T)T\nb ACGT\n", [("a", "ARYT"), ("b", "ACGT")]),
        ("gap=x missing=0", "a ACx0\na ACGT\n", [("a", "AC-N"), ("a", "ACGT")]),
        ("interleave", "'a b' AC\nc AA\n\nc CC\na_b GT\n", [("a b", "ACGT"), ("c", "AACC")]),
        ("interleave=yes", "a AC\na AA\na GT\na CC\n", [("a", "ACGT"), ("a", "AACC")]),
        ("datatype=protein interleave=no", "a MK\n{IL}W\nb ACGT", [("a", "MKXW"), ("b", "ACGT")]),
    ],
)
def test_forms_of_nexus(options, matrix, expected):
    assert rows(nexus(options, matrix)) == expected


@pytest.mark.parametrize("options", ["transpose", "nolabels", "datatype=standard"])
def test_nexus_that_would_be_misread_is_refused(options):
    with pytest.raises(UserError, match=r"transposed|data type"):
        rows(nexus(options, "a ACGT\nb ACGT\n"))
