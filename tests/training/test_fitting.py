import numpy as np
import pytest

from sayso.training.fitting import Sample, levelled_logistic, logistic, scale_of

RNG = np.random.default_rng(0)
RIGHT = np.arange(200_000) < 20_000
SCORES = RNG.normal(size=len(RIGHT)) + 3 * RIGHT
AS_IT_IS = {"score": 1}, 0


def scale(*scores):
    return scale_of([Sample(each[:, None], RIGHT[:: len(RIGHT) // len(each)]) for each in scores], AS_IT_IS)


@pytest.mark.parametrize("prior", [0.1, 0.5])
def test_regression_finds_the_true_log_likelihood_ratio(prior):
    """For unit normals at 0 and 3 it is 3x - 4.5."""
    values = np.column_stack([SCORES, RNG.normal(size=len(RIGHT))])

    weights, bias = logistic([Sample(values, RIGHT)], ["useful", "useless"], prior)

    assert (weights["useful"], weights["useless"], bias) == pytest.approx((3, 0, -4.5), abs=0.1)


@pytest.mark.parametrize("rate", [1e-2, 1e-3, 1e-4])
def test_thresholds_hold_their_rates_on_new_impostors(rate):
    threshold = scale(SCORES).score(0, rate).threshold

    assert rate / 5 < np.mean(np.random.default_rng(1).normal(size=2_000_000) >= threshold) <= rate


def test_a_light_tail_does_not_loosen_the_convenient_level():
    scores = np.random.default_rng(2).random(len(RIGHT))

    assert np.mean(scores >= scale(scores).score(0, 1e-2).threshold) <= 1e-2


def test_one_hard_group_raises_the_threshold():
    easy = scale(SCORES)
    mixed = scale(SCORES, SCORES[::50] + 1)

    assert mixed.score(0, 1e-3).threshold > easy.score(0, 1e-3).threshold + 0.3


def test_levelling_makes_one_threshold_hold_in_an_easy_group_and_a_hard_one():
    """Targets score alike in both, but non-targets 1 higher in the hard one, as a side measure tells."""
    samples = [
        Sample(
            np.column_stack([SCORES + hard * ~RIGHT, np.full(len(RIGHT), hard)])[::4], RIGHT[::4], allowance=1
        )
        for hard in (0, 1)
    ]

    weights = levelled_logistic(samples, ["score", "hard"], {"score": 1}, 0.01)

    threshold = scale_of(samples, weights).standard
    for each in samples:
        admitted = each.values[~each.targets] @ list(weights[0].values()) + weights[1] >= threshold
        assert 0.0006 < admitted.mean() <= 0.00103
