"""BED and GFF3, and what becomes of their regions on a genome."""

import json

import pytest

from motifstudio.analyses.dataset import prepare
from motifstudio.analyses.regions import ExtractSettings, annotate, extract
from motifstudio.cli import main
from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Feature
from motifstudio.formats.reading import read_text

GENOME = ">chr1\nAAAACCGTacTTTT\n>chr2\nGGGGGG\n"
GFF = (
    "##gff-version 3\nchr1\t.\tgene\t5\t10\t.\t-\t.\tID=g1;Name=a%3Bb\n"
    "chr2\t.\tCDS\t1\t3\t.\t+\t0\tID=c1\n"
)


def read(text, **answers):
    return read_text(text, "paste", answers=answers).content


def cut(regions, width=None):
    settings = ExtractSettings(width=width)
    found, notices = extract(read(GENOME), read(regions), settings, Progress())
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
