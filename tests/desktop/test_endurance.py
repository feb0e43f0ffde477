"""Many live attempts in one window. SAYSO_TEST_ATTEMPTS=1000 makes the full run."""

import gc
import os
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

from tests.desktop.driving import settle

ATTEMPTS = int(os.environ.get("SAYSO_TEST_ATTEMPTS", 24))
PROCESS = Path("/proc/self")


def holdings(window):
    gc.collect()
    resident_pages = int((PROCESS / "statm").read_text().split()[1])
    return {
        "megabytes": resident_pages * os.sysconf("SC_PAGE_SIZE") / 1e6,
        "threads": len(list((PROCESS / "task").iterdir())),
        "files": len(list((PROCESS / "fd").iterdir())),
        "Qt objects": len(window.findChildren(QObject)) + len(window.state.findChildren(QObject)),
        "Python objects": len(gc.get_objects()),
    }


def assert_flat(window, repeat, warm_up, count):
    """Once `repeat(warm_up)` has filled every cache, `repeat(count)` adds nothing to what is held."""
    repeat(warm_up)
    before = holdings(window)
    repeat(count)
    growth = {what: amount - before[what] for what, amount in holdings(window).items()}
    print(f"{before} grew by {growth} in {count} attempts")
    assert growth["megabytes"] < 30
    assert growth["threads"] <= 2  # the pool starts its few threads only as it needs them
    assert growth["files"] == growth["Qt objects"] == 0
    assert growth["Python objects"] < 500


@pytest.mark.skipif(not PROCESS.exists(), reason="reads Linux's account of the process")
def test_memory_and_threads_stay_flat(window, voices, speaker):
    owner, _, stranger = voices
    window.state.go_to("verify", owner.name)
    settle(window.state)
    page = window.page

    def attempt(count):
        for number in range(count):
            voice = stranger if number % 4 == 3 else owner
            speaker.answer(page.stage, *voice.tests[number % 3])
            settle(window.state)
            assert page.outcome.finding.tone == ("good" if voice is owner else "bad")

    assert_flat(window, attempt, 12, ATTEMPTS)
