"""The package's own tail probabilities against scipy's, which is too slow to import at run time."""

import numpy as np
import pytest
from scipy import stats

from motifstudio.core.progress import Progress
from motifstudio.engine import tails
from motifstudio.engine.models.pairs import _log_gamma_tail


def test_binomial_tails_up_to_a_genome_of_trials():
    random = np.random.default_rng(0)
    trials, chance = np.ceil(10 ** random.uniform(0, 8, 500)), 10 ** random.uniform(-6, -0.1, 500)
    mean = trials * chance
    hits = np.rint(mean + random.uniform(-4, 15, 500) * np.sqrt(mean + 1)).clip(0, trials)
    found = tails.binomial(hits, trials, chance, Progress())
    assert found == pytest.approx(stats.binom.logsf(hits - 1, trials, chance), abs=1e-5)


def test_a_binomial_tail_too_small_for_a_float_keeps_its_logarithm():
    found = tails.binomial(np.array([1000.0]), np.array([1000.0]), np.array([0.1]), Progress())
    assert found == pytest.approx([1000 * np.log(0.1)])


def test_fishers_test_doubles_the_smaller_one_sided_p_value():
    tables = np.random.default_rng(1).integers(0, [8] * 30 + [400] * 30, (2, 2, 60))
    expected = [
        min(1, *(2 * stats.fisher_exact(table, side).pvalue for side in ("less", "greater")))
        for table in tables.transpose(2, 0, 1)
    ]
    found = tails.fisher(*tables.reshape(4, -1).astype(float), Progress())
    assert found == pytest.approx(np.log(expected), abs=1e-8)


def test_benjamini_hochberg_with_ties():
    p_values = (np.random.default_rng(2).random(300) ** 4).round(3)
    expected = stats.false_discovery_control(p_values)
    assert tails.false_discovery_rates(p_values) == pytest.approx(expected)


@pytest.mark.parametrize("shape", [0.5, 1.7, 4.5, 180.5])
def test_gamma_tails_above_the_mean(shape):
    for x in shape + np.sqrt(shape) * np.array([0.5, 2, 10, 30]):
        assert _log_gamma_tail(shape, x) == pytest.approx(stats.gamma.logsf(x, shape), abs=1e-4)
