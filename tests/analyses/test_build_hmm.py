import subprocess
import sys

import numpy as np
import pytest

from motifstudio.analyses.build_hmm import HmmSettings, follow, posterior, run, transition_counts
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models import columns
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH
from tests.benchmarks import hmm as benchmark


def build(rows, alphabet=PROTEIN, lanes=1, **others):
    return run(
        Sequences.from_strings(rows, alphabet), HmmSettings(lanes=lanes, **others), Progress()
    )


def decode(result, text):
    return follow(result, result.hmm.alphabet.encode(text.encode()))


@pytest.mark.parametrize("weighting", [True, False])
@pytest.mark.parametrize("copies", [(1, 0), (2, 0), (3, 2), (100, 0), (60, 40), (50_000, 0)])
def test_insertions_and_deletions_keep_the_register(copies, weighting):
    result = build(["WEIRD"] * copies[0] + ["WEIQH"] * copies[1], weighting=weighting)
    assert decode(result, "WETIRD").path == ["M1", "M2", "I2", "M3", "M4", "M5"]
    assert decode(result, "WERD").path == ["M1", "M2", "D3", "M4", "M5"]
    assert decode(result, "WERD").positions.tolist() == [0, 1, -1, 2, 3]
    assert decode(result, "GGWEIRDGG").positions.tolist() == [2, 3, 4, 5, 6]


def test_every_input_has_an_answer():
    result = build(["WEIRD"] * 5)
    empty = decode(result, "")
    assert empty.path == ["D1", "D2", "D3", "D4", "D5"]
    assert empty.confidence == pytest.approx(1)
    assert decode(result, "WEXRD").step_bits[2] == pytest.approx(0)
    assert decode(result, "WE*RD").bits == decode(result, "WEXRD").bits
    either = np.logaddexp2(*(decode(result, f"WEIR{x}").log2_probability for x in "DN"))
    assert decode(result, "WEIRB").log2_probability == pytest.approx(either)


def test_the_model_is_a_probability_distribution():
    hmm = build(["-AC--GT-", "TAC--G--", "-A-TTGTA", "-NC--GT-"], DNA).hmm
    assert hmm.columns.tolist() == [1, 2, 5, 6]
    assert hmm.match.sum(axis=1) == pytest.approx(1)
    expected = np.ones((5, 3))
    expected[0, DELETE] = 0
    assert hmm.transitions.sum(axis=2) == pytest.approx(expected)
    assert not hmm.transitions[-1, :, DELETE].any()


def test_transitions_follow_the_counts():
    rows = ["AC--GT"] * 6000 + ["ACTTGT"] * 3000 + ["A---GT"] * 1000
    moves = build(rows, DNA, weighting=False).hmm.transitions
    assert moves[1, MATCH] == pytest.approx([0.9, 0, 0.1], abs=0.003)
    assert moves[2, MATCH] == pytest.approx([2 / 3, 1 / 3, 0], abs=0.003)
    assert moves[2, INSERT] == pytest.approx([0.5, 0.5, 0], abs=0.003)
    assert moves[2, DELETE] == pytest.approx([1, 0, 0], abs=0.003)


def test_occupancy_chooses_the_match_columns():
    rows = ["WE-RD", "WEIRD", "WE-R-", "WE-RD"]
    assert [build(rows, occupancy=o).hmm.length for o in (0, 0.5, 1)] == [5, 4, 3]


def test_near_copies_share_a_vote():
    rows = ["AAAA"] * 99 + ["CCCC"]
    weighted, plain = build(rows, DNA, weighting=True), build(rows, DNA, weighting=False)
    assert (weighted.effective_count, plain.effective_count) == pytest.approx((2, 100))
    assert weighted.hmm.match[:, 0] == pytest.approx(weighted.hmm.match[:, 1])
    assert (
        weighted.summary == "4 match states from 100 sequences, which count as 2 after weighting."
    )


def test_a_fragments_end_gaps_are_not_deletions():
    hmm = build(["WEIRDNAMES"] * 5 + ["WEI-------"] * 10 + ["-----NA-ES"] * 10).hmm
    assert hmm.columns.tolist() == [0, 1, 2, 3, 4, 5, 6, 8, 9]
    assert hmm.transitions[:, MATCH, DELETE].max() < 0.02


def test_a_ragged_end_is_a_deletion():
    hmm = build(["WEIRDNAMES"] * 6 + ["-EIRDNAMES"] * 4, weighting=False).hmm
    assert hmm.transitions[0, MATCH, DELETE] > 0.3


def test_blocks_of_rows_add_up(monkeypatch):
    seed = benchmark.read_seed(benchmark.FN3)
    whole = benchmark.build(seed).hmm
    monkeypatch.setattr(columns, "_CELLS_PER_CALL", 1000)
    pieces = benchmark.build(seed).hmm
    assert pieces.match == pytest.approx(whole.match)
    assert pieces.transitions == pytest.approx(whole.transitions)


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (["WEIRD", "WERD"], "not aligned"),
        ([], "empty"),
        (["", ""], "empty"),
        (["--", "--"], "No column"),
        (["XX", "X-"], "known letter"),
        (["W" * 50_001], "at most 50,000"),
    ],
)
def test_what_cannot_be_modelled_is_refused(rows, complaint):
    with pytest.raises(UserError, match=complaint):
        build(rows)


def test_held_out_residues_land_in_their_columns_as_often_as_with_hmmalign():
    for training, held_out in benchmark.halves(benchmark.read_seed(benchmark.FN3)):
        curated = benchmark.curated_columns(held_out)
        ours = np.mean(benchmark.our_columns(training, held_out) == curated)
        assert ours >= np.mean(benchmark.their_columns(training, held_out) == curated) > 0.8


def test_settings_and_results_load_without_numba():
    imports = "import sys, motifstudio.analyses.build_hmm, motifstudio.analyses.score"
    check = subprocess.run([sys.executable, "-c", f"{imports}; sys.exit('numba' in sys.modules)"])
    assert check.returncode == 0


def test_a_sequence_takes_the_lane_of_its_kind():
    result = build(["WEIRD"] * 60 + ["WEIQH"] * 40, lanes=None)
    assert [decode(result, text).lane for text in ("WETIRD", "WEQH")] == [0, 1]
    assert decode(result, "WEIXX").lane_probabilities == pytest.approx([0.6, 0.4], abs=0.01)
    assert result.summary.startswith("2 lanes (60%, 40%) of 5 match states")
    assert "too alike" in build(["WEIRD"] * 9, lanes=3).summary
    assert len(build(["WEIRD", "WEIQH", "WEARD"], lanes=2).lanes) == 2


def test_transition_counts_give_the_rows_that_pass_through_each_state():
    result = run(benchmark.read_seed(benchmark.FN3), HmmSettings(lanes=2), Progress())
    flow = transition_counts(result, Progress())
    assert flow.counts[:, 0, MATCH].sum(axis=1).tolist() == np.bincount(result.row_lanes).tolist()
    for lane, node, kind in np.ndindex(flow.counts.shape[:3]):
        leaving = flow.counts[lane, node, kind]
        assert flow.rows_through(lane, kind, node).sum() == leaving.sum() - leaving[kind] * (
            kind == INSERT
        )


def test_the_heat_map_sums_the_lanes_and_stays_near_the_hit():
    result = build(["WEIRD"] * 60 + ["WEIQH"] * 40, lanes=None)
    heat = posterior(result, PROTEIN.encode(b"G" * 5000 + b"WETIXX" + b"G" * 5000), Progress())
    assert len(heat.residues) == 2000
    hit = slice(5000 - heat.start, 5006 - heat.start)
    assert heat.insert[hit][2].argmax() == 1
    assert heat.match[hit][[0, 1, 3]].argmax(axis=1).tolist() == [0, 1, 2]
    assert (heat.match + heat.insert).sum(axis=1).max() <= 1 + 1e-9
    sure = posterior(result, PROTEIN.encode(b"WEIXX"), Progress())
    assert sure.match == pytest.approx(np.eye(5), abs=0.01)
    assert posterior(result, PROTEIN.encode(b""), Progress()).match.shape == (0, 5)
