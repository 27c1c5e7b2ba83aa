"""The reading side of the small cases, the shipped examples, and files from other programs."""

import csv
import gzip

import numpy as np
import pytest
from Bio import Align, AlignIO, SeqIO, motifs

from motifstudio.analyses import logo
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.formats.choices import Ambiguous, Choice
from motifstudio.formats.reading import read_file


def texts(sequences):
    return [sequences.text(i) for i in range(len(sequences))]


def column(sequences, number):
    return sequences.alphabet.decode(sequences.rows[:, number - 1])


def test_mixed_t_and_u(cases):
    reading = read_file(cases / "01_rna_mixed_TU.fa")
    assert (reading.name, reading.format) == ("01_rna_mixed_TU.fa", "FASTA")
    assert reading.content.alphabet is RNA
    assert (column(reading.content, 2), column(reading.content, 5)) == ("UUUU", "UUUA")
    assert reading.notices == ("T and U are mixed (3 T, 4 U); both are read as U.",)


def test_peptides_that_are_also_valid_dna(cases):
    reading = read_file(cases / "02_peptide_like_dna.fa")
    assert reading.content.alphabet is PROTEIN
    assert (column(reading.content, 7), column(reading.content, 8)) == ("RRR", "WWW")
    assert "13 of 24" in reading.notices[0]
    assert texts(reading.content.recoded(DNA)) == texts(reading.content)


def test_lower_case_is_folded_and_remembered(cases):
    sequences = read_file(cases / "03_softmasked.fa").content
    assert texts(sequences) == ["TGACGT"] * 4
    assert (~sequences.lowercase.reshape(4, 6)).sum(axis=0).tolist() == [3, 2, 3, 2, 3, 2]


def test_ambiguous_letters_are_kept_and_counted(cases):
    reading = read_file(cases / "04_iupac.fa")
    assert reading.content.alphabet is DNA
    assert column(reading.content, 3) == "RGAY"
    assert reading.notices == ("Found 3 ambiguous letters (R, Y, N).",)


def test_gappy_columns_stay(cases):
    sequences = read_file(cases / "05_gappy_columns.fa").content
    assert sequences.alphabet is PROTEIN
    assert (sequences.rows != PROTEIN.gap).sum(axis=0).tolist() == [10, 10, 1, 0, 10, 10]


def test_stops(cases):
    reading = read_file(cases / "06_stop.fa")
    assert column(reading.content, 5) == "**W*"
    assert reading.notices == ("Found 3 stops (*).",)


@pytest.mark.parametrize("suffix", ["fa", "sto"])
def test_namesakes_stay_apart(cases, suffix):
    reading = read_file(cases / f"07_duplicate_names.{suffix}")
    assert reading.content.names == ["alpha", "beta", "alpha"]
    assert (reading.content.width, column(reading.content, 3)) == (6, "GGC")
    assert "“alpha”" in reading.notices[0]


def test_ragged_sequences_are_not_padded(cases):
    reading = read_file(cases / "08_ragged.fa")
    assert reading.content.lengths.tolist() == [7, 9, 6, 7]
    assert "not aligned" in reading.notices[0]
    assert reading.content.commonest_length().rows.shape == (2, 7)


def test_byte_order_mark_and_windows_line_ends(cases):
    sequences = read_file(cases / "09_bom_crlf.fa").content
    assert (sequences.names, column(sequences, 4)) == (["s1", "s2", "s3"], "TAT")


def test_plain_files_get_no_notice_and_no_case_flags(cases):
    small, conserved = (read_file(cases / f) for f in ("11_small_sample.fa", "12_conserved_W.fa"))
    assert texts(small.content) == ["ACGT"] * 4
    assert sorted(column(conserved.content, 2)) == list(PROTEIN.residues)
    assert small.notices == conserved.notices == ()
    assert small.content.lowercase is None


def test_meme_probabilities_are_exact(cases):
    (rna,) = read_file(cases / "13_minimal_rna.meme").content
    assert (rna.alphabet, rna.sites_known) == (RNA, False)
    assert RNA.decode(rna.counts.argmax(axis=1).astype(np.uint8)) == "UGA"
    assert rna.counts[0, 3] == pytest.approx(0.988, rel=1e-12)
    (fractional,) = read_file(cases / "13_float_nsites.meme").content
    assert fractional.counts.sum(axis=1) == pytest.approx([12.5, 12.5])
    (small,) = read_file(cases / "13_rounding.meme").content
    assert small.counts[0, 1] / 20 == pytest.approx(0.02, rel=1e-12)


def test_jaspar_counts(cases):
    (matrix,) = read_file(cases / "20_tiny_letters.jaspar").content
    assert (matrix.name, matrix.description, matrix.sites_known) == ("M2", "tiny", True)
    assert matrix.counts[[1, 3]].tolist() == [[9997, 1, 1, 1], [0, 0, 10000, 0]]


def test_a_table_pasted_from_a_spreadsheet(cases):
    reading = read_file(cases / "10_excel_paste.tsv")
    assert (reading.content.alphabet, reading.content.names) == (PROTEIN, ["p1", "p2", "p3", "p4"])
    assert reading.choices == (Choice("counts", "Weight by", ("None", "Count"), "None"),)
    plain = logo.run(
        Tally.of_alignment(reading.content, Progress()), LogoSettings(first_position=-4)
    )
    assert plain.counts[4, PROTEIN.encode(b"ST")].tolist() == [3, 1]
    assert plain.occupancy[0] == 0.75
    assert plain.table()["position"].tolist() == list(range(-4, 5))
    assert plain.describe(0).startswith("Position −4:")
    weighted = read_file(cases / "10_excel_paste.tsv", answers={"counts": "Count"}).content
    assert Tally.of_alignment(weighted, Progress(), weighted=True).counts[
        4, PROTEIN.encode(b"ST")
    ].tolist() == [
        9,
        1,
    ]


def test_homer_rows_are_rescaled_and_its_threshold_is_kept(cases):
    (matrix,) = read_file(cases / "14_rows_not_1.homer").content
    assert (matrix.name, matrix.consensus, matrix.homer_threshold) == ("demo", "TGA", 3.2)
    assert matrix.counts.sum(axis=1) == pytest.approx([1, 1, 1], rel=1e-12)


@pytest.mark.parametrize("name", ["15_four_rows.pfm", "15_four_columns.pfm"])
def test_a_bare_matrix_either_way_round(cases, name):
    (matrix,) = read_file(cases / name).content
    assert (matrix.consensus, matrix.counts.sum(axis=1).tolist()) == ("ACGTT", [9] * 5)


def test_a_square_matrix_is_asked_about(cases):
    with pytest.raises(Ambiguous, match=r"^15_square.pfm: .* --read rows=Letters\.$") as asked:
        read_file(cases / "15_square.pfm")
    for option, word in [("Positions", "CGTA"), ("Letters", "TACG")]:
        assert word in asked.value.previews[option]
        reading = read_file(cases / "15_square.pfm", answers={asked.value.key: option})
        assert (reading.content[0].consensus, reading.choices[0].chosen) == (word, option)


def test_transfac_follows_its_own_order_of_letters(cases):
    (matrix,) = read_file(cases / "16_tabs_ATCG.transfac").content
    assert (matrix.name, matrix.consensus) == ("demo", "TGC")


def assert_agrees_with_biopython(path, format):
    sequences = read_file(path).content
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        blocks = format in ("clustal", "stockholm", "phylip", "phylip-sequential", "nexus", "msf")
        records = list(AlignIO.read(file, format) if blocks else SeqIO.parse(file, format))
    assert sequences.names == [record.id for record in records]
    plain = str.maketrans(".?", "-N")
    assert texts(sequences) == [str(record.seq).upper().translate(plain) for record in records]
    assert [feature[:5] for feature in sequences.features] == [
        (index, part.start, part.end, part.strand == -1, feature.type)
        for index, record in enumerate(records)
        for feature in record.features
        for part in feature.location.parts
        if feature.type != "source" and part.ref is None
    ]


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("crp_promoters.fa", "fasta"),
        ("haemophilus_influenzae.fa.gz", "fasta"),
        ("fn3.sto", "stockholm"),
        ("beta_globin.gb.gz", "genbank"),
    ],
)
def test_examples_agree_with_biopython(examples, name, format):
    assert_agrees_with_biopython(examples / name, format)


def test_jaspar_library_agrees_with_biopython(examples):
    path = examples / "jaspar2026_core.jaspar.gz"
    with gzip.open(path, "rt") as file:
        expected = motifs.parse(file, "jaspar")
    for ours, theirs in zip(read_file(path).content, expected, strict=True):
        assert ours.name == theirs.matrix_id
        assert ours.counts.T.tolist() == [list(theirs.counts[letter]) for letter in "ACGT"]


@pytest.mark.filterwarnings("ignore::Bio.BiopythonWarning")
def test_other_programs_files_are_read_rightly(outside_data):
    folder = outside_data / "formats"
    with (folder / "EXPECTED.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        path, format = folder / row["file"], row["format"].replace("a2m", "fasta")
        if row["alphabet"] == "none":
            with pytest.raises(UserError, match="has no sequence"):
                read_file(path)
            continue
        content = read_file(path).content
        first = content[0] if row["kind"] == "motifs" else content
        width = first.width if row["kind"] == "motifs" else content.lengths[0]
        expected = int(row["count"]), int(row["columns_or_first_width"]), row["alphabet"]
        assert (len(content), width, first.alphabet.name) == expected, path.name
        if row["kind"] == "motifs":
            assert_motifs_agree_with_biopython(content, path, format)
        elif format == "msf":
            assert texts(content) == list(Align.read(path, format))
        else:
            assert_agrees_with_biopython(path, format)


def assert_motifs_agree_with_biopython(matrices, path, format):
    with path.open() as file:
        theirs = motifs.parse(file, format, strict=False)
    for matrix, motif in zip(matrices, theirs, strict=True):
        counts = np.array([motif.counts[letter] for letter in matrix.alphabet.residues]).T
        shares = [each / each.sum(axis=1, keepdims=True) for each in (matrix.counts, counts)]
        # Biopython rounds the minimal format to whole counts.
        assert shares[0] == pytest.approx(shares[1], abs=0.05 if format == "minimal" else 1e-5)


@pytest.mark.parametrize("run", ["meme.crp0.classic.anr", "streme.Klf1-200-100.de"])
def test_xml_and_text_outputs_agree(outside_data, run):
    xml, text = (
        read_file(outside_data / "motif-output" / f"{run}.{end}") for end in ("xml", "txt")
    )
    for ours, theirs in zip(xml.content, text.content, strict=True):
        assert (ours.title, ours.sites_known) == (theirs.title, True)
        assert ours.counts == pytest.approx(theirs.counts, abs=1e-4)


def test_protein_motifs_in_full_meme_text(outside_data):
    matrices = read_file(outside_data / "motif-output" / "meme.lipocalin.classic.zoops.txt").content
    assert [(m.alphabet, m.width) for m in matrices] == [(PROTEIN, 26), (PROTEIN, 42)]
