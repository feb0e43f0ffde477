import os
import re
import string

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from sayso import Recognizer
from sayso.audio import files
from sayso.errors import SystemFault
from sayso_desktop.kiosk.keyboard import TouchKeyboard
from sayso_desktop.kiosk.window import KioskWindow
from sayso_desktop.view_models.kiosk import Screen
from tests.desktop.driving import click, find, press, settle, text_on, type_into, wait_until
from tests.desktop.speaker import listens
from tests.desktop.test_endurance import PROCESS, assert_flat
from tests.support.kiosk import PASSPHRASE, Log

VISITORS = int(os.environ.get("SAYSO_TEST_ATTEMPTS", 16))


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def kiosk(state, voices, speaker, log, qtbot):
    state.recognizer.operator.set_passphrase(PASSPHRASE)
    window = KioskWindow(state, log)
    window.resize(800, 480)
    with qtbot.waitExposed(window):
        window.show()
    window.activateWindow()
    wait_until(window.isActiveWindow)
    return window


@pytest.fixture
def visit(kiosk, speaker):
    def visit(take, begin=lambda: press(kiosk, "Space")):
        speaker.will_be_asked(take[1])
        begin()
        speaker.say(kiosk.stage, files.read(take[0]))
        settle(kiosk.state)

    return visit


def tap(kiosk):
    QTest.mouseClick(kiosk.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(400, 300))


def touch(kiosk, *keys):
    for key in keys:
        click(kiosk, key)


def let_time_pass(kiosk):
    assert kiosk.timer.isActive()
    kiosk.timer.stop()
    kiosk.timer.timeout.emit()


def test_a_visitor_is_welcomed_and_then_forgotten(kiosk, visit, voices, speaker, log):
    linda, other, _ = voices
    visit(linda.tests[0], lambda: tap(kiosk))
    shown = text_on(kiosk)
    assert f"Welcome, {linda.name}" in shown
    assert other.name not in shown
    assert not re.search(r"\d\.\d", shown)
    assert (kiosk.stage.isVisible(), kiosk.stage.prompt.text) == (True, linda.tests[0][1])
    assert (log.prompts, [each.name for each in log.visits]) == ([linda.tests[0][1]], [linda.name])
    let_time_pass(kiosk)
    assert text_on(kiosk).startswith("Tap to check in")
    assert (linda.name in text_on(kiosk), kiosk.stage.take, kiosk.stage.prompt.text) == (False, None, "")


def test_a_second_tap_or_space_does_not_end_the_sentence(kiosk, log):
    tap(kiosk)
    sentence = listens(kiosk.stage)
    tap(kiosk)
    press(kiosk, "Space")
    assert (listens(kiosk.stage), log.prompts) == (sentence, [sentence])


def test_a_name_is_typed_by_touch_alone(kiosk, visit, voices, log):
    owner, _, stranger = voices
    visit(stranger.tests[0])
    touch(kiosk, "Type my name", *owner.name.capitalize(), "x", "Erase")
    visit(stranger.tests[0], lambda: touch(kiosk, "Enter"))
    assert "4 tries left" in text_on(kiosk)
    visit(owner.tests[0], lambda: touch(kiosk, "Try again"))
    assert f"Welcome, {owner.name}" in text_on(kiosk)
    assert [each.claimed for each in log.visits] == [None, owner.name, owner.name]


def test_a_name_is_typed_straight_after_a_refusal_and_stays_text(kiosk, visit, voices):
    visit(voices[2].tests[0])
    for character in "x <b>y":
        QTest.keyClick(kiosk.windowHandle(), character)
    press(kiosk, "Return")
    listens(kiosk.stage)
    assert "As x <b>y," in text_on(kiosk)
    assert {label.textFormat() for label in kiosk.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_passphrase_longer_than_any_name_leads_out(kiosk):
    passphrase = "a long sentence " * 20
    kiosk.state.recognizer.operator.sign_in(PASSPHRASE)
    kiosk.state.recognizer.operator.set_passphrase(passphrase)
    press(kiosk, "Esc")
    type_into(kiosk, "Operator passphrase", passphrase)
    press(kiosk, "Return")
    settle(kiosk.state)
    assert not kiosk.isVisible()


def test_the_keys_hold_all_of_ascii(qtbot):
    line = QLineEdit()
    keyboard = TouchKeyboard(line, "Enter", print)
    qtbot.addWidget(keyboard)
    keys = [key for key in keyboard.findChildren(QAbstractButton) if len(key.accessibleName()) == 1]
    for layer in ("abc", "123", "àéñ"):
        for shifted in (False, True):
            for key in keys:
                keyboard.show_layer(layer, shifted)
                key.click()
    assert set(string.ascii_letters + string.digits + string.punctuation + "éÉñüß") <= set(line.text())


@pytest.mark.parametrize("way", ["Esc", "Ctrl+Q", "Ctrl+W", "Alt+F4", "F11", "close", "quit", "padlock"])
def test_every_way_out_asks_for_the_passphrase(kiosk, way):
    ways = {
        "close": kiosk.close,
        "quit": QApplication.closeAllWindows,
        "padlock": lambda: click(kiosk, "Leave the kiosk"),
    }
    ways.get(way, lambda: press(kiosk, way))()
    assert find(kiosk, "Operator passphrase", QLineEdit).echoMode() == QLineEdit.EchoMode.Password
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [kiosk]
    let_time_pass(kiosk)
    assert kiosk.kiosk.screen == Screen.IDLE


def test_only_the_right_passphrase_lets_the_operator_out(kiosk):
    left = []
    kiosk.left.connect(lambda: left.append(True))
    touch(kiosk, "Leave the kiosk", *"guess", "Enter")
    settle(kiosk.state)
    assert ("not the operator passphrase" in text_on(kiosk), kiosk.isVisible(), left) == (True, True, [])
    touch(kiosk, *("Space" if key == " " else key for key in PASSPHRASE), "Enter")
    settle(kiosk.state)
    assert (kiosk.isVisible(), left) == (False, [True])


def test_a_half_typed_passphrase_cannot_be_undone_into_view(kiosk, visit, voices):
    touch(kiosk, "Leave the kiosk", *"open", "Back")
    visit(voices[2].tests[0])
    touch(kiosk, "Type my name")
    press(kiosk, "Ctrl+Z")
    assert find(kiosk, "Your name", QLineEdit).text() == ""


def test_it_recovers_from_an_unplugged_microphone(kiosk, visit, voices, speaker, log):
    press(kiosk, "Space")
    listens(kiosk.stage)
    speaker.fault = SystemFault("The microphone has stopped.")
    for _ in range(2):
        wait_until(kiosk.timer.isActive)
        assert "Out of order" in text_on(kiosk)
        let_time_pass(kiosk)
    wait_until(kiosk.timer.isActive)
    speaker.fault = None
    let_time_pass(kiosk)
    speaker.utter(files.read(voices[0].tests[0][0]))
    wait_until(lambda: kiosk.kiosk.screen == Screen.IDLE)
    assert (speaker.microphone_is_open, log.faults) == (False, ["The microphone has stopped."])
    assert kiosk.state.recognizer.standing(None).failures == 0
    visit(voices[0].tests[0])
    assert "Welcome" in text_on(kiosk)


def test_it_knows_someone_who_was_enrolled_meanwhile(kiosk, visit, voices, engine):
    newcomer = voices[2]
    visit(newcomer.tests[0])
    assert "Not recognised" in text_on(kiosk)
    with Recognizer(engine=engine) as office:
        office.operator.sign_in(PASSPHRASE)
        office.enroll("Newcomer", newcomer.enrolment, consent=True)
    visit(newcomer.tests[1])
    assert "Welcome, Newcomer" in text_on(kiosk)


@pytest.mark.parametrize("size", [(800, 480), (480, 800), (3840, 2160)])
def test_every_screen_fits_and_can_be_touched(kiosk, visit, voices, size):
    kiosk.resize(*size)
    for step in (lambda: None, lambda: visit(voices[2].tests[0]), lambda: click(kiosk, "Type my name")):
        step()
        settle(kiosk.state)
        assert kiosk.size().toTuple() == size
        for part in kiosk.findChildren(QAbstractButton) + kiosk.findChildren(QLabel):
            if part.isVisible():
                assert kiosk.rect().contains(part.rect().translated(part.mapTo(kiosk, QPoint())))
                least = part.heightForWidth(part.width()) if isinstance(part, QLabel) else min(size) / 12
                assert part.height() >= least, part.text()


@pytest.mark.skipif(not PROCESS.exists(), reason="reads Linux's account of the process")
def test_memory_stays_flat(kiosk, visit, voices, log):
    """SAYSO_TEST_ATTEMPTS=1000 makes the full run."""

    def come(count):
        for number in range(count):
            visit(voices[2 if number % 4 == 3 else number % 2].tests[number % 3])
            assert ("Welcome" in text_on(kiosk)) == (number % 4 != 3)
            let_time_pass(kiosk)
            log.visits.clear()
            log.prompts.clear()

    assert_flat(kiosk, come, 8, VISITORS)
