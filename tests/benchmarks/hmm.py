"""Profile HMMs beside HMMER, through pyhmmer: accuracy on curated alignments, then speed.

    uv run python tests/benchmarks/hmm.py [MORE_STOCKHOLM_FILES...]

Both sides run on one thread, and times are CPU seconds of the whole process. Set
OPENBLAS_NUM_THREADS=1, or idle BLAS threads add to them.
"""

import os
import sys
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
from pyhmmer import easel, plan7

from motifstudio.analyses import build_hmm, score
from motifstudio.engine.alphabet import DNA, PROTEIN, RNA
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

FN3 = Path(__file__).parents[2] / "resources" / "examples" / "fn3.sto"
OUTSIDE_SEEDS = ["formats/pfam8.seed.txt", "formats/globins45.ali"]
PROFILE = score.ScoreSettings(model="profile")
THEIR_ALPHABETS = {PROTEIN: easel.Alphabet.amino, DNA: easel.Alphabet.dna, RNA: easel.Alphabet.rna}
SPLITS = 4


def read_seed(path):
    with easel.MSAFile(path, format="stockholm") as file:
        guess, rows = file.guess_alphabet(), list(file.read().alignment)
    alphabet = PROTEIN if guess.is_amino() else RNA if guess.is_rna() else DNA
    return Sequences.from_strings(rows, alphabet)


def subset(sequences, chosen):
    return Sequences.from_strings([sequences.text(i) for i in chosen], sequences.alphabet)


def their_sequences(sequences):
    return [
        easel.TextSequence(name=str(i), sequence=sequences.text(i)) for i in range(len(sequences))
    ]


def their_model(alignment):
    """hmmbuild's model, and the one-based alignment column of each match state."""
    alphabet = THEIR_ALPHABETS[alignment.alphabet]()
    msa = easel.TextMSA(name="seed", sequences=their_sequences(alignment)).digitize(alphabet)
    hmm, _, _ = plan7.Builder(alphabet).build_msa(msa, plan7.Background(alphabet))
    return hmm, np.flatnonzero([mark == "x" for mark in msa.reference]) + 1


def their_block(hmm, sequences):
    return easel.TextSequenceBlock(their_sequences(sequences.ungapped)).digitize(hmm.alphabet)


def their_columns(training, queries):
    """The column that hmmalign gives each residue, or 0."""
    hmm, columns = their_model(training)
    block, aligner = their_block(hmm, queries), plan7.TraceAligner()
    msa = aligner.align_traces(
        hmm, block, aligner.compute_traces(hmm, block), all_consensus_cols=True
    )
    letters = np.array([list(row) for row in msa.alignment])
    is_match = (np.char.isupper(letters) | (letters == "-")).any(axis=0)
    numbers = np.zeros(letters.shape, int)
    numbers[:, is_match] = columns
    return numbers[np.char.isalpha(letters)]


def our_columns(training, queries):
    records = score.run(training, queries, PROFILE, Progress(threads=1)).records()
    return np.array([column or 0 for record in records for column in record["columns"]])


def halves(seed):
    for split in range(SPLITS):
        order = np.random.default_rng(split).permutation(len(seed))
        yield subset(seed, order[::2]), subset(seed, order[1::2])


def curated_columns(alignment):
    return np.nonzero(alignment.rows != alignment.alphabet.gap)[1] + 1


def fragments(alignment):
    """A random third of each row's columns."""
    width = alignment.width
    starts = np.random.default_rng(0).integers(width - width // 3, size=(len(alignment), 1))
    inside = (starts <= np.arange(width)) & (np.arange(width) < starts + width // 3)
    rows = np.where(inside, alignment.rows, alignment.alphabet.gap).astype(np.uint8)
    lettered = np.flatnonzero((rows != alignment.alphabet.gap).any(axis=1))
    return subset(replace(alignment, codes=rows.ravel()), lettered)


def accuracy(paths):
    print(f"Held-out residues in their curated column, mean of {SPLITS} random halves")
    print(f"{'seed':<20}{'rows':>6}{'ours':>10}{'hmmalign':>10}{'fragments':>10}{'hmmalign':>10}")
    for path in paths:
        seed = read_seed(path)
        whole = list(halves(seed))
        shares = [
            np.mean([np.mean(align(a, b) == curated_columns(b)) for a, b in splits])
            for splits in (whole, [(a, fragments(b)) for a, b in whole])
            for align in (our_columns, their_columns)
        ]
        print(f"{path.name:<20}{len(seed):>6}", *(f"{share:>9.1%}" for share in shares))


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def peak_megabytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def family(count, width, alphabet=PROTEIN):
    """Copies of one random sequence, with 30% of the letters redrawn and 3% made gaps."""
    random = np.random.default_rng(width)
    rows = np.tile(random.integers(alphabet.size, size=width, dtype=np.uint8), (count, 1))
    for row in np.array_split(rows, max(count // 1000, 1)):
        chance = random.integers(100, size=row.shape, dtype=np.uint8)
        row[chance < 30] = random.integers(alphabet.size, size=(chance < 30).sum())
        row[chance < 3] = alphabet.gap
    names = [str(i) for i in range(count)]
    return Sequences(alphabet, rows.ravel(), np.arange(count + 1) * width, names)


def score_all(training, queries):
    for _ in score.run(training, queries, PROFILE, Progress(threads=1)).records():
        pass


def build(alignment):
    return build_hmm.run(alignment, build_hmm.HmmSettings(lanes=1), Progress(threads=1))


def speed():
    print(f"\n{'work':<48}{'ours':>8}{'HMMER':>8}{'ratio':>7}")

    def compare(label, ours, theirs):
        print(f"{label:<48}{ours:>8.2f}{theirs:>8.2f}{theirs / ours:>7.1f}")

    for count, width in [(100_000, 20), (20_000, 85), (1_000, 400), (40, 2_000)]:
        queries = family(count, width).ungapped
        training = family(40, width)
        hmm, _ = their_model(training)
        theirs = seconds(plan7.TraceAligner().compute_traces, hmm, their_block(hmm, queries))
        label = f"Align {count:,} sequences to {width:,} states"
        compare(label, seconds(score_all, training, queries), theirs)
    alignment = family(10_000, 500)
    compare("Build from 10,000 × 500", seconds(build, alignment), seconds(their_model, alignment))


def scale():
    print(f"\n{'work':<48}{'seconds':>8}{'MB':>8}")

    def measure(label, work, *arguments):
        cost = f"{seconds(work, *arguments):>8.2f}{peak_megabytes(work, *arguments):>8.0f}"
        print(f"{label:<48}{cost}")

    measure("Build from 100,000 × 2,000", build, family(100_000, 2_000))
    for width in (85, 500, 2_000):
        members = family(40, width)
        label = f"Follow one sequence through {width:,} states"
        measure(label, build_hmm.follow, build(members), members.ungapped[0])
    genome = np.random.default_rng(0).integers(4, size=5_000_000, dtype=np.uint8)
    measure("Follow 5 Mb through 100 states", build_hmm.follow, build(family(40, 100, DNA)), genome)


if __name__ == "__main__":
    seeds = [FN3, *map(Path, sys.argv[1:])]
    if "MOTIFSTUDIO_DATA" in os.environ:
        seeds += [Path(os.environ["MOTIFSTUDIO_DATA"], name) for name in OUTSIDE_SEEDS]
    else:
        print("MOTIFSTUDIO_DATA is not set, so its seeds are skipped.")
    accuracy(seeds)
    speed()
    scale()
