import pytest

from sayso.text.phonetic_distance import distances, nearest


@pytest.mark.parametrize(
    ("wanted", "recorded", "expected"),
    [
        ("night", "knight", 0),
        ("cat", "bat", 0.75 / 3),  # one stop for another
        ("cat", "mat", 1 / 3),
        ("mother", "grandmother", 5 * 0.5 / 4),  # spare phonemes at an end
        ("grandmother", "mother", 5 / 9),
        ("sport", "support", 1 / 5),  # a spare one inside
    ],
)
def test_worked_examples(wanted, recorded, expected):
    assert distances([wanted], [recorded, "a", "extraordinarily"])[0, 0] == pytest.approx(expected)


def test_a_word_is_not_its_own_nearest():
    assert nearest(["cat"], ["dog", "cat", "mat", "bat"], 2) == [[("bat", 0.25), ("mat", 0.33)]]
