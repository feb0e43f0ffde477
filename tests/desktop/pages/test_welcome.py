import pytest

from sayso.audio import files
from sayso.models.demo_voices import demo_voices
from sayso.system import settings
from sayso_desktop.theme import LIGHT
from sayso_desktop.widgets.microphone import Meter
from tests.desktop.driving import click, dialog, find, press, settle, text_on, type_into, wait_until, where
from tests.desktop.speaker import hush
from tests.support.hub import stand_in_hub

RECORDING = demo_voices()[0].tests[0][0]


@pytest.fixture
def page(window, speaker):
    window.state.change_settings(first_run_done=False)
    window.state.go_to("home")
    return window.page


def go_to_extras(page):
    click(page, "Set up my voice")
    click(page, "Continue")
    settle(page.state)


def test_space_alone_leads_from_the_greeting_to_enrolling(window, page):
    for words in ("Welcome to Sayso", "Can Sayso hear you?", "Two optional extras"):
        assert words in text_on(window)
        assert window.size().toTuple() == (1024, 640)
        assert not settings.load().first_run_done
        press(window, "Space")
    assert "Whose voice is it?" in text_on(window)
    assert settings.load().first_run_done


def test_the_meter_and_waveform_move_before_anything_is_pressed(page, speaker):
    click(page, "Set up my voice")
    meter = find(page, "Microphone level", Meter)
    assert not where(meter, LIGHT.good).any()
    speaker.utter(files.read(RECORDING)[:16_000])
    wait_until(lambda: meter.lit > 3)
    assert where(meter, LIGHT.good).any()
    assert where(page.stage.waveform, LIGHT.muted).sum() > 100
    click(page, "Continue")
    assert not speaker.microphone_is_open


def test_the_check_praises_a_clear_voice_and_advises_a_lost_one(page, speaker):
    click(page, "Set up my voice")
    click(page, "Check the level")
    speaker.say(page.stage, files.read(RECORDING))
    assert "You sound clear" in text_on(page)
    click(page, "Check again")
    speaker.say(page.stage, hush(1))
    assert page.outcome.finding.tone == "warning"
    assert page.outcome.finding.advice


def test_a_refused_download_says_so_and_the_set_up_goes_on(window, page, monkeypatch):
    monkeypatch.delenv("SAYSO_VOICE_MODEL")
    go_to_extras(page)
    with stand_in_hub(monkeypatch, status=403) as asked:
        assert asked == []
        click(page, "Download (28 MB)")
        settle(page.state)
    assert "403" in text_on(page)
    click(page, "Continue to enrolling")
    assert "Whose voice is it?" in text_on(window)


def test_a_passphrase_must_be_typed_twice_and_guards_at_once(page):
    go_to_extras(page)
    click(page, "Set a passphrase…")
    question = dialog(page)
    type_into(question, "New passphrase", "open sesame now")
    type_into(question, "The same again", "open sesame")
    click(question, "Set passphrase")
    assert "not the same" in text_on(question)
    type_into(question, "The same again", "open sesame now")
    click(question, "Set passphrase")
    settle(page.state)
    assert not page.state.recognizer.operator.allowed
    assert "✓ Set" in text_on(page)


def test_the_set_up_can_be_skipped_for_good(window, page):
    click(page, "Skip the set-up")
    window.state.go_to("home")
    assert window.page.accessibleName() == "Verify"
