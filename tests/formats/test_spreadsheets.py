"""Tables of sequences, and the weights that a count column gives."""

import numpy as np
import pytest

from motifstudio.analyses import logo
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.formats.choices import Ambiguous
from motifstudio.formats.reading import read_text

SITES = ["ACGTACGA", "ACGTTCGA", "TCGTACGC"]
PEPTIDES = ["SIINFEKL", "GILGFVFT", "NLVPMVAT"]


def read(text, **answers):
    return read_text(text, "paste", answers=answers).content


def texts(sequences):
    return [sequences.text(i) for i in range(len(sequences))]


def logo_of(rows, counts):
    table = "".join(f"{row}\t{count}\n" for row, count in zip(rows, counts, strict=True))
    sequences = read("sequence\tn\n" + table, counts="n")
    return logo.run(Tally.of_alignment(sequences, Progress(), weighted=True), LogoSettings())


@pytest.mark.parametrize("rows", [SITES, PEPTIDES])
@pytest.mark.parametrize(
    "form",
    [
        "{}\t5\n{}\t2\n{}\t1",
        "#id\tseq\tn\n#a\t{}\t#DIV/0!\n# note\nb\t{}\t2\nc\t{}\t1",
        "{} 5\n{} 2\n{} 1",
        "{}\tCTCF\n{}\tMYC\n{}\tMAX",
        "Peptide,REMARKS\n{},fine\n{},weak\n{},fine",
        "GENE,HITS,STRAND\nEGFR,{},FORWARD\nKRAS,{},REVERSE\nMYC,{},FORWARD",
        "Table S1\n\nid;seq;score\na;{};0,5\n;;\nb;{};1,5\nc;{};2\nTotal;;4",
        'id,note,seq\na,"two\nlines",{}\nb,"x, y", "{}" \nc,,{}\nd,none,NA',
        "| id | site |\n|---|---|\n| a | {} |\n| b | {} |\n| c | {} |",
        "seq\tn\n{}\t1\nseq\tn\n{}\t2\n{}\t3\nTotal\t6",
        "chr\tstart\tend\tsequence\nchr1\t1\t8\t{}\nchr1\t11\t18\t{}\nchr2\t1\t8\t{}",
    ],
)
def test_the_sequence_column_is_found(form, rows):
    assert texts(read(form.format(*rows))) == rows


def test_two_sequence_columns_are_asked_about():
    text = "id,forward,reverse\na,ACGTAC,GTACGT\nb,ACGTAA,TTACGT\n"
    with pytest.raises(Ambiguous) as asked:
        read(text)
    assert asked.value.previews == {"forward": "ACGTAC\nACGTAA", "reverse": "GTACGT\nTTACGT"}
    assert texts(read(text, sequences="reverse")) == ["GTACGT", "TTACGT"]


@pytest.mark.parametrize(
    ("cell", "delimiter", "count"),
    [("1 200", ";", 1200), ('"1,200"', ",", 1200), ("2,5", ";", 2.5), ("1.2E+03", "\t", 1200)],
)
def test_counts_as_spreadsheets_write_them(cell, delimiter, count):
    text = f"seq{delimiter}n\nACGT{delimiter}{cell}\nACGA{delimiter}3\n"
    assert read(text, counts="n").weights.tolist() == [count, 3]


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("ACGT;1,200", "Line 4 has “1,200”"),
        ("ACGT;1.200", "Line 4 has “1.200”"),
        ("ACGT;", "Line 4"),
        ("AC1T;2", "Line 4 has “AC1T”"),
        ('ACGT;1;"open\nACGT;2;x', "quotation mark"),
    ],
)
def test_a_doubtful_cell_is_refused_by_its_line(last, cause):
    with pytest.raises(UserError, match=cause):
        read(f"seq;n\nACGT;1\nACGA;2\n{last}\n", counts="n")


@pytest.mark.parametrize("text", ["Site\tSequence window\tCount", "Name,Sequence,Count,Score"])
def test_a_heading_alone_is_not_a_peptide(text):
    with pytest.raises(UserError, match="no column of it holds sequences"):
        read(text)


def test_weights_follow_their_sequences():
    sequences = read("seq,n\nAC-T,1\nACG,2\nACGA,3\n", counts="n")
    assert sequences.ungapped.weights.tolist() == [1, 2, 3]
    assert sequences.commonest_length().weights.tolist() == [1, 3]


def test_only_a_logo_is_weighted():
    sequences = read("seq,n\nACGT,10\nACGA,30\n", counts="n")
    assert Tally.of_alignment(sequences, Progress()).depth == 2


def test_large_counts_do_not_hide_a_small_sample():
    once, often = logo_of(SITES, [1, 1, 1]), logo_of(SITES, [1000, 1000, 1000])
    assert often.bits == pytest.approx(once.bits)
    assert "effective n = 3.0" in often.footnote


def test_the_correction_matches_the_noise_of_weighted_random_columns():
    chance = np.random.default_rng(1)
    rows = ["".join(row) for row in chance.choice(list("ACGT"), (300, 2000))]
    drawn = logo_of(rows, chance.geometric(0.1, 300))
    raw = (drawn.probabilities * np.log2(4 * drawn.probabilities)).sum(axis=1)
    # The mean of 2,000 columns has a standard error of 2%.
    assert raw.mean() == pytest.approx(drawn.bias.mean(), rel=0.07)


@pytest.mark.parametrize("heading", ["sequence,count", "Sequence\tCount", "peptide reads"])
def test_a_heading_with_no_rows_is_not_a_named_sequence(heading):
    with pytest.raises(UserError):
        read_text(heading + "\n", "empty.csv")
