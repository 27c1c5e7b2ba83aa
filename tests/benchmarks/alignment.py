"""Aligning non-random sequences: power and speed beside ssearch36, then false positives.

    uv run python -m tests.benchmarks.alignment [SEEDS]

Both sides run on one thread and try both strands, and times are CPU seconds. Set
OPENBLAS_NUM_THREADS=1, or idle BLAS threads add to them. The peer takes about 20 s a seed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from motifstudio.analyses import align
from motifstudio.core.progress import Progress
from motifstudio.engine.pairwise.strands import only
from motifstudio.formats.reading import read_file
from tests import populations

SSEARCH = ["ssearch36", "-q", "-n", "-T", "1", "-k", "200", "-E", "1e9", "-d", "0"]
HIT = re.compile(r"^target .*\[[fr]\] +(\d+) +\S+ +(\S+)$", re.MULTILINE)
PAIRS = 300


def run(queries, targets):
    return align.run(queries, targets, align.AlignSettings(), Progress(threads=1))


def found_without_error(scores, truth):
    return np.mean(scores[truth] > scores[~truth].max())


def ssearch(queries, targets):
    """Each pair's score and the E-value from its own 200 shuffles, and the CPU seconds."""
    hits, before = [], sum(os.times()[2:4])
    with tempfile.TemporaryDirectory() as folder:
        query, target = Path(folder, "query.fa"), Path(folder, "target.fa")
        for query_text in queries:
            query.write_text(f">query\n{query_text}\n")
            for target_text in targets:
                target.write_text(f">target\n{target_text}\n")
                output = subprocess.check_output([*SSEARCH, query, target], text=True)
                strands = np.array(HIT.findall(output) or [(0, np.inf)], float)
                hits.append((strands[:, 0].max(), strands[:, 1].min()))
    return *np.transpose(hits), sum(os.times()[2:4]) - before


def experiment(seeds):
    ours, theirs = [], []
    for seed in range(seeds):
        parents, children, truth = populations.families(seed)
        before = time.process_time()
        result = run(parents, children)
        seconds = time.process_time() - before
        passed = result.related
        found = found_without_error(result.bits, truth)
        ours.append((found, passed[truth].mean(), passed[~truth].mean(), seconds))
        if shutil.which(SSEARCH[0]):
            texts = ([each.text(i) for i in range(len(each))] for each in (parents, children))
            scores, e_values, seconds = ssearch(*texts)
            # The same number of launches on sequences too short to take any time.
            launching = ssearch(["ACGTACGTACGT"], ["ACGTACGTACGT"] * 250)[2] * len(parents)
            by_score, by_shuffling = (found_without_error(s, truth) for s in (scores, -e_values))
            wrong = np.mean(e_values[~truth] <= 0.01)
            theirs.append((by_score, by_shuffling, wrong, seconds, seconds - launching))
            print(f"Seed {seed}: ours {found:.3f}, shuffling {by_shuffling:.3f}", flush=True)
    found, passed, wrong, seconds = np.mean(ours, axis=0)
    print(f"The experiment of Powell, Allison and Dix: 2,500 pairs, mean of {seeds} seeds")
    print(f"  ours: {found:.3f} of related pairs with no false positive, in {seconds:.2f} s")
    print(f"  called related: {passed:.1%} of related pairs, {wrong:.2%} of unrelated (goal ≤ 1%)")
    if not theirs:
        print("  skipped ssearch36, which is not on PATH")
        return
    by_score, by_shuffling, wrong, whole, working = np.mean(theirs, axis=0)
    print(
        f"  ssearch36: {by_score:.3f} by score, {by_shuffling:.3f} by shuffling, in {whole:.1f} s"
    )
    print(f"  ssearch36 passes {wrong:.1%} of unrelated pairs at E ≤ 0.01")
    print(f"  gain over shuffling: {found - by_shuffling:+.3f} (goal ≥ +0.200)")
    print(
        f"  speed: {whole / seconds:.0f}×, or {working / seconds:.0f}× less launches (goal ≥ 10×)"
    )


def false_positives(title, kinds):
    print(f"Unrelated pairs called related, of {PAIRS}: {title} (goal ≤ 1%)")
    for alphabet, members in kinds.items():
        for kind in members:
            queries, targets = populations.unrelated_pairs(kind, alphabet, PAIRS, seed=100)
            alone = [run(only(queries, k), only(targets, k)).related[0] for k in range(PAIRS)]
            # Among 59 other populations, so that the Markov models can learn little.
            crowded = []
            for seed in range(PAIRS // 60):
                result = run(*populations.unrelated_pairs(kind, alphabet, 60, seed=200 + seed))
                crowded += result.related[result.query == result.target].tolist()
            print(
                f"  {kind.__name__:20} alone {np.mean(alone):.1%}, crowded {np.mean(crowded):.1%}"
            )


def true_homologues():
    print("Pairs within protein families that are called related")
    paths = [Path(__file__).parents[2] / "resources" / "examples" / "fn3.sto"]
    if data := os.environ.get("MOTIFSTUDIO_DATA"):
        paths += [Path(data, name) for name in ("formats/globins45.ali", "classic/adh.fa")]
    for path in paths:
        family = read_file(path).content
        result = run(family, family)
        print(f"  {path.name:20} {result.related.mean():.1%} of {len(result):,}")


if __name__ == "__main__":
    run(*populations.families(0)[:2])
    experiment(int(sys.argv[1]) if sys.argv[1:] else 10)
    false_positives("kinds that the defaults were tuned on", populations.TUNED_ON)
    false_positives("other kinds", populations.HELD_OUT)
    true_homologues()
