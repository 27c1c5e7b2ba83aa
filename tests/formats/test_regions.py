"""BED and GFF3, and what becomes of their regions on a genome."""

import json
from pathlib import Path

import pytest

from motifstudio.analyses.common.dataset import prepare
from motifstudio.analyses.regions import ExtractSettings, annotate, extract
from motifstudio.cli import main
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Feature
from motifstudio.formats.choices import Ambiguous
from motifstudio.formats.reading import read_text

CASES = Path(__file__).parents[1] / "cases"
GENOME = ">chr1\nAAAACCGTacTTTT\n>chr2\nGGGGGG\n"
GFF = (
    "##gff-version 3\nchr1\t.\tgene\t5\t10\t.\t-\t.\tID=g1;Name=a%3Bb\n"
    "chr2\t.\tCDS\t1\t3\t.\t+\t0\tID=c1\n"
)


def read(text, **answers):
    return read_text(text, "paste", answers=answers).content


def case(name):
    return (CASES / name).read_text()


def cut(regions, width=None, genome=GENOME, **answers):
    settings = ExtractSettings(width=width)
    found, notices = extract(read(genome), read(regions, **answers), settings, Progress())
    return {name: found.text(i) for i, name in enumerate(found.names)}, " ".join(notices)


@pytest.mark.parametrize(
    "text",
    [
        GFF,
        'chr1\t.\tgene\t5\t10\t.\t-\t.\tgene_id "g1";\nchr2\t.\tCDS\t1\t3\t.\t+\t0\tgene_id "c";',
        "track name=x\nchr1\t4\t10\ta\t0\t-\n\nchr2\t0\t3\n",
        "chrom start end\nchr1 4 1e+01 a 0 -\nchr2 0 3 b 0 +",
    ],
)
def test_both_ways_of_counting_give_the_same_letters(text):
    assert cut(text) == ({"chr1:5-10(-)": "GTACGG", "chr2:1-3": "GGG"}, "")


def test_a_width_is_centred_on_the_summit_or_the_middle():
    assert cut("chr1\t0\t14\tp\t0\t.\t1.5\t-1\t-1\t6\n", 3)[0] == {"chr1:6-8": "CGT"}
    assert cut("chr1\t4\t10\nchr1\t4\t10\tx\t0\t-", 2)[0] == {"chr1:7-8": "GT", "chr1:7-8(-)": "AC"}


def test_regions_that_cannot_be_placed_are_told_of():
    found, notices = cut("1\t0\t2\tx\nchr9\t0\t2\tx\nchr2\t4\t9\tx\nchr2\t3\t3\tx\n")
    assert found == {"1:1-2": "AA"}
    for told in ("“1” to mean “chr1”", "“chr9”", "“chr2:5-9”", "1 region of no length"):
        assert told in notices
    with pytest.raises(UserError, match=r"“chr9”.*“chr1”"):
        cut("chr9\t0\t2\n")


@pytest.mark.parametrize("heading", ["", "seqnames\tstart\tend\n"])
def test_a_spreadsheet_error_is_no_comment(heading):
    assert "“#N/A”" in cut(f"{heading}chr1\t1\t2\n#N/A\t1\t2\n")[1]


def test_regions_become_features():
    sequences, notices = annotate(read(GENOME), read(GFF))
    assert notices == ()
    assert sequences.features == [
        Feature(0, 4, 10, True, "gene", "a;b"),
        Feature(1, 0, 3, False, "CDS", "c1"),
    ]


def test_gff_offers_its_kinds_and_its_sequences():
    assert read(GFF, kind="CDS").labels == ["c1"]
    assert read(f"{GFF}##FASTA\n{GENOME}", part="Sequences").text(1) == "GGGGGG"


def test_numbered_chromosomes_are_not_a_matrix():
    reading = read_text("1\t100\t200\n1\t300\t450\n2\t100\t200\n3\t5\t105\n", "paste")
    assert prepare(reading, Progress()).summary == "4 regions of length 100 to 150"


@pytest.mark.parametrize("text", ["chr1\t1\t5\nchr1\t9\t5\n", GFF.replace("\t1\t3", "\t0\t3")])
def test_impossible_ends_are_refused(text):
    with pytest.raises(UserError, match=r"Line \d needs a start"):
        read(text)


def test_the_commands_cut_out_regions_and_take_answers(tmp_path, capsys):
    genome, gff, out = (tmp_path / name for name in ("genome.fa", "genes.gff", "out.fa"))
    genome.write_text(GENOME)
    gff.write_text(GFF)
    assert main(["info", str(gff), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["kind"] == "regions"
    command = ["convert", str(genome), "--regions", str(gff), "-o"]
    assert main([*command, str(out), "--read", "kind=gene"]) == 0
    assert out.read_text() == ">chr1:5-10(-)\ngtACGG\n"
    assert main([*command, str(tmp_path / "ragged.sto")]) == 1
    assert "not aligned" in capsys.readouterr().err
    assert sorted(tmp_path.iterdir()) == [gff, genome, out]


@pytest.mark.parametrize(
    "text",
    [
        case("22_idr.narrowPeak"),
        case("35_macs_peaks.xls"),
        case("35_macs_peaks.xls").replace("\t", ","),
        "chr\tstart\tend\tlength\tsummit\ttags\n1\t101\t200\t100\t13\t7\n",
        '"","seqnames","start","end","width","strand","signalValue","peak"\n'
        '"1","1",101,200,100,"*",8.1,12\n',
    ],
)
def test_a_summit_is_found_however_it_is_written(text):
    assert next(iter(cut(text, 11, case("genome.fa"))[0])) == "1:108-118"


def test_the_tenth_column_of_other_beds_is_no_summit():
    methylation = "chr1\t2\t12\tm\t0\t+\t2\t12\t255,0,0\t1\t50"
    one_block = "chr1\t2\t12\tm\t0\t+\t2\t12\t0\t1\t10\t0"
    assert list(cut(methylation, 2)[0]) == list(cut(one_block, 2)[0]) == ["chr1:7-8"]


def test_blocks_are_spliced_unless_introns_are_kept():
    text, genome = case("23_blocks.bed"), case("genome.fa")
    spliced = ["ATACACGTCACCCATCGGAC", "TATCGTAAACCACGCTGCCC"]
    assert list(cut(text, None, genome)[0].values()) == spliced
    for width in (1, 4, 7, 20):
        start = 10 - width // 2
        assert [*cut(text, width, genome)[0].values()] == [s[start:][:width] for s in spliced]
    assert [wide[2:-2] for wide in cut(text, 24, genome)[0].values()] == spliced
    assert [*map(len, cut(text, None, genome, introns="kept")[0].values())] == [100, 100]
    features = annotate(read(genome), read(text))[0].features
    assert [feature[1:3] for feature in features] == [(20, 30), (110, 120), (30, 38), (118, 130)]
    with pytest.raises(UserError, match="blocks on line 2"):
        read(text.replace("0,88,", "0,99,"))


@pytest.mark.parametrize(
    "text",
    [
        "chr1\t4\t10\t-\nchr2\t0\t3\t+",
        "chr1\t4\t10\ta\t-\nchr2\t0\t3\tb\t+",
        "chr1\t4\t10\ta\t1\t2\t-\nchr2\t0\t3\tb\t1\t2\t+",
        "chr1\t-\t4\t10\nchr2\t+\t0\t3",
        "chr1,4,10,a,0,-1\nchr2,0,3,b,0,1",
        "seqnames\tstart\tend\twidth\tstrand\nchr1\t5\t10\t6\t-\nchr2\t1\t3\t3\t*",
        '"seqnames" "start" "end" "strand"\n"1" "chr1" 5 10 "-"\n"2" "chr2" 1 3 "+"',
        "# HOMER\n#PeakID\tchr\tstart\tend\tstrand\np\tchr1\t5\t10\t1\nq\tchr2\t1\t3\t0",
        "Peaks;;;\nChr;Start;End;Strand\nchr1;4;10;-\nchr2;0;3;+\n;;;",
    ],
)
def test_the_strand_and_the_way_of_counting_are_found(text):
    assert cut(text)[0] == {"chr1:5-10(-)": "GTACGG", "chr2:1-3": "GGG"}


def test_what_cannot_be_told_is_asked():
    for text, key, answer in [
        ("chr,start,end,strand\nchr1,5,10,-", "starts", "1"),
        ("chr1\t4\t10\t+\t-", "strand", "5"),
    ]:
        with pytest.raises(Ambiguous, match=f"--read {key}={answer}"):
            read(text)
        assert cut(text, **{key: answer})[0] == {"chr1:5-10(-)": "GTACGG"}


def test_a_table_that_holds_its_sequences_is_opened_for_them():
    table = "chr,start,end,sequence\nchr1,1,8,ACGTACGT\nchr1,11,18,ACGTACGA\n"
    assert read(table).text(1) == "ACGTACGA"


def test_a_region_may_cross_the_origin_of_a_circle():
    text, genome = case("25_circular.gff3"), case("genome.fa")
    across = "TATATAAGCAGGGGACAAGTGGCTCCATGA"
    assert cut(text, None, genome, kind="CDS")[0]["MT:106-135"] == across
    minus = cut(text.replace("+", "-"), None, genome)[0]["MT:106-135(-)"]
    assert minus == across[::-1].translate(str.maketrans("ACGT", "TGCA"))
    assert cut(text.replace("11\t40", "1\t1"), 30, genome)[0]["MT:106-135"] == across
    features = annotate(read(genome), read(text))[0].features
    assert [feature[1:3] for feature in features[2:]] == [(105, 120), (0, 15)]
    assert "MT:106-135" not in cut(text.replace("true", "false"), None, genome)[0]


def test_three_columns_of_small_numbers_are_regions_unless_they_are_a_matrix():
    assert len(cut("1\t2\t10\n2\t0\t3\n1\t0\t4\n1\t5\t9\n")[0]) == 4
    assert read("9\t0\t1\n0\t9\t0\n1\t0\t9\n0\t1\t0\n")[0].width == 3


def test_an_accession_fits_with_or_without_its_version_but_not_with_another():
    for region, header in [("U1.3", "U1"), ("U1", "U1.3"), ("U1.3", "ENA|U1|U1.3")]:
        assert [*cut(f"{region}\t0\t2", None, f">{header}\nACGT")[0].values()] == ["AC"]
    with pytest.raises(UserError, match=r"“U1\.3”.*“U1\.2”"):
        cut("U1.3\t0\t2", None, ">U1.2\nACGT")
