import numpy as np
import pytest

from sayso.audio.input_buffer import GapDetector


def gaps(arrivals_s, block_s):
    detector = GapDetector()
    return sum(detector.finds_gap(block_s, at) for at in arrivals_s)


@pytest.mark.parametrize("block_s", [0.01, 0.02, 0.04])
@pytest.mark.parametrize("lost_s", [0.15, 2.0])
def test_sound_that_never_comes_is_one_gap(block_s, lost_s):
    arrivals = np.arange(200) * block_s + np.random.default_rng(0).uniform(0, 0.01, 200)
    arrivals[100:] += lost_s
    assert gaps(arrivals, block_s) == 1


def test_sound_that_is_only_late_is_no_gap():
    detector = GapDetector()
    steady = [(0.02, 0.02 * count) for count in range(1, 51)]
    catching_up = [(0.3, 2.5 + 0.01 * count) for count in range(1, 6)]
    after = [(0.02, 2.55 + 0.015 * count) for count in range(1, 6)]
    assert not any(detector.finds_gap(*block) for block in steady + catching_up + after)


@pytest.mark.parametrize("pace", [0.99, 1.01])
def test_a_device_with_a_poor_clock_has_no_gaps_in_ten_minutes(pace):
    assert gaps(np.arange(30_000) * 0.02 * pace, 0.02) == 0


def test_a_slow_start_is_no_gap():
    assert gaps(1.5 + np.arange(100) * 0.02, 0.02) == 0
