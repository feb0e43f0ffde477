"""Fixtures for the window's tests. None may leave a job, a thread or an open microphone behind."""

import gc
import os
import random
import shutil
import sys
import threading

import pytest
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
from PySide6.QtCore import QEvent

from sayso.audio import playback
from sayso.models.demo_voices import demo_voices
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.text import prompts
from sayso.vault import seal
from sayso_desktop.state import AppState
from sayso_desktop.window import MainWindow
from tests.desktop.driving import settle, wait_until
from tests.desktop.speaker import Speaker

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def _home_with_voices(engine, tmp_path_factory):
    home = tmp_path_factory.mktemp("voices")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAYSO_HOME", str(home))
        with Recognizer(home / settings.vault_path().name, engine=engine) as recognizer:
            for voice in demo_voices()[:2]:
                recognizer.enroll(voice.name, voice.enrolment, consent=True)
    return home


@pytest.fixture(autouse=True)
def _cheap_passphrases(monkeypatch):
    """The vault's own tests pay for the real cost of a guess."""
    monkeypatch.setattr(seal, "Scrypt", lambda salt, length, n, r, p: Scrypt(salt, length, 16, r, p))


@pytest.fixture(scope="session")
def _quick_collections(qapp, engine):
    """Each test ends with a collection, which need not search the modules and models every time."""
    with Recognizer.throwaway(engine=engine) as recognizer:
        recognizer.warm_up()
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture
def state(qapp, engine, request, _quick_collections):
    """The shared state, with the engine ready. Its vault is empty unless the test asks for `voices`."""
    if "voices" in request.fixturenames:
        shutil.copytree(
            request.getfixturevalue("_home_with_voices"), settings.data_folder(), dirs_exist_ok=True
        )
    settings.save(settings.Settings(theme="light", first_run_done=True))
    with Recognizer(engine=engine) as recognizer:
        state = AppState(recognizer)
        state.warm_up()
        settle(state)
        yield state
        state.close()
        for widget in qapp.topLevelWidgets():
            if widget.parent() is None and type(widget).__module__.startswith("sayso_desktop"):
                widget.deleteLater()  # the rest are menus, which their owners delete
        state.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()  # here, and not by chance on some later test's worker thread
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("sayso-job")]


@pytest.fixture
def voices(state):
    """The three demo voices. The first two are enrolled; the third is a stranger."""
    return demo_voices()


@pytest.fixture
def speaker(state, monkeypatch):
    return Speaker(state, monkeypatch)


@pytest.fixture
def played(monkeypatch):
    """The sounds that the window has played, in place of playing them."""
    sounds = []
    monkeypatch.setattr(playback, "play", lambda samples, failed=None: sounds.append(samples))
    return sounds


@pytest.fixture
def seeded_prompts(monkeypatch):
    """Sentences are drawn as ever, but the same ones on every run."""
    source = random.Random(1)
    monkeypatch.setattr(prompts, "SystemRandom", lambda: source)


@pytest.fixture
def window(state, qtbot):
    """The whole window, on its first page."""
    window = MainWindow(state)
    window.resize(1024, 640)
    with qtbot.waitExposed(window):
        window.show()
    window.activateWindow()
    wait_until(window.isActiveWindow)
    state.go_to("home")
    settle(state)
    return window


@pytest.fixture
def show(state, qtbot):
    """`show(PageClass, person=None)` puts one page on the screen by itself, as the window would."""
    pages = []

    def show(page_class, person=None):
        page = page_class(state)
        pages.append(page)
        page.resize(860, 610)  # what that window leaves for a page
        with qtbot.waitExposed(page):
            page.show()
        page.entered(person)
        settle(state)
        return page

    return show
