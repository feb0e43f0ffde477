import numpy as np
import pytest
from scipy.stats import multivariate_normal

from sayso.hmm.gaussians import Mixtures
from sayso.hmm.ubm import RELEVANCE, Background, in_steps, ratio

MEAN, VARIANCE = np.array([1.0, -1.0]), np.array([4.0, 0.25])
FRAMES = np.random.default_rng(0).normal(size=(48, 2))


def background(cohort=()):
    return Background(
        Mixtures(MEAN[None], VARIANCE[None], np.ones((1, 1))), in_steps(np.reshape(cohort, (-1, 1, 2)))
    )


def test_offsets_are_the_map_estimate():
    offsets = background().moments(FRAMES).offsets()

    expected = (FRAMES.sum(axis=0) + RELEVANCE * MEAN) / (len(FRAMES) + RELEVANCE)
    np.testing.assert_allclose(MEAN + offsets[0] * np.sqrt(VARIANCE), expected)


def test_the_ratio_is_exact_for_one_gaussian():
    offsets = np.array([[0.3, -0.6]])
    own, everyone = (multivariate_normal(m, VARIANCE) for m in (MEAN + offsets[0] * np.sqrt(VARIANCE), MEAN))

    assert ratio(background().moments(FRAMES), offsets) == pytest.approx(
        np.mean(own.logpdf(FRAMES) - everyone.logpdf(FRAMES))
    )


def test_the_cohort_level_ignores_speakers_who_fit_badly():
    moments = background().moments(FRAMES)
    near = [np.array([[-0.375, 1.5]])] * 20

    assert background(near + [np.full((1, 2), -9.0)] * 50).cohort_level(moments) == pytest.approx(
        ratio(moments, near[0])
    )
