import pytest

from sayso.text.tries import tries_note


@pytest.mark.parametrize(
    ("tries_left", "locked_for_s", "note"),
    [
        (4, 0, "4 tries left before a lock."),
        (1, 0, "1 try left before a lock."),
        (0, 29.2, "Now locked for 30 s."),
        (0, 239, "Now locked for 4 minutes."),
    ],
)
def test_it_counts_the_tries_then_announces_the_lock(tries_left, locked_for_s, note):
    assert tries_note(tries_left, locked_for_s) == note
