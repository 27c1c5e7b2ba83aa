"""Made-up sequences of low complexity, related and not, for the alignment tests and benchmark."""

from bisect import bisect

import numpy as np

from motifstudio.engine.alphabet import DNA
from motifstudio.engine.sequences import Sequences

AT_RICH = np.array(
    [
        [0.28, 0.01, 0.01, 0.7],
        [0.49, 0.01, 0.01, 0.49],
        [0.49, 0.01, 0.01, 0.49],
        [0.7, 0.01, 0.01, 0.28],
    ]
)
MUTATIONS = (30, 40, 50, 60, 80)


def as_sequences(codes, alphabet=DNA):
    return Sequences.from_strings([alphabet.decode(np.array(c, np.uint8)) for c in codes], alphabet)


def chain(rng, transitions, length):
    contexts, size = transitions.shape
    edges, context, codes = transitions.cumsum(axis=1).tolist(), rng.integers(contexts), []
    for draw in rng.random(length).tolist():
        codes.append(min(bisect(edges[context], draw), size - 1))
        context = (context * size + codes[-1]) % contexts
    return codes


def mixed(rng, length):
    """The population of Powell, Allison and Dix: segments of 20±10, half uniform, half AT-rich."""
    codes = []
    while len(codes) < length:
        span = rng.integers(10, 31)
        codes += (
            chain(rng, AT_RICH, span) if rng.random() < 0.5 else list(rng.integers(4, size=span))
        )
    return codes[:length]


def mutated(rng, codes, mutations, size=4):
    """60% changes, 20% insertions and 20% deletions; new letters are uniform."""
    codes = list(codes)
    for kind in rng.random(mutations):
        place = rng.integers(len(codes))
        if kind < 0.6:
            codes[place] = (codes[place] + rng.integers(1, size)) % size
        elif kind < 0.8:
            codes.insert(place, rng.integers(size))
        else:
            del codes[place]
    return codes


def families(seed):
    """Ten parents, 25 children of each, and whether each (parent, child) pair is related."""
    rng = np.random.default_rng(seed)

    def flanked(core):
        return mixed(rng, rng.integers(50, 101)) + core + mixed(rng, rng.integers(50, 101))

    cores = [mixed(rng, rng.integers(90, 151)) for _ in range(10)]
    children = [flanked(mutated(rng, core, n)) for core in cores for n in MUTATIONS * 5]
    truth = np.arange(10)[:, None] == np.arange(250) // 25
    return as_sequences(map(flanked, cores)), as_sequences(children), truth.ravel()
