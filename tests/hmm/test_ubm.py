import numpy as np
import pytest
from scipy.stats import multivariate_normal

from sayso.hmm.gaussians import Mixtures
from sayso.hmm.ubm import RELEVANCE, UBM, statistics_of

MEAN, VARIANCE = np.array([1.0, -1.0]), np.array([4.0, 0.25])
FRAMES = np.random.default_rng(0).normal(size=(48, 2))

MIXTURES = Mixtures(MEAN[None], VARIANCE[None], np.ones((1, 1)))
STATISTICS = statistics_of(MIXTURES, FRAMES)


def test_offsets_are_the_map_estimate():
    offsets = STATISTICS.offsets()

    expected = (FRAMES.sum(axis=0) + RELEVANCE * MEAN) / (len(FRAMES) + RELEVANCE)
    np.testing.assert_allclose(MEAN + offsets[0] * np.sqrt(VARIANCE), expected)


def test_the_ratio_is_exact_for_one_gaussian():
    offsets = np.array([[0.3, -0.6]])
    own, everyone = (multivariate_normal(m, VARIANCE) for m in (MEAN + offsets[0] * np.sqrt(VARIANCE), MEAN))

    assert STATISTICS.ratio(offsets) == pytest.approx(np.mean(own.logpdf(FRAMES) - everyone.logpdf(FRAMES)))


def test_the_cohort_score_ignores_speakers_who_fit_badly():
    near = [np.array([[-0.375, 1.5]])] * 20

    assert UBM.of(MIXTURES, np.array(near + [np.full((1, 2), -7.0)] * 50)).cohort_score(
        STATISTICS
    ) == pytest.approx(STATISTICS.ratio(near[0]), rel=2e-3)
