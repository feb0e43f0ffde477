import pytest

from sayso_desktop.view_models.times import clock


@pytest.mark.parametrize(
    ("time_s", "decimals", "text"),
    [
        (0, 0, "0 s"),
        (4.254, 2, "4.25 s"),
        (59.996, 2, "1:00.00"),
        (724.25, 2, "12:04.25"),
        (3599.7, 0, "1:00:00"),
        (4324, 1, "1:12:04.0"),
        (-0.0001, 3, "0.000 s"),
    ],
)
def test_a_length_rounds_before_it_is_split(time_s, decimals, text):
    assert clock(time_s, decimals) == text
