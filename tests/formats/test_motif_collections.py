"""The MEME Suite's outputs and the motif databases' files, and other programs reading ours."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from Bio import motifs

from motifstudio.analyses import logo
from motifstudio.core.alphabet import DNA, RNA
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.tally import Tally
from motifstudio.formats.reading import read_file, read_text
from motifstudio.formats.writers import MOTIF_WRITERS, Motifs

SHARES = np.array([[0.125, 0.25, 0.375, 0.25], [0, 0, 1, 0], [0.5, 0.5, 0, 0]])
BACKGROUND = [0.3, 0.2, 0.2, 0.3]
WRITERS = {writer.label: writer for writer in MOTIF_WRITERS}

ROWS = "".join(" ".join(map(str, row)) + "\n" for row in SHARES)
DREME_TEXT = f"""# DREME 5.1.1
#   positives: 9 from peaks.fa

MEME version 5.1.1

ALPHABET "DNA" DNA-LIKE
A "Adenine" CC0000 ~ T "Thymine" 008000
C "Cytosine" 0000CC ~ G "Guanine" FFB300
. = ACGT
U = T
END ALPHABET

strands: +

Background letter frequencies (from dataset):
A 0.3 C 0.2
G 0.2 T 0.3

MOTIF NGM DREME-1

#        Word  RC Word  Pos  Neg
# BEST    NGM      KCN    8    1

letter-probability matrix: alength= 4 w= 3 nsites= 8 E= 1e-003
{ROWS}
# Stopping reason: E-value threshold exceeded
"""
DREME_XML = (
    '<dreme version="4.9.0">\n<model><strands>given</strands>'
    '<background type="dna" A="0.3" C="0.2" G="0.2" T="0.3" from="dataset"/></model>'
    '<motifs><motif id="m01" alt="DREME-1" seq="NGM" nsites="8" p="7" n="1">'
    + "".join('<pos i="1" A="{}" C="{}" G="{}" T="{}"/>'.format(*row) for row in SHARES)
    + '<match seq="GGA" p="3" n="0"/></motif></motifs></dreme>'
)
SYMBOLS = {"ncore": 4, "symbols": [{"symbol": letter} for letter in "ACGTN"]}


def page(program, **results):
    found = [{"id": "NGM", "alt": "DREME-1", "nsites": 8, "pwm": SHARES.tolist()}]
    data = json.dumps({"program": program, **results, "motifs": found}, indent=2)
    return f"<!DOCTYPE HTML>\n<html><script>\nvar data = {data};\n</script><p>Results</p></html>"


NEW = {"alphabet": SYMBOLS, "background": {"freqs": BACKGROUND}}
OLD = {"alphabet": {"symbols": "ACGT", "freqs": BACKGROUND}}
PAGE = page("MEME", **NEW, options={"revcomp": False})


def written(label, matrices):
    return "".join(WRITERS[label].write(Motifs(matrices)))


@pytest.mark.parametrize(
    "text",
    [
        DREME_TEXT,
        DREME_XML,
        PAGE,
        page("streme", **NEW, options={"strands": "given"}),
        page("dreme", **OLD, options={"revcomp": False}),
    ],
    ids=range(5),
)
def test_a_run_keeps_its_motif_background_and_strand_through_meme_format(text):
    (first,) = read_text(text, "run").content
    (second,) = read_text(written("MEME", [first]), "written").content
    for matrix in (first, second):
        assert (matrix.title, matrix.both_strands) == ("NGM DREME-1", False)
        assert matrix.counts == pytest.approx(8 * SHARES)
        assert matrix.background == pytest.approx(BACKGROUND)


@pytest.mark.parametrize(
    "text", [PAGE[:-80], PAGE.replace('"pwm"', '"psm"'), PAGE.replace("0.125", '"x"')], ids=range(3)
)
def test_a_damaged_page_is_refused(text):
    with pytest.raises(UserError, match="cut short or damaged"):
        read_text(text, "page")


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("27_cisbp_cart.txt", {"M01_2.00 Foo1": "ATGACT", "M02_2.00 Foo2": "TCAGTA"}),
        ("30_starred.meme", {"m1": "ATGACT"}),
        ("36_uniprobe.txt", {"Foo_primary": "ATGACT", "Bar_primary": "TCAGTA"}),
    ],
)
def test_collections(cases, file, expected):
    matrices = read_file(cases / file).content
    assert {matrix.title: matrix.consensus for matrix in matrices} == expected
    first = matrices[0].counts[0]
    assert first / first.sum() == pytest.approx([0.7, 0.1, 0.1, 0.1])


def lettered(values):
    rows = zip("ACGT", values.T, strict=True)
    return "".join(f"{letter}:\t" + "\t".join(map(str, row)) + "\n" for letter, row in rows)


def numbered(ending=""):
    return "".join(f"{i:02}\t{row}{ending}\n" for i, row in enumerate(ROWS.splitlines(), 1))


@pytest.mark.parametrize(
    "record",
    [
        "Gene:  NAME  Motif:  G.GA  Enrichment Score:  0.49\n" + lettered(SHARES),
        "# Motif: NAME\tEnrichment Score: 0.49\n1\tGGA\t0.49\n\nEnrichment score matrix\n\n"
        f"{lettered(SHARES - 0.25)}\nEnergy matrix for enoLOGOS\n\nPO\t1\t2\t3\n"
        f"{lettered(-SHARES)}\nProbability matrix\n\n{lettered(SHARES)}\n",
        "//\nNA  NAME\nP0  A  C  G  T  cons  inf\n" + numbered("  n  0.12") + "//\n",
        "Gene\tNAME\nPos\tA\tC\tG\tT\n" + numbered(),
    ],
    ids=["UniPROBE", "Seed-and-Wobble", "SwissRegulon", "CIS-BP"],
)
def test_each_record_keeps_its_name(record):
    matrices = read_text(record.replace("NAME", "a") + record.replace("NAME", "b"), "two").content
    assert [matrix.title for matrix in matrices] == ["a", "b"]
    assert all(matrix.counts.tolist() == SHARES.tolist() for matrix in matrices)


def test_a_cisbp_motif_without_its_matrix_is_reported():
    record = "RBP\tT1\nRBP Name\t{}\nMotif\t{}\nFamily\tKH\nPos\tA\tC\tG\tU\n"
    reading = read_text(record.format("x", "M1") + record.format("y", "M2") + numbered(), "cart")
    assert [(matrix.title, matrix.alphabet) for matrix in reading.content] == [("M2 y", RNA)]
    assert "“M1 x”" in reading.notices[0]


def test_fractions_cannot_come_from_one_site(cases):
    (matrix,) = read_file(cases / "29_pfm.meme").content
    drawn = logo.run(Tally.of_matrix(matrix), logo.LogoSettings())
    assert drawn.depth is None
    assert drawn.bits.sum() == pytest.approx(6.15, abs=0.005)


def test_meme_ids_are_made_distinct():
    matrices = [Motif(name, DNA, 8 * SHARES) for name in ("a", "b", "a")]
    theirs = motifs.parse(io.StringIO(written("MEME", matrices)), "minimal")
    assert [motif.name for motif in theirs] == ["a", "b", "a_2"]
    assert "“a_2”" in WRITERS["MEME"].notices(Motifs(matrices))[0]


def test_biopython_finds_the_background_that_was_read():
    text = written("MEME", read_text(DREME_TEXT, "run").content)
    background = motifs.parse(io.StringIO(text), "minimal").background
    assert [background[letter] for letter in "ACGT"] == BACKGROUND


def sample(alphabet, sites=20, width=120):
    counts = np.random.default_rng(0).multinomial(20, [0.4, 0.3, 0.2, 0.1], (2, width)) / 20
    first = Motif("M1", alphabet, counts[0] * (sites or 1), bool(sites), "Arnt")
    return [first, replace(first, name="M2", description="", counts=counts[1] * (sites or 1))]


@pytest.mark.parametrize("sites", [0, 20, 2_000_000])
@pytest.mark.parametrize("alphabet", [DNA, RNA], ids=["DNA", "RNA"])
@pytest.mark.parametrize(
    ("label", "format"),
    [
        ("MEME", "minimal"),
        ("JASPAR", "jaspar"),
        ("HOMER", "pfm-four-columns"),
        ("TRANSFAC", "transfac"),
    ],
)
def test_biopython_reads_every_writer(label, format, alphabet, sites):
    matrices = sample(alphabet, sites)
    text = written(label, matrices)
    for ours, theirs in zip(matrices, motifs.parse(io.StringIO(text), format), strict=True):
        shares = np.array([theirs.pwm[letter] for letter in sorted(theirs.alphabet)]).T
        assert shares == pytest.approx(ours.counts / (sites or 1))
    again = read_text(text, "written").content
    assert [(m.title, m.alphabet) for m in again] == [("M1 Arnt", alphabet), ("M2", alphabet)]


@pytest.mark.parametrize("alphabet", [DNA, RNA], ids=["DNA", "RNA"])
@pytest.mark.parametrize(("label", "format"), [("JASPAR", "jaspar16"), ("TRANSFAC", "transfac")])
def test_lightmotif_reads_our_counts(label, format, alphabet):
    lightmotif = pytest.importorskip("lightmotif")
    matrices = sample(alphabet, width=12)
    loaded = lightmotif.load(io.BytesIO(written(label, matrices).encode()), format)
    for ours, theirs in zip(matrices, loaded, strict=True):
        in_actg_order = np.array([theirs.counts[i] for i in range(ours.width)])
        assert in_actg_order[:, [0, 1, 3, 2]] == pytest.approx(ours.counts)
