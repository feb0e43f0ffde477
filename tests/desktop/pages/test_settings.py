from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from sayso.decision.site import SiteCalibration
from sayso.errors import SystemFault
from sayso.models import shipped, voice_model
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.vault.refusals import WrongPassphrase
from sayso.vault.schema import ANYONE
from sayso_desktop.pages.settings import SettingsPage
from sayso_desktop.theme import DARK, LIGHT
from sayso_desktop.widgets import microphone
from sayso_desktop.widgets.microphone import Meter
from tests.desktop.choosing import answer, answer_with_path, pick
from tests.desktop.driving import click, dialog, find, settle, text_on, wait_until, where
from tests.desktop.fitting import scrolled_in_small_window
from tests.desktop.stocking import stocking
from tests.support.hub import pin, stand_in_hub
from tests.support.vowels import FORMANTS_HZ, vowel

PASSPHRASE = "correct horse"
HISTORY = "Keep the history for"


@pytest.fixture
def page(show, monkeypatch):
    monkeypatch.delenv(voice_model.VARIABLE)
    return show(SettingsPage)


def download(page):
    click(page, f"Download ({voice_model.SIZE_BYTES / 1e6:.0f} MB)")
    settle(page.state)


def test_each_level_says_what_it_means_and_is_saved_for_other_programs(state, page):
    assert all(f"1 impostor in {number}." in text_on(page) for number in ("100", "1,000", "10,000"))
    assert find(page, "Standard").isChecked()
    click(page, "Strict")
    settle(state)
    with Recognizer(engine=state.recognizer.engine) as other:
        assert other.level == "strict"


def test_shows_what_another_program_has_saved(state, page):
    settings.save(replace(settings.load(), theme="dark"))
    with Recognizer(engine=state.recognizer.engine) as other:
        other.set_level("convenient")
        other.set_history_days(45)
    page.entered(None)
    settle(state)
    assert find(page, "Convenient").isChecked()
    assert find(page, HISTORY, QComboBox).currentText() == "Keep for 45 days"
    assert find(page, "Theme", QComboBox).currentText() == "Dark"


def test_the_theme_changes_at_once_and_is_remembered(state, page):
    assert where(page, LIGHT.card, 2).mean() > 0.5
    pick(page, "Theme", "Dark")
    settle(state)
    assert where(page, DARK.card, 2).mean() > 0.5
    assert settings.load().theme == "dark"


def recovery_code(page):
    code = find(dialog(page), "Recovery code", QLineEdit).text()
    answer(page, "I have kept it")
    return code


def test_a_new_passphrase_comes_with_a_code_that_resets_it(state, page):
    click(page, "Set…")
    answer(page, "Set passphrase", New_passphrase=PASSPHRASE, The_same_again=PASSPHRASE)
    first = recovery_code(page)
    assert state.access.signed_in
    click(page, "New recovery code…")
    answer(page, "Make one")
    second = recovery_code(page)
    with Recognizer(engine=state.recognizer.engine) as other:
        with pytest.raises(WrongPassphrase):
            other.operator.recover(first, "another horse")
        other.operator.recover(second, "another horse")


def test_removing_the_passphrase_opens_the_window_to_all(state, page):
    state.recognizer.operator.set_passphrase(PASSPHRASE)
    state.access.admit()
    page.entered(None)
    settle(state)
    click(page, "Remove")
    settle(state)
    assert not state.access.has_passphrase
    assert "Not set." in text_on(page)


def test_says_when_the_last_backup_was_made(state, voices, page, tmp_path):
    assert "None made yet." in text_on(page)
    click(page, "Back up…")
    answer_with_path(page, tmp_path / "all")
    answer(page, "Export", New_passphrase=PASSPHRASE, The_same_again=PASSPHRASE)
    assert f"Last made on {state.recognizer.last_backup.astimezone():%Y-%m-%d %H:%M}." in text_on(page)


@pytest.mark.parametrize("outdated", [False, True])
def test_a_site_calibration_is_shown_and_an_outdated_one_says_how_to_refit(state, page, outdated):
    assert "site" not in text_on(page)
    state.recognizer.set_calibration(
        SiteCalibration({}, "other models" if outdated else shipped.fingerprint())
    )
    page.entered(None)
    settle(state)
    assert ("sayso calibrate" in text_on(page), "fitted to this site" in text_on(page)) == (
        outdated,
        not outdated,
    )


def test_two_microphones_of_one_name_are_both_offered(state, page, monkeypatch):
    twins = [SimpleNamespace(name=name) for name in ("USB Mic", "USB Mic #2")]
    monkeypatch.setattr(microphone, "devices", lambda: twins)
    monkeypatch.setattr(microphone, "rescan", lambda: None)
    box = find(page, "Microphone", QComboBox)
    box.showPopup()
    settle(state)
    assert box.view().isVisible()
    box.hidePopup()
    pick(page, "Microphone", "USB Mic #2")
    assert (box.count(), settings.load().microphone) == (3, "USB Mic #2")


def test_is_no_wider_than_a_small_window(state, window):
    state.recognizer.operator.set_passphrase(PASSPHRASE)
    assert "across" not in scrolled_in_small_window(window, "settings")


def test_a_shorter_history_asks_only_if_it_would_erase_something(state, page):
    with stocking(state.recognizer) as stock:
        ada = stock.person("Ada")
        for days_ago in (20, 1):
            stock.attempt(ada, "accept", days_ago=days_ago)
    pick(page, HISTORY, "Keep for 30 days")
    settle(state)
    assert state.recognizer.history_days == 30
    pick(page, HISTORY, "Keep for 7 days")
    answer(page, "Cancel")
    assert len(state.recognizer.history()) == 2
    assert find(page, HISTORY, QComboBox).currentText() == "Keep for 30 days"
    pick(page, HISTORY, "Keep for 7 days")
    answer(page, "Erase")
    assert (state.recognizer.history_days, len(state.recognizer.history())) == (7, 1)


def test_the_lock_on_identification_can_be_lifted(state, page):
    with stocking(state.recognizer) as stock:
        stock.lock_out(ANYONE)
    click(page, "Unlock")
    settle(state)
    with stocking(state.recognizer) as stock:
        assert stock.locks.read(ANYONE).wait_s == 0


def test_testing_the_microphone_moves_the_meter_and_reports_a_fault(state, page, speaker):
    meter = page.findChild(Meter)
    assert not where(meter, LIGHT.good).any()
    QTest.keyClick(page, Qt.Key.Key_Space)
    speaker.utter(vowel(FORMANTS_HZ["ɑ"]))
    wait_until(lambda: where(meter, LIGHT.good).any())
    click(page, "Stop")
    assert not speaker.microphone_is_open
    speaker.fault = SystemFault("The microphone is busy.")
    click(page, "Test")
    settle(state)
    assert page.notice.text() == "The microphone is busy."


def test_a_refused_download_says_so_and_leaves_the_product_as_it_was(state, page, monkeypatch):
    before = state.recognizer.engine.fingerprint
    with stand_in_hub(monkeypatch, status=403):
        download(page)
    assert "403" in text_on(page)
    assert not voice_model.installed_path().exists()
    assert (state.ready, state.recognizer.engine.fingerprint) == (True, before)


def test_a_file_that_is_not_the_model_is_refused(state, page, tmp_path):
    (tmp_path / "other.onnx").write_bytes(b"no model")
    click(page, "Use a file…")
    answer_with_path(page, tmp_path / "other.onnx")
    settle(state)
    assert "other.onnx" in text_on(page)
    assert not voice_model.installed_path().exists()


def test_the_neural_model_is_downloaded_used_and_removed(state, monkeypatch, request):
    content = request.getfixturevalue("voice_model").read_bytes()
    pin(monkeypatch, content)
    page, before = request.getfixturevalue("page"), state.recognizer.engine.fingerprint
    with stand_in_hub(monkeypatch, content):
        download(page)
    assert "In use" in text_on(page)
    assert state.recognizer.engine.fingerprint != before
    click(page, "Remove")
    settle(state)
    assert state.recognizer.engine.fingerprint == before
    assert not voice_model.installed_path().exists()


def test_a_model_installed_from_the_command_line_is_in_use_once_the_page_says_so(state, page, request):
    page.hide()
    voice_model.install(request.getfixturevalue("voice_model"))
    page.show()
    settle(state)
    assert "In use" in text_on(page)
    assert state.recognizer.engine.voice_model == voice_model.installed_path()
