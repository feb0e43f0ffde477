import numpy as np
import pytest

from sayso_desktop.view_models.tradeoff import trade_off

RIGHT, WRONG = np.array([-np.inf, 1, 3, 4, 5]), np.array([-np.inf, -2, -1, 0, 2])


@pytest.mark.parametrize(
    ("threshold", "errors"), [(-9, (1, 4)), (1, (1, 1)), (2, (2, 1)), (2.5, (2, 0)), (9, (5, 0))]
)
def test_errors_by_hand_with_an_unjudged_trial_always_refused(threshold, errors):
    assert trade_off(RIGHT, WRONG, {"standard": 2.0}).errors(threshold) == errors


def test_the_balanced_threshold_lies_between_two_scores():
    assert trade_off(RIGHT, WRONG, {"standard": 2.0}).balanced == 0.5


def test_the_bins_reach_every_level_but_not_one_wild_score():
    rng = np.random.default_rng(0)
    wrong = np.append(rng.normal(-5, 1, 5000), -1000)
    edges = trade_off(rng.normal(5, 1, 1000), wrong, {"strict": 20.0}).edges
    assert -12 < edges[0] < -7
    assert edges[-1] > 20
