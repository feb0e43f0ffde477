import numpy as np
import pytest

from sayso.decision.verdict import Gaussian, Score
from sayso_desktop.plots.scores import ScorePlot
from sayso_desktop.theme import LIGHT
from tests.desktop.driving import where


def drawn(value):
    """Bells from -10 to 10, and a threshold at zero."""
    plot = ScorePlot("Voice", "others", "this person")
    plot.resize(424, 90)
    plot.show()
    plot.show_score(Score(value, 0, Gaussian(4, 2), Gaussian(-4, 2)))
    return plot


def place_of(found):
    return (found.sum(axis=0).argmax() / found.shape[1] - 0.5) * 20 * 424 / 400


@pytest.mark.parametrize(("value", "colour"), [(6, LIGHT.good), (-3, LIGHT.bad)])
def test_the_marker_and_threshold_stand_at_their_values(state, value, colour):
    plot = drawn(value)
    assert place_of(where(plot, colour)) == pytest.approx(value, abs=0.3)
    assert place_of(where(plot, LIGHT.text, 40)) == pytest.approx(0, abs=0.3)


def test_a_score_far_outside_the_bells_is_still_in_view(state):
    assert place_of(where(drawn(-300), LIGHT.bad)) < -9


@pytest.mark.parametrize("value", [np.nan, -np.inf])
def test_a_score_that_is_no_number_has_no_marker(state, value):
    plot = drawn(value)
    assert not (where(plot, LIGHT.good) | where(plot, LIGHT.bad)).any()
