import pytest

from sayso.text.phonetic_distance import distances, nearest


@pytest.mark.parametrize(
    ("wanted", "recorded", "whole", "trimmed"),
    [
        ("night", "knight", 0, 0),
        ("cat", "bat", 0.75, 0.75),  # one stop for another
        ("cat", "mat", 1, 1),
        ("mother", "grandmother", 5, 0),
        ("grandmother", "mother", 5, 5),
        ("sport", "support", 1, 1),
    ],
)
def test_worked_examples(wanted, recorded, whole, trimmed):
    beside = [recorded, "a", "extraordinarily"]
    assert distances([wanted], beside)[0, 0] == whole
    assert distances([wanted], beside, trimmed=True)[0, 0] == trimmed


def test_a_word_is_not_its_own_nearest():
    assert nearest(["cat"], ["dog", "cat", "mat", "bat"], 2) == [[("bat", 0.75), ("mat", 1)]]
