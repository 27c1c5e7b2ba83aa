"""The same sequences as people really write them, and text that must not pass for sequences."""

import re

import pytest

from motifstudio.core.errors import UserError
from motifstudio.core.sequences import Feature
from motifstudio.formats.reading import read_text

SITES = ["ACGTACGA", "ACGTTCGA", "TCGTACGC"]
PEPTIDES = ["SIINFEKL", "GILGFVFT", "NLVPMVAT"]
TEN = "ACGTTGCAAC"

CLUSTAL_ROWS = "a  ACGT 4\nb  AC-T 3\n   ** *\n\na  GG 6\nb  CC 5\n"
STOCKHOLM = "# STOCKHOLM 1.0\n#=GF ID x\na ACGT\n#=GR a SS ....\nb AC.T\n\na GG\nb CC\n//\n"
GENBANK = """\
LOCUS       plasmid                   24 bp    DNA     circular SYN 01-JAN-2020
FEATURES             Location/Qualifiers
     source          1..24
     CDS             complement(join(2..5,
                     9..12))
                     /note="a note that goes
                     on"
                     /gene="abc"
     promoter        join(22..24,1..2)
                     /label=lac
ORIGIN
        1 acgttgcaac acgttgcaac acgt
//
"""
MEME = "MEME version 4\nALPHABET= ACGT\nMOTIF m\nletter-probability matrix: w= 2 nsites= 8\n"


def read(text):
    reading = read_text(text, "paste")
    sequences = reading.content
    return [sequences.text(i) for i in range(len(sequences))], " ".join(reading.notices)


@pytest.mark.parametrize("rows", [SITES, PEPTIDES])
@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}\n{}",
        "\n\n{}\n\n{}\r\n \r\n{}\r\n\r\n",
        "{}\r{}\r{}\r",
        "  {} \n{}\xa0\n\ufeff{}\u200b\t\n",
        "\"{}\"\n“{}”\n'{}',\n",
        "5'-{}-3'\n5’{}3’\n{}",
        "```text\n{}\n{}\n{}\n```\n",
        ">a\n{}\n\n > b more words\n{} \n>\n{}",
    ],
)
def test_wrapping_changes_nothing(form, rows):
    assert read(form.format(*rows)) == (rows, "")


@pytest.mark.parametrize("rows", [SITES, PEPTIDES])
@pytest.mark.parametrize(
    "heading",
    ["Sequence", "SEQUENCE", "peptides", "Hits", "My top 3 hits", "Table 1\n\nsite", "# note"],
)
def test_headings_are_skipped_aloud(heading, rows):
    found, notices = read("\n".join([heading, *rows]))
    assert found == rows
    assert "Skipped" in notices


@pytest.mark.parametrize(
    "rows",
    [
        ["PEPTIDE", "PEPTIDA"],
        ["WEIRD", "WEIQH"],
        ["weird", "weiqh"],
        ["RYRY", "ACGTACGT", "ACGTACGA"],
        ["LRRAsLGKE", "AKRPtLE--"],
        ["ACGT"],
    ],
)
def test_a_first_sequence_is_not_taken_for_a_heading(rows):
    assert read("\n".join(rows))[0] == [row.upper() for row in rows]


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("a {}\nb   {}\nc {}", ["a", "b", "c"]),
        ("1 {}\n2 {}\n3 {}", ["1", "2", "3"]),
        ("name\tsequence\nsite 1\t{}\na;b\t{}\nc\t{}", ["site 1", "a;b", "c"]),
        ("NAME;SEQUENCE\na;{}\nb;{}\nc;{}", ["a", "b", "c"]),
        ('"","x"\n"p, q","{}"\n"r","{}"\n"s","{}"', ["p, q", "r", "s"]),
    ],
)
@pytest.mark.parametrize("rows", [SITES, PEPTIDES])
def test_names_beside_sequences(form, names, rows):
    assert read(form.format(*rows))[0] == rows
    assert read_text(form.format(*rows), "paste").content.names == names


@pytest.mark.parametrize(
    ("text", "tens"),
    [
        (f"{TEN * 6}\n{TEN * 6}\n{TEN}\n", 13),
        (f"ORIGIN\n   1 {TEN} {TEN}\n  21 {TEN}\n//\n".lower().replace("origin", "ORIGIN"), 3),
        (f"  {TEN} {TEN} {TEN}    30\n  {TEN}     40\n", 4),
        (f"1 {TEN} {TEN}", 2),
        (f"{TEN} {TEN} {TEN}", 3),
        (f">x\n 1 {TEN} {TEN}\n21 {TEN}\n", 3),
    ],
)
def test_one_sequence_in_pieces_is_joined_aloud(text, tens):
    found, notices = read(text)
    assert found == [TEN * tens]
    assert notices


def test_short_named_peptides():
    assert read("a\tRGD\nb\tKGD")[0] == ["RGD", "KGD"]


def test_full_lines_of_a_usual_width_stay_apart_with_a_hint():
    found, notices = read(f"{TEN * 6}\n" * 3)
    assert found == [TEN * 6] * 3
    assert ">name" in notices


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (">a\n>b\nACGT\n", "1 record with no sequence: “a”"),
        ("From the lab\n>b\nACGT\n", "From the lab"),
        (";old style\n>b\nAC\n;more\nGT\n", "2 comment lines"),
        ("# STOCKHOLM 1.0\nb ACGT\n", "cut short"),
    ],
)
def test_what_is_skipped_is_told(text, notice):
    found, notices = read(text)
    assert found == ["ACGT"]
    assert notice in notices


@pytest.mark.parametrize(
    ("letters", "alphabet", "doubted"),
    [
        ("ACGTNNNNNNXXXX", "dna", False),
        ("acgu", "rna", False),
        ("TGASTCAWGC", "dna", True),
        ("ACGTACGTACGTACGTE", "protein", True),
        ("MKVLA", "protein", False),
    ],
)
def test_alphabet_guess(letters, alphabet, doubted):
    reading = read_text(f">a\n{letters}", "paste")
    assert reading.content.alphabet.name == alphabet
    assert any(notice.startswith("Read as") for notice in reading.notices) == doubted


@pytest.mark.parametrize(
    "text",
    ["CLUSTAL W (1.83)\n\n" + CLUSTAL_ROWS, "CLUSTAL W\n" + CLUSTAL_ROWS, CLUSTAL_ROWS, STOCKHOLM],
)
def test_blocks_are_joined(text):
    assert read(text) == (["ACGTGG", "AC-TCC"], "")


@pytest.mark.parametrize("text", [STOCKHOLM, "CLUSTAL W (1.83)\n\n" + CLUSTAL_ROWS])
def test_only_the_first_alignment_is_read(text):
    found, notices = read(text * 3)
    assert found == ["ACGTGG", "AC-TCC"]
    assert "3 alignments" in notices


def test_genbank_features():
    reading = read_text(GENBANK, "paste")
    assert (reading.content.text(0), reading.notices) == (TEN * 2 + "ACGT", ())
    assert sorted(reading.content.features) == [
        Feature(0, 0, 2, False, "promoter", "lac"),
        Feature(0, 1, 5, True, "CDS", "abc"),
        Feature(0, 8, 12, True, "CDS", "abc"),
        Feature(0, 21, 24, False, "promoter", "lac"),
    ]


def test_genbank_features_follow_their_record_past_an_empty_one():
    empty = GENBANK[: GENBANK.index("ORIGIN")].replace("plasmid", "contig") + "//\n"
    reading = read_text(empty + GENBANK.replace("9..12", "9..99"), "paste")
    assert [feature.sequence for feature in reading.content.features] == [0, 0, 0]
    assert "“contig”" in " ".join(reading.notices)
    assert "1 feature location" in " ".join(reading.notices)


@pytest.mark.parametrize(
    "text",
    [
        ">m\nA [1 0]\nC [2 0]\nG [3 8]\nT [2 0]",
        ">m\nT [2 0]\nG [3 8]\n\nc [2 0]\na [1 0]",
        "A\t1\t0\nC\t2\t0\nG\t3\t8\nT\t2\t0",
        "A | 1 0\nC | 2 0\nG | 3 8\nT | 2 0",
        MEME + "0.125 0.25 0.375 0.25\n\n0 0 1 0\nURL x",
    ],
)
def test_matrix_forms(text):
    (matrix,) = read_text(text, "paste").content
    assert matrix.counts.tolist() == [[1, 2, 3, 2], [0, 0, 8, 0]]


def test_meme_alphabet_definition():
    definition = 'ALPHABET "RNA" RNA-LIKE\nA "Adenine" CC0000\nC\nG\nU\nN = ACGU\nEND ALPHABET'
    text = MEME.replace("ALPHABET= ACGT", definition) + "0 0 0 1\n1 0 0 0\n"
    assert read_text(text, "paste").content[0].alphabet.name == "rna"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "empty"),
        ("Dear colleague,\nthe sequences are attached.\nBest wishes", "No sequences"),
        ("hello world", "No sequences"),
        ("apple\nbanana\norange", "No sequences"),
        ("Anna\nMark\nPeter", "No sequences"),
        ("> did you look\nyes our group is done\n", "is text"),
        ("ACGT\nACGA\nAC!T\nACGG", "Line 3"),
        ("AC1TACGT\nACGAACGT\nACGTACGT", "neither a heading"),
        ("SIINFEK1\nGILGFVFT\nNLVPMVAT", "neither a heading"),
        ("Peptide\n<b>x</b>\nGILGFVFT\nNLVPMVAT", "neither a heading"),
        (">a\nACGT\n>b\nAC3T\n", "“b” contains “3”"),
        (">a\nACGT>b\nACGT\n", "contains “>”"),
        (">a\nACGU\n((.)\n", "contains “(”"),
        (">a\nAC\u0421T\n", "contains “\u0421”"),
        (">a ACGT\n>b ACGT\n", "no sequence letters"),
        (">a\n----\n", "no sequence letters"),
        ("ACGTACGT\n>b\nACGTACGT\n", "no name"),
        ("#NEXUS\nbegin data;", "NEXUS"),
        ("PileUp\n\n MSF: 4  Type: N  Check: 1 ..\n", "MSF"),
        ("ID   X1; SV 1; linear\nXX\n", "cut short"),
        (">P1;CRAB\nalpha crystallin\nMDITIHNP*\n", "PIR"),
        ("##gff-version 3\n##FASTA\n>a\nACGT\n", "GFF"),
        ("<!DOCTYPE html>\n<p>Not found", "web page"),
        (STOCKHOLM.replace("b CC\n", ""), "cut short"),
        (STOCKHOLM.replace("a GG\nb CC", "b CC\na GG"), "same order"),
        (GENBANK[:-10], "cut short"),
        (GENBANK[: GENBANK.index("ORIGIN")] + "//\n", "“plasmid” has no sequence"),
        (">m\nA [1 0]\nC [2 0]\nG [3 8]\n", "needs numbers"),
        (">m\nA [1 0]\nC [2 0]\nG [3 8]\nT [2]", "differ in length"),
        (">m\nA [1 0]\nC [2 0]\nG [3 8]\nT [2 1", "Line 5"),
        (">m\nA [1 -2]\nC [2 0]\nG [3 8]\nT [2 0]", "negative"),
        (MEME + "1 0 0 0\n", "1 row where its header says 2"),
        (MEME + "1 0 0 0\n1 0 0\n", "needs 4"),
        (MEME + "0,5 0,5 0 0\n1 0 0 0\n", "Line 5 should hold numbers"),
        (MEME.replace("ACGT", "ATCG") + "1 0 0 0\n1 0 0 0\n", "alphabet"),
        ("MEME version 4\n", "no motifs"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(UserError, match=f"^paste: .*{re.escape(cause)}.*\\.$"):
        read_text(text, "paste")
