from sayso.errors import LockedOut
from sayso_desktop.widgets.notice import Notice
from tests.desktop.driving import wait_until


def test_a_lockout_counts_down_and_says_when_it_is_over(state):
    notice, shown = Notice(), {}
    notice.count_down(LockedOut("Too many failed attempts.", 2))

    wait_until(lambda: shown.setdefault(notice.text()) or "now" in notice.text())
    first, *_, last = shown
    assert (first, last) == ("Too many failed attempts. Try again in 2 s.", "You can try again now.")
    assert set(shown) <= {first, last, "Too many failed attempts. Try again in 1 s."}


def test_another_message_ends_the_countdown(state):
    notice, other = Notice(), Notice()
    notice.count_down(LockedOut("Too many failed attempts.", 0.1))
    other.count_down(LockedOut("Too many failed attempts.", 0.6))
    notice.say("Saved.")

    wait_until(lambda: "now" in other.text())
    assert notice.text() == "Saved."
