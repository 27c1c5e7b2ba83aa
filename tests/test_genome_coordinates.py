"""Exported sites are cut out of the genome again, and must have the letters that were found."""

import csv
import shutil
import subprocess
from dataclasses import replace
from urllib.parse import quote

import numpy as np
import pytest

import motifstudio as ms
from motifstudio.cli import main
from motifstudio.core.alphabet import DNA
from motifstudio.core.places import Places
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Hits
from motifstudio.formats import site_files
from motifstudio.formats.reading import read_file
from motifstudio.project import file
from tests.gui.everything import dna

needs_bedtools = pytest.mark.skipif(not shutil.which("bedtools"), reason="needs bedtools")

WORD, REPEAT = "TGACGGATTCAG", dna(80, 999)


def flipped(text):
    return text[::-1].translate(str.maketrans("ACGT", "TGCA"))


def fasta(path, records):
    path.write_text("".join(f">{name}\n{letters}\n" for name, letters in records.items()))
    return path


def getfasta(genome, regions, *flags):
    command = ["bedtools", "getfasta", "-fi", genome, "-bed", regions, "-s", *flags]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def recut(genome, regions):
    return getfasta(genome, regions, "-split").split()[1::2]


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("chr2:1001-1010", ("chr2", 1000, False)),
        ("chr2:1000-1010(-)", ("chr2", 1000, True)),
        ("chr2:1,001-1,010/rc", ("chr2", 1000, True)),
        ("peak:1::chr2:0-10(.)", ("chr2", 0, False)),
        ("::chr2:5-15()", ("chr2", 5, False)),
        ("HLA-A*01:01:5-15(+)", ("HLA-A*01:01", 5, False)),
        ("hg19_chr9_90_100_-", ("chr9", 90, True)),
        ("hg19_chrUn_gl000220_91_100_+", ("chrUn_gl000220", 90, False)),
        ("hg19_scaffold_7_90_100_+", None),
        ("chr2:1000-1020", None),
        ("chr2:0-9", None),
        ("chr2:1010-1001", None),
        ("read/1-10", None),
    ],
)
def test_a_name_gives_a_place_only_if_it_fits_the_letters(name, place):
    rows = Sequences.from_strings(["ACGT", "ACGTA--CGTAC"], DNA, ["other", name])
    at = rows.in_genome(np.arange(2), np.array([1, 0]), np.array([3, 10]), np.zeros(2, bool))
    assert (rows.chromosome(0), at.start[0], at.end[0]) == ("other", 1, 3)
    assert (rows.chromosome(1), at.start[1], at.reverse[1]) == (place or (name, 0, False))


@pytest.fixture
def peaks(tmp_path):
    """Thirty on two chromosomes, with the word and the peak each on either strand."""
    pieces = [
        dna(40 + i, i) + (WORD if i % 3 else flipped(WORD)) + dna(68 - i, 50 + i)
        + (REPEAT if i < 10 else dna(80, 100 + i))
        for i in range(30)
    ]  # fmt: skip
    chromosomes = {"chr1": "".join(pieces[:15]), "HLA:1": "".join(pieces[15:])}
    (tmp_path / "peaks.bed").write_text(
        "".join(
            f"{[*chromosomes][i // 15]}\t{i % 15 * 200 + 7}\t{i % 15 * 200 + 200}\t"
            f"peak;{i}\t{i + 0.5}\t{'+-'[i % 2]}\n"
            for i in range(30)
        )
    )
    return fasta(tmp_path / "genome.fa", chromosomes), tmp_path / "peaks.bed"


@needs_bedtools
def test_every_analysis_writes_what_bedtools_cuts_out_again(peaks, tmp_path, qapp):
    genome, cut, out = peaks[0], tmp_path / "cut.fa", tmp_path / "out"
    cut.write_text(getfasta(*peaks, "-name"))
    assert main(["discover", str(cut), "--motifs", "1", "-o", str(out)]) == 0
    called = [row for row in table(out / "sites.tsv") if row["called"] == "yes"]
    assert len(called) >= 30
    assert len({(row["strand"], row["genome_strand"]) for row in called}) == 4
    assert all(row["sequence"].startswith(row["region"] + "::") for row in called)
    for name in ("sites.bed", "sites.gff3"):
        assert recut(genome, out / name) == [row["site"] for row in called]
    assert ";region=peak%3B0\n" in (out / "sites.gff3").read_text()
    for name in ("set_aside.bed", "set_aside.gff3"):
        copies = recut(genome, out / name)
        assert len(copies) >= 8 and all(REPEAT[5:-5] in each for each in copies)

    model = fasta(tmp_path / "model.fa", dict.fromkeys("abcdef", WORD))
    for command, source in (("scan", out / "motifs.meme"), ("search", model)):
        for suffix in ("tsv", "bed", "gff3"):
            assert main([command, str(source), str(cut), "-o", str(out / f"hits.{suffix}")]) == 0
        hits = table(out / "hits.tsv")
        assert len(hits) >= 30
        (out / "columns.bed").write_text(
            "".join(
                f"{hit['chromosome']}\t{int(hit['genome_start']) - 1}\t{hit['genome_end']}\t"
                f".\t0\t{hit['genome_strand']}\n"
                for hit in hits
            )
        )
        for name in ("hits.bed", "hits.gff3", "columns.bed"):
            assert recut(genome, out / name) == [hit["site"] for hit in hits]


def every_window(sequences, width):
    rows = [
        (row, start, reverse)
        for row, length in enumerate(sequences.lengths)
        for start in range(length - width + 1)
        for reverse in (0, 1)
    ]
    row, start, reverse = np.array(rows).T
    return Hits(width, row, start, reverse > 0, *np.full((3, len(row)), 0.5))


@pytest.mark.parametrize("minus", [False, True])
@pytest.mark.parametrize("parts", [[(3, 9), (20, 22), (30, 38)], [(52, 60), (0, 7)]])
def test_sites_across_an_intron_or_an_origin_keep_their_parts(parts, minus, tmp_path):
    chromosome = dna(60, 1)
    joined = "".join(chromosome[start:end] for start, end in parts)
    places = Places(
        ["c", "c"],
        np.array([0, parts[0][0]]),
        np.array([5, parts[-1][1]]),
        np.array([False, minus]),
        blocks=np.array([(1, *part) for part in parts]).T,
    )
    both = Sequences.from_strings([chromosome[:5], flipped(joined) if minus else joined], DNA)
    sequences = Sequences(DNA, both.codes, both.offsets, both.names, places=places)
    sequences = sequences.only(np.array([False, True]))
    labelled = [("m", every_window(sequences, 5))]
    wanted = site_files.site_table(labelled, sequences)["site"].tolist()

    sites = {}
    for number, line in enumerate("".join(site_files.gff3(labelled, sequences)).splitlines()[1:]):
        _, _, _, start, end, _, strand, _, notes = line.split("\t")
        key = (notes if notes.startswith("ID=") else number, strand)
        sites[key] = sites.get(key, "") + chromosome[int(start) - 1 : int(end)]
    assert [flipped(s) if strand == "-" else s for (_, strand), s in sites.items()] == wanted

    (bed := tmp_path / "sites.bed").write_text("".join(site_files.bed(labelled, sequences)))
    if shutil.which("bedtools"):
        again = recut(fasta(tmp_path / "c.fa", {"c": chromosome}), bed)
        if len(parts) == 3:
            assert again == wanted
        else:
            assert len(again) == len(wanted) + 8 and sum(map(len, again)) == 5 * len(wanted)


def test_python_saves_the_same_tracks(peaks, tmp_path):
    chromosomes = ms.read(peaks[0])
    named = {f"chr1:{i + 1}-{i + 200}": chromosomes[0][i : i + 200] for i in range(0, 3000, 200)}
    found = ms.discover(fasta(tmp_path / "cut.fa", named), motifs=1)
    found.save(tmp_path / "sites.bed")
    found.save(tmp_path / "repeats.bed", part="set_aside")
    for name, cores in (("sites", (WORD[2:-2], flipped(WORD)[2:-2])), ("repeats", (REPEAT[5:-5],))):
        rows = [line.split("\t") for line in (tmp_path / f"{name}.bed").read_text().splitlines()]
        again = [chromosomes[row[0]][int(row[1]) : int(row[2])] for row in rows]
        assert sum(any(core in each for core in cores) for each in again) >= 9
    with pytest.raises(ms.UserError, match=r"set_aside\.gff3"):
        found.save(tmp_path / "x.bed", part="repeats")


def test_sites_in_cut_sequences_name_the_nearest_gene_of_the_genome(tmp_path):
    genes = {"a": (1_000, 1_900, "+"), "b;": (2_100, 2_400, "-")}
    (gff := tmp_path / "genes.gff3").write_text(
        "##gff-version 3\n"
        + "".join(
            f"1\t.\tgene\t{start}\t{end}\t.\t{strand}\t.\tID=g{start};Name={quote(name)}\n"
            for name, (start, end, strand) in genes.items()
        )
    )
    names = ["chr1:1696-1705(-)", "chr1:7654321-7654330", "chr2:1-10"]
    cut = Sequences.from_strings([dna(10, 0)] * 3, DNA, names)
    cut = replace(cut, genes=read_file(gff).content.genes)
    labelled = [("m", every_window(cut, 3))]
    (tmp_path / "hits.tsv").write_text("".join(site_files.hit_tsv(labelled, cut)))
    lines = "".join(site_files.gff3(labelled, cut)).splitlines()[1:]
    rows = table(tmp_path / "hits.tsv")
    assert {row["gene"] for row in rows} == {"a", "b;", ""}
    for row, line in zip(rows, lines, strict=True):
        middle = int(row["genome_start"]) + 1
        away = {"a": middle - 1_000, "b;": 2_400 - middle}
        if row["chromosome"] == "chr2":
            assert row["gene"] == row["distance"] == "" and "gene=" not in line
        else:
            assert int(row["distance"]) == away[row["gene"]]
            assert abs(away[row["gene"]]) == min(map(abs, away.values()))
            assert line.endswith(f";gene={quote(row['gene'])};distance={row['distance']}")


@needs_bedtools
def test_extracted_regions_keep_their_places_in_a_project(peaks, tmp_path):
    genome, regions = peaks
    rows = [line.split("\t") for line in regions.read_text().splitlines()]
    regions.write_text(
        "".join("\t".join([*row, row[1], row[2], "0", "2", "45,90", "0,103\n"]) for row in rows)
    )
    ms.extract(genome, regions).save(tmp_path / "cut.motifstudio")
    cut = file.load(tmp_path / "cut.motifstudio", Progress()).document.items[-1].content.sequences
    labelled = [("m", every_window(cut, 9))]
    (bed := tmp_path / "sites.bed").write_text("".join(site_files.bed(labelled, cut)))
    listed = site_files.site_table(labelled, cut)
    assert recut(genome, bed) == listed["site"].tolist()
    named = set(zip(listed["region"], listed["region_score"], strict=True))
    assert named == {(f"peak;{i}", i + 0.5) for i in range(30)}
    scored = ms.score([WORD] * 4, ms.extract(genome, regions), model="matrix").table()
    assert set(zip(scored["region"], scored["region_score"], strict=True)) == named
    assert ms.extract(genome, regions).table()["region"] == [f"peak;{i}" for i in range(30)]


def test_genes_may_count_within_a_sequence_that_has_a_place(tmp_path):
    (gff := tmp_path / "own.gff3").write_text(
        "##gff-version 3\nchr1:501-510\t.\tgene\t4\t9\t.\t+\t.\tID=a\n"
    )
    cut = Sequences.from_strings([dna(10, 0)], DNA, ["chr1:501-510"])
    cut = replace(cut, genes=read_file(gff).content.genes)
    listed = site_files.site_table([("m", every_window(cut, 3))], cut)
    assert listed["distance"].tolist() == (listed["start"] + 1 - 4).tolist()
