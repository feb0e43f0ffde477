import subprocess
import sys

import pytest

from sayso import Recognizer
from sayso.audio import files
from sayso.errors import SaysoError
from sayso.models.demo_voices import demo_voices
from sayso.text import prompts
from sayso.vault.refusals import PassphraseNeeded
from sayso_desktop.view_models.kiosk import Kiosk, Screen
from tests.desktop.speaker import hush
from tests.support.kiosk import PASSPHRASE, Log

OWNER, OTHER, STRANGER = demo_voices()


@pytest.fixture(scope="module")
def _enrolled(engine):
    with Recognizer.throwaway(engine=engine) as recognizer:
        for voice in (OWNER, OTHER):
            recognizer.enroll(voice.name, voice.enrolment, consent=True)
        yield recognizer


@pytest.fixture
def recognizer(_enrolled):
    for name in (None, OWNER.name):
        _enrolled.unlock(name)
    return _enrolled


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def kiosk(recognizer, log):
    return Kiosk(recognizer, log)


@pytest.fixture
def visit(kiosk, recognizer, monkeypatch):
    """`visit(voice, name)` takes one turn as the window would, and returns what is then shown."""

    def visit(voice, name=None, *, sound=None):
        audio, text = voice.tests[0]
        monkeypatch.setattr(prompts, "draw", lambda *_, **__: text)
        kiosk.begin() if name is None else kiosk.begin_as(name)
        try:
            turn = kiosk.next_turn()
            kiosk.judged(turn.judge(recognizer.analyse(audio if sound is None else (sound, 16_000), text)))
        except SaysoError as error:
            kiosk.failed(error)
        return kiosk.statement

    return visit


def test_each_verdict_carries_the_id_of_its_history_row(visit, recognizer, log):
    visit(OWNER)
    visit(STRANGER, OWNER.name)
    rows = recognizer.history(limit=2)[::-1]
    assert [(each.attempt_id, each.outcome) for each in log.visits] == [
        (row.attempt_id, row.outcome) for row in rows
    ]
    assert [(each.name, each.claimed) for each in log.visits] == [(OWNER.name, None), (None, OWNER.name)]


def test_five_strangers_do_not_shut_everyone_out(kiosk, visit):
    for _ in range(5):
        assert (visit(STRANGER).headline, kiosk.offers_name) == ("Not recognised", True)
    visit(OWNER)
    assert kiosk.screen == Screen.NAME
    assert visit(OWNER, OWNER.name.upper()).headline == f"Welcome, {OWNER.name}"
    assert visit(OTHER).headline == f"Welcome, {OTHER.name}"


def test_a_name_that_is_not_enrolled_looks_like_a_wrong_voice_up_to_the_lock(visit):
    known, unknown = ([visit(STRANGER, name) for _ in range(6)] for name in (OWNER.name, "Nobody"))
    assert known[:4] == unknown[:4]
    assert [each.advice[:5] for each in known[:5]] == ["4 tri", "3 tri", "2 tri", "1 try", "Locke"]
    assert [each.headline for each in known[4:]] == [each.headline for each in unknown[4:]]
    assert known[5].headline == "Locked"


def test_a_typed_name_outlasts_a_stumble_but_nothing_else(kiosk, visit, log):
    samples = files.read(OWNER.tests[0][0])
    assert visit(OWNER, OWNER.name, sound=samples[: len(samples) // 2]).headline == "Please try again"
    visit(OWNER)
    visit(OTHER)
    visit(OWNER, OWNER.name, sound=hush(9))
    visit(OTHER)
    assert [each.claimed for each in log.visits] == [OWNER.name, OWNER.name, None, OWNER.name, None]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\x00b"])
def test_what_cannot_be_a_name_is_asked_for_again(kiosk, name):
    kiosk.begin_as(name)
    assert (kiosk.screen, "name" in kiosk.statement.message) == (Screen.NAME, True)


def test_it_signs_the_operator_out(engine):
    with Recognizer.throwaway(engine=engine) as recognizer:
        recognizer.operator.set_passphrase(PASSPHRASE)
        Kiosk(recognizer)
        with pytest.raises(PassphraseNeeded):
            recognizer.history()


def test_it_knows_no_qt():
    check = "import sys, sayso_desktop.view_models.kiosk; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
