"""The motif models against their goals, and beside HMMER through pyhmmer.

    uv run python -m tests.benchmarks.hmm [MORE_STOCKHOLM_FILES...]

Both sides run on one thread, and times are CPU seconds of the whole process. Set
OPENBLAS_NUM_THREADS=1, or idle BLAS threads add to them.
"""

import os
import re
import sys
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
from pyhmmer import easel, plan7

from motifstudio.analyses import build_hmm, dependence, discover, motif_models, refine, score
from motifstudio.analyses import search as hmm_search
from motifstudio.analyses.discover.tables import findings
from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.background import background
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.locating import total_bits
from motifstudio.engine.models.interface import MODEL_NAMES, numbered

FN3 = Path(__file__).parents[2] / "resources" / "examples" / "fn3.sto"
OUTSIDE_SEEDS = ["formats/pfam8.seed.txt", "formats/globins45.ali"]
PROFILE = score.ScoreSettings(model="profile")
THEIR_ALPHABETS = {PROTEIN: easel.Alphabet.amino, DNA: easel.Alphabet.dna, RNA: easel.Alphabet.rna}
SPLITS = 4
SITE_NAME = re.compile(r"(.*):(\d+)-(\d+)\(([+-])\)")


def goal(label, measured, target, met):
    print(f"{label:<62}{measured:>12}   goal {target:<14}{'met' if met else 'MISSED'}")


def scores_of(rows, texts, model, alphabet=DNA):
    alignment, queries = (Sequences.from_strings(t, alphabet) for t in (rows, texts))
    settings = score.ScoreSettings(model=model)
    return score.run(alignment, queries, settings, Progress(threads=1)).scores


def weird_margins(spacer, noisy):
    """Bits from WEIRD down to WEIRH, WETIRD to WETIRH, and WETIRD to the best unrelated word.

    The spacer stands between the coupled letters; a noisy one differs in every row.
    """
    random, residues = np.random.default_rng(spacer), list(PROTEIN.residues)
    spacers = ["".join(row) for row in random.choice(residues, (101, spacer))]
    spacers = spacers if noisy else spacers[:1] * 101
    rows = [f"WEIR{s}D" for s in spacers[:60]] + [f"WEIQ{s}H" for s in spacers[60:100]]
    words = [f"{head}{spacers[100]}{tail}" for head in ("WEIR", "WETIR") for tail in "DH"]
    unrelated = random.choice(list("ACFGKLMNPSVY"), (200, 6 + spacer))
    bits = scores_of(rows, words + list(map("".join, unrelated)), "branched", PROTEIN).bits
    return bits[0] - bits[1], bits[2] - bits[3], bits[2] - bits[4:].max()


def weird():
    rows = Sequences.from_strings(["WEIRD"] * 60 + ["WEIQH"] * 40, PROTEIN)
    shares = dependence.pair(rows, 3, 4).predicted.ravel().round(12).tolist()
    goal(f"The matrix gives {shares}", "", "exactly", shares == [0.36, 0.24, 0.24, 0.16])
    labels = ("WEIRD over WEIRH", "WETIRD over WETIRH", "WETIRD over unrelated words")
    for spacer, noisy in ((0, False), (50, False), (50, True)):
        for label, bits in zip(labels, weird_margins(spacer, noisy), strict=True):
            apart = f", {spacer} {'random' if noisy else 'conserved'} letters between" * bool(
                spacer
            )
            goal(label + apart, f"{bits:.1f} bits", "4 or more", bits >= 4)


def donors():
    return FN3.with_name("splice_donors.txt").read_text().split()


def shuffled_apart(rows, seed):
    letters = np.random.default_rng(seed).permuted([list(row) for row in rows], axis=0)
    return list(map("".join, letters))


def splice(decoys):
    """Held-out figures are the mean of five five-fold splits."""

    def fit(rows):
        return motif_models.run(Sequences.from_strings(rows, DNA), Progress(threads=1))

    sites = np.array(donors())
    totals = {message.name: message.total_bits for message in fit(donors()).messages}
    for name in MODEL_NAMES:
        costs, areas = [], []
        for seed in range(5):
            for fold in np.array_split(np.random.default_rng(seed).permutation(len(sites)), 5):
                found = scores_of(np.delete(sites, fold).tolist(), [*sites[fold], *decoys], name)
                own, others = np.split(found.log2_probability, [len(fold)])
                costs += list(-own)
                lead = np.sign(own[:, None] - others)
                areas += [(1 + lead.mean()) / 2] if decoys else []
        saved, cost = totals["matrix"] - totals[name], np.mean(costs)
        ranking = f"; area under the ROC curve {np.mean(areas):.4f}" if decoys else ""
        print(f"Splice donors, {name}: saves {saved:.0f} bits; {cost:.3f} held out{ranking}")
        if name == "tree":
            goal("The tree saves", f"{saved:.0f} bits", "100 or more", saved >= 100)
            goal("The tree costs, held out", f"{cost:.3f} bits", "9.49 or less", cost <= 9.49)
    wins = sum(fit(shuffled_apart(donors(), seed)).best == "matrix" for seed in range(20))
    goal("The matrix wins with the columns shuffled apart", f"{wins} of 20", "all", wins == 20)


def opposite(text):
    return text[::-1].translate(str.maketrans("ACGT", "TGCA"))


def planted_with_indels(seed=0, count=200):
    """A site in each sequence, on either strand; two in five have an indel. With their middles."""
    random, texts, middles = np.random.default_rng(seed), [], []

    def noise(length):
        return "".join(random.choice(list("ACGT"), length))

    consensus = noise(18)
    for _ in range(count):
        site = "".join(noise(1) if random.random() < 0.08 else base for base in consensus)
        cut, change = random.integers(7, 11), random.choice([0, 1, 2, -1], p=[0.6, 0.15, 0.1, 0.15])
        site = site[:cut] + noise(max(change, 0)) + site[cut - min(change, 0) :]
        left = random.integers(280)
        texts.append(noise(left) + random.choice([site, opposite(site)]) + noise(280 - left))
        middles.append(left + 9)
    return Sequences.from_strings(texts, DNA), middles


def site_accuracy(sites, middles):
    """Recall and precision."""
    spans = [map(int, SITE_NAME.fullmatch(name).groups()[:3]) for name in sites.names]
    right = {owner for owner, start, end in spans if start - 3 <= middles[owner - 1] <= end + 3}
    return len(right) / len(middles), len(right) / len(sites)


def refinement():
    for seed in range(3):
        sequences, middles = planted_with_indels(seed)
        found = discover.run(
            sequences, discover.DiscoverSettings(motifs=1, sites="any"), Progress(threads=1)
        )
        before = site_accuracy(findings(found).reports[0].alignment(), middles)
        after = site_accuracy(refine.run(found, 0, Progress(threads=1)).alignment, middles)
        label = f"Planted sites found: {before[0]:.0%} by the matrix; {after[1]:.0%} are right"
        goal(label, f"{after[0]:.0%}", "more", after[0] > before[0])


def random_sequences(alphabet, count, length, weights=1):
    shares = background(alphabet) * weights
    codes = np.random.default_rng(1).choice(alphabet.size, count * length, p=shares / shares.sum())
    return numbered(alphabet, codes.astype(np.uint8), np.full(count, length))


def chance_cases():
    site, fn3, bias = family(40, 20, DNA), read_seed(FN3), np.tile([0.4, 1, 2.5, 1], 5)
    palindrome = Sequences.from_strings(["TGTGANNNNNNTCACA"] * 9, DNA)
    return [
        ("20 bases, even DNA", site, random_sequences(DNA, 1, 300_000)),
        ("20 bases, 80% A and T", site, random_sequences(DNA, 1, 300_000, [4, 1, 1, 4])),
        ("a palindrome, short reads", palindrome, random_sequences(DNA, 3000, 100)),
        ("fn3, usual proteins", fn3, random_sequences(PROTEIN, 1000, 300)),
        ("fn3, biased proteins", fn3, random_sequences(PROTEIN, 1000, 300, bias)),
        ("200 states, usual proteins", family(40, 200), random_sequences(PROTEIN, 500, 500)),
    ]


def search(result, targets, max_e_value=1):
    settings = hmm_search.HmmSearchSettings(max_e_value=max_e_value)
    return hmm_search.run(result, targets, settings, Progress(threads=1))


def calibration():
    for label, alignment, targets in chance_cases():
        count = len(search(build(alignment), targets, 100))
        goal(f"Chance hits with E of 100 or less: {label}", count, "50 to 200", 50 <= count <= 200)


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
    gaps = []
    for path in paths:
        seed = read_seed(path)
        whole = list(halves(seed))
        shares = [
            np.mean([np.mean(align(a, b) == curated_columns(b)) for a, b in splits])
            for splits in (whole, [(a, fragments(b)) for a, b in whole])
            for align in (our_columns, their_columns)
        ]
        print(f"{path.name:<20}{len(seed):>6}", *(f"{share:>9.1%}" for share in shares))
        gaps.append(100 * (shares[0] - shares[1]))
    goal("Worst lead over hmmalign", f"{min(gaps):+.1f} points", "-1 or more", min(gaps) >= -1)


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


def forward():
    """HMMER's first two filters are open, so that every sequence reaches its Forward."""
    print("\nForward on 5 million random letters, in billions of cells a second")
    for alphabet, width in [(DNA, 12), (DNA, 50), (PROTEIN, 30), (PROTEIN, 150), (PROTEIN, 400)]:
        training, targets = family(40, width, alphabet), random_sequences(alphabet, 12_500, 400)
        result, (hmm, _) = build(training), their_model(training)
        pipeline = plan7.Pipeline(hmm.alphabet, F1=1, F2=1, bias_filter=False)
        theirs = seconds(pipeline.search_hmm, hmm, their_block(hmm, targets))
        pieces = Batch(targets.codes, targets.offsets[:-1], targets.lengths)
        ours = seconds(total_bits, Decoder(result.model), pieces, Progress(threads=1))
        # A search adds the calibration, the alignments, and for DNA the other strand.
        whole = seconds(search, result, targets) / (2 if alphabet is DNA else 1)
        rates = [len(targets.codes) * width / 1e9 / time for time in (ours, whole, theirs)]
        label = "{} {}: ours {:.2f}, whole search {:.2f}, HMMER {:.2f}".format(
            alphabet.label, width, *rates
        )
        goal(label, f"{theirs / ours:.1f}×", "2× or more", theirs >= 2 * ours)


def underflow():
    members = family(40, 2_000)
    genome = random_sequences(DNA, 1, 5_000_000).codes
    for label, result, codes in [
        ("2,000 states", build(members), members.ungapped[0]),
        ("5 Mb", build(family(40, 100, DNA)), genome),
    ]:
        whole = build_hmm.follow(result, codes).log2_probability
        goal(f"log2 probability with {label}", f"{whole:,.0f}", "finite", np.isfinite(whole))


def scale():
    print(f"\n{'work':<48}{'seconds':>8}{'MB':>8}")

    def measure(label, work, *arguments):
        cost = f"{seconds(work, *arguments):>8.2f}{peak_megabytes(work, *arguments):>8.0f}"
        print(f"{label:<48}{cost}")

    measure("Build from 100,000 × 2,000", build, family(100_000, 2_000))
    for count, width, alphabet in [
        (100_000, 30, DNA),
        (100_000, 200, PROTEIN),
        (200, 1_000, PROTEIN),
    ]:
        rows, size = family(count, width, alphabet), f"{count:,} × {width:,}"
        measure(f"All four models of {size}", motif_models.run, rows, Progress(threads=1))
        measure(f"Dependence in {size}", dependence.run, rows, Progress(threads=1))
    for width in (85, 500, 2_000):
        members = family(40, width)
        label = f"Follow one sequence through {width:,} states"
        measure(label, build_hmm.follow, build(members), members.ungapped[0])
    genome = np.random.default_rng(0).integers(4, size=5_000_000, dtype=np.uint8)
    measure("Follow 5 Mb through 100 states", build_hmm.follow, build(family(40, 100, DNA)), genome)


if __name__ == "__main__":
    seeds = [FN3, *map(Path, sys.argv[1:])]
    decoys = []
    if "MOTIFSTUDIO_DATA" in os.environ:
        data = Path(os.environ["MOTIFSTUDIO_DATA"])
        seeds += [data / name for name in OUTSIDE_SEEDS]
        decoys = (data / "splice" / "decoys.txt").read_text().split()
    else:
        print("MOTIFSTUDIO_DATA is not set, so its seeds and decoys are skipped.")
    weird()
    splice(decoys)
    accuracy(seeds)
    refinement()
    calibration()
    underflow()
    forward()
    speed()
    scale()
