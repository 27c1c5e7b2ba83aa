"""Genomes read by index, what is cut from them, and the controls drawn from them."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from itertools import pairwise

import numpy as np
import pytest
from Bio import bgzf

import motifstudio as ms
from motifstudio.analyses import controls
from motifstudio.analyses.common import cutting, inputs
from motifstudio.analyses.gene_regions.flags import GeneFlags
from motifstudio.analyses.gene_regions.settings import GeneRegionSettings
from motifstudio.cli import main
from motifstudio.core import genome as genome_module
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.genome import LoadedGenome
from motifstudio.core.progress import Progress
from motifstudio.formats import bed
from motifstudio.formats.genomes import fasta_index
from motifstudio.formats.genomes.file import GenomeFile, GenomeMissing
from motifstudio.formats.reading import read_file, read_text
from motifstudio.formats.writers import as_written

RANDOM = np.random.default_rng(1)
LETTERS = {
    name: "".join(RANDOM.choice(list("ACGTacgtN"), length))
    for name, length in {"chr1": 70_021, "chr2": 120, "chrM": 7}.items()
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(fasta_index, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def fasta(letters=LETTERS, widths=(60,), end="\n"):
    lines = []
    for name, text in letters.items():
        edges = np.append(0, np.resize(widths, len(text)).cumsum())
        edges = edges[: np.searchsorted(edges, len(text)) + 1]
        lines += [f">{name} a > b", *(text[a:b] for a, b in pairwise(edges))]
    return (end.join(lines) + end).encode()


def texts(sequences):
    return [as_written(sequences, row, 0, 10**9) for row in range(len(sequences))]


def saved(folder, data, pack=open):
    (folder / "data").mkdir(exist_ok=True)
    with pack(path := folder / "data" / "genome.fa", "wb") as file:
        file.write(data)
    return path


@pytest.mark.parametrize(
    ("data", "pack", "is_copied"),
    [
        (fasta(), open, False),
        (fasta().rstrip(), open, False),
        (fasta(end="\r\n"), open, False),
        (fasta(widths=(10**6,)), open, False),
        (fasta(), bgzf.BgzfWriter, False),
        (fasta(), gzip.open, True),
        (fasta(widths=(60, 59, 61)), open, True),
        (fasta(widths=(60, 7)), bgzf.BgzfWriter, True),
        (fasta(end=" \n"), open, True),
        (fasta(end="\r"), open, True),
        (fasta(end="\n\n"), open, True),
        (b"\xef\xbb\xbf; made by hand\n" + fasta(), open, True),
    ],
    ids=range(12),
)
def test_any_layout_gives_the_same_letters(tmp_path, cache, monkeypatch, data, pack, is_copied):
    monkeypatch.setattr(genome_module, "_LETTERS_AT_ONCE", 9973)
    path = saved(tmp_path, data, pack)
    genome = read_file(path, large=0).content
    assert isinstance(genome, GenomeFile)
    assert dict(zip(genome.names, texts(genome.load(Progress())), strict=True)) == LETTERS
    for start, end in [(0, 0), (59, 61), (60, 120), (65_000, 80_000)]:
        codes, _ = genome.fetch(0, start, end)
        assert genome.alphabet.decode(codes) == LETTERS["chr1"][start:end].upper()
    assert list(path.parent.iterdir()) == [path]
    assert bool(list(cache.glob("*/copy.fa"))) == is_copied


def test_2bit_gives_the_sequences_of_its_fasta(cases):
    expected = read_file(cases / "genome.fa").content
    small, large = (read_file(cases / "34_genome.2bit", large=n).content for n in (10**6, 0))
    for found in (small, large.load(Progress())):
        assert list(found.names) == list(expected.names) and texts(found) == texts(expected)


def test_a_stretch_of_2bit_has_its_own_lower_case(tmp_path):
    runs = np.array([[2, 9, 20], [3, 1, 12]])
    record = np.array([32, 0, 3, *runs.ravel(), 0], "<u4").tobytes() + bytes([0b00011011] * 8)
    header = (
        np.array([0x1A412743, 0, 1, 0], "<u4").tobytes() + b"\x01a" + (22).to_bytes(4, "little")
    )
    genome = GenomeFile.open(saved(tmp_path, header + record), Progress())
    expected = "TCagtCAGTcAGTCAGTCAGtcagtcagtcag"
    for start in range(32):
        for end in (start + 1, start + 7):
            assert genome.fetch(0, start, end)[1].tolist() == [
                *map(str.islower, expected[start:end])
            ]
    assert texts(genome.load(Progress())) == [expected]


def test_a_file_that_is_cut_short_or_is_not_dna_is_refused(tmp_path, cases):
    whole = saved(tmp_path, fasta(), bgzf.BgzfWriter).read_bytes()
    twobit = (cases / "34_genome.2bit").read_bytes()
    for data in (gzip.compress(fasta())[:-99], whole[:-99], twobit[:-5], twobit[:30]):
        with pytest.raises(UserError, match=r"damaged|cannot be read"):
            GenomeFile.open(saved(tmp_path, data), Progress())
    with pytest.raises(UserError, match="“b” contains “E”, which is not a base, at position 3"):
        GenomeFile.open(saved(tmp_path, b">a\nACGT\n>b\nACEG\n"), Progress())


def test_an_index_is_used_only_while_it_fits(tmp_path, cache):
    path = saved(tmp_path, fasta())
    GenomeFile.open(path, Progress())
    beside = shutil.copy(next(cache.glob("*/index.fai")), f"{path}.fai")
    shutil.rmtree(cache)
    GenomeFile.open(path, Progress())
    assert not cache.exists()
    for changed in (dict(reversed(LETTERS.items())), LETTERS | {"chrM": "ACGTACGT"}):
        path.write_bytes(fasta(changed))
        os.utime(beside, (2**32, 2**32))
        assert texts(GenomeFile.open(path, Progress()).load(Progress())) == [*changed.values()]
    assert len(list(cache.iterdir())) == 1


def test_cancelled_indexing_leaves_nothing(tmp_path, cache):
    class CancelledSoon(Progress):
        def report(self, fraction, message=None):
            super().report(fraction, message)
            self.cancel()

    with pytest.raises(Cancelled):
        GenomeFile.open(saved(tmp_path, fasta()), CancelledSoon())
    assert not list(cache.iterdir())


def test_a_genome_is_followed_only_to_the_same_letters(tmp_path):
    genome = GenomeFile.open(path := saved(tmp_path, fasta()), Progress())
    path.write_bytes(fasta(LETTERS | {"chr1": LETTERS["chr1"][::-1]}, (50,)))
    with pytest.raises(GenomeMissing, match="has changed"):
        genome.fetch(0, 0, 5)
    with pytest.raises(UserError, match="its letters differ"):
        genome.relocate(path, Progress())
    genome.relocate(saved(tmp_path, fasta(), gzip.open), Progress())
    assert texts(genome.load(Progress())) == [*LETTERS.values()]


def test_commands_and_python_take_a_genome_by_index(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(inputs, "LARGE", 0)
    monkeypatch.setattr(inputs, "MAX_SIZE", 1000)
    path = saved(tmp_path, fasta())
    main(["info", str(path), "--json"])
    assert json.loads(capsys.readouterr().out)["kind"] == "genome"
    main(["convert", str(path), "-o", str(tmp_path / "all.fa")])
    assert texts(read_file(tmp_path / "all.fa").content) == [*LETTERS.values()]
    genome = ms.read(path)
    assert genome["chr2"] == LETTERS["chr2"].upper() and len(genome) == 3
    assert genome.table()["length"].tolist() == [70_021, 120, 7]
    with pytest.raises(UserError, match="first cut peaks or genes"):
        ms.compare(genome)


def peaks(count):
    starts, lengths = RANDOM.integers(69_000, size=count), RANDOM.integers(1, 300, count)
    return "".join(
        f"chr1\t{start}\t{start + size}\tp{i}\t{i % 7}\t{'+-.'[i % 3]}\t{i}\t1\t1\t{size // 3}\n"
        for i, (start, size) in enumerate(zip(starts, lengths, strict=True))
    )


@pytest.mark.skipif(not shutil.which("bedtools"), reason="bedtools is not installed")
def test_the_letters_are_those_of_bedtools(tmp_path, monkeypatch):
    monkeypatch.setattr(cutting, "_LETTERS_A_STEP", 997)
    path, regions = saved(tmp_path, fasta()), tmp_path / "peaks.bed"
    regions.write_text(peaks(300))
    command = ["bedtools", "getfasta", "-s", "-fi", path, "-bed", regions]
    expected = subprocess.check_output(command, text=True).split()[1::2]
    for genome in (GenomeFile.open(path, Progress()), LoadedGenome(read_file(path).content)):
        assert texts(cutting.cut(genome, read_file(regions).content, Progress())[0]) == expected


def test_cutting_peaks_imports_nothing_heavy(tmp_path):
    saved(tmp_path, fasta())
    (tmp_path / "a.bed").write_text(peaks(3))
    program = (
        "import sys; from motifstudio.cli import main;"
        "main('convert data/genome.fa --regions a.bed -o a.fa'.split()); print(*sys.modules)"
    )
    words = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, text=True
    ).split()
    assert "Wrote" in words and not {"numba", "PySide6", "pydantic"} & set(words)
    assert asdict(GeneFlags()) == GeneRegionSettings().model_dump()


def test_tidy_bed_reads_as_it_does_line_by_line(monkeypatch):
    monkeypatch.setattr(bed, "_LINES_AT_ONCE", 16)
    text = "track name=a\n" + peaks(100)
    quick = read_text(text, "").content
    monkeypatch.setattr(bed, "_by_columns", lambda *_: None)
    for name, column in vars(read_text(text, "").content).items():
        assert np.array_equal(column, getattr(quick, name))


def test_the_best_peaks_keep_their_names_and_scores(tmp_path):
    path, regions = saved(tmp_path, fasta()), tmp_path / "peaks.bed"
    regions.write_text(peaks(15))
    for centre in ("summit", "middle"):
        cut = ms.extract(path, regions, width=10, best=3, centre=centre).sequences
        assert cut.places.labels == ["p13", "p6", "p12"] and cut.places.scores.tolist() == [6, 6, 5]
        _, start, end, *_, summit = regions.read_text().splitlines()[6].split()
        middle = int(start) + int(summit) if centre == "summit" else (int(start) + int(end)) // 2
        assert texts(cut)[1] == LETTERS["chr1"][middle - 5 : middle + 5]
    for heading, row in (
        ("##gff-version 3", "chr1\t.\tpeak\t1\t9\t{}\t.\t.\tName={}"),
        ("chr\tstart\tend\tlength\t-log10(pvalue)\tname", "chr1\t1\t9\t9\t{}\t{}"),
    ):
        regions.write_text("\n".join([heading, row.format(2.5, "a"), row.format(11, "b")]))
        assert ms.extract(path, regions, best=1).sequences.places.labels == ["b"]
    regions.write_text("chr1\t100\t200\nchr1\t300\t400\n")
    with pytest.raises(UserError, match="no scores"):
        ms.extract(path, regions, best=1)


def test_controls_match_their_peaks_and_avoid_them():
    random, blocks = np.random.default_rng(2), []
    for index in range(200):
        gc = 0.7 if index % 5 == 0 else 0.35
        block = "".join(random.choice(list("GCAT"), 500, p=np.repeat([gc, 1 - gc], 2) / 2))
        blocks.append("N" * 500 if index % 9 == 4 else block.lower() if index % 2 else block)
    letters = "".join(blocks)
    genome = LoadedGenome(read_text(f">1\n{letters}", "").content)
    spans = [(i * 500, i * 500 + 80 + i // 2) for i in range(0, 200, 5) if i % 9 != 4]
    regions = read_text("".join(f"chr1\t{a}\t{b}\n" for a, b in spans), "").content
    wanted = cutting.cut(genome, regions, Progress())[0]

    def drawn(seed):
        return controls.draw(wanted, genome, controls.ControlSettings(seed=seed), Progress())[0]

    found = drawn(1)
    assert found.names == drawn(1).names != drawn(2).names
    places = list(zip(found.places.starts, found.places.ends, strict=True))
    assert all(a[1] <= b[0] for a, b in pairwise(sorted(places + spans)))
    for (start, end), control, peak in zip(places, texts(found), texts(wanted), strict=True):
        assert control == letters[start:end] and len(control) == len(peak) and "N" not in control
        for kind, tolerance in (("GCgc", 0.06), ("acgt", 0.2)):
            shares = [np.mean([letter in kind for letter in each]) for each in (control, peak)]
            assert shares[0] == pytest.approx(shares[1], abs=tolerance)
