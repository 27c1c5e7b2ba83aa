"""Made-up sequences of low complexity, related and not, for the alignment tests and benchmark."""

from bisect import bisect

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.background import background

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


def _draw(rng, probabilities, length):
    return rng.choice(len(probabilities), length, p=probabilities).tolist()


def _plain(rng, length, alphabet=DNA):
    return _draw(rng, background(alphabet), length)


def _tandem(rng, unit, length, noise, size=4):
    codes = np.resize(np.roll(unit, rng.integers(len(unit))), length).tolist()
    return mutated(rng, codes, rng.binomial(length, noise), size)


def _inside(rng, codes, alphabet=DNA):
    before, after = (_plain(rng, rng.integers(20, 150), alphabet) for _ in range(2))
    return before + codes + after


# Each kind draws a population, and returns what makes its members. Two members share nothing but
# the population: the same bias, the same chain or the same repeated unit.


def biased(rng):
    composition = rng.dirichlet(np.full(4, 0.7))
    return lambda: _draw(rng, composition, rng.integers(60, 400))


def markov(rng):
    transitions = rng.dirichlet(np.full(4, 0.4), 4 ** rng.integers(1, 4))
    return lambda: chain(rng, transitions, rng.integers(100, 400))


def microsatellite(rng):
    unit, noise = _plain(rng, rng.integers(1, 7)), rng.uniform(0, 0.15)
    return lambda: _inside(rng, _tandem(rng, unit, rng.integers(20, 150), noise))


def segments(rng):
    return lambda: mixed(rng, rng.integers(150, 400))


def biased_protein(rng):
    composition = rng.dirichlet(2 * background(PROTEIN))
    return lambda: _inside(rng, _draw(rng, composition, rng.integers(20, 120)), PROTEIN)


def repeated_protein(rng):
    unit, noise = _plain(rng, rng.integers(1, 8), PROTEIN), rng.uniform(0, 0.3)
    return lambda: _inside(rng, _tandem(rng, unit, rng.integers(15, 100), noise, 20), PROTEIN)


def isochores(rng):
    compositions = rng.dirichlet(np.full(4, 0.8), 3)
    return lambda: [
        code
        for k in rng.integers(3, size=6)
        for code in _draw(rng, compositions[k], rng.integers(20, 90))
    ]


def homopolymers(rng):
    mean = rng.uniform(2, 8)
    return lambda: np.repeat(_plain(rng, 70), rng.geometric(1 / mean, 70)).tolist()


def chain_islands(rng):
    transitions = rng.dirichlet(np.full(4, 0.3), 4 ** rng.integers(1, 3))
    return lambda: _inside(rng, chain(rng, transitions, rng.integers(40, 120)))


def compound_satellites(rng):
    units = [_plain(rng, rng.integers(2, 7)) for _ in range(3)]
    return lambda: [
        code
        for k in rng.integers(3, size=5)
        for code in _tandem(rng, units[k], rng.integers(20, 60), 0.05)
    ]


def minisatellite(rng):
    unit = _plain(rng, rng.integers(7, 16))
    return lambda: _inside(rng, _tandem(rng, unit, rng.integers(60, 200), 0.08))


def codons(rng):
    usage = rng.dirichlet(np.full(64, 0.25))
    return lambda: [
        c >> shift & 3 for c in _draw(rng, usage, rng.integers(50, 150)) for shift in (4, 2, 0)
    ]


def collagen(rng):
    glycine, rest = PROTEIN.residues.index("G"), rng.dirichlet(6 * background(PROTEIN))
    return lambda: [c for _ in range(rng.integers(20, 80)) for c in (glycine, *_draw(rng, rest, 2))]


def protein_chain(rng):
    transitions = rng.dirichlet(2 * rng.dirichlet(10 * background(PROTEIN)) + 0.01, 20)
    return lambda: chain(rng, transitions, rng.integers(100, 300))


def slippage(rng):
    """Random letters in which short stretches are often doubled."""
    rate = rng.uniform(0.05, 0.3)

    def make():
        codes = _plain(rng, 8)
        while len(codes) < 300:
            codes += codes[-rng.integers(1, 7) :] if rng.random() < rate else _plain(rng, 1)
        return codes

    return make


def poly_a_tails(rng):
    return lambda: (
        _plain(rng, rng.integers(30, 300)) + _tandem(rng, [0], rng.integers(10, 80), 0.03)
    )


def coiled_coil(rng):
    heptad = rng.dirichlet(4 * background(PROTEIN), 7)
    return lambda: [_draw(rng, heptad[k % 7], 1)[0] for k in range(rng.integers(50, 200))]


def residue_runs(rng):
    favourites = _plain(rng, 3, PROTEIN)
    return lambda: [
        code
        for residue in rng.choice(favourites, 4)
        for code in _plain(rng, rng.integers(5, 50), PROTEIN) + [residue] * rng.integers(4, 25)
    ]


TUNED_ON = {
    DNA: [biased, markov, microsatellite, minisatellite, segments],
    PROTEIN: [biased_protein, repeated_protein, collagen],
}
HELD_OUT = {
    DNA: [
        isochores,
        homopolymers,
        chain_islands,
        compound_satellites,
        codons,
        slippage,
        poly_a_tails,
    ],
    PROTEIN: [protein_chain, coiled_coil, residue_runs],
}


def unrelated_pairs(kind, alphabet, count, seed):
    """Queries and targets. Only query k and target k are of one population."""
    rng = np.random.default_rng(seed)
    makers = [kind(rng) for _ in range(count)]
    return [as_sequences([make() for make in makers], alphabet) for _ in range(2)]
