"""The reading side of the small cases, the shipped examples, and files from other programs."""

import csv
import gzip

import numpy as np
import pytest
from Bio import AlignIO, SeqIO, motifs

from motifstudio.engine.alphabet import DNA, PROTEIN, RNA
from motifstudio.engine.errors import UserError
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


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("10_excel_paste.tsv", "table"),
        ("14_rows_not_1.homer", "HOMER"),
        ("15_four_columns.pfm", "matrix"),
        ("15_four_rows.pfm", "matrix"),
        ("15_square.pfm", "matrix"),
        ("16_tabs_ATCG.transfac", "TRANSFAC"),
    ],
)
def test_other_formats_are_refused_by_name(cases, name, cause):
    with pytest.raises(UserError, match=f"^{name}: .*{cause}"):
        read_file(cases / name)


def assert_agrees_with_biopython(path, format):
    sequences = read_file(path).content
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        blocks = format in ("clustal", "stockholm")
        records = list(AlignIO.read(file, format) if blocks else SeqIO.parse(file, format))
    assert sequences.names == [record.id for record in records]
    assert texts(sequences) == [str(record.seq).upper().replace(".", "-") for record in records]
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


def test_other_programs_files_are_read_rightly_or_refused(outside_data):
    folder = outside_data / "formats"
    with (folder / "EXPECTED.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        path, format = folder / row["file"], row["format"].replace("a2m", "fasta")
        if format in ("jaspar", "minimal"):
            matrices = read_file(path).content
            assert len(matrices) == int(row["count"])
            assert matrices[0].width == int(row["columns_or_first_width"])
            assert matrices[0].alphabet.name == row["alphabet"]
        elif row["alphabet"] == "none":
            with pytest.raises(UserError, match="has no sequence"):
                read_file(path)
        elif format.startswith(("fasta", "clustal", "stockholm", "genbank", "sites")):
            assert read_file(path).content.alphabet.name == row["alphabet"]
            assert_agrees_with_biopython(path, format.replace("sites", "fasta"))
        else:
            with pytest.raises(UserError, match="This looks like"):
                read_file(path)
