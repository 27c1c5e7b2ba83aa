"""The four models side by side, on data whose dependence is known."""

import itertools
from collections import Counter

import numpy as np
import pytest

from motifstudio.analyses import build_hmm, motif_models, score
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models import tree
from motifstudio.engine.models.hmm import branching
from motifstudio.engine.models.interface import MODEL_NAMES
from tests.benchmarks import hmm as benchmark


def fit(rows, alphabet=DNA):
    return motif_models.run(Sequences.from_strings(rows, alphabet), Progress())


def costs(models, name, text):
    codes = models.alignment.alphabet.encode(text.encode())
    return motif_models.letter_costs(models, name, codes, Progress())


def totals(models):
    return {message.name: message.total_bits for message in models.messages}


@pytest.fixture(scope="module")
def weird():
    return fit(["WEIRD"] * 60 + ["WEIQH"] * 40, PROTEIN)


@pytest.mark.parametrize("spacer", [0, 10, 80])
@pytest.mark.parametrize("noisy", [False, True])
def test_the_branched_model_handles_coupling_and_insertion_at_once(spacer, noisy):
    margins = benchmark.weird_margins(spacer, noisy)
    assert min(margins) >= 4


def test_the_matrix_and_the_profile_each_have_their_fault(weird):
    assert weird["branched"].shares == pytest.approx([0.6, 0.4], abs=0.01)
    assert costs(weird, "profile", "WEIRH").bits > costs(weird, "profile", "WEIRD").bits - 1
    assert costs(weird, "tree", "WEIRH").bits < costs(weird, "tree", "WEIRD").bits - 4
    assert costs(weird, "matrix", "WETIRD").bits < 0 < costs(weird, "profile", "WETIRD").bits
    assert weird.summary.startswith("The tree model (1 edge) describes the alignment in 162 bits")


@pytest.mark.parametrize("name", MODEL_NAMES)
@pytest.mark.parametrize("text", ["", "W", "WERD", "WEIXH", "GGWETIQHG", "RD"])
def test_letter_costs_add_up_to_the_score(weird, name, text):
    found = costs(weird, name, text)
    queries = Sequences.from_strings([text], PROTEIN)
    settings = score.ScoreSettings(model=name)
    (record,) = score.run(weird.alignment, queries, settings, Progress()).records()
    remainders = found.remainders
    assert found.letter_bits.sum() + sum(remainders.values()) == pytest.approx(record["bits"])
    assert 0 <= remainders.get("other alignments", 0) < 4
    assert [None if c is None else c + 1 for c in found.columns] == record["columns"]


def test_letter_costs_tell_insertions_from_flanks(weird):
    found = costs(weird, "branched", "GWETIQH")
    assert (found.flanking.nonzero()[0].tolist(), found.inserted.nonzero()[0].tolist()) == (
        [0],
        [3],
    )
    assert (found.lane, found.letter_bits[0], found.letter_bits.argmin()) == (1, 0, 3)
    assert costs(weird, "profile", "WERD").remainders["deletions"] < -5


def test_only_models_without_dependence_generate_phantoms(weird):
    for name, share in zip(MODEL_NAMES, (0.48, 0.02, 0.48, 0), strict=True):
        made = motif_models.generated(weird, name, 1000, seed=1)
        assert made.share == pytest.approx(share, abs=0.05)
        last_two = [made.columns.index(3), made.columns.index(4)]
        for text, marks in zip(made.texts, made.never_seen, strict=True):
            phantom = "".join(text[i] for i in last_two) in ("RH", "QD")
            assert marks.nonzero()[0].tolist() == last_two * phantom
    with pytest.raises(UserError, match="from 1 to"):
        motif_models.generated(weird, "tree", 0, seed=1)


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_sequences_are_generated_as_often_as_they_are_scored(name):
    models = fit(["AC-T"] * 50 + ["GT-T"] * 30 + ["GTAT"] * 10 + ["A--T"] * 10)
    made = Counter(
        t.replace("-", "") for t in motif_models.generated(models, name, 20_000, 0).texts
    )
    texts, counts = zip(*made.most_common(4), strict=True)
    settings, queries = score.ScoreSettings(model=name), Sequences.from_strings(texts, DNA)
    scores = score.run(models.alignment, queries, settings, Progress()).scores
    assert np.exp2(scores.log2_probability) == pytest.approx(np.array(counts) / 20_000, abs=0.012)


def test_the_trees_probabilities_sum_to_one():
    sites = Sequences.from_strings([text[:3] + text[5:] for text in benchmark.donors()], DNA)
    words = Sequences.from_strings(list(map("".join, itertools.product("ACGT", repeat=7))), DNA)
    scores = score.run(sites, words, score.ScoreSettings(model="tree"), Progress()).scores
    assert np.exp2(scores.log2_probability).sum() == pytest.approx(1)


def test_splice_donors_depend_until_their_columns_are_shuffled():
    bits = totals(fit(benchmark.donors()))
    assert bits["matrix"] - max(bits["tree"], bits["branched"]) > 100
    for seed in range(3):
        apart = fit(benchmark.shuffled_apart(benchmark.donors(), seed))
        assert (apart.best, len(apart["branched"].lanes)) == ("matrix", 1)


def test_both_parts_of_every_message_are_paid_for():
    for message in motif_models.run(benchmark.read_seed(benchmark.FN3), Progress()).messages:
        assert 0 < 5 * message.model_bits < message.data_bits


@pytest.mark.parametrize("kinds", [1, 2, 3, 5])
def test_the_planted_number_of_lanes_is_found(kinds, monkeypatch):
    monkeypatch.setattr(branching, "_SAMPLED_CELLS", 8000)
    random = np.random.default_rng(kinds)
    truth = random.integers(kinds, size=600)
    rows = random.choice(list("ACGT"), (kinds, 16))[truth]
    rows = np.where(random.random(rows.shape) < 0.2, random.choice(list("ACGT"), rows.shape), rows)
    alignment = Sequences.from_strings(list(map("".join, rows)), DNA)
    result = build_hmm.run(alignment, build_hmm.HmmSettings(), Progress())
    assert len(result.lanes) == kinds
    pairings = Counter(zip(truth, result.row_lanes, strict=True))
    assert sum(count for _, count in pairings.most_common(kinds)) > 0.97 * 600


def test_an_insertion_can_be_what_a_lane_is_about():
    models = fit(["ACGTTTGCA"] * 40 + ["ACG--TGCC"] * 60)
    assert len(models["branched"].lanes) == 2
    assert (
        costs(models, "branched", "ACGTTTGCA").bits
        > costs(models, "branched", "ACGTTTGCC").bits + 4
    )


def test_a_wide_alignment_keeps_its_edges_among_the_variable_columns(monkeypatch):
    monkeypatch.setattr(tree, "MOST_LINKED_COLUMNS", 2)
    models = fit(["AAAAAA"] * 50 + ["ACAAAG"] * 49 + ["TCATAG"])
    assert [sorted(edge[:2]) for edge in models["tree"].edges] == [[1, 5]]


@pytest.mark.parametrize("rows", [["A"], ["A", "C"], ["NN", "NN"], ["A-", "-C", "--"], ["RY"] * 9])
def test_the_smallest_alignments_have_models(rows):
    models = fit(rows)
    assert np.isfinite(list(totals(models).values())).all()
    assert all(motif_models.generated(models, name, 3, 0).share == 0 for name in MODEL_NAMES)
