import csv
import json

import pytest

from motifstudio.cli import main


@pytest.fixture
def scan(tmp_path):
    def run(motifs, sequences, *flags, suffix=".tsv"):
        output = tmp_path / f"hits{suffix}"
        assert main(["scan", str(motifs), str(sequences), "-o", str(output), *flags]) == 0
        lines = output.read_text().splitlines()
        return list((csv.DictReader if suffix == ".tsv" else csv.reader)(lines, delimiter="\t"))

    return run


def test_a_reverse_hit_has_plus_strand_coordinates_in_every_format(scan, cases):
    inputs = (cases / "17_reverse.jaspar", cases / "17_reverse.fa", "--p-value", "0.001")
    rows = scan(*inputs)
    assert " ".join(rows[0]) == "motif sequence start end strand site bits p_value q_value"
    assert [" ".join(list(row.values())[:6]) for row in rows] == [
        "M1 chr 3 7 + GATTC",
        "M1 chr 11 15 - GATTC",
    ]
    assert scan(*inputs, suffix=".bed") == [
        ["chr", "2", "7", "M1", "30", "+"],
        ["chr", "10", "15", "M1", "30", "-"],
    ]
    last = scan(*inputs, suffix=".gff3")[-1]
    assert last[3:7] == ["11", "15", "0.000976562", "-"]
    assert last[8] == f"Name=M1;site=GATTC;bits={rows[1]['bits']};q_value={rows[1]['q_value']}"


def test_a_palindrome_counts_once_with_overlaps_and_never_across_n(scan, cases):
    rows = scan(cases / "18_palindrome.jaspar", cases / "18_palindrome.fa", "--p-value", "0.004")
    assert [(row["start"], row["end"]) for row in rows] == [("3", "6"), ("5", "8"), ("17", "20")]


def test_a_word_has_one_score_and_one_p_value(scan, cases, tmp_path):
    def verdicts(sequences, *flags):
        rows = scan(cases / "19_background.jaspar", sequences, "--p-value", "0.02", *flags)
        return [(row["bits"], row["p_value"]) for row in rows if row["start"] == "9"]

    both, alone = cases / "19_background.fa", tmp_path / "alone.fa"
    alone.write_text("\n".join(both.read_text().splitlines()[:2]))
    first, second = verdicts(both)
    assert [first] == [second] == verdicts(alone)
    assert first[1] == "0.00390625"
    first, second = verdicts(both, "--background", "0")
    assert first == second


def test_aligned_sites_scan_as_a_tree(scan, examples, capsys):
    inputs = (examples / "splice_donors.txt", examples / "beta_globin.gb.gz")
    rows = scan(*inputs, "--model", "tree", "--background", "1", "--json")
    assert json.loads(capsys.readouterr().out)["motifs"][0]["hits"] == len(rows) > 5
    assert {row["site"][3:5] for row in rows} == {"GT"}


def test_no_hits_is_a_success_that_says_why(scan, cases, capsys):
    assert scan(cases / "17_reverse.jaspar", cases / "17_reverse.fa", "--no-best-words") == []
    assert "too common to reach p ≤ 0.0001. None is listed." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("output", "flags", "complaint"),
    [
        ("hits.txt", [], "hits.txt: The name must end"),
        ("hits.tsv", ["--model", "tree"], "17_reverse.jaspar: A tree"),
        ("hits.tsv", ["--alphabet", "protein"], "17_reverse.fa: The motif M1 is DNA"),
        ("hits.tsv", ["--p-value", "0"], "greater than 0"),
        ("hits.tsv", ["--background", "9"], "Background"),
    ],
)
def test_a_failure_is_one_line_and_no_file(output, flags, complaint, cases, tmp_path, capsys):
    inputs = [str(cases / "17_reverse.jaspar"), str(cases / "17_reverse.fa")]
    assert main(["scan", *inputs, "-o", str(tmp_path / output), *flags]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert not list(tmp_path.iterdir())


def test_match_searches_jaspar_or_a_library(cases, capsys):
    motif = str(cases / "17_reverse.jaspar")
    assert main(["match", motif]) == 0
    assert capsys.readouterr().out.count("  MA") == 5
    assert main(["match", motif, "--library", motif, "--json"]) == 0
    (best,) = json.loads(capsys.readouterr().out)["motifs"][0]["matches"]
    assert (best["name"], best["offset"], best["strand"]) == ("M1", 0, "+")
    assert best["similarity"] == pytest.approx(1)
