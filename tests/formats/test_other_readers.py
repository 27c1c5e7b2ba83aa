"""Each writer of sequences, sites and tracks, read by another program."""

import csv
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from Bio import AlignIO, SeqIO
from pyhmmer import easel

from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Hits
from motifstudio.formats import site_files, writers
from motifstudio.formats.bedgraph import bedgraph
from motifstudio.formats.output import write_text
from motifstudio.formats.reading import read_file
from motifstudio.formats.tables import tsv
from motifstudio.formats.writers import ALIGNMENT_WRITERS

NAMES = ["a", "b/1-9", "sp|P1|" + "long" * 15, "#d"]


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("writer", ALIGNMENT_WRITERS, ids=lambda writer: writer.label)
@pytest.mark.parametrize(
    ("alphabet", "width"), [(DNA, 60), (RNA, 61), (PROTEIN, 9), (PROTEIN, 150)]
)
def test_alignments(writer, alphabet, width, tmp_path):
    letters = np.random.default_rng(width).choice(list(alphabet.residues + "-"), (4, width))
    letters[:, 1] = "A" if width > 9 else letters[:, 1]
    rows = ["".join(row) for row in letters]
    path = tmp_path / f"out{writer.suffix}"
    write_text(path, writer.write(Sequences.from_strings(rows, alphabet, NAMES)))
    assert [str(row.seq) for row in AlignIO.read(path, writer.label.lower())] == rows
    format = writer.label.lower().replace("fasta", "afa")
    with easel.MSAFile(path, format=format) as file:
        assert list(file.read().alignment) == rows
    assert read_file(path).content.text(2) == rows[2]
    kind = "--" + (alphabet.name if alphabet.is_nucleotide else "amino")
    run("hmmbuild", kind, "--informat", format, "--EmN", 5, "--EvN", 5, tmp_path / "hmm", path)


def test_clustal_stars_the_conserved_columns():
    written = "".join(writers.clustal(Sequences.from_strings(["AC-NT", "AG-NT"], DNA)))
    assert written.endswith("2   AG-NT\n    *   *\n")


@pytest.fixture
def genome(tmp_path):
    sequences = Sequences.from_strings(["AAAA", "CCGATTCCCCGAATCCC"], DNA, ["other", "chr1"])
    write_text(tmp_path / "genome.fa", writers.fasta(sequences))
    return sequences


HITS = Hits(
    5,
    np.array([1, 1]),
    np.array([2, 10]),
    np.array([False, True]),
    np.array([9.5, 9.5]),
    np.array([1e-5, 1e-5]),
    np.array([0.1, 0.1]),
)


@pytest.mark.parametrize("write", [site_files.bed, site_files.gff3])
def test_bedtools_cuts_out_our_sites(write, genome, tmp_path):
    write_text(path := tmp_path / "sites", write([("my motif; 1", HITS)], genome))
    cut = run("bedtools", "getfasta", "-s", "-tab", "-fi", tmp_path / "genome.fa", "-bed", path)
    assert cut.split() == ["chr1:2-7(+)", "GATTC", "chr1:10-15(-)", "GATTC"]


def test_site_fasta_and_table(genome, tmp_path):
    genome = replace(genome, names=["other", 'chr "1"'])
    write_text(path := tmp_path / "sites", site_files.fasta([("m", HITS)], genome))
    assert [str(record.seq) for record in SeqIO.parse(path, "fasta")] == ["GATTC"] * 2
    write_text(path, tsv(site_files.site_table([("m\t1", HITS)], genome)))
    with path.open(newline="") as file:
        _, last = csv.DictReader(file, delimiter="\t")
    found = [last[title] for title in ("motif", "sequence", "start", "end", "strand")]
    assert found == ["m\t1", 'chr "1"', "11", "15", "-"]


def test_bedtools_sums_our_track(genome, tmp_path):
    values = np.arange(21.0)
    write_text(track := tmp_path / "track", bedgraph('a "b"\nc', values, genome, 1, Progress()))
    write_text(sites := tmp_path / "sites", site_files.bed([("m", HITS)], genome))
    mapped = run("bedtools", "intersect", "-wb", "-a", sites, "-b", track)
    found = [float(line.split()[-1]) for line in mapped.splitlines()]
    assert found == [*values[6:11], *values[14:19]]
