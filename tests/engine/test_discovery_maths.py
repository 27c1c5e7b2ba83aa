"""The sampler and its scores against enumeration."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.background import best_shrinkage, shrunk_markov
from motifstudio.engine.discovery.candidates import Cutoff, scan, score, strands_of
from motifstudio.engine.discovery.chance import tail_probabilities
from motifstudio.engine.discovery.copies import DUPLICATE, REPEAT, later_copies
from motifstudio.engine.discovery.local_background import HOLE, RADIUS, LocalModel, local_bits
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.positions import BINS, fit_positions, position_bits
from motifstudio.engine.discovery.posterior import Spans, site_posterior
from motifstudio.engine.discovery.sampler import MotifCandidates, sample
from motifstudio.engine.discovery.site_prior import SitePrior, fit_site_prior
from motifstudio.engine.discovery.text import SearchText
from tests.planting import background, from_rows

PROGRESS = Progress()
EVERY_WINDOW = Cutoff(-np.inf)


PRIORS = {
    "any": SitePrior(0.2),
    "hurdle": SitePrior(0.8, 0.85, density=np.linspace(0.2, 1.8, BINS)),
    "clustered": SitePrior(3.0, 0.3),
    "zero-or-one": SitePrior(1.0, 0.6, single=True),
    "one": SitePrior(1.0, 1.0, single=True),
}


def text_of(sequences):
    usable = sequences.codes < sequences.alphabet.size
    return SearchText.of(sequences, usable, sequences.alphabet is DNA, PROGRESS)


def markov_of(text, order=1):
    return shrunk_markov(text.kmers, (2.0,) * order, text.both_strands)


def model_of(text, pattern, palindromic=False, prior=PRIORS["any"], order=1):
    """A random matrix that is active at each star of the pattern."""
    size = text.sequences.alphabet.size
    counts = 10 * np.random.default_rng(0).dirichlet(np.ones(size), len(pattern))
    counts = (counts + counts[::-1, ::-1]) / 2 if palindromic else counts
    active, markov = np.array([mark == "*" for mark in pattern]), markov_of(text, order)
    return PwmModel(counts, np.full_like(counts, 0.4), active, palindromic, 10.0, markov, prior)


def window(text, start, reverse, width):
    """The letters and their background costs, read on one strand."""
    letters = text.sequences.codes[start : start + width]
    costs = markov_of(text).surprise(text.sequences, start, start + width)
    return (3 - letters[::-1], costs[::-1]) if reverse else (letters, costs)


def log2_letters(text, model, found, chosen):
    """Of some sites' letters, over the background, by the closed formulas."""
    bits = 0.0
    counts = np.zeros_like(model.counts)
    for c in chosen:
        letters, costs = window(text, found.start[c], found.reverse[c], model.width)
        counts[np.arange(model.width), letters] += 1
        bits += costs[model.active].sum()
    columns = list(counts[model.active])
    if model.palindromic:
        half, odd = divmod(len(columns), 2)
        middle = [columns[half][:2] + columns[half][:1:-1]] * odd
        columns = [columns[j] + columns[-1 - j][::-1] for j in range(half)] + middle
        bits -= odd * len(chosen)  # which of the two complementary letters is in the middle
    for column in columns:
        prior = 0.4
        nats = sum(math.lgamma(n + prior) - math.lgamma(prior) for n in column)
        nats += math.lgamma(prior * len(column)) - math.lgamma((column + prior).sum())
        bits += nats / math.log(2)
    return bits


def allowed_sets(spans, single):
    """Each with the number of sequences that it leaves empty."""
    owners = np.unique(spans.sequence)
    options = []
    for owner in owners:
        own = np.flatnonzero(spans.sequence == owner)
        sets = (list(s) for n in range(2 if single else len(own) + 1) for s in combinations(own, n))
        options.append([s for s in sets if (spans.begin[s][1:] >= spans.end[s][:-1]).all()])
    for choice in product(*options):
        yield [c for sites in choice for c in sites], sum(not sites for sites in choice)


@pytest.mark.parametrize(
    ("mode", "pattern", "palindromic"),
    [
        ("any", "***", False),
        ("any", "***", True),
        ("hurdle", "*.*", False),
        ("clustered", "**", True),
        ("zero-or-one", "**.*", False),
        ("one", "***", False),
    ],
)
def test_stationary_distribution_matches_enumeration(mode, pattern, palindromic):
    text = text_of(Sequences.from_strings(["ACGTACG", "TACGNCG", "CGTT"], DNA))
    model = model_of(text, pattern, palindromic, prior := PRIORS[mode])
    found = scan(text, model, EVERY_WINDOW, PROGRESS)
    places = text.places(model.width, found.start)
    spans = Spans(found.start, found.start + model.width, places.sequence)
    prior_bits = prior.window_bits(places, strands_of(model, text))
    marginal, by_count, states = np.zeros(len(prior_bits)), Counter(), []
    for chosen, empty in allowed_sets(spans, prior.single):
        bits = log2_letters(text, model, found, chosen) + prior_bits[chosen].sum()
        weight = 2**bits * prior.empty**empty
        marginal[chosen] += weight
        by_count[len(chosen)] += weight
        states += [math.log2(weight / (prior.empty or 1) ** 3)] if weight else []

    nowhere = np.zeros(len(marginal), bool)
    factor = np.exp2(found.background_bits + prior_bits)
    choices = MotifCandidates(spans, found.letters, factor, ~nowhere)
    run = sample(model, choices, nowhere, 200_000, np.random.default_rng(0), PROGRESS)
    # Some five standard errors, for sweeps that are correlated over a few steps.
    total, tolerance = sum(by_count.values()), 0.01
    assert run.frequency == pytest.approx(marginal / total, abs=tolerance)
    for count, weight in by_count.items():
        assert np.mean(run.site_counts == count) == pytest.approx(weight / total, abs=tolerance)
    assert run.saved_bits.max() == pytest.approx(max(states), abs=1e-4)


@pytest.mark.parametrize("mode", [None, "any", "zero-or-one", "one"])
def test_the_prior_on_sets_of_sites_is_a_code(mode):
    """Its probabilities sum to no more than 1, or a motif could save bits out of nothing."""
    text = text_of(Sequences.from_strings(["ACGTACGTA", "TACG", "CGTAC"], DNA))
    start = scan(text, model_of(text, "***", True), EVERY_WINDOW, PROGRESS).start
    places, total = text.places(3, start), 0
    for chosen, empty in allowed_sets(
        Spans(start, start + 3, places.sequence), mode not in (None, "any")
    ):
        if not (empty and mode == "one"):
            held = np.isin(np.arange(len(start)), chosen).astype(float)
            total += 2 ** fit_site_prior(mode, None, places, 1, held, 3 - empty).bits
    assert 0.5 < total < 1.05


@given(
    st.lists(st.tuples(st.integers(0, 23), st.integers(-90, 90)), min_size=1, max_size=8),
    st.sampled_from(list(PRIORS.values())),
)
def test_the_posterior_matches_enumeration(windows, prior):
    place, bits = np.array(sorted(windows), np.int64).T
    begin = place + 3 * (place // 12)
    spans, weights = Spans(begin, begin + 3, place // 12), np.exp2(bits)
    sets = {
        tuple(s): weights[s].prod() * prior.empty**n for s, n in allowed_sets(spans, prior.single)
    }
    posterior = site_posterior(bits.astype(float), spans, prior, PROGRESS)
    shares = np.array([weight for weight in sets.values() if weight]) / sum(sets.values())
    assert posterior.entropy == pytest.approx(-shares @ np.log2(shares), abs=1e-6)
    for c in range(len(begin)):
        sides = [sum(w for s, w in sets.items() if (c in s) == held) for held in (True, False)]
        if sides[1]:
            assert posterior.log_odds[c] == pytest.approx(math.log2(sides[0] / sides[1]), abs=1e-6)


@pytest.mark.parametrize("length", [9, 70, 300])
def test_a_position_is_learned_and_its_curve_sums_to_one(length):
    random = np.random.default_rng(0)
    text = text_of(from_rows(random.integers(4, size=(200, length))))
    places = text.places(5, starts := np.flatnonzero(text.tracks.max_width >= 5))
    windows = length - 4

    def fit(ranks):
        return fit_positions(places, np.isin(starts, np.arange(200) * length + ranks).astype(float))

    assert fit(random.integers(windows, size=200)).bits < 1
    gathered = fit(np.rint(random.normal(0.7, 0.05, 200) * (windows - 1)))
    assert gathered.bits > 100 and abs(gathered.density.argmax() / BINS - 0.7) < 0.08
    assert np.exp2(position_bits(gathered.density, places)).mean() == pytest.approx(1)


@pytest.mark.parametrize("order", [0, 1])
def test_the_background_learns_the_order_that_made_the_letters(order):
    random = np.random.default_rng(0)
    transitions = random.dirichlet([3] * 4, 4)[[0] * 4 if order == 0 else range(4)]
    sequences = from_rows(background(random, 50, 400, transitions))
    kmers = SearchText.of(sequences, sequences.codes < 4, False, PROGRESS).kmers
    markov = shrunk_markov(kmers, best_shrinkage(kmers, False, None, 5), False)
    assert markov.transitions == pytest.approx(transitions[: 4**order], abs=0.03)


def test_the_local_background_is_a_distribution_made_from_the_surroundings():
    rows = np.tile(np.random.default_rng(1).choice(4, 300, p=[0.1, 0.4, 0.4, 0.1]), (4, 1))
    rows[:, 188:200] = [0, 2] * 6
    markov = markov_of(text_of(from_rows(np.random.default_rng(0).integers(4, size=(9, 99)))))

    def probabilities(at, model):
        changed = rows.copy()
        changed[:, at] = range(4)
        text = text_of(from_rows(changed))
        bits = local_bits(text, markov, model, PROGRESS) - markov.surprise(text.sequences, 0, 1200)
        return np.exp2(bits.reshape(4, 300)[:, at])

    for at in (0, 1, 30, *np.flatnonzero(rows[0] == 1)[40:43] + 1, 299):
        assert probabilities(at, LocalModel(40.0, 40.0)).sum() == pytest.approx(1, abs=1e-5)
    distance = abs(np.arange(300) - 100)
    nearby = np.bincount(rows[0, (distance > HOLE) & (distance <= RADIUS)], minlength=4)
    tilted = markov.transitions[rows[0, 99]] * (nearby / markov.frequencies + 40)
    assert probabilities(100, LocalModel(40.0)) == pytest.approx(tilted / tilted.sum(), abs=1e-5)
    assert probabilities(200, LocalModel())[0] > 0.7


@pytest.mark.parametrize("alphabet", [DNA, PROTEIN])
def test_scan_keeps_just_the_windows_that_reach_the_cutoff(alphabet):
    rows = np.random.default_rng(0).integers(alphabet.size, size=(3, 900))
    rows[1, 200] = alphabet.encode(b"X")[0]
    text = text_of(from_rows(rows, alphabet))
    model, expected = model_of(text, "**.***..*"), {}
    for start, reverse in product(range(rows.size - 8), range(text.strands)):
        letters, costs = window(text, start, reverse, 9)
        if start % 900 <= 891 and letters.max() < alphabet.size:
            bits = (np.log2(model.probabilities[range(9), letters]) + costs)[model.active].sum()
            expected |= {(start, reverse): bits} if bits >= 1 else {}
    found = scan(text, model, Cutoff(1.0), PROGRESS)
    places = zip(found.start, found.reverse, strict=True)
    assert dict(zip(places, score(found, model, PROGRESS), strict=True)) == pytest.approx(expected)
    assert len(expected) > 100


@pytest.mark.parametrize("palindromic", [False, True])
def test_a_held_out_score_is_the_score_without_that_site(palindromic):
    text = text_of(Sequences.from_strings(["ACGCT"], DNA))
    model = model_of(text, "*****", palindromic)
    found = scan(text, model, EVERY_WINDOW, PROGRESS)
    own = 0.7 * np.eye(4)[found.letters[0]]
    own = (own + own[::-1, ::-1]) / 2 if palindromic else own
    taught = replace(model, counts=model.counts + own)
    held_out = score(found, taught, PROGRESS, own=np.full(len(found.start), 0.7))
    assert held_out[0] == pytest.approx(score(found, model, PROGRESS)[0])


@pytest.mark.parametrize("order", [0, 2])
def test_tail_probabilities_match_enumeration(order):
    random = np.random.default_rng(2)
    text = text_of(from_rows(background(random, 20, 200, random.dirichlet([2] * 4, 4))))
    model, markov = model_of(text, "**.***", order=order), markov_of(text, order)
    words = np.array(list(product(range(4), repeat=order + 6)))
    bits = np.zeros(len(words))
    for column in model.columns:
        context = words[:, column : column + order] @ 4 ** np.arange(order)[::-1]
        letter = words[:, column + order]
        bits += np.log2(model.probabilities[column, letter] / markov.transitions[context, letter])
    thresholds = np.linspace(-2, bits.max() + 1, 20)
    found = tail_probabilities(model, thresholds, PROGRESS)
    # Scores are rounded to steps of about 0.01 bit.
    above, below = (
        markov.word_probabilities(order + 6) @ (bits[:, None] >= thresholds + slack)
        for slack in (-0.03, 0.03)
    )
    assert (below - 1e-12 <= found).all() and (found <= above + 1e-12).all()


def random_text(seed, length):
    return DNA.decode(np.random.default_rng(seed).integers(4, size=length, dtype=np.uint8))


def test_later_copies_are_marked_on_either_strand_despite_changes():
    original = random_text(0, 200)
    changed = "".join("A" if at % 25 == 12 else letter for at, letter in enumerate(original))
    mirrored = DNA.decode(3 - DNA.encode(original.encode())[::-1])
    shares_a_motif = random_text(1, 80) + original[50:90] + random_text(2, 80)
    diverged = "".join("A" if at % 5 == 2 and at > 20 else x for at, x in enumerate(original[:100]))
    embedded = random_text(3, 50) + diverged + random_text(4, 50)
    simple = [random_text(seed, 60) + "TG" * 40 + random_text(seed + 1, 60) for seed in (5, 7)]
    texts = [original, changed, mirrored, shares_a_motif, embedded, *simple]
    sequences = Sequences.from_strings(texts, DNA)
    marked = later_copies(sequences, sequences.codes < 4, True, 0, PROGRESS).reshape(-1, 200)
    assert (marked[[1, 2]] == DUPLICATE).all() and not marked[[0, 3, 5, 6]].any()
    assert (marked[4, 55:145] == REPEAT).all() and not marked[4, :40].any()
