"""Measures scanning and matching against their goals, beside MOODS and lightmotif.

MOTIFSTUDIO_DATA=... uv run python -m tests.benchmarks.scanning [PART...] [MEGABASES]

The parts are library, single, chromosome, genome and matching. The first two scan E. coli 536, from
Debian's bowtie-examples, and `genome` makes up one of so many megabases, by default 300.
Every tool works out its own thresholds.
"""

import json
import os
import sys
import tempfile
import threading
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from motifstudio.analyses import scan
from motifstudio.analyses.common import warm_up
from motifstudio.analyses.match import closest, jaspar
from motifstudio.core.progress import Progress
from motifstudio.formats.genomes.file import GenomeFile
from motifstudio.formats.jaspar import jaspar as jaspar_text
from motifstudio.formats.reading import read_file
from tests.benchmarks import scanners
from tests.benchmarks.meter import OURS, cost_of
from tests.benchmarks.scanners import PEERS

GENOME = Path("/usr/share/doc/bowtie/examples/genomes/NC_008253.fna.gz")
AS_PEERS = {"background": "uniform", "best_words": False}
AS_PEERS_FLAGS = ("--background", "uniform", "--no-best-words")
TIE = 0.01
"""Bits. The tools round scores differently, so hits this near a threshold are ties."""


def timed(work, *arguments, repeats=1):
    """The result, and the least CPU and wall seconds."""
    times = []
    for _ in range(repeats):
        cpu, wall = time.process_time(), time.perf_counter()
        result = work(*arguments)
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    return result, *map(min, zip(*times, strict=True))


def verdict(title, value, goal, met):
    print(f"  {title:52}{value:>12}   goal {goal:10}{'met' if met else 'MISSED'}")


def disagreements(result, hits, unpack):
    """Hits that only one of us and MOODS has, other than ties and a palindrome's second strand."""
    text, count = result.sequences.text(0), 0
    complement = str.maketrans("ACGT", "TGCA")
    for index, found in enumerate(result.found):
        keys = zip(found.place.tolist(), found.reverse.tolist(), strict=True)
        ours, theirs = dict(zip(keys, found.bits.tolist(), strict=True)), {}
        for reverse in (False, True)[: 2 - found.pattern.palindromic]:
            for start, bits in map(unpack, hits[2 * index + reverse]):
                word = text[start : start + found.pattern.width]
                if not (reverse and word == word.translate(complement)[::-1]):
                    theirs[start, reverse] = bits
        scores = ours | theirs
        cut = min(scores.values(), default=0)
        count += sum(scores[key] > cut + TIE for key in ours.keys() ^ theirs.keys())
    return count


def library(folder):

    path = Path(os.environ.get("MOTIFSTUDIO_DATA", "")) / "chip" / "jaspar2024_vertebrates.meme.gz"
    if not (path.exists() and GENOME.exists()):
        print("Skipped the library scan: it needs MOTIFSTUDIO_DATA and bowtie-examples.")
        return
    peers = {name: peer for name, peer in PEERS.items() if find_spec(name)}
    print("Skipped peers:", ", ".join(PEERS.keys() - peers.keys()) or "none")
    matrices, genome = read_file(path).content, read_file(GENOME).content
    warm_up.by_group()["scanning"].run()
    for p_value in (1e-5, 1e-4):
        print(f"{len(matrices)} matrices, both strands of E. coli, p <= {p_value:g}")
        job = (scan.run, matrices, genome, scan.ScanSettings(p_value=p_value, **AS_PEERS))
        result, cpu, _ = timed(*job, Progress(threads=1), repeats=3)
        table = folder / "hits.tsv"
        whole = cost_of(
            *OURS, "scan", path, GENOME, "-o", table, "--p-value", p_value, *AS_PEERS_FLAGS
        )
        print(f"  Ours: {result.ranking.hits.sum():,} hits, {cpu:.2f} s; whole {whole[0]:.2f} s")

        # MOODS reports the best word even when it cannot reach the p-value; here we do not.
        reachable = [
            m for m, f in zip(matrices, result.found, strict=True) if f.best_p_value <= p_value
        ]
        counts = {matrix.name: matrix.counts.tolist() for matrix in matrices}
        (folder / "counts.json").write_text(json.dumps(counts))
        scans, wholes = [], []
        for name, peer in peers.items():
            (hits, unpack), seconds, _ = timed(peer, list(counts.values()), genome.text(0), p_value)
            scans.append(seconds)
            count = sum(map(len, hits))
            wholes.append(
                cost_of(
                    sys.executable,
                    scanners.__file__,
                    name,
                    folder / "counts.json",
                    GENOME,
                    p_value,
                    table,
                )
            )
            print(f"  {name}: {count:,} hits, {seconds:.2f} s; whole {wholes[-1][0]:.2f} s")
            spared = [counts[matrix.name] for matrix in reachable]
            (hits, unpack), seconds, _ = timed(peer, spared, genome.text(0), p_value)
            print(f"    with only the {len(spared)} that can reach the p-value: {seconds:.2f} s")
            if name == "MOODS":
                odd = disagreements(scan.run(reachable, *job[2:], Progress()), hits, unpack)
                verdict("Hits not shared with MOODS", odd, "0", odd == 0)
        if peers:
            ratios = [
                ("Scan on one core, times the faster peer", min(scans) / cpu, 3),
                ("Whole process, by CPU time", min(w[0] for w in wholes) / whole[0], 2),
                ("Whole process, by the clock", min(w[1] for w in wholes) / whole[1], 2),
            ]
            for title, ratio, goal in ratios:
                verdict(title, f"{ratio:.1f}x", f"{goal}x", ratio >= goal)


def single(folder):

    if not GENOME.exists():
        print("Skipped the scan for one motif: it needs bowtie-examples.")
        return
    genome = read_file(GENOME).content
    matrix = next(matrix for matrix in jaspar() if matrix.description == "CTCF")
    job = (scan.run, [matrix], genome, scan.ScanSettings(**AS_PEERS), Progress(threads=1))
    ours = timed(*job, repeats=5)[1]
    print(f"{matrix.title} alone on E. coli: {1000 * ours:.0f} ms")
    for name, peer in PEERS.items():
        if find_spec(name):
            theirs = timed(peer, [matrix.counts.tolist()], genome.text(0), 1e-4, repeats=5)[1]
            verdict(f"Times {name}", f"{theirs / ours:.1f}x", "2x", theirs >= 2 * ours)


def write_genome(path, megabases):
    """Chromosomes of up to 250 Mb, half in lower case, with one megabase in twelve unknown."""
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        for block in range(megabases):
            if block % 250 == 0:
                file.write(b">chr%d\n" % (block // 250 + 1))
            letters = np.frombuffer(
                b"NNNN" if block % 12 == 0 else b"ACGTacgt"[block % 2 * 4 :], "u1"
            )
            lines = letters[random.integers(4, size=(20_000, 50), dtype=np.uint8)]
            file.write(np.insert(lines, 50, ord("\n"), axis=1).tobytes())


def genome(folder):

    megabases = next((int(word) for word in sys.argv if word.isdigit()), 300)
    path, motif, table = folder / "genome.fa", folder / "motif.jaspar", folder / "hits.tsv"
    matrix = next(matrix for matrix in jaspar() if matrix.description == "CTCF")
    write_genome(path, megabases)
    motif.write_text("".join(jaspar_text([matrix])))
    warm_up.by_group()["scanning"].run()

    def report(title, *command):
        cost = cost_of(*command)
        with table.open() as rows:
            print(f"  {title}: {sum(1 for _ in rows):,} lines, {cost}; {cost.clock:.2f} s elapsed")
        return cost

    print(f"{matrix.title} over {megabases:,} Mb, from the file to a table of hits")
    command = (*OURS, "scan", motif, path, "-o", table)
    first = report("Ours, making the index too", *command)
    ours = report("Ours", *command)
    peak = max(first.megabytes, ours.megabytes)
    verdict("Peak memory", f"{peak:,.0f} MB", "1,000 MB", peak < 1000)
    if not find_spec("lightmotif"):
        print("Skipped lightmotif: it is not installed.")
        return
    (counts := folder / "counts.json").write_text(json.dumps({"CTCF": matrix.counts.tolist()}))
    peer = (sys.executable, scanners.__file__, "lightmotif", counts, path, 1e-4, table)
    theirs = report("lightmotif", *peer)
    for title, ratio in (
        ("Times lightmotif, by CPU time", theirs.seconds / ours.seconds),
        ("Times lightmotif, by the clock", theirs.clock / ours.clock),
        ("The same, making the index too", theirs.clock / first.clock),
    ):
        verdict(title, f"{ratio:.1f}x", "1x", ratio >= 1)


def chromosome(folder):

    write_genome(path := folder / "chromosome.fa", 250)
    print("A 250 Mb chromosome, opened and scanned, with its hits written")
    for count, p_value in ((1, 1e-4), (len(jaspar()), 1e-5), (500, 1e-4)):
        motifs, table = folder / "motifs.jaspar", folder / "hits.bed"
        motifs.write_text("".join(jaspar_text(jaspar()[-count:])))
        cpu, _, peak, _ = cost_of(
            *OURS, "scan", motifs, path, "-o", table, "--p-value", p_value, *AS_PEERS_FLAGS
        )
        title = f"{count:,} of JASPAR at {p_value:g}, in {cpu:.1f} s"
        verdict(title, f"{peak:,.0f} MB", "1,500 MB", peak < 1500)

    sequences, gaps = GenomeFile.open(path, Progress()), []

    class Watched(Progress):
        def check(self):
            gaps.append(time.perf_counter())
            super().check()

    def work(progress):
        scan.run(jaspar()[-100:], sequences, scan.ScanSettings(), progress)

    warm_up.by_group()["scanning"].run()
    worker, ticks = threading.Thread(target=work, args=[Watched(threads=1)]), []
    gaps.append(time.perf_counter())
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        ticks.append(time.perf_counter())
    for title, moments, goal in (
        ("Longest wait for Cancel", gaps, 200),
        ("Longest stall", ticks, 50),
    ):
        longest = 1000 * np.diff(moments).max()
        verdict(title, f"{longest:.0f} ms", f"{goal} ms", longest < goal)


def matching(folder):

    print(f"Matching against {len(jaspar()):,} JASPAR motifs")
    widest = max(jaspar(), key=lambda matrix: matrix.width)
    _, seconds, _ = timed(closest, widest, jaspar(), Progress())
    verdict(f"A motif of {widest.width} columns", f"{seconds:.2f} s", "1 s", seconds < 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for part in (library, single, chromosome, genome, matching):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(name))
