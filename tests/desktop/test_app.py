"""The entry points, as the command line calls them."""

import os
import signal
import sys
import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from sayso.errors import SaysoError
from sayso.system import settings
from sayso_desktop import app
from tests.desktop.driving import text_on


def when_shown(ready):
    """Close the first window that is `ready`. The list that is returned then holds what it said."""
    said = []

    def look():
        shown = [each for each in QApplication.topLevelWidgets() if each.isVisible() and ready(each)]
        if shown:
            said.append(text_on(shown[0]))
            shown[0].close()
            shown[0].deleteLater()
        else:
            QTimer.singleShot(10, look)

    QTimer.singleShot(0, look)
    return said


def test_the_first_launch_is_a_welcome(qapp):
    said = when_shown(lambda window: window.state.ready)
    assert app.run(None) == 0
    assert "Welcome to Sayso" in said[0]


def test_the_demo_makes_no_vault(qapp):
    said = when_shown(lambda window: window.page)
    assert app.run(None, demo=True) == 0
    assert "synthetic" in said[0]
    assert not settings.vault_path().exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_sigterm_lets_a_file_that_is_being_saved_finish_and_leaves_no_draft(qapp, tmp_path):
    target, seen_by_caller = tmp_path / "out" / "saved.csv", []

    def save(job):
        with settings.private_file(target) as file:
            os.kill(os.getpid(), signal.SIGTERM)
            while not job.cancelled():
                time.sleep(0.01)
            file.write(b"whole")

    def begin():
        [window] = [each for each in qapp.topLevelWidgets() if each.isVisible()]
        window.state.jobs.start(save, print, print)
        qapp.aboutToQuit.connect(window.deleteLater)

    before = signal.signal(signal.SIGTERM, lambda *_: seen_by_caller.extend(target.parent.iterdir()))
    try:
        QTimer.singleShot(0, begin)
        app.run(None)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert seen_by_caller == [target]
    assert target.read_bytes() == b"whole"


def test_a_file_that_is_no_vault_is_explained_and_left_alone(qapp, tmp_path):
    path = tmp_path / "letter.sayso"
    path.write_text("Dear Ada")
    said = when_shown(bool)
    with pytest.raises(SaysoError) as refusal:
        app.run(path)
    assert str(refusal.value) in said[0]
    assert path.read_text() == "Dear Ada"
