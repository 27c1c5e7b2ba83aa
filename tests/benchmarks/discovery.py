"""Every target for motif discovery, beside its goal, and beside STREME and MEME when on PATH.

    uv run python -m tests.benchmarks.discovery [PART...]

The parts are listed at the foot of this file. Those that need MOTIFSTUDIO_DATA skip without it.
Times are CPU seconds of the whole `motifstudio discover --motifs 1` process.
"""

import gzip
import os
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np

from motifstudio.analyses import discover
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_file, read_text
from tests import planting
from tests.benchmarks.meter import OURS, cost_of
from tests.known_sites import EXAMPLES, crp_hits, uptake_cores_called

DATA = Path(os.environ["MOTIFSTUDIO_DATA"]) if "MOTIFSTUDIO_DATA" in os.environ else None
GENOME = EXAMPLES / "haemophilus_influenzae.fa.gz"
RIGHT_ANSWERS = {
    "ELK1": "MA0028.3",
    "FOXA1": "MA0148.5",
    "KLF1": "MA0493.3",
    "MAFK": "MA0496.4",
    "MYC": "MA0147.4",
    "OCT4": "MA0142.1",
    "REST": "MA0138.3",
    "SP1": "MA0079.5",
    "SRF": "MA0083.3",
    "TEAD4": "MA0809.3",
}
PEER_ARGUMENTS = {
    "streme": "--dna --nmotifs {} --text --p",
    "meme": "-dna -revcomp -nmotifs {} -searchsize 10000 -text",
}


def show(what, measured, goal=""):
    print(f"{what:<46}{measured!s:<42}{goal and 'goal: ' + goal}", flush=True)


def search(sequences, threads=2, **settings):
    return discover.run(sequences, discover.DiscoverSettings(**settings), Progress(threads=threads))


def proven(found):
    return found.fits[: len(found.motifs)]


def costs_of(path, peers=(), records=None, motifs=1):
    """Ours and each installed peer's, on the first records of a gzipped FASTA file."""
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "in.fa")
        kept = gzip.decompress(path.read_bytes()).split(b">")[1:][:records]
        plain.write_bytes(b"".join(b">" + record for record in kept))
        ours = "discover", plain, "-o", Path(folder, "out"), "--motifs", motifs
        return {"ours": cost_of(*OURS, *ours)} | {
            peer: cost_of(peer, *PEER_ARGUMENTS[peer].format(motifs).split(), plain)
            for peer in peers
            if shutil.which(peer)
        }


def shuffled(letters, random):
    """A uniform draw from the orders that keep every dinucleotide count (Altschul and Erickson)."""
    exits = {letter: letters[1:][letters[:-1] == letter] for letter in set(letters.tolist())}

    def leads_to_the_end(letter):
        for _ in exits:
            letter = letter if letter == letters[-1] else exits[letter][-1]
        return letter == letters[-1]

    while True:
        exits = {letter: random.permutation(ways) for letter, ways in exits.items()}
        if all(map(leads_to_the_end, exits)):
            break
    ways, result = {letter: iter(ways) for letter, ways in exits.items()}, [letters[0]]
    for _ in letters[1:]:
        result.append(next(ways[result[-1]]))
    return result


def auroc(counts, peaks, decoys):
    """Of each row's best window on either strand. An N scores as a column's worst letter."""
    scores = np.log(counts / counts.sum(axis=1, keepdims=True) + 0.005)

    def best(rows):
        windows = np.lib.stride_tricks.sliding_window_view(np.minimum(rows, 4), len(scores), axis=1)
        strands = [np.c_[view, view.min(axis=1)] for view in (scores, scores[::-1, ::-1])]
        return np.max([s[np.arange(len(s)), windows].sum(axis=2) for s in strands], axis=(0, 2))

    return (np.sign(best(peaks)[:, None] - best(decoys)).mean() + 1) / 2


def likeness(counts, known):
    """The best correlation over any overlay that covers most of the narrower matrix."""
    first, second = (c / c.sum(axis=1, keepdims=True) for c in (counts, known))
    least = max(5, round(0.7 * min(len(first), len(second))))
    overlays = [
        (first[max(shift, 0) : shift + len(view)], view[max(-shift, 0) : len(first) - shift])
        for view in (second, second[::-1, ::-1])
        for shift in range(least - len(view), len(first) - least + 1)
    ]
    return max((np.corrcoef(a.ravel(), b.ravel())[0, 1] for a, b in overlays), default=0)


def crp():
    promoters = read_file(EXAMPLES / "crp_promoters.fa").content
    hits = [crp_hits(search(promoters, seed=seed)) for seed in range(1, 6)]
    show("CRP (true, false) by seed", hits, "≥ 20 true")


def chip():
    library = read_file(DATA / "chip" / "jaspar2024_vertebrates.meme.gz").content
    random, areas, clean_areas, seconds = np.random.default_rng(0), {}, {}, {}
    for factor, answer in RIGHT_ANSWERS.items():
        train = DATA / "chip" / f"{factor}.train.fa.gz"
        motifs = search(read_file(train).content).fits
        known = next(matrix.counts for matrix in library if answer in matrix.name)
        rank = [n for n, m in enumerate(motifs, 1) if likeness(m.counts, known) > 0.85][:1]

        peaks = read_file(DATA / "chip" / f"{factor}.test.fa.gz").content.rows
        decoys = np.array([shuffled(peak, random) for peak in peaks])
        clean = (peaks < 4).all(axis=1)
        for tool, cost in costs_of(train, PEER_ARGUMENTS).items():
            found = search(read_file(train).content, motifs=1).fits if tool == "ours" else None
            counts = (found or read_text(cost.output, tool).content)[0].counts
            areas.setdefault(tool, []).append(auroc(counts, peaks, decoys))
            clean_areas.setdefault(tool, []).append(auroc(counts, peaks[clean], decoys[clean]))
            seconds.setdefault(tool, []).append(cost.seconds)
        measured = ", ".join(f"{tool} {values[-1]:.3f}" for tool, values in areas.items())
        goal = "rank ≤ 3" if factor == "SP1" else "rank 1"
        show(f"{factor} {motifs[0].name}", f"rank {rank or 'none'}; {measured}", goal)
    for tool in areas:
        means = f"{np.mean(areas[tool]):.4f}; {np.mean(clean_areas[tool]):.4f} without N"
        show(f"Mean AUROC, {tool}", means, "≥ 0.860" * (tool == "ours"))
        show(f"Median time, {tool}", f"{np.median(seconds[tool]):.2f} s")


def peaks():
    path = DATA / "chip" / "FOXA1.all.fa.gz"
    cases = (
        ("5,000 FOXA1 peaks", path, 5000, 1),
        ("JUN, 6 motifs", DATA / "peaks/JUN.fa.gz", None, 6),
    )
    for name, source, records, motifs in cases:
        costs = costs_of(source, ["streme"], records, motifs)
        for tool, cost in costs.items():
            show(f"{name}, {tool}", cost)
        if "streme" in costs:
            speed = costs["streme"].seconds / costs["ours"].seconds
            show("Speed over STREME's", f"{speed:.1f}×", "≥ 10×")
    show("43,114 FOXA1 peaks", costs_of(path)["ours"], "< 500 MB")


def reads():
    """Of 30 bases, a third of them with a site."""
    for count, goal in ((300_000, "< 700 MB"), (10_000_000, "")):
        random = np.random.default_rng(0)
        rows = np.frombuffer(b"ACGT", np.uint8)[
            random.integers(4, size=(count, 34), dtype=np.uint8)
        ]
        holders, at = np.arange(0, count, 3)[:, None], random.integers(3, 24, (-(-count // 3), 1))
        rows[holders, at + np.arange(10)] = list(b"TGACGTCATC")
        rows[:, [0, 1, 2, 33]] = list(b">r\n\n")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "in.fa").write_bytes(rows.tobytes())
            cost = cost_of(*OURS, "discover", "in.fa", "-o", "out", folder=folder)
        show(f"{count:,} reads", cost, goal)
        print(*(line for line in cost.output.splitlines() if line.startswith("1.")))


def genome():
    sequences = read_file(GENOME).content
    found = search(sequences)
    show("H. influenzae", found.fits[0].name, "AAGTGCGGT with AT-rich flanks")
    show("Exact cores called", f"{uptake_cores_called(found):.1%}", "≥ 97%")
    show("H. influenzae", costs_of(GENOME)["ours"], "< 10 s, < 500 MB")


def planted():
    random, probability, is_real, recovered = np.random.default_rng(0), [], [], []
    for seed in range(40):
        width, gc = random.integers(8, 25), random.uniform(0.3, 0.65)
        word = "".join(random.choice(list("ACGT"), width))
        matrix = planting.matrix_of(word, np.interp(width, [8, 14, 24], [0.92, 0.75, 0.62]))
        sites, count, length = [(50, 50, 100), (100, 100, 400), (300, 500, 100)][seed % 3]
        made = planting.plant(
            seed, [matrix], sites, count, length, np.r_[1 - gc, gc, gc, 1 - gc] / 2
        )
        for motif in proven(search(made.sequences, motifs=1)):
            listed = motif.sites.take(motif.sites.probability >= 0.01)
            probability.append(listed.probability)
            is_real.append(planting.is_exact(made, listed))
            recovered.append(planting.recovery(made, motif))
    recall, precision = np.mean(recovered, axis=0)
    show(
        "Planted motifs found",
        f"{len(recovered)} of 40; recall {recall:.2f}, precision {precision:.2f}",
    )
    error = planting.calibration_error(np.concatenate(probability), np.concatenate(is_real))
    show("Calibration error", f"{error:.3f}", "≤ 0.03")


def nothing():
    skewed = np.random.default_rng(0).dirichlet(np.full(4, 8), 4)
    shapes = [(18, 105), (100, 100), (500, 100), (1, 50_000), (1000, 20)]
    sets = [
        planting.plant(seed, [], 0, *shapes[seed % 5], skewed if seed % 2 else None)
        for seed in range(100)
    ]
    found = sum(bool(search(made.sequences).motifs) for made in sets)
    show("Random sets with a motif", f"{found} of 100", "≤ 1 in 20")


def lipocalin():
    found = search(read_file(DATA / "classic" / "lipocalin.fa").content)
    show("Lipocalin", " ".join(motif.name for motif in found.motifs), "G.W and TDY")


PARTS = {
    part.__name__: part for part in (crp, chip, peaks, reads, genome, planted, nothing, lipocalin)
}

if __name__ == "__main__":
    for peer in PEER_ARGUMENTS:
        if not shutil.which(peer):
            print(f"Skipping {peer}, which is not on PATH.")
    costs_of(GENOME)  # compiles the kernels
    for name in sys.argv[1:] or PARTS:
        if DATA is None and PARTS[name] in (chip, peaks, lipocalin):
            print(f"Skipping {name}, as MOTIFSTUDIO_DATA is not set.")
        else:
            PARTS[name]()
