import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.stats import norm

from sayso.decision.verdict import Gaussian
from sayso.papers.threshold import fit_gaussian, minimum_error_threshold

deviations = st.floats(0.2, 5)


def crossing(own, others):
    """Where the own density overtakes the other, found by search alone."""

    def lead(score):
        return norm.logpdf(score, own.mean, own.deviation) - norm.logpdf(score, others.mean, others.deviation)

    grid = np.linspace(others.mean - 50, own.mean + 50, 20_001)
    (at,) = np.flatnonzero((lead(grid[:-1]) < 0) & (lead(grid[1:]) >= 0))
    return brentq(lead, grid[at], grid[at + 1], xtol=1e-12)


@given(st.floats(-100, 0), st.floats(0.5, 20), deviations, deviations)
def test_the_threshold_is_where_the_bell_curves_cross(mean, distance, own_deviation, others_deviation):
    own, others = Gaussian(mean + distance, own_deviation), Gaussian(mean, others_deviation)
    assert minimum_error_threshold(own, others) == pytest.approx(crossing(own, others), abs=1e-7)


@pytest.mark.parametrize("ratio", [1, 1 + 1e-15, 1 - 1e-12, 1 + 1e-9])
def test_equal_spreads_give_the_midpoint(ratio):
    own, others = Gaussian(-40, 2 * ratio), Gaussian(-50, 2)
    assert minimum_error_threshold(own, others) == pytest.approx(-45, abs=1e-7)
    assert crossing(own, others) == pytest.approx(-45, abs=1e-7)


@pytest.mark.parametrize("ratio", [0.3, 0.9, 2.5])
def test_it_is_the_papers_formula_where_that_is_defined(ratio):
    own, others, deviation = -40, -50, 2
    root = math.sqrt((own - others) ** 2 - 2 * deviation**2 * (1 - ratio**2) * math.log(ratio))
    published = (own - others * ratio**2 - ratio * root) / (1 - ratio**2)
    found = minimum_error_threshold(Gaussian(own, ratio * deviation), Gaussian(others, deviation))
    assert found == pytest.approx(published)


@pytest.mark.parametrize("own_mean", [-50, -60, math.nan])
def test_a_model_that_does_not_know_its_speaker_accepts_nobody(own_mean):
    assert minimum_error_threshold(Gaussian(own_mean, 1), Gaussian(-50, 2)) == math.inf


def test_the_variance_divides_by_n_as_the_paper_does_and_is_never_zero():
    assert fit_gaussian([2, 4, 4, 4, 5, 5, 7, 9]) == Gaussian(5, 2)
    assert 0 < minimum_error_threshold(fit_gaussian([3, 3]), fit_gaussian([-1, 1])) < 3
