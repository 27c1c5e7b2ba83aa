import csv
import io
from dataclasses import replace

import numpy as np
import pytest

import motifstudio as ms
from motifstudio import cli
from motifstudio.analyses import match
from motifstudio.analyses.variants import analysis
from motifstudio.analyses.variants.lines import lines_of

SITE = "CATTTGCATAACAAT"


def dna(length, rng, weights=None):
    return "".join(rng.choice(list("ACGT"), length, p=weights))


def vcf(*lines):
    rows = ("\t".join(map(str, line)) for line in lines)
    return io.StringIO("##fileformat=VCFv4.3\n" + "\n".join(rows))


def rows_of(result):
    table = result.table()
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def jaspar(name):
    return next(motif for motif in match.jaspar() if motif.name.startswith(name))


def reverse_complement(word):
    return word[::-1].translate(str.maketrans("ACGT", "TGCA"))


def best(motif, text, first, last):
    """Bits, by trying every window that overlaps text[first:last] or spans an empty one."""
    counts, width = motif.counts + 0.25, motif.width
    odds = np.log2(4 * counts / counts.sum(axis=1, keepdims=True))
    starts = range(max(first - width + 1, 0), min(last, len(text) - width + 1))
    words = [text[s : s + width] for s in starts if "N" not in text[s : s + width]]
    words += map(reverse_complement, words[:])
    scores = (sum(odds[i, "ACGT".index(c)] for i, c in enumerate(word)) for word in words)
    return max(scores, default=np.nan)


def test_every_kind_of_change_against_brute_force(monkeypatch):
    monkeypatch.setattr(analysis, "_LETTERS_AT_ONCE", 9000)
    rng = np.random.default_rng(1)
    genome = {f"chr{i}": dna(40, rng) + "N" * (i % 2) + dna(25, rng) for i in range(1, 9)}
    motifs = [jaspar("MA0139"), jaspar("MA0099"), jaspar("MA0004")]
    lines, changes = [], {}
    while len(lines) < 200:
        name, at = rng.choice(list(genome)), int(rng.integers(1, 65))
        text = genome[name]
        lost, gained = text[at : at + rng.integers(4)], dna(rng.integers(4), rng)
        if "N" in lost or lost[:1] == gained[:1] or lost[-1:] == gained[-1:]:
            continue
        if not (lost and gained) and (lost + gained)[-1] == text[at - 1]:
            continue  # In a repeat, a site that is only moved counts too.
        if not (lost and gained) and (lost + gained)[0] == text[at + len(lost) :][:1]:
            continue
        lines.append((name[3:], at, f"v{len(lines)}", *(text[at - 1] + a for a in (lost, gained))))
        changed = text[:at] + gained + text[at + len(lost) :]
        changes[lines[-1][2]] = (text, at, at + len(lost)), (changed, at, at + len(gained))
    masked = {name: text[:20].lower() + text[20:] for name, text in genome.items()}

    every = rows_of(ms.variants(motifs, masked, vcf(*lines), p_value=1, background="uniform"))
    expected = {
        (id, motif.name): [best(motif, *allele) for allele in alleles]
        for id, alleles in changes.items()
        for motif in motifs
    }
    expected = {key: bits for key, bits in expected.items() if not np.isnan(bits).all()}
    assert [(row["variant"], row["motif"]) for row in every] == list(expected)
    found = [[row["ref_bits"], row["alt_bits"]] for row in every]
    np.testing.assert_allclose(found, list(expected.values()), atol=1e-4)

    some = rows_of(ms.variants(motifs, masked, vcf(*lines), p_value=0.01, background="uniform"))
    least = {(r["variant"], r["motif"]): np.fmin(r["ref_p_value"], r["alt_p_value"]) for r in every}
    listed = {(row["variant"], row["motif"]) for row in some}
    assert {key for key, p in least.items() if p < 0.0095} <= listed
    assert listed <= {key for key, p in least.items() if p < 0.0105}
    for row in some:
        hits = row["ref_p_value"] <= 0.01, row["alt_p_value"] <= 0.01
        assert (row["effect"] == "made", row["effect"] == "broken") == (not hits[0], not hits[1])


@pytest.mark.parametrize("model", ["matrix", "tree"])
def test_bits_and_p_values_are_a_scans(model):
    rng = np.random.default_rng(2)
    genome = {"c": (text := dna(1500, rng, [0.35, 0.15, 0.15, 0.35]))}
    sites = ["TGACTCA", "TGAGTAA"] * 30 + ["TTACTCA"]
    lines = [("c", at + 1, ".", text[at], "CATG"["ACGT".index(text[at])]) for at in range(600)]
    rows = rows_of(ms.variants(sites, genome, vcf(*lines), p_value=0.002, model=model))
    assert {row["effect"] for row in rows} >= {"made", "broken"}
    scanned = rows_of(ms.scan(sites, genome, p_value=1, model=model))
    windows = {(hit["start"], hit["strand"]): hit for hit in scanned}
    for row in rows:
        hit = windows[row["ref_start"], row["ref_strand"]]
        assert row["ref_bits"] == hit["bits"]
        assert row["ref_p_value"] == pytest.approx(hit["p_value"], rel=0.02)


def test_the_command(tmp_path, capsys):
    (tmp_path / "g.fa").write_text(">chr1\nGGACTCCATTTGCATAACAATGGCCTAGG\n")
    lines = [(1, 13, "rs1", "C", "G,*"), (1, 2, "rs2", "T", "A"), (1, 30, "far", "A", "C")]
    lines += [(2, 1, "away", "A", "C"), (1, 13, "n", "C", "N"), (1, 1, "rs3", "G", "A,C")]
    (tmp_path / "v.vcf").write_text(vcf(*lines).read())
    (tmp_path / "m.txt").write_text(f"{SITE}\n" * 9)
    paths = [str(tmp_path / name) for name in ("m.txt", "g.fa", "v.vcf", "out.tsv", "left.tsv")]
    assert not cli.main(["variants", *paths[:3], "-o", paths[3], "--unscored", paths[4]])
    rows, left = (
        list(csv.DictReader((tmp_path / name).read_text().splitlines(), delimiter="\t"))
        for name in ("out.tsv", "left.tsv")
    )
    assert [(r["variant"], r["motif"], r["effect"], r["ref_match"]) for r in rows] == [
        ("rs1", "m", "weaker", SITE)
    ]
    lost = float(rows[0]["ref_bits"]) - float(rows[0]["alt_bits"])
    assert lost == pytest.approx(np.log2(9.25 / 0.25), abs=1e-4)  # The file has six digits.
    assert [row["variant"] for row in left] == ["rs1", "rs2", "far", "away", "n"]
    said = capsys.readouterr().out
    assert "REF disagrees with the genome, which has G: “rs2, 1:2 T>A”" in said
    assert "assembly" not in said


def test_two_alleles_of_an_oct4_site():
    genome = {"chr1": "GGACTCCATTTGCATAACAATGGCCTAGG"}
    (row,) = rows_of(ms.variants(jaspar("MA0142.1"), genome, "1:13 C>G"))
    assert (round(row["ref_bits"], 1), round(row["alt_bits"], 1)) == (22.7, 16.4)


def test_the_wrong_assembly():
    rng = np.random.default_rng(3)
    lines = [("c", at + 1, ".", base, "AAC") for at, base in enumerate(dna(60, rng))]
    found = ms.variants(jaspar("MA0004"), {"c": dna(60, rng)}, vcf(*lines))
    assert "wrong assembly" in found.summary


@pytest.mark.parametrize(
    ("word", "text", "change", "effects"),
    [
        ("AAATGCGT", "CCAAAATGCGTCC", "c:2 CA>C", []),
        ("AAATGCGT", "CCAAAATGCGTCC", "c:4 AA>A", ["unchanged"]),
        ("AAATGCGT", "CCAAATGCGTCC", "c:3 A>AA", ["unchanged"]),
        ("AAATGCGT", "CCAAATGCGTCC", "c:2 CA>C", ["broken"]),
        ("AAATGCGT", "CCAAATTTTGCGTCC", "c:6 TTTT>T", ["made"]),
        ("CACACACA", "GGTCACACACACAGGT", "c:3 TCA>T", ["unchanged"]),
        ("CACACACA", "GGTCACACACAGGT", "c:3 T>TCA", ["unchanged"]),
        ("CACACACA", "GGTCACACACAGGT", "c:11 A>ACA", ["unchanged"]),
        ("CACACACA", "GGTCACACACAGGT", "c:3 TCA>T", ["broken"]),
        ("AAATGCGT", "AAATGCGT", "c:1 AA>A", ["broken"]),
    ],
)
def test_an_indel_that_only_moves_a_site(word, text, change, effects):
    found = ms.variants(ms.pattern(word), {"c": text}, change, p_value=2e-5)
    assert found.table()["effect"] == effects


def test_the_alleles_are_drawn_along_the_motif():
    motif = replace(ms.pattern("AAATGCGT")[0], name="m")
    found = ms.variants(motif, {"c": "GACGCATTTCCGG"}, "c:4 G>T", p_value=2e-5)
    ref, alt = lines_of(found.value, 0)
    assert (ref.letters, alt.letters) == ("CGGAAATGCGTC  ", "CGGAAATGAGTC  ")
    assert ref.change == alt.change == (8, 9)
