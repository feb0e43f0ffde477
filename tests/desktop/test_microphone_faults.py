"""Through real PortAudio, each test with sound servers of its own to plug in and pull out."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio import files, microphone
from sayso.system import settings
from sayso_desktop.pages.verify import VerifyPage
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.widgets.choice import Choice
from tests.desktop.driving import click, find, settle, text_on, wait_until
from tests.desktop.speaker import listens
from tests.support import ROOT


@pytest.fixture
def plug_in(virtual_mic, state):
    """Starts a server, makes it the one that PortAudio sees, and returns a way to pull it out."""

    def plug_in():
        script = 'echo "$PULSE_SERVER $VIRTUAL_MIC_PID"; exec cat'
        command = [ROOT / "packaging" / "with-virtual-mic", "sh", "-c", script]
        room = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        address, server = rooms.enter_context(room).stdout.readline().split()
        patch.setenv("PULSE_SERVER", address)

        def pull_out():
            os.kill(int(server), signal.SIGKILL)
            room.stdin.close()
            room.wait()

        return pull_out

    with pytest.MonkeyPatch.context() as patch, ExitStack() as rooms:
        yield plug_in
        state.listening.cancel()
    microphone.rescan()


@pytest.fixture
def page(show, voices, monkeypatch):
    monkeypatch.setattr("sayso.text.prompts.draw", lambda **_: voices[0].tests[0][1])
    return show(VerifyPage, voices[0].name)


def test_unplugged_mid_sentence_then_absent_then_plugged_in_with_a_dead_channel(page, plug_in, voices):
    pull_out = plug_in()
    click(page, "Start")
    listens(page.stage)
    pull_out()
    settle(page.state)
    assert "has stopped" in page.notice.text()
    assert [attempt.reason for attempt in page.state.recognizer.history()] == ["fault"]

    click(page, "Start")
    settle(page.state)
    assert "No microphone was found" in page.notice.text()

    plug_in()
    click(page, "Start")
    listens(page.stage)
    right_only = np.outer(files.read(voices[0].tests[0][0]), [0, 1]).astype("<f4").tobytes()
    command = ["pacat", "--device=mic", "--format=float32le", f"--rate={RATE}", "--channels=2"]
    with ThreadPoolExecutor(1) as mouth:
        mouth.submit(subprocess.run, command, input=right_only)
        settle(page.state)
    assert "Accepted" in text_on(page)
    assert not page.notice.isVisible()


def test_a_muted_microphone_is_called_muted(page, plug_in, monkeypatch):
    monkeypatch.setattr(microphone, "MUTE_S", 0.5)
    plug_in()  # with nobody speaking, it gives exact zeros, as a muted one does
    click(page, "Start")
    wait_until(lambda: page.stage.phase == Phase.IDLE)
    assert "not muted" in page.notice.text()


def test_a_remembered_microphone_that_is_gone_can_be_exchanged(page, plug_in):
    plug_in()
    page.state.change_settings(microphone="Old headset")
    click(page, "Start")
    settle(page.state)
    assert '"Old headset" is not connected' in page.notice.text()
    devices = find(page, "Microphone", Choice)
    devices.showPopup()
    settle(page.state)
    devices.hidePopup()
    devices.setCurrentText("default")
    devices.activated.emit(devices.currentIndex())
    assert settings.load().microphone == "default"
    click(page, "Start")
    assert listens(page.stage)
