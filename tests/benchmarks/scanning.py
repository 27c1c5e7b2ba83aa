"""Measures scanning and matching against their goals, beside MOODS and lightmotif.

MOTIFSTUDIO_DATA=... uv run python tests/benchmarks/scanning.py [library|single|chromosome|matching]

The genome is E. coli 536, from Debian's bowtie-examples. Every tool works out its own thresholds.
"""

import gzip
import json
import math
import os
import subprocess
import sys
import tempfile
import threading
import time
from importlib.util import find_spec
from pathlib import Path

GENOME = Path("/usr/share/doc/bowtie/examples/genomes/NC_008253.fna.gz")
UNIFORM = [0.25] * 4
TIE = 0.01
"""Bits. The tools round scores differently, so hits this near a threshold are ties."""


def moods(counts, text, p_value):
    """For each matrix and strand, (start, bits) of each hit."""
    from MOODS import scan, tools

    matrices = [tools.log_odds(list(zip(*rows, strict=True)), UNIFORM, 1) for rows in counts]
    thresholds = [tools.threshold_from_p(matrix, UNIFORM, p_value) for matrix in matrices]
    both = [m for matrix in matrices for m in (matrix, tools.reverse_complement(matrix))]
    scanner = scan.Scanner(7)
    scanner.set_motifs(both, UNIFORM, [cut for cut in thresholds for _ in "+-"])
    return scanner.scan(text), lambda hit: (hit.pos, hit.score / math.log(2))


def lightmotif(counts, text, p_value):
    import lightmotif

    striped, hits = lightmotif.stripe(text), []
    for rows in counts:
        columns = zip("ACGT", zip(*rows, strict=True), strict=True)
        matrix = lightmotif.CountMatrix({base: list(map(round, c)) for base, c in columns})
        scoring = matrix.normalize(0.25).log_odds()
        cut = scoring.score(p_value)
        for strand in (scoring, scoring.reverse_complement()):
            hits.append(list(lightmotif.scan(strand, striped, threshold=cut)))
    return hits, lambda hit: (hit.position, hit.score)


PEERS = {"MOODS": moods, "lightmotif": lightmotif}


def peer_process(name, counts_file, p_value, output):
    """A peer as a whole program, whose table lacks our p-value and q-value columns."""
    header, *lines = gzip.decompress(GENOME.read_bytes()).decode().splitlines()
    record, text = header[1:].split()[0], "".join(lines)
    counts = json.loads(Path(counts_file).read_text())
    hits, unpack = PEERS[name](list(counts.values()), text, float(p_value))
    with Path(output).open("w") as file:
        for index, (motif, rows) in enumerate(counts.items()):
            for strand, matches in zip("+-", hits[2 * index : 2 * index + 2], strict=True):
                file.writelines(
                    f"{motif}\t{record}\t{start + 1}\t{start + len(rows)}\t{strand}\t"
                    f"{text[start : start + len(rows)]}\t{bits:.6g}\n"
                    for start, bits in map(unpack, matches)
                )


def timed(work, *arguments, repeats=1):
    """The result, and the least CPU and wall seconds."""
    times = []
    for _ in range(repeats):
        cpu, wall = time.process_time(), time.perf_counter()
        result = work(*arguments)
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    return result, *map(min, zip(*times, strict=True))


def process(*arguments):
    """CPU seconds, wall seconds and peak gigabytes."""
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - started, gigabytes(usage)


def gigabytes(usage):
    return usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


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
    import numpy as np

    from motifstudio.analyses import scan, warm_up
    from motifstudio.engine.progress import Progress
    from motifstudio.formats.reading import read_file

    path = Path(os.environ.get("MOTIFSTUDIO_DATA", "")) / "chip" / "jaspar2024_vertebrates.meme.gz"
    if not (path.exists() and GENOME.exists()):
        print("Skipped the library scan: it needs MOTIFSTUDIO_DATA and bowtie-examples.")
        return
    peers = {name: peer for name, peer in PEERS.items() if find_spec(name)}
    print("Skipped peers:", ", ".join(PEERS.keys() - peers.keys()) or "none")
    matrices, genome = read_file(path).content, read_file(GENOME).content
    warm_up.EXERCISES["scanning"]()
    for p_value in (1e-5, 1e-4):
        print(f"{len(matrices)} matrices, both strands of E. coli, p <= {p_value:g}")
        job = (scan.run, matrices, genome, scan.ScanSettings(p_value=p_value))
        result, cpu, one = timed(*job, Progress(threads=1), repeats=3)
        paired, _, two = timed(*job, Progress(threads=2), repeats=3)
        table = folder / "hits.tsv"
        whole = process(
            "-m", "motifstudio", "scan", path, GENOME, "-o", table, "--p-value", p_value
        )
        print(f"  Ours: {result.ranking.hits.sum():,} hits, {cpu:.2f} s; whole {whole[0]:.2f} s")

        # MOODS reports the best word even when it cannot reach the p-value, and we do not.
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
            wholes.append(process(__file__, "peer", name, folder / "counts.json", p_value, table))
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
        same = all(
            np.array_equal(getattr(a, column), getattr(b, column))
            for a, b in zip(result.found, paired.found, strict=True)
            for column in ("place", "reverse", "bits", "p_values", "q_values")
        )
        verdict(
            "Two cores, with identical results",
            f"{one / two:.2f}x",
            "1.7x",
            same and one / two >= 1.7,
        )


def single(folder):
    from motifstudio.analyses import scan
    from motifstudio.analyses.match import jaspar
    from motifstudio.engine.progress import Progress
    from motifstudio.formats.reading import read_file

    if not GENOME.exists():
        print("Skipped the scan for one motif: it needs bowtie-examples.")
        return
    genome = read_file(GENOME).content
    matrix = next(matrix for matrix in jaspar() if matrix.description == "CTCF")
    job = (scan.run, [matrix], genome, scan.ScanSettings(), Progress(threads=1))
    ours = timed(*job, repeats=5)[1]
    print(f"{matrix.title} alone on E. coli: {1000 * ours:.0f} ms")
    for name, peer in PEERS.items():
        if find_spec(name):
            theirs = timed(peer, [matrix.counts.tolist()], genome.text(0), 1e-4, repeats=5)[1]
            verdict(f"Times {name}", f"{theirs / ours:.1f}x", "2x", theirs >= 2 * ours)


def chromosome(folder):
    import numpy as np

    from motifstudio.analyses import scan, warm_up
    from motifstudio.analyses.match import jaspar
    from motifstudio.engine.progress import Progress
    from motifstudio.formats.jaspar import jaspar as jaspar_text
    from motifstudio.formats.reading import read_file

    path, random = folder / "chromosome.fa", np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(b">chr1\n")
        for block in range(250):
            letters = np.frombuffer(
                b"NNNN" if block % 12 == 0 else b"ACGTacgt"[block % 2 * 4 :], "u1"
            )
            lines = letters[random.integers(4, size=(20_000, 50))]
            file.write(np.insert(lines, 50, ord("\n"), axis=1).tobytes())
    print("A 250 Mb chromosome, opened and scanned, with its hits written")
    for count, p_value in ((1, 1e-4), (len(jaspar()), 1e-5), (500, 1e-4)):
        motifs, table = folder / "motifs.jaspar", folder / "hits.bed"
        motifs.write_text("".join(jaspar_text(jaspar()[-count:])))
        cpu, _, peak = process(
            "-m", "motifstudio", "scan", motifs, path, "-o", table, "--p-value", p_value
        )
        title = f"{count:,} of JASPAR at {p_value:g}, in {cpu:.1f} s"
        verdict(title, f"{peak:.2f} GB", "1.5 GB", peak < 1.5)

    sequences, gaps = read_file(path).content, []

    class Watched(Progress):
        def check(self):
            gaps.append(time.perf_counter())
            super().check()

    def work(progress):
        scan.run(jaspar()[-100:], sequences, scan.ScanSettings(), progress)

    warm_up.EXERCISES["scanning"]()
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
    one, two = (timed(work, Progress(threads=threads))[2] for threads in (1, 2))
    verdict("Two cores", f"{one / two:.2f}x", "1.7x", one / two >= 1.7)


def matching(folder):
    from motifstudio.analyses.match import closest, jaspar
    from motifstudio.engine.progress import Progress

    print(f"Matching against {len(jaspar()):,} JASPAR motifs")
    widest = max(jaspar(), key=lambda matrix: matrix.width)
    _, seconds, _ = timed(closest, widest, jaspar(), Progress())
    verdict(f"A motif of {widest.width} columns", f"{seconds:.2f} s", "1 s", seconds < 1)


if __name__ == "__main__":
    if sys.argv[1:2] == ["peer"]:
        peer_process(*sys.argv[2:])
    else:
        with tempfile.TemporaryDirectory() as name:
            for part in (library, single, chromosome, matching):
                if part.__name__ in sys.argv or len(sys.argv) == 1:
                    part(Path(name))
