import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.analyses.compare import cost_track
from motifstudio.core.progress import Progress


@given(st.integers(1, 300), st.integers(1, 7))
def test_a_small_window_is_a_moving_mean(length, window):
    costs = np.random.default_rng(length).random(length, np.float32)
    sample = cost_track.smoothed("", costs, window, Progress()).sample(range(length), length)
    window = min(window, length)
    starts = np.arange(length) - window // 2
    assert sample.mean == pytest.approx(
        [costs[max(s, 0) : s + window].mean() for s in starts], abs=1e-5
    )


def test_a_narrow_dip_survives_zooming_out_and_is_in_its_place():
    costs = np.full(3_000_000, 2, np.float16)
    costs[1_234_000:1_234_400] = 0
    sample = cost_track.smoothed("", costs, 100, Progress()).sample(range(len(costs)), 300)
    assert len(sample.mean) < 400
    assert sample.lowest.min() == 0
    assert sample.positions[sample.lowest.argmin()] == pytest.approx(1_234_200, abs=10_000)
    assert sample.mean.mean() == pytest.approx(costs.mean(dtype=float), abs=1e-4)
