"""The dynamic programmes against the enumeration of every path, and against plain log space."""

import itertools
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models import batches
from motifstudio.engine.models.hmm import decoder, viterbi
from motifstudio.engine.models.hmm.posterior import flows
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, BranchedHmm, ProfileHmm
from motifstudio.engine.models.hmm.tables import Tables


def scorer_of(profile):
    return decoder.Decoder(BranchedHmm.of(profile))


def model(match, transitions, background=(0.25,) * 4):
    transitions[-1, :, DELETE] = 0
    transitions /= transitions.sum(axis=2, keepdims=True)
    transitions[0, DELETE] = 0
    return ProfileHmm(DNA, np.arange(len(match)), match, np.array(background), transitions)


def random_model(length, seed, direct_gap_switches=True):
    random = np.random.default_rng(seed)
    transitions = random.uniform(0.05, 1, (length + 1, 3, 3))
    if not direct_gap_switches:
        transitions[:, INSERT, DELETE] = transitions[:, DELETE, INSERT] = 0
    return model(random.dirichlet([1] * 4, length), transitions, random.dirichlet([9] * 4))


def strict_model(consensus):
    moves = np.array([[0.998, 0.001, 0.001], [0.6, 0.39, 0.01], [0.6, 0.01, 0.39]])
    return model(0.01 + 0.96 * np.eye(4)[consensus], np.tile(moves, (len(consensus) + 1, 1, 1)))


def letters(count, seed):
    return np.random.default_rng(seed).integers(4, size=count, dtype=np.uint8)


def passes(hmm, codes, start, node=0, state=MATCH):
    """Each way on from this state to End: its steps, its odds, and where it stops reading."""
    to_match, to_insert, to_delete = hmm.transitions[node, state]
    moves = []
    if node == hmm.length:
        yield (), to_match, start
    else:
        moves.append((DELETE, node + 1, -1, to_delete))
    if start < len(codes):
        moves.append((INSERT, node, start, to_insert))
        if node < hmm.length:
            meant = DNA.shares[codes[start]] > 0
            odds = hmm.match[node, meant].sum() / hmm.background[meant].sum()
            moves.append((MATCH, node + 1, start, to_match * odds))
    for target, onto, position, odds in moves:
        for steps, rest, end in passes(hmm, codes, start + (position >= 0), onto, target):
            yield ((target, onto, position), *steps), odds * rest, end


def flanked_paths(hmm, codes):
    """Flanks take the place of the first and last insert states, and of the choice to use them."""
    for start in range(len(codes) + 1):
        for steps, odds, _ in passes(hmm, codes, start):
            if INSERT not in (steps[0][0], steps[-1][0]):
                entering = 1 - hmm.transitions[0, MATCH, INSERT]
                yield steps, odds / entering / hmm.transitions[-1, steps[-1][0], MATCH]


@given(st.integers(1, 4), st.text("ACGTRN", max_size=5), st.integers(0, 999), st.booleans())
def test_decoding_agrees_with_every_path_enumerated(length, text, seed, switches):
    hmm, codes = random_model(length, seed, switches), DNA.encode(text.encode())
    decoding = scorer_of(hmm).decode(codes, Progress())

    whole = sum(odds for _, odds, end in passes(hmm, codes, 0) if end == len(codes))
    whole *= np.prod((DNA.shares[codes] > 0) @ hmm.background)
    assert decoding.log2_probability == pytest.approx(np.log2(whole))

    paths = list(flanked_paths(hmm, codes))
    total = sum(odds for _, odds in paths)
    assert decoding.bits == pytest.approx(np.log2(total))

    found = tuple(zip(decoding.states, decoding.nodes, decoding.positions, strict=True))
    best = max(odds for _, odds in paths)
    assert max(odds for steps, odds in paths if steps == found) == pytest.approx(best)

    posterior = defaultdict(float)
    for steps, odds in paths:
        for step in steps:
            posterior[step] += odds / total
    assert decoding.confidence == pytest.approx([posterior[step] for step in found])


@given(st.integers(1, 4), st.text("ACGT", max_size=5), st.integers(0, 999))
def test_expected_counts_agree_with_every_path_enumerated(length, text, seed):
    hmm, codes = random_model(length, seed), DNA.encode(text.encode())
    inner, reading = np.zeros((length + 1, 3, 3)), np.zeros((len(codes) + 1, length))
    for steps, odds in flanked_paths(hmm, codes):
        for (state, node, _), (target, _, _) in itertools.pairwise(steps):
            inner[node, state, target] += odds
        for state, node, position in steps:
            reading[position, node - 1] += odds * (state == MATCH)
    tables, rows = Tables.one_pass(hmm).with_free_flanks(), range(len(codes) + 1)
    found = np.array(list(flows(tables, codes[None], rows, np.zeros(1), Progress())))[..., 0]
    assert found.sum(axis=0)[1:-1] == pytest.approx(inner[1:-1])
    assert found[:, :-1, :, MATCH].sum(axis=2) == pytest.approx(reading)


def test_probabilities_of_all_sequences_sum_to_one():
    transitions = np.random.default_rng(1).uniform(0.3, 1, (3, 3, 3))
    transitions[:, :, INSERT] *= 0.03  # Under 1e-6 is then left for more than seven letters.
    hmm = model(random_model(2, 1).match, transitions, (0.1, 0.2, 0.3, 0.4))
    texts = ["".join(t) for n in range(8) for t in itertools.product("ACGT", repeat=n)]
    scores = scorer_of(hmm).score(Sequences.from_strings(texts, DNA), Progress())
    assert 1 - 1e-6 < np.exp2(scores.log2_probability).sum() < 1


def test_sequences_score_together_as_they_do_alone(monkeypatch):
    scorer = scorer_of(random_model(12, 2))
    texts = [DNA.decode(letters(n * 7 % 90, n)) for n in range(45)]
    alone = [scorer.score(Sequences.from_strings([text], DNA), Progress()) for text in texts]
    # Several batches, each in many calls and many stretches.
    monkeypatch.setattr(batches, "CELLS_PER_CALL", 1000)
    monkeypatch.setattr(viterbi, "_ROOMY_BYTES", 0)
    monkeypatch.setattr(viterbi, "_BYTES_PER_KEPT_NODE", 2)
    together = scorer.score(Sequences.from_strings(texts, DNA), Progress(threads=2))
    for field in ("bits", "log2_probability", "matched", "before"):
        expected = np.concatenate([getattr(scores, field) for scores in alone])
        np.testing.assert_allclose(getattr(together, field), expected, rtol=1e-12)


def log_space_probability(hmm, codes):
    with np.errstate(divide="ignore"):
        moves = np.log2(hmm.transitions)
    run = np.append(0, np.cumsum(moves[1:-1, DELETE, DELETE]))

    def into(target, row):
        return np.logaddexp2.reduce(row + moves[:, :, target], axis=1)

    def with_deletes(row):
        row[1:, DELETE] = run + np.logaddexp2.accumulate(into(DELETE, row)[:-1] - run)
        return row

    row = np.full((hmm.length + 1, 3), -np.inf)
    row[0, MATCH] = 0
    for code in codes:
        old, row = with_deletes(row), np.full_like(row, -np.inf)
        row[1:, MATCH] = into(MATCH, old)[:-1] + np.log2(hmm.match[:, code])
        row[:, INSERT] = into(INSERT, old) + np.log2(hmm.background[code])
    return into(MATCH, with_deletes(row))[-1]


@pytest.mark.parametrize("piece", [slice(0, 0), slice(0, 300), slice(1700, 2000), slice(0, 2000)])
def test_two_thousand_states_do_not_underflow(piece):
    consensus = letters(2000, 3)
    hmm = strict_model(consensus)
    decoding = scorer_of(hmm).decode(consensus[piece], Progress())
    assert decoding.log2_probability == pytest.approx(log_space_probability(hmm, consensus[piece]))
    matched = decoding.nodes[decoding.states == MATCH] - 1
    # A fragment's outermost letters may fit as well across the gap.
    assert np.isin(np.arange(2000)[piece], matched, invert=True).sum() <= 5
    assert np.median(decoding.confidence) > 0.9


def test_a_strong_hit_does_not_hide_an_equal_one_after_it():
    consensus = letters(1000, 4)
    scorer = scorer_of(strict_model(consensus))
    once = scorer.decode(consensus, Progress())
    twice = scorer.decode(np.tile(consensus, 2), Progress())
    assert once.bits > 1900
    assert twice.bits == pytest.approx(once.bits + 1, abs=0.01)
    assert twice.positions[0] == 0
    assert twice.confidence == pytest.approx(0.5, abs=0.01)


def test_a_hit_is_found_in_five_million_bases():
    consensus, genome = letters(24, 5), letters(5_000_000, 6)
    genome[1_234_567 : 1_234_567 + 24] = consensus
    decoding = scorer_of(strict_model(consensus)).decode(genome, Progress())
    assert decoding.positions.tolist() == list(range(1_234_567, 1_234_567 + 24))
    assert decoding.bits == pytest.approx(24 * np.log2(0.97 / 0.25 * 0.998), abs=0.1)
    assert decoding.step_bits == pytest.approx(np.log2(0.97 / 0.25))
    assert decoding.confidence.min() > 0.99
    assert decoding.log2_probability == pytest.approx(5e6 * np.log2(0.25 * 0.39 / 0.99), rel=0.01)


def test_cancelling_stops_the_work():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        scorer_of(random_model(3, 0)).decode(letters(10, 0), progress)


def test_work_past_the_limits_is_refused(monkeypatch):
    scorer, sequences = scorer_of(random_model(3, 0)), Sequences.from_strings(["ACGT"] * 4, DNA)
    monkeypatch.setattr(decoder, "MOST_CELLS", 9)
    with pytest.raises(UserError, match="pieces of at most 3"):
        scorer.score(sequences, Progress())
    monkeypatch.setattr(batches, "MOST_PATH_STEPS", 9)
    with pytest.raises(UserError, match="at most 3 sequences"):
        scorer.score(sequences, Progress())
