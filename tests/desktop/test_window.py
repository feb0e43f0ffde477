import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from sayso.errors import SystemFault
from sayso.system import settings
from sayso_desktop.plots.plot import Plot
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.window import PAGES, SMALLEST
from tests.desktop.driving import click, dialog, find, press, settle, text_on, wait_until
from tests.desktop.speaker import listens


@pytest.fixture
def claimed(window, voices):
    window.state.go_to("verify", voices[0].name)
    settle(window.state)


def tab_round(window):
    """The controls that Tab reaches."""
    reached = []
    while True:
        press(window, "Tab")
        if QApplication.focusWidget() in reached:
            return reached
        reached.append(QApplication.focusWidget())


def check_every_page(window):
    window.resize(SMALLEST)
    for number, key in enumerate(PAGES, 1):
        press(window, f"Ctrl+{number}")
        settle(window.state)
        assert window.page.accessibleName() == key.title()
        assert (window.width(), window.height()) == (800, 480)
        frame = window.page.findChild(QScrollArea)
        assert not frame.horizontalScrollBar().maximum(), f"{key} is too wide"
        assert key not in ("verify", "identify", "enrol") or not frame.verticalScrollBar().maximum(), key
        reached = tab_round(window)
        for widget in window.page.findChildren(QWidget):
            is_button = isinstance(widget, QAbstractButton)
            is_control = is_button or isinstance(widget, QComboBox | QLineEdit | QAbstractItemView | Plot)
            is_part = isinstance(widget.parent(), QComboBox | QLineEdit | QAbstractItemView)
            if is_control and not is_part and widget.isVisible() and widget.isEnabled():
                assert widget.accessibleName() or (is_button and widget.text()), (key, widget)
                by_arrows = is_button and widget.autoExclusive()
                assert isinstance(widget, Plot) or by_arrows or widget in reached, (key, widget)


def test_empty_pages_fit_have_names_and_work_by_keyboard(window):
    check_every_page(window)


def test_full_pages_fit_have_names_and_work_by_keyboard(window, voices):
    recognizer = window.state.recognizer
    name = recognizer.rename(voices[0].name, "<b>" + "W" * 57).name
    recognizer.verify(name, *voices[0].tests[0])
    check_every_page(window)


def test_the_sidebar_leads_to_a_page_and_marks_it(window):
    click(window, "Enrol")
    click(window, "Enrol")
    assert "Whose voice is it?" in text_on(window.page)
    assert [key for key in PAGES if find(window, key.title()).isChecked()] == ["enrol"]


def test_space_is_the_main_action_even_after_a_click_elsewhere(window, voices, speaker):
    click(window, "Identify")
    settle(window.state)
    click(window, "Ask for a sentence")
    press(window, "Space")
    assert listens(window.page.stage)


def test_leaving_a_page_closes_the_microphone(window, claimed, speaker):
    stage = window.page.stage
    press(window, "Space")
    listens(stage)
    assert speaker.microphone_is_open
    press(window, "Ctrl+2")
    assert not speaker.microphone_is_open
    assert stage.phase == Phase.IDLE


def test_the_microphone_closes_by_itself_after_a_verdict(window, claimed, voices, speaker):
    speaker.answer(window.page.stage, *voices[0].tests[0])
    wait_until(lambda: not speaker.microphone_is_open)
    assert window.page.outcome.finding.tone == "good"


@pytest.mark.parametrize(("keys", "words"), [("F1", "main action"), ("Ctrl+O", "File name")])
def test_shortcuts_open_their_dialogs(window, keys, words):
    press(window, keys)
    assert words in text_on(dialog(window)).replace("&", "")


def test_full_screen_comes_and_goes(window):
    for expected in (True, False):
        next(each for each in window.findChildren(QAction) if each.text() == "&Full screen").trigger()
        assert bool(window.windowState() & Qt.WindowState.WindowFullScreen) == expected


def test_settings_that_cannot_be_saved_are_reported_and_not_pretended(window):
    settings.settings_path().unlink()
    settings.settings_path().mkdir()
    window.state.change_settings(theme="dark")
    assert "Cannot write" in window.page.notice.text()
    assert window.state.settings.theme == "light"


def test_space_pressed_before_the_engine_is_ready_is_not_lost(window, claimed, speaker):
    window.state.warm_up()
    window.page.primary()
    assert not speaker.microphone_is_open
    assert listens(window.page.stage)


def test_progress_shows_while_the_engine_gets_ready_and_a_fault_afterwards(window, voices, monkeypatch):
    def broken():
        raise SystemFault("A model file is damaged.")

    monkeypatch.setattr(window.state.recognizer, "warm_up", broken)
    window.state.warm_up()
    assert "Getting ready…" in text_on(window)
    settle(window.state)
    assert "Getting ready…" not in text_on(window)
    assert window.page.notice.text() == "A model file is damaged."
