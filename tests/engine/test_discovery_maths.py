"""The sampler and its scores against enumeration."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.candidates import Cutoff, scan, score
from motifstudio.engine.discovery.chains import SearchProblem
from motifstudio.engine.discovery.chance import tail_probabilities
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.repeats import duplicates, simple_repeats
from motifstudio.engine.discovery.sampler import MotifCandidates, sample
from motifstudio.engine.discovery.site_prior import posterior_anr, posterior_zoops
from motifstudio.engine.discovery.text import SearchText
from tests.planting import background, from_rows

PROGRESS = Progress()
EVERY_WINDOW = Cutoff(-np.inf)


def text_of(sequences, order=1):
    usable = sequences.codes < sequences.alphabet.size
    return SearchText.of(sequences, usable, sequences.alphabet is DNA, order, PROGRESS)


def model_of(text, pattern, palindromic=False):
    """A random matrix that is active at each star of the pattern."""
    size = text.sequences.alphabet.size
    counts = 10 * np.random.default_rng(0).dirichlet(np.ones(size), len(pattern))
    counts = (counts + counts[::-1, ::-1]) / 2 if palindromic else counts
    active = np.array([mark == "*" for mark in pattern])
    return PwmModel(
        counts, np.full_like(counts, 0.4), active, palindromic, 10.0, text.null.background
    )


def entrant_of(text, mode, model):
    found = scan(text, model, EVERY_WINDOW, PROGRESS)
    site_prior = SearchProblem(text, mode, expected_sites=2).site_prior(model)
    in_training = np.ones(len(found.start), bool)
    return MotifCandidates(
        model, site_prior, found, found.start, found.start + model.width, in_training
    )


def window(text, start, reverse, width):
    """The letters and their background costs, read on one strand."""
    letters = text.sequences.codes[start : start + width]
    costs = text.null.background.surprise(text.sequences, start, start + width)
    return (3 - letters[::-1], costs[::-1]) if reverse else (letters, costs)


def log2_joint(text, motif, chosen):
    """Of one motif's sites and their letters, over the background, by the closed formulas."""
    model, found, site_prior = motif.model, motif.candidates, motif.site_prior
    bits = -site_prior.choice_bits(found.start[chosen]).sum() - site_prior.number_bits(len(chosen))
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


def allowed_sets(text, motif):
    start, mode = motif.candidates.start, motif.site_prior.mode
    if mode == "any":
        sets = (list(s) for n in range(5) for s in combinations(range(len(start)), n))
        return [s for s in sets if (np.diff(start[s]) >= motif.model.width).all()]
    sequence = text.sequence_of(start)
    options = [
        [*np.flatnonzero(sequence == s), *[None] * (mode != "one")] for s in np.unique(sequence)
    ]
    return [[c for c in choice if c is not None] for choice in product(*options)]


@pytest.mark.parametrize(
    ("mode", "shapes"),
    [
        ("any", [("***", False)]),
        ("any", [("***", True)]),
        ("any", [("*.*", False), ("****", True)]),
        ("zero-or-one", [("**.*", False)]),
        ("zero-or-one", [("***", True), ("**", True)]),
        ("one", [("***", False)]),
    ],
)
def test_stationary_distribution_matches_enumeration(mode, shapes):
    text = text_of(Sequences.from_strings(["ACGTACG", "TACGNCG", "CGTT"], DNA))
    motifs = [entrant_of(text, mode, model_of(text, *shape)) for shape in shapes]
    choices = [[(s, log2_joint(text, e, s)) for s in allowed_sets(text, e)] for e in motifs]
    marginals = [np.zeros(len(motif.begin)) for motif in motifs]
    by_count, states = Counter(), []
    for state in product(*choices):
        spans = sorted(
            (e.begin[c], e.end[c]) for e, (s, _) in zip(motifs, state, strict=True) for c in s
        )
        if all(a[1] <= b[0] for a, b in pairwise(spans)):
            states.append(sum(bits for _, bits in state))
            by_count[len(spans)] += 2 ** states[-1]
            for marginal, (chosen, _) in zip(marginals, state, strict=True):
                marginal[chosen] += 2 ** states[-1]

    empty = [np.zeros(len(motif.begin), bool) for motif in motifs]
    run = sample(motifs, empty, 200_000, np.random.default_rng(0), PROGRESS)
    # Some five standard errors, for sweeps that are correlated over a few steps.
    total, tolerance = sum(by_count.values()), 0.01
    for frequency, marginal in zip(run.frequency, marginals, strict=True):
        assert frequency == pytest.approx(marginal / total, abs=tolerance)
    for count, weight in by_count.items():
        assert np.mean(run.site_counts == count) == pytest.approx(weight / total, abs=tolerance)
    assert run.saved_bits.max() == pytest.approx(max(states), abs=1e-4)


@pytest.mark.parametrize("mode", ["any", "zero-or-one", "one"])
def test_the_prior_on_positions_is_a_code(mode):
    """Its probabilities sum to no more than 1, or a motif could save bits out of nothing."""
    text = text_of(Sequences.from_strings(["ACGTACGTA", "TACG", "CGT"], DNA))
    motif = entrant_of(text, mode, model_of(text, "***"))
    site_prior, start = motif.site_prior, motif.candidates.start
    total = sum(
        2 ** -(site_prior.choice_bits(start[s]).sum() + site_prior.number_bits(len(s)))
        for s in allowed_sets(text, motif)
    )
    assert total == pytest.approx(1) if mode != "any" else 0.8 < total < 1.15


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(1, 5), st.integers(-90, 90)), max_size=8))
def test_competition_matches_enumeration(windows):
    begin, length, bits = np.array(sorted(windows), np.int64).reshape(-1, 3).T.copy()
    end, weights = begin + length, np.exp2(bits)
    sets = [list(s) for n in range(len(begin) + 1) for s in combinations(range(len(begin)), n)]
    sets = [s for s in sets if (begin[s][1:] >= end[s][:-1]).all()]
    posterior = posterior_anr(weights, begin, end, PROGRESS)
    assert posterior.log_total == pytest.approx(
        math.log2(sum(weights[s].prod() for s in sets)), abs=1e-9
    )
    for c in range(len(begin)):
        sides = [sum(weights[s].prod() for s in sets if (c in s) == held) for held in (True, False)]
        assert posterior.log_odds[c] == pytest.approx(math.log2(sides[0] / sides[1]), abs=1e-9)


def test_competition_within_sequences_keeps_extreme_odds():
    weights, sequence = np.exp2([100.0, 3, 2, 5, 5]), np.array([0, 0, 0, 2, 2])
    assert posterior_zoops(weights, sequence, may_be_empty=True).log_odds == pytest.approx(
        [100 - math.log2(13), -97, -98, *[math.log2(32 / 33)] * 2]
    )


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
    text = text_of(from_rows(background(random, 20, 200, random.dirichlet([2] * 4, 4))), order)
    model, markov = model_of(text, "**.***"), text.null.background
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


def test_simple_repeats_are_marked_and_little_else():
    pieces = [random_text(0, 5000), "A" * 20, random_text(1, 50), "CAG" * 9, random_text(2, 50)]
    marked = simple_repeats(Sequences.from_strings(["".join(pieces)], DNA), PROGRESS)
    assert marked[5000:5020].all() and marked[5070:5097].all()
    assert marked.sum() < 47 + 20


def test_later_copies_are_marked_on_either_strand_despite_changes():
    original = random_text(0, 200)
    changed = "".join("A" if at % 25 == 12 else letter for at, letter in enumerate(original))
    mirrored = DNA.decode(3 - DNA.encode(original.encode())[::-1])
    shares_a_motif = random_text(1, 80) + original[50:90] + random_text(2, 80)
    sequences = Sequences.from_strings([original, changed, mirrored, shares_a_motif], DNA)
    marked = duplicates(sequences, True, 0, PROGRESS).reshape(4, 200)
    assert marked.mean(axis=1).tolist() == [0, 1, 1, 0]
