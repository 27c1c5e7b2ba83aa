"""The recurrences against every alignment listed one by one, and against plain logarithms."""

from itertools import product

import numpy as np
import pytest
from Bio import Align
from Bio.Align import substitution_matrices

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.progress import Progress
from motifstudio.engine.pairwise import population, posterior
from motifstudio.engine.pairwise.pairs import Aligner
from motifstudio.engine.pairwise.scoring import PairHmm, Profiles
from motifstudio.engine.pairwise.shuffling import shuffling_test
from tests.populations import as_sequences, mixed, mutated

DESCENT = PairHmm.usual(DNA, None)
MOVES = DESCENT.moves
WEIGHTS = {
    "PP": MOVES.stay,
    **dict.fromkeys(["PX", "PY"], MOVES.open),
    **dict.fromkeys(["XX", "YY"], MOVES.extend),
    **dict.fromkeys(["XP", "YP"], MOVES.close),
}
STEPS = {"P": (1, 1), "X": (1, 0), "Y": (0, 1)}
# Factors are single precision, and their logarithms are rounded again.
ROUNDING = 1e-5


def random_profiles(rng, lengths):
    codes = rng.integers(5, size=sum(lengths)).astype(np.uint8)
    factors = rng.lognormal(0.3, 0.8, (len(codes), 5)).astype(np.float32)
    return Profiles(codes, np.cumsum([0, *lengths]), factors)


def aligner(profiles, local):
    return Aligner(profiles, profiles.in_bits(Progress()), MOVES, local)


def pair_odds(x, y):
    return x.factors[:, y.codes].astype(float) * y.factors[:, x.codes].T


def every_alignment(odds, local):
    """Each alignment's odds and path."""

    def extend(weight, state, path):
        i, j = path[-1]
        if local and state == "P":
            yield weight, path
        if not local and (i, j) == odds.shape:
            yield weight * WEIGHTS[state + "P"], path
        for following, (down, across) in STEPS.items():
            if state + following in WEIGHTS and i + down <= len(odds) and j + across <= len(odds.T):
                step = WEIGHTS[state + following] * (odds[i, j] if following == "P" else 1)
                yield from extend(weight * step, following, [*path, (i + down, j + across)])

    if not local:
        return list(extend(1.0, "P", [(0, 0)]))
    cells = np.ndindex(odds.shape)
    return [a for i, j in cells for a in extend(odds[i, j], "P", [(i, j), (i + 1, j + 1)])]


def ends_charge(n, m):
    return 2 * np.log2(min(n, m)) - 1 + np.log2(max(n, m))


@pytest.mark.parametrize("local", [True, False])
def test_every_pair_of_a_ragged_batch_agrees_with_enumeration(local):
    lengths = [1, 5, 3, 4, 2, 5, 1, 3, 4, 5, 2]
    profiles = random_profiles(np.random.default_rng(1), lengths)
    # A sequence against itself would have two best alignments, mirror images.
    few_against_many = np.argwhere(1 - np.eye(3, 11))
    for pairs in (few_against_many, few_against_many[:, ::-1]):
        bits = aligner(profiles, local).related_bits(pairs, Progress())
        ends = aligner(profiles, local).best_ends(pairs, Progress())
        for (a, b), own_bits, own_ends in zip(pairs, bits, ends, strict=True):
            listed = every_alignment(pair_odds(profiles.one(a), profiles.one(b)), local)
            charge = ends_charge(lengths[a], lengths[b]) * local
            assert own_bits == pytest.approx(np.log2(sum(w for w, _ in listed)) - charge)
            path = max(listed)[1]
            assert own_ends.T.tolist() == [list(path[0]), list(path[-1])]


@pytest.mark.parametrize("local", [True, False])
@pytest.mark.parametrize("lengths", [(1, 1), (1, 4), (6, 4), (5, 7), (9, 3)])
def test_path_confidence_and_density_agree_with_enumeration(local, lengths, monkeypatch):
    monkeypatch.setattr(posterior, "_SMALL_TABLE", 0)
    profiles = random_profiles(np.random.default_rng(sum(lengths)), lengths)
    x, y = profiles.one(0), profiles.one(1)
    listed = every_alignment(pair_odds(x, y), local)
    total, paired = sum(weight for weight, _ in listed), np.zeros(lengths)
    for weight, path in listed:
        for cell in np.array(path[:-1])[np.diff(path, axis=0).all(axis=1)]:
            paired[tuple(cell)] += weight / total
    path = max(listed)[1]
    confidence = [
        paired[i, j] if down and across else 1 - (paired[i] if down else paired[:, j]).sum()
        for (i, j), (down, across) in zip(path, np.diff(path, axis=0), strict=False)
    ]

    found = posterior.posterior(x, y, MOVES, local, np.array(path[-1]), Progress())
    assert found.path.tolist() == [list(cell) for cell in path]
    assert found.density == pytest.approx(paired, abs=ROUNDING)
    assert found.confidence == pytest.approx(confidence, abs=ROUNDING)


def sum_in_logarithms(odds, local):
    stay, opening, extend, close = MOVES.in_bits()
    ramp = extend * np.arange(len(odds.T))
    pair, down, across = np.full((3, len(odds.T) + 1), -np.inf)
    pair[0], ended = (-np.inf if local else 0), -np.inf
    for row in [*np.log2(odds), None]:
        across[1:] = np.logaddexp2.accumulate(pair[:-1] + opening - ramp) + ramp
        onward = np.logaddexp2(pair + stay, np.logaddexp2(down, across) + close)
        if row is None:
            break
        down = np.logaddexp2(pair + opening, down + extend)
        pair = np.append(-np.inf, np.logaddexp2(onward[:-1], 0 if local else -np.inf) + row)
        ended = np.logaddexp2(ended, np.logaddexp2.reduce(pair))
    return ended - ends_charge(*odds.shape) if local else onward[-1]


@pytest.mark.parametrize("local", [True, False])
def test_sums_far_beyond_the_range_of_a_float(local):
    rng = np.random.default_rng(2)
    short, long = rng.integers(4, size=900).tolist(), rng.integers(4, size=1300).tolist()
    # The better alignment starts in a row where the worse has already passed a thousand bits.
    sequences = as_sequences([short + long, long + short, short[:70]])
    experts = population.fit(sequences, None, True, Progress())
    profiles = Profiles.of([(sequences, experts)], DESCENT, Progress())
    pairs = np.array([[0, 1], [0, 2], [1, 0], [2, 1]])
    expected = [sum_in_logarithms(pair_odds(*map(profiles.one, pair)), local) for pair in pairs]
    assert max(np.abs(expected)) > 1500
    assert aligner(profiles, local).related_bits(pairs, Progress()) == pytest.approx(expected)


@pytest.mark.parametrize("alphabet", [DNA, PROTEIN])
def test_a_letter_given_its_partner_is_a_distribution(alphabet):
    expected = np.random.default_rng(3).dirichlet(np.ones(alphabet.size))
    residues = np.arange(alphabet.size, dtype=np.uint8)
    odds = PairHmm.usual(alphabet, None).odds(residues, np.tile(expected, (alphabet.size, 1)))
    assert expected @ odds == pytest.approx(1)


@pytest.mark.parametrize("local", [True, False])
def test_odds_average_at_most_one_over_all_unrelated_pairs(local):
    """This is what makes odds of 100 a false positive rate of at most 1%."""
    training = as_sequences([mixed(np.random.default_rng(4), 2000)])
    experts = population.fit(training, 1, False, Progress())
    words = as_sequences(product(range(4), repeat=3))
    predictions = enumerate(population.predict(experts, words))
    chances = np.array([expected[np.arange(3), words[k]].prod() for k, expected in predictions])
    assert chances.sum() == pytest.approx(1)
    profiles = Profiles.of([(words, experts)], DESCENT, Progress())
    bits = aligner(profiles, local).related_bits(np.argwhere(np.ones((64, 64))), Progress())
    assert 0.3 < np.outer(chances, chances).ravel() @ np.exp2(bits) <= 1


def test_a_tandem_repeat_is_cheap_and_random_letters_are_not():
    rng = np.random.default_rng(5)
    codes = [*rng.integers(4, size=2500), *[0, 1, 1, 2, 3] * 20, *rng.integers(4, size=2500)]
    sequences = as_sequences([codes])
    experts = population.fit(sequences, None, True, Progress())
    expected = np.concatenate(list(population.predict(experts, sequences)))
    assert expected.sum(axis=1) == pytest.approx(1)
    bits = -np.log2(expected[np.arange(len(codes)), codes])
    assert bits[2500:2600].mean() < 0.4
    assert bits[:2500].mean() == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("alphabet", [DNA, PROTEIN])
def test_the_smith_waterman_score_is_biopythons(alphabet):
    rng = np.random.default_rng(6)
    parent = rng.integers(alphabet.size, size=150).tolist()
    pair = as_sequences([parent, mutated(rng, parent, 50, alphabet.size)], alphabet)
    peer = Align.PairwiseAligner(mode="local")
    if alphabet is DNA:
        peer.match_score, peer.mismatch_score = 5, -4
        peer.open_gap_score, peer.extend_gap_score = -16, -4
    else:
        peer.substitution_matrix = substitution_matrices.load("BLOSUM62")
        peer.open_gap_score, peer.extend_gap_score = -12, -1
    shuffled = shuffling_test(pair[0], pair[1], alphabet, Progress())
    assert shuffled.score == peer.score(pair.text(0), pair.text(1))
    assert len(shuffled.scores) == 200
    assert shuffled.p_value < 1e-6
