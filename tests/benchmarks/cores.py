"""Two cores against one, on discovery and scanning, whose results must be the same."""

import tempfile
import time
from pathlib import Path

import numpy as np

from motifstudio.analyses import discover, scan
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_file
from tests.benchmarks.features import FEATURES

REPEATS = 5


def searching(folder):
    peaks = read_file(folder / "in.fa").content

    def run(progress):
        motifs = discover.run(peaks, discover.DiscoverSettings(), progress).fits
        return [a for m in motifs for a in (m.counts, m.sites.start, m.sites.probability)]

    return run


def scanning(folder):
    motifs, genome = (read_file(folder / name).content for name in ("motifs.jaspar", "in.fa"))

    def run(progress):
        found = scan.run(motifs, genome, scan.ScanSettings(), progress).found
        return [a for f in found for a in (f.place, f.reverse, f.bits, f.q_values, f.expected)]

    return run


def sorting(progress):
    """Work that divides perfectly, to show the most that this machine's second core can give."""
    numbers = np.random.default_rng(0).random(50_000)
    return progress.map(lambda _: np.sort(numbers, kind="stable")[:1], range(200))


def compare(name, size, run):
    times, results = {1: [], 2: []}, {}
    for threads in [1, 2] * REPEATS:
        began = time.perf_counter()
        results[threads] = run(Progress(threads=threads))
        times[threads].append(time.perf_counter() - began)
    one, two = min(times[1]), min(times[2])
    same = all(np.array_equal(*pair) for pair in zip(*results.values(), strict=True))
    cells = (f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}×", "yes" if same else "NO")
    print("|", " | ".join([name, size, *cells]), "|", flush=True)


def main():
    print("| Work | Size | One core | Two | Gain | Same results |\n|---|---|---|---|---|---|")
    for name, prepare in (("discover", searching), ("scan", scanning)):
        feature = FEATURES[name]
        for size in feature.sizes:
            with tempfile.TemporaryDirectory() as folder:
                feature.make(Path(folder), np.random.default_rng(0), size)
                compare(name, f"{size:,} {feature.unit}", prepare(Path(folder)))
    compare("independent sorts", "200", sorting)


if __name__ == "__main__":
    main()
