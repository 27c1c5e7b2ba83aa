from dataclasses import replace
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.analyses import contrast
from motifstudio.analyses.match import jaspar
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.engine import tails

COUNTS = st.integers(0, 150)


def tally(rows, alphabet=DNA):
    return Tally.of_alignment(Sequences.from_strings(rows, alphabet), Progress())


@given(COUNTS, COUNTS, st.floats(1e-6, 1 - 1e-6))
def test_the_binomial_tail_is_the_sum_of_its_terms(hits, misses, chance):
    n = hits + misses
    exact = sum(comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in range(hits, n + 1))
    log_p = tails.binomial(*np.array([[hits], [n], [chance]]), Progress())
    assert np.exp(log_p[0]) == pytest.approx(exact, rel=1e-8, abs=1e-200)


@given(COUNTS, COUNTS, COUNTS, COUNTS)
def test_fishers_p_value_is_twice_the_smaller_tail(a, b, c, d):
    ways = [comb(a + b, k) * comb(c + d, a + c - k) for k in range(a + c + 1)]
    exact = min(1, 2 * min(sum(ways[a:]), sum(ways[: a + 1])) / sum(ways))
    log_p = tails.fisher(*np.array([[a], [b], [c], [d]], float), Progress())
    assert np.exp(log_p[0]) == pytest.approx(exact, rel=1e-8, abs=0)


def test_motifs_are_laid_at_their_best_offset_and_strand():
    rest = next(matrix for matrix in jaspar() if matrix.description == "REST")
    left = Tally.of_matrix(replace(rest, counts=rest.counts[4:]))
    right = Tally.of_matrix(replace(rest, counts=rest.counts[:-3][::-1, ::-1]))
    result = contrast.run(left, right, Progress())
    assert (result.pairing, result.offset, result.reverse) == ("best", -4, True)
    assert result.first.width == result.second.width == rest.width
    assert np.flatnonzero(result.shared).tolist() == list(range(4, rest.width - 3))
    assert not result.heights.any()
    assert "the same" in result.summary


def test_alignments_of_one_width_are_compared_column_for_column():
    result = contrast.run(tally(["ACGT"] * 30), tally(["ACGT"] * 10 + ["ACCT"] * 30), Progress())
    assert result.heights[2].tolist() == [0, -0.75, 0.75, 0]
    assert np.argwhere(result.significant).tolist() == [[2, 1], [2, 2]]
    assert "2 letters differ significantly, most of all G at position 3 (100% " in result.summary
    assert result.table()["difference"][10] == 0.75
    assert contrast.run(tally(["TACG"] * 3), tally(["ACGT"] * 3), Progress()).offset == 0


def test_two_samples_of_one_motif_seldom_differ():
    random = np.random.default_rng(0)

    def sample():
        return tally(list(map("".join, random.choice(list("AAACCGT"), (60, 10)))))

    assert (
        sum(contrast.run(sample(), sample(), Progress()).significant.any() for _ in range(60)) < 5
    )


def test_an_unaligned_control_is_a_background():
    control = Sequences.from_strings(["AAAC" * 50, "ACAA-N"], DNA)
    result = contrast.run(tally(["AC"] * 20), control, Progress())
    assert result.pairing == "background"
    assert result.heights == pytest.approx(np.array([[0.25, -0.25, 0, 0], [-0.75, 0.75, 0, 0]]))
    aligned = Sequences.from_strings(["AC", "AG"], DNA)
    assert contrast.run(tally(["AC"] * 20), aligned, Progress()).pairing == "columns"


def test_nothing_is_tested_without_sample_sizes():
    result = contrast.run(tally(["AC"]), replace(tally(["AG"]), sample_known=False), Progress())
    assert result.q_values is None
    assert "cannot be tested" in result.summary
    with pytest.raises(UserError, match="DNA cannot be compared with Protein"):
        contrast.run(tally(["AC"]), tally(["WE"], PROTEIN), Progress())
