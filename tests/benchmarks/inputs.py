"""Made-up inputs of any size. Nothing was tuned on them, and `--seed` makes others."""

import json

import numpy as np

from motifstudio.analyses.match import jaspar
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.formats.jaspar import jaspar as jaspar_text
from tests import planting

BASES = (0.29, 0.21, 0.21, 0.29)


def write(path, rows, alphabet=DNA):
    with path.open("w") as file:
        for index, row in enumerate(rows):
            text = alphabet.decode(np.asarray(row, np.uint8))
            lines = (text[start : start + 80] for start in range(0, len(text), 80))
            file.write(f">s{index}\n" + "\n".join(lines) + "\n")


def genome(path, random, length):
    """A fifth of it is old copies of other parts."""
    codes = random.choice(4, length, p=BASES).astype(np.uint8)
    for source, target in random.integers(length - 500, size=(length // 2500, 2)):
        changed = random.random(500) < 0.08
        codes[target : target + 500] = (codes[source : source + 500] + changed) % 4
    write(path, [codes])


def peaks(path, random, count):
    """Of 100 bases, with a JASPAR motif in three of five."""
    matrices = [m for m in jaspar() if 10 <= m.width <= 14]
    counts = matrices[random.integers(len(matrices))].counts
    matrix = counts / counts.sum(axis=1, keepdims=True)
    made = planting.plant(random, [matrix], 3 * count // 5, count, 100, BASES)
    write(path, made.sequences.rows)


def family(random, count, width=100, alphabet=PROTEIN):
    """Aligned rows from four ancestors, with some gaps."""
    size = alphabet.size

    def mutated(rows, rate):
        return np.where(
            random.random(rows.shape) < rate, random.integers(size, size=rows.shape), rows
        )

    ancestors = mutated(np.tile(random.integers(size, size=width), (4, 1)), 0.2)
    rows = mutated(ancestors[random.integers(4, size=count)], random.beta(1, 2, width))
    rows[random.random(rows.shape) < 0.02] = alphabet.gap
    return rows


def alignment(path, random, count, width=100, alphabet=PROTEIN):
    write(path, family(random, count, width, alphabet), alphabet)


def seed_and_targets(folder, random, count, related_share):
    """A family's alignment of 200 rows, and proteins of which some share hold a member."""
    rows = family(random, 200 + round(count * related_share))
    write(folder / "family.fa", rows[:200], PROTEIN)
    members = [np.r_[random.integers(20, size=20), row[row < 20]] for row in rows[200:]]
    others = random.integers(20, size=(count - len(members), 300))
    write(folder / "targets.fa", [*members, *others], PROTEIN)


def motifs(path, random, count):
    """Also their counts as JSON, for the peers that read no motif files."""
    chosen = [jaspar()[index] for index in random.choice(len(jaspar()), count, replace=False)]
    path.write_text("".join(jaspar_text(chosen)))
    path.with_suffix(".json").write_text(json.dumps({m.name: m.counts.tolist() for m in chosen}))
