import pytest

from sayso.audio import files
from sayso.models.demo_voices import demo_voices
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso_desktop.theme import LIGHT
from sayso_desktop.widgets.microphone import Meter
from tests.desktop.choosing import answer, answer_with_path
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
        press(window, "Space")
        settle(page.state)
    assert "403" in text_on(page)
    assert find(page, "Download the model (28 MB)").property("role") == "primary"
    click(page, "Continue without it")
    assert "Whose voice is it?" in text_on(window)


def test_a_passphrase_must_be_typed_twice_and_leaves_the_operator_signed_in(page):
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
    dialog(page).reject()  # the recovery code
    assert page.state.access.signed_in
    assert "✓ Set" in text_on(page)


def test_a_backup_is_restored_from_the_greeting(window, page, engine, tmp_path):
    voice, backup = demo_voices()[0], tmp_path / "backup.sayso-people"
    with Recognizer.throwaway(engine=engine) as old:
        old.enroll(voice.name, voice.enrolment, consent=True)
        old.export_people(backup, "a long passphrase")
    click(page, "Restore a backup…")
    answer_with_path(page, backup)
    answer(page, "Import", Passphrase_of_the_file="a long passphrase")
    assert voice.name in page.notice.text()
    click(page, "Go to Verify")
    settle(page.state)
    assert window.page.person.name == voice.name


def test_the_set_up_can_be_skipped_for_good(window, page):
    click(page, "Skip the set-up")
    window.state.go_to("home")
    assert window.page.accessibleName() == "Verify"
