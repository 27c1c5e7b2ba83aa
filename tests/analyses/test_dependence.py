import itertools

import numpy as np
import pytest

from motifstudio.analyses import dependence
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models import pairs
from tests.benchmarks import hmm as benchmark

WEIRD = Sequences.from_strings(["WEIRD"] * 60 + ["WEIQH"] * 40, PROTEIN)


def information(first, second):
    joint = np.zeros((20, 20))
    np.add.at(joint, (first, second), 1 / len(first))
    independent, seen = np.outer(joint.sum(axis=1), joint.sum(axis=0)), joint > 0
    return (joint[seen] * np.log2(joint[seen] / independent[seen])).sum()


def corrected(first, second):
    return pairs.associations(np.array([first, second], np.uint8), 20, Progress()).information[0, 1]


def test_the_correction_is_the_mean_over_every_pairing():
    first, second = [0, 0, 0, 0, 1, 1, 2], [0, 0, 0, 0, 0, 1, 3]
    chance = np.mean([information(first, order) for order in set(itertools.permutations(second))])
    assert corrected(first, second) == pytest.approx(information(first, second) - chance, abs=1e-6)


def test_independent_columns_have_no_information_on_average():
    random = np.random.default_rng(0)
    for depth in (30, 300, 6000):
        letters = random.integers(20, size=(30, depth), dtype=np.uint8)
        found = pairs.associations(letters, 20, Progress()).information
        assert abs(found.mean()) < 0.02 * information(*letters[:2])


def test_weird():
    found = dependence.run(WEIRD, Progress())
    assert np.argwhere(found.significant).tolist() == [[3, 4], [4, 3]]
    assert found.information[3, 4] == pytest.approx(0.971, abs=0.01)
    assert found.summary == (
        "Positions 4 and 5 depend on each other; a tree of 1 edge saves 93 bits over the matrix."
    )
    assert found.table()["tree_edge_saves_bits"][-1] == pytest.approx(found.saved_bits)

    pair = dependence.pair(WEIRD, 4, 3)
    assert (pair.first_letters, pair.second_letters) == ("RQ", "DH")
    assert pair.seen.tolist() == [[60, 0], [0, 40]]
    assert pair.predicted.ravel() == pytest.approx([0.36, 0.24, 0.24, 0.16], abs=1e-15)
    assert [phantom.sentence for phantom in pair.phantoms] == [
        "R then H: predicted 24%, seen 0 of 100",
        "Q then D: predicted 24%, seen 0 of 100",
    ]


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (["A-", "-C"], "No sequence has a letter at both"),
        (["AC", "AG"], "never varies"),
        (["AC", "GT"] * 2, "No expected combination is missing"),
    ],
)
def test_a_pair_without_phantoms_says_why(rows, sentence):
    pair = dependence.pair(Sequences.from_strings(rows, DNA), 0, 1)
    assert pair.phantoms == ()
    assert sentence in pair.summary


@pytest.mark.parametrize("source", ["donors", "fn3"])
def test_shuffled_columns_are_rarely_called_dependent(source):
    seed = benchmark.read_seed(benchmark.FN3)
    rows = benchmark.donors() if source == "donors" else list(map(seed.text, range(len(seed))))
    alphabet = DNA if source == "donors" else PROTEIN
    shuffles = (
        Sequences.from_strings(benchmark.shuffled_apart(rows, n), alphabet) for n in range(40)
    )
    assert sum(dependence.run(s, Progress()).significant.any() for s in shuffles) <= 5


def test_a_weak_distant_coupling_is_found_among_noise():
    random = np.random.default_rng(2)
    rows = random.choice(list("ACGT"), (500, 40))
    rows[:120, 37] = rows[:120, 2]
    found = dependence.run(Sequences.from_strings(list(map("".join, rows)), DNA), Progress())
    assert np.argwhere(np.triu(found.q_values < 0.01)).tolist() == [[2, 37]]
    assert [sorted(edge[:2]) for edge in found.edges] == [[2, 37]]


def test_too_wide_an_alignment_is_refused():
    with pytest.raises(UserError, match="2,000 columns"):
        dependence.run(Sequences.from_strings(["A" * 2001] * 2, DNA), Progress())
