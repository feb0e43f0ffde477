"""With an operator passphrase set, the window is a visitor's until the operator signs in."""

import re
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMenu

from sayso.audio import files
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso_desktop.plots.plot import Plot
from sayso_desktop.view_models import idle
from sayso_desktop.widgets.passphrase import PassphraseQuestion
from sayso_desktop.widgets.saving import save_as
from sayso_desktop.window import PAGES, VISITORS_PAGES
from tests.desktop.choosing import answer, answer_with_path
from tests.desktop.driving import click, dialog, drop, find, press, settle, text_on, type_into, wait_until
from tests.desktop.speaker import listens

PASSPHRASE = "open sesame now"


@pytest.fixture
def guarded(window, voices):
    """Another program sets the passphrase while the window is open. Gives the recovery code."""
    with Recognizer(engine=window.state.recognizer.engine) as other:
        code = other.operator.set_passphrase(PASSPHRASE)
    window.state.access.check()
    wait_until(lambda: window.state.access.visitor)
    settle(window.state)
    return code


def sign_in(window, passphrase=PASSPHRASE):
    question = dialog(window)
    type_into(question, "Operator passphrase", passphrase)
    click(question, "Sign in")
    settle(window.state)
    window.activateWindow()


def dialogs(window):
    return [each for each in window.findChildren(QDialog) if each.isVisible()]


def plots(window):
    return [each.accessibleName() for each in window.findChildren(Plot) if each.isVisible()]


def walk_away(window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(idle, "IDLE_LIMIT_S", 0)
        window.state.access.check()


def test_no_menu_item_or_button_leads_a_visitor_anywhere_but_to_the_sign_in(window, guarded, speaker):
    harmless = {"&Quit", "&Full screen", "&Keyboard shortcuts", "&About Sayso"}
    actions = []
    for menu in window.menuBar().findChildren(QMenu):
        menu.aboutToShow.emit()
        actions += [each for each in menu.actions() if each.text() not in harmless]
    triggers, asked, before = [each.trigger for each in actions], 0, settings.load()
    for key in VISITORS_PAGES:
        window.state.go_to(key)
        settle(window.state)
        triggers += [each.click for each in window.findChildren(QAbstractButton) if each.isVisible()]
    for trigger in triggers:
        trigger()
        assert window.page.accessibleName().lower() in VISITORS_PAGES
        for each in dialogs(window):
            assert isinstance(each, PassphraseQuestion)
            each.reject()
            asked += 1
        window.page.escape()
    assert asked >= 3 * (len(PAGES) - len(VISITORS_PAGES))
    assert not window.findChildren(QFileDialog)
    assert settings.load() == before


def test_a_visitor_gets_verdicts_without_scores_or_sound(window, guarded, speaker, voices):
    type_into(window.page, "Person to verify", voices[0].name)
    for key, headline in (("verify", "Accepted"), ("identify", f"This is {voices[0].name}")):
        window.state.go_to(key)
        settle(window.state)
        speaker.answer(window.page.stage, *voices[0].tests[0])
        settle(window.state)
        assert headline in text_on(window)
        assert plots(window) == [window.page.stage.waveform.accessibleName()]
        assert not re.search(r"\d\.\d\d", text_on(window))
        assert not window.page.play_back.isVisible()
        assert window.page.notice.text() == ""


def test_a_visitor_is_identified_only_by_a_sentence(window, guarded, speaker, voices):
    press(window, "Ctrl+2")
    drop(window.page, [voices[0].tests[0][0]])
    settle(window.state)
    assert "This is" not in text_on(window)
    press(window, "Space")
    assert listens(window.page.stage)


def test_signing_in_comes_before_the_work_and_lasts_until_signing_out(window, guarded):
    click(window, "Enrol")
    sign_in(window, "a wrong guess")
    assert "not the operator passphrase" in text_on(dialog(window))
    assert window.page.accessibleName() == "Verify"
    sign_in(window)
    assert window.page.accessibleName() == "Enrol"
    assert "Operator signed in" in text_on(window)
    click(window, "History")
    settle(window.state)
    assert (window.page.accessibleName(), dialogs(window)) == ("History", [])
    click(window, "Sign out")
    assert window.page.accessibleName() == "Verify"
    assert "Visitor" in text_on(window)
    assert not window.state.recognizer.operator.allowed


def test_cancelling_while_the_passphrase_is_checked_signs_nobody_in(window, guarded):
    click(window, "People")
    type_into(dialog(window), "Operator passphrase", PASSPHRASE)
    question = dialog(window)
    click(question, "Sign in")
    question.reject()
    settle(window.state)
    assert window.state.access.visitor
    assert not window.state.recognizer.operator.allowed


def test_the_recovery_code_sets_a_new_passphrase_and_goes_on_to_the_work(window, guarded):
    click(window, "Enrol")
    click(dialog(window), "Use the recovery code…")
    new = {"New_passphrase": "a newer secret", "The_same_again": "a newer secret"}
    answer(window, "Sign in", Recovery_code="not the code", **new)
    assert "not the recovery code" in text_on(dialog(window))
    assert window.state.access.visitor
    answer(window, "Sign in", Recovery_code=guarded)
    assert find(dialog(window), "Recovery code", QLineEdit).text() not in ("", guarded)
    dialog(window).reject()
    assert window.page.accessibleName() == "Enrol"
    click(window, "Sign out")
    click(window, "Sign in")
    sign_in(window, "a newer secret")
    assert window.state.access.signed_in


def test_a_new_recovery_code_left_on_the_screen_leads_a_visitor_nowhere(window, guarded, monkeypatch):
    click(window, "History")
    click(dialog(window), "Use the recovery code…")
    answer(window, "Sign in", Recovery_code=guarded, New_passphrase=PASSPHRASE, The_same_again=PASSPHRASE)
    window.state.access.check()
    walk_away(window, monkeypatch)
    assert (window.page.accessibleName(), dialogs(window)) == ("Verify", [])


def test_the_kiosk_starts_once_a_passphrase_is_set_and_gives_the_window_back(window, voices, speaker):
    window.start_kiosk()
    answer(window, "Set passphrase", New_passphrase=PASSPHRASE, The_same_again=PASSPHRASE)
    assert window.kiosk is None  # it would cover the recovery code
    dialog(window).reject()
    kiosk = window.kiosk
    assert (kiosk.isVisible(), window.isVisible()) == (True, False)
    assert not window.state.recognizer.operator.allowed
    kiosk.close()
    type_into(kiosk, "Operator passphrase", PASSPHRASE)
    QTest.keyClick(kiosk, Qt.Key.Key_Return)
    wait_until(window.isVisible)
    assert window.kiosk is None


def test_an_idle_operator_is_signed_out_and_leaves_nothing_on_the_screen(
    window, guarded, speaker, voices, monkeypatch
):
    click(window, "Sign in")
    sign_in(window)
    type_into(window.page, "Person to verify", voices[0].name)
    speaker.answer(window.page.stage, *voices[0].tests[0])
    assert "needs" in text_on(window)
    window.explore_a_recording()
    window.state.access.check()
    assert isinstance(dialog(window), QFileDialog)
    walk_away(window, monkeypatch)
    assert dialogs(window) == []
    assert not re.search(f"needs|Accepted|{voices[0].name}", text_on(window) + window.page.person.text())
    assert window.page.stage.take is None
    assert not window.state.recognizer.operator.allowed


def test_an_unsaved_enrolment_waits_out_of_a_visitors_reach(window, guarded, voices, monkeypatch):
    window.state.go_to("enrol", voices[0].name)
    sign_in(window)
    page = window.page
    drop(page, [voices[0].tests[0][0]])
    settle(window.state)
    walk_away(window, monkeypatch)
    assert not page.isVisible()
    window.close()
    assert window.isVisible()
    assert voices[0].name not in text_on(dialog(window))
    dialog(window).reject()
    click(window, "Enrol")
    sign_in(window)
    assert page.isVisible()
    assert len(page.draft.entries) == 1


def test_work_that_ends_after_signing_out_is_reported_at_the_next_sign_in(window, guarded):
    click(window, "Enrol")
    sign_in(window)
    finish, reported = Event(), []
    window.page.run(lambda _: finish.wait(), reported.append)
    click(window, "Sign out")
    finish.set()
    settle(window.state)
    assert reported == []
    click(window, "Sign in")
    sign_in(window)
    assert reported == [True]


def test_using_the_window_keeps_the_operator_signed_in(window, guarded, monkeypatch):
    click(window, "Sign in")
    sign_in(window)
    wait_until(window.isActiveWindow)
    clock = window.state.access.idle
    clock._wall_s -= 0.9 * idle.IDLE_LIMIT_S
    press(window, "Tab")
    clock._wall_s -= 0.9 * idle.IDLE_LIMIT_S
    window.state.access.check()
    assert window.state.access.signed_in
    clock._wall_s -= 0.2 * idle.IDLE_LIMIT_S  # as after a laptop's sleep, the key comes before any check
    press(window, "Tab")
    wait_until(lambda: window.state.access.visitor)


def test_no_save_dialog_accepts_a_file_of_saysos_own(window, tmp_path):
    chosen, link = [], tmp_path / "link.csv"
    link.symlink_to(window.state.recognizer.vault_path)
    for path in (link, settings.settings_path(), tmp_path / "table.csv"):
        save_as(window.page, "Save", "table.csv", chosen.append)
        dialog(window).setOption(QFileDialog.Option.DontConfirmOverwrite)
        answer_with_path(window, path)
        assert chosen or "never saves over" in window.page.notice.text()
        window.page.notice.clear()
    assert chosen == [tmp_path / "table.csv"]


def test_a_visitor_is_shown_no_names_and_types_a_whole_one(window, guarded, voices):
    person, name = window.page.person, voices[1].name
    assert not any(action.isVisible() for action in person.actions())
    for key in ("Down", *name[:2], "Down", "Return"):
        press(window, key)
        assert QApplication.activePopupWidget() is None
    assert person.name is None
    assert "Nobody is enrolled as" in window.page.notice.text()
    for key in (*name, "Return"):
        press(window, key)
    assert person.text() == name
    click(window, "Sign in")
    sign_in(window)
    type_into(window.page, "Person to verify", name[:2])
    assert QApplication.activePopupWidget().model().index(0, 0).data() == name
    QApplication.activePopupWidget().close()


@pytest.mark.parametrize("key", VISITORS_PAGES)
def test_a_visitors_name_and_verdict_do_not_wait_for_the_next(window, guarded, speaker, voices, key):
    owner = voices[0]
    type_into(window.page, "Person to verify", owner.name)
    window.state.go_to(key)
    settle(window.state)
    page = window.page
    speaker.will_be_asked(owner.tests[0][1])
    click(page, "Start")
    listens(page.stage)
    assert not page.visit.isActive()
    speaker.say(page.stage, files.read(owner.tests[0][0]))
    assert (owner.name in text_on(page), page.visit.isActive()) == (True, True)
    page.visit.start(0)
    wait_until(lambda: not page.visit.isActive())
    assert owner.name not in text_on(page) + "".join(line.text() for line in page.findChildren(QLineEdit))
    assert page.stage.take is None
