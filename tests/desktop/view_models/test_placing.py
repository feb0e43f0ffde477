from itertools import combinations

import numpy as np
import pytest

from sayso_desktop.view_models.placing import place_labels

NO_DOTS = np.empty((0, 2))


@pytest.mark.parametrize("seed", range(10))
def test_labels_stay_inside_and_apart_however_crowded(seed):
    random = np.random.default_rng(seed)
    room, sizes = random.uniform(80, 600, 2), np.c_[random.uniform(8, 30, 42), np.full(42, 18)]
    wanted = random.normal(room / 2, random.uniform(0, 80), (42, 2))
    placed = place_labels(wanted, sizes, room, wanted)
    shown = np.flatnonzero(np.isfinite(placed[:, 0]))
    assert len(shown) >= 10
    assert ((placed[shown] >= sizes[shown] / 2) & (placed[shown] <= room - sizes[shown] / 2)).all()
    for one, other in combinations(shown, 2):
        assert (abs(placed[one] - placed[other]) >= (sizes[one] + sizes[other]) / 2).any()


def test_a_label_stands_at_its_place_or_just_clear_of_a_dot_there():
    wanted, size, room = np.array([[50.0, 50.0]]), np.array([[10, 20]]), np.array([100, 100])
    np.testing.assert_array_equal(place_labels(wanted, size, room, NO_DOTS), wanted)
    assert 5 < np.hypot(*(place_labels(wanted, size, room, wanted) - wanted)[0]) <= 20
