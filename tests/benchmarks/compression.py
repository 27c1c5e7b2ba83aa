"""Measures the models of `compare` against their goals, and beside JARVIS3 when it is on PATH.

    MOTIFSTUDIO_DATA=... uv run python -m tests.benchmarks.compression [GENOME ...]

Genomes that are named are measured as well. Times are CPU seconds; those of genomes are for the
whole command, with its start-up and reading.
"""

import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from motifstudio.analyses import compare
from motifstudio.analyses.common import warm_up
from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.reading import read_file
from tests.benchmarks.meter import OURS, cost_of

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"
E_COLI = Path("/usr/share/doc/bowtie/examples/genomes/NC_008253.fna.gz")
JARVIS3_LEVELS = (7, 27)
"""A quick level, and one that comes near its best on bacteria."""


def show(title, value, goal="", met=None):
    print(f"{title:52}{value:>12}   {goal:32}{'' if met is None else 'met' if met else 'MISSED'}")


def at_most(title, value, goal, decimals=4):
    show(title, f"{value:.{decimals}f}", f"at most {goal:.{decimals}f}", value <= goal)


def compared(sequences, models):
    return compare.run(sequences, compare.CompareSettings(models=models), Progress(threads=1))


def rate_and_seconds(sequences, model):
    started = time.process_time()
    comparison = compared(sequences, model)
    return comparison.best.total_bits / comparison.letters, time.process_time() - started


def random_dna(length, seed):
    codes = np.random.default_rng(seed).integers(4, size=length, dtype=np.uint8)
    return Sequences(DNA, codes, np.array([0, length]), ["random"])


def beta_globin():
    sequences = read_file(EXAMPLES / "beta_globin.gb.gz").content
    messages = compared(sequences, "markov0,markov1,markov2,markov3").messages
    for message, goal in zip(messages, (144_262.1, 140_874.9, 140_401.5, 140_666.4), strict=True):
        bits = message.total_bits
        show(f"HUMHBB, {message.name}", f"{bits:.1f}", f"{goal}, within 1", abs(bits - goal) < 1)
    rate, seconds = rate_and_seconds(sequences, "repeats")
    at_most("HUMHBB, repeats, bits a base", rate, 1.730)
    at_most("HUMHBB, repeats, seconds", seconds, 31 / 3, 1)
    print("Skipped the original repeats program: its 31 s were measured once.")


def random_sequences():
    wins = np.mean([compared(random_dna(100, s), None).best.name == "null" for s in range(500)])
    show("The null's wins on 100 random bases", f"{wins:.1%}", "at least 90%", wins >= 0.9)
    for length in (1000, 10_000, 1_000_000):
        rate, _ = rate_and_seconds(random_dna(length, 0), "experts")
        show(f"{length:,} random bases, experts", f"{rate:.5f}", "2 to 2.005", 2 <= rate <= 2.005)


def corpus(folder):
    rates = {}
    for path in sorted(folder.glob("*.fa.gz")):
        sequences, name = read_file(path).content, path.name.split(".")[0]
        for model in ("experts", "repeats"):
            rate, seconds = rate_and_seconds(sequences, model)
            rates.setdefault(model, {})[name] = rate
            show(f"{name}, {model}", f"{rate:.4f}", f"({seconds:.2f} s)")
    finished = len(rates["repeats"])
    show("Corpus sequences that repeats finished", finished, "all 11", finished == 11)
    at_most("HUMGHCSA, repeats", rates["repeats"]["HUMGHCSA"], 0.925)
    show("Corpus mean, repeats", f"{np.mean([*rates['repeats'].values()]):.4f}")
    at_most("Corpus mean, experts", np.mean([*rates["experts"].values()]), 1.660)


def genome(path):
    seconds, _, megabytes, output = cost_of(*OURS, "compare", path, "--models", "experts", "--json")
    facts = json.loads(output)
    rate = facts["models"][0]["total_bits"] / facts["letters"]
    show(f"{path.name}, experts", f"{rate:.4f}", f"({seconds:.1f} s, {megabytes:.0f} MB)")
    if path == E_COLI:
        at_most("  bits a base", rate, 1.870)
        at_most("  megabytes", megabytes, 500, 0)
    if not shutil.which("JARVIS3"):
        print("Skipped JARVIS3: it is not on PATH.")
        return
    codes = read_file(path).content.codes
    with tempfile.TemporaryDirectory() as folder:
        bases = Path(folder) / "bases"
        bases.write_text(DNA.decode(codes[codes < 4]))
        for level in JARVIS3_LEVELS:
            theirs, _, megabytes, _ = cost_of("JARVIS3", "-l", str(level), bases)
            rate = 8 * bases.with_suffix(".jc").stat().st_size / facts["letters"]
            show(f"  JARVIS3 -l {level}", f"{rate:.4f}", f"({theirs:.1f} s, {megabytes:.0f} MB)")
    show(
        "  times faster than the last",
        f"{theirs / seconds:.1f}",
        "at least 2",
        theirs >= 2 * seconds,
    )


if __name__ == "__main__":
    warm_up.by_group()["coding"].run()
    beta_globin()
    random_sequences()
    if "MOTIFSTUDIO_DATA" in os.environ:
        corpus(Path(os.environ["MOTIFSTUDIO_DATA"]) / "corpus")
    else:
        print("Skipped the corpus: MOTIFSTUDIO_DATA is not set.")
    for path in (E_COLI, EXAMPLES / "haemophilus_influenzae.fa.gz", *map(Path, sys.argv[1:])):
        if path.exists():
            genome(path)
        else:
            print(f"Skipped {path}: it is not there.")
