import itertools
import math
from functools import cache

import numpy as np
import pytest

from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.compression import cells, experts, machine, repeats, substitution
from motifstudio.engine.compression.coded import Concatenation
from motifstudio.engine.compression.layout import universal_bits
from motifstudio.engine.compression.packed_bases import Strands

RATES = np.array(
    [[0.1, 0.2], [0.3, 0.6], [0.1, 0.3], [0.2, 0.4], [0.3, 0.6], [0.1, 0.4], [0.7, 0.5]]
)
BASES = np.array([0.4, 0.1, 0.2, 0.3])


def random_bases(count, seed=0):
    return np.random.default_rng(seed).integers(4, size=count, dtype=np.uint8)


def by_experts(codes, given=0):
    codes = np.array(codes, np.uint8)
    return experts.code(Concatenation(codes, np.array([0, given, len(codes)]), given), Progress())


def by_machine(codes, rates=RATES, given=0, sparse=False):
    codes = np.array(codes, np.uint8)
    strands = Strands.of(codes, Progress())
    surprise = -np.log2(np.append(BASES, np.ones(20)))[codes]
    bands = (
        cells.near_matches(strands, given, surprise, Progress())
        if sparse
        else cells.everywhere(strands)
    )
    letters = machine.Letters(strands, surprise, substitution.similar(4))
    return repeats.explain(letters, rates, bands, given, Progress())


def told_as_a_story(text):
    """The machine's probability of a text, by following every choice that it could make."""
    start, reverse, end, gap, extend, change, redraw = RATES

    @cache
    def free(i):
        if i == len(text):
            return 1.0
        copies = sum(
            start[kind] * share / i * step(i, kind, source, way)
            for kind in range(2)
            for way, share in [(1, 1 - reverse[kind]), (-1, reverse[kind])]
            for source in range(i)
        )
        return copies + (1 - start.sum() if i else 1) * BASES[text[i]] * free(i + 1)

    @cache
    def step(i, kind, source, way):
        base = text[source] if way == 1 else 3 - text[source]
        transition = {0: 2, 2: 0, 1: 3, 3: 1}[base]
        emits = (1 - change[kind]) * (text[i] == base) + change[kind] * (
            (1 - redraw[kind]) * (text[i] == transition) + redraw[kind] * BASES[text[i]]
        )
        if i + 1 == len(text) or source + way < 0:
            return emits * free(i + 1)
        state = i + 1, kind, source + way, way
        gapped = (insert(*state) + delete(*state)) / 2
        goes_on = (1 - gap[kind]) * step(*state) + gap[kind] * gapped
        return emits * (end[kind] * free(i + 1) + (1 - end[kind]) * goes_on)

    def insert(i, kind, source, way):
        state = i + 1, kind, source, way
        if i + 1 == len(text):
            return BASES[text[i]]
        return BASES[text[i]] * (extend[kind] * insert(*state) + (1 - extend[kind]) * step(*state))

    def delete(i, kind, source, way):
        if not 0 <= source + way < i:
            return step(i, kind, source, way)
        state = i, kind, source + way, way
        return extend[kind] * delete(*state) + (1 - extend[kind]) * step(*state)

    return free(0)


@pytest.mark.parametrize("seed", range(6))
def test_the_machine_sums_every_path(seed):
    text = random_bases(12, seed).tolist()
    assert by_machine(text).costs.sum() == pytest.approx(-math.log2(told_as_a_story(text)))


@pytest.mark.parametrize("context", [[], [2], [0, 4 + 11, 3]])
def test_the_machines_probabilities_sum_to_one(context):
    texts = itertools.product(range(4), repeat=5)
    costs = [by_machine([*context, *text], given=len(context)).costs.sum() for text in texts]
    assert np.exp2(np.negative(costs)).sum() == pytest.approx(1)


@pytest.mark.parametrize("context", [[3], [0, 30, 7, 0]])
def test_the_machines_probabilities_sum_to_one_for_protein(context):
    rates, total = RATES.copy(), 0
    rates[machine.REVERSE] = 0
    for text in itertools.product(range(20), repeat=2):
        strands = Strands.of(np.array([*context, *text], np.uint8), Progress(), 20)
        surprise = np.full(len(strands.text), math.log2(20))
        letters = machine.Letters(strands, surprise, substitution.similar(20))
        fit = repeats.explain(letters, rates, cells.everywhere(strands), len(context), Progress())
        total += 2 ** -fit.costs.sum()
    assert total == pytest.approx(1)


def test_an_ambiguous_letter_leaves_the_sum_at_one():
    texts = itertools.product(range(4), repeat=4)
    costs = [by_machine([*text[:2], 15, *text[2:]]).costs.sum() for text in texts]
    assert np.exp2(np.negative(costs)).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    "choice", [machine.REVERSE, machine.EXTEND, machine.CHANGE, machine.REDRAW]
)
def test_expected_counts_are_the_slope_of_the_likelihood(choice):
    text, nudge = random_bases(30), np.zeros_like(RATES)
    nudge[choice, 1] = 1e-6
    slope = (by_machine(text, RATES - nudge).costs - by_machine(text, RATES + nudge).costs).sum()
    yes, no = by_machine(text).counts[choice, 1]
    rate = RATES[choice, 1]
    assert slope * math.log(2) / 2e-6 == pytest.approx(yes / rate - no / (1 - rate), rel=1e-4)


def test_blocks_do_not_change_the_sum(monkeypatch):
    text = random_bases(200)
    whole = by_machine(text).costs
    monkeypatch.setattr(cells, "_CELLS_A_BLOCK", 1000)
    assert by_machine(text).costs == pytest.approx(whole)


def test_leaving_out_cells_costs_a_little_and_never_gains():
    original = random_bases(400)
    copy = np.delete(original, [100, 101, 102, 250])
    copy[::9] ^= 2
    text = np.concatenate([original, random_bases(100, 1), copy, 3 - original[:-150:-1]])
    exact, sparse = (by_machine(text, repeats.USUAL_RATES, sparse=s).costs.sum() for s in (0, 1))
    assert exact <= sparse < exact + 5


def test_whole_repeats_messages_obey_the_kraft_inequality():
    texts = map("".join, itertools.product("ACGT", repeat=4))
    coded = [repeats.code(Sequences.from_strings([text], DNA), None, Progress()) for text in texts]
    assert sum(2**-each.message.total_bits for each in coded) < 1


def test_a_rate_is_stated_only_as_precisely_as_pays():
    counts = np.zeros((*RATES.shape, 2))
    rates, unstated = repeats.stated(counts, repeats.USUAL_RATES)
    assert unstated == RATES.size and rates == pytest.approx(repeats.USUAL_RATES)
    counts[machine.CHANGE, 0] = 20, 80
    _, rough = repeats.stated(counts, repeats.USUAL_RATES)
    rates, fine = repeats.stated(1000 * counts, repeats.USUAL_RATES)
    assert unstated < rough < fine
    assert rates[machine.CHANGE, 0] == pytest.approx(0.2, abs=0.003)


@pytest.mark.parametrize("primed", [False, True])
def test_the_experts_probabilities_sum_to_one(primed):
    stem = random_bases(60).tolist()
    context = [*stem, 15, *stem, *(3 - base for base in stem[:15:-1])] * primed
    texts = itertools.product(range(4), repeat=3)
    bits = [by_experts([*context, *text], len(context)).message.total_bits for text in texts]
    assert np.exp2(np.negative(bits)).sum() == pytest.approx(1, abs=1e-5)  # float32


@pytest.mark.parametrize("cut", [*range(1, 13), 40, 333, 520, 1010, 1500, 2001, 2033, 4100])
def test_later_bases_change_no_earlier_cost(cut):
    stem = random_bases(500)
    hairpins = np.concatenate([stem, 3 - stem[::-1], np.delete(stem, 70), stem, [0, 3] * 40])
    text = np.tile(hairpins, 2).astype(np.uint8)
    altered = np.append(text[:cut], (text[cut:] + 1 + random_bases(len(text) - cut) % 3) % 4)
    assert np.array_equal(by_experts(text).track[:cut], by_experts(altered).track[:cut])


@pytest.mark.parametrize("cut", [3, 9, 505, 512, 530, 1020, 1078, 1600, 2030])
def test_no_base_informs_its_own_cost(cut):
    stem = random_bases(500)
    text = np.concatenate([stem, 3 - stem[::-1], np.delete(stem, 70), stem, [0, 3] * 40])
    chances = []
    for text[cut] in range(4):
        chances.append(2.0 ** -float(by_experts(text).track[cut]))
    assert sum(chances) == pytest.approx(1, abs=1e-3)  # float16


@pytest.mark.parametrize("length", [1000, 100_000])
def test_random_bases_cost_two_bits(length):
    assert 2 <= by_experts(random_bases(length)).message.total_bits / length <= 2.005


def test_the_reading_frame_is_found_on_both_strands():
    chance = np.random.default_rng(0)
    usage = chance.dirichlet(np.full(64, 1.0))
    genes = (chance.choice(64, (150, 300, 1), p=usage) >> [4, 2, 0] & 3).reshape(150, -1)
    spaced = [
        [*(gene if i % 2 else 3 - gene[::-1]), *[0] * (i % 3)] for i, gene in enumerate(genes)
    ]
    entropy = -(usage * np.log2(usage)).sum() / 3
    assert by_experts(np.concatenate(spaced)).track[-40_000:].mean(dtype=float) < entropy + 0.04


def test_the_code_for_lengths_is_decodable():
    assert 0.8 < sum(2 ** -universal_bits(number) for number in range(1, 10_000)) < 1
