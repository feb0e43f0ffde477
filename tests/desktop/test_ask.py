from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel

from sayso.audio import files
from sayso.errors import SystemFault
from sayso_desktop import ask as ask_module
from sayso_desktop.ask import AskDialog
from sayso_desktop.view_models.turn import Phase
from tests.desktop.driving import click, settle, text_on, wait_until
from tests.desktop.speaker import hush, listens


@pytest.fixture
def ask(state, voices, speaker):
    def ask(name=voices[0].name, purpose=None, time_limit_s=59, in_front=True):
        speaker.will_be_asked(voices[0].tests[0][1])
        recognizer, printed = state.recognizer, []
        begin = partial(recognizer.challenge, name) if name else recognizer.challenge_anyone
        dialog = AskDialog(state, begin, name, purpose, time_limit_s, printed.append)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, not in_front)
        dialog.open()
        return dialog, printed

    return ask


@pytest.mark.parametrize(("voice", "outcome"), [(0, "accept"), (2, "reject")])
def test_it_listens_at_once_and_closes_after_the_verdict(ask, speaker, voices, voice, outcome):
    dialog, printed = ask()
    recording, text = voices[voice].tests[0]
    assert listens(dialog.stage) == text
    assert f"Is this {voices[0].name}?" in text_on(dialog)
    speaker.say(dialog.stage, files.read(recording))
    assert dialog.reply.result.message in text_on(dialog)
    assert ("4 tries left" in text_on(dialog)) == (outcome == "reject")
    wait_until(dialog.isHidden)
    assert (dialog.reply.result.outcome, printed) == (outcome, [text])
    assert not speaker.microphone_is_open


def test_with_no_name_it_says_who_spoke_and_shows_the_reason_as_text(ask, speaker, voices):
    dialog, _ = ask(None, "Deploy <b>now</b> & go")
    listens(dialog.stage)
    (label,) = (each for each in dialog.findChildren(QLabel) if "Deploy <b>now</b> & go" in each.text())
    assert (label.isVisible(), label.textFormat()) == (True, Qt.TextFormat.PlainText)
    speaker.say(dialog.stage, files.read(voices[0].tests[0][0]))
    assert dialog.reply.name == voices[0].name
    assert f"This is {voices[0].name}" in text_on(dialog)


@pytest.mark.parametrize(
    "leave", [QDialog.close, lambda dialog: click(dialog, "Cancel")], ids=["close", "cancel"]
)
def test_leaving_it_is_no_verdict(ask, speaker, leave):
    dialog, _ = ask()
    listens(dialog.stage)
    leave(dialog)
    assert dialog.isHidden()
    assert dialog.reply.result is dialog.error is None
    assert not speaker.microphone_is_open


def test_time_runs_out_and_the_history_says_so(ask, speaker, state):
    dialog, printed = ask(time_limit_s=1)
    listens(dialog.stage)
    speaker.utter(hush(1.5))
    wait_until(dialog.isHidden)
    assert dialog.reply.result is dialog.error is None
    assert [(row.prompt, row.reason) for row in state.recognizer.history()] == [(*printed, "no answer")]


def test_lost_sound_is_a_retry_that_costs_no_try(ask, speaker, voices, state):
    dialog, _ = ask()
    listens(dialog.stage)
    speaker.utter(hush(0.5))
    speaker.drop_sound()
    speaker.say(dialog.stage, files.read(voices[0].tests[0][0]))
    assert (dialog.reply.result.outcome, dialog.reply.result.reason) == ("retry", "lost sound")
    assert state.recognizer.standing(voices[0].name).failures == 0


def test_where_it_cannot_stay_on_top_it_waits_to_be_seen(ask, speaker, state, monkeypatch):
    monkeypatch.setattr(ask_module, "_may_open_unseen", lambda: True)
    dialog, printed = ask(in_front=False)
    settle(state)
    assert (dialog.stage.phase, printed, speaker.microphone_is_open) == (Phase.IDLE, [], False)
    dialog.hide()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, False)
    dialog.open()
    assert [listens(dialog.stage)] == printed


def test_a_microphone_fault_ends_it_before_any_sentence(ask, speaker):
    speaker.fault = SystemFault("No microphone was found.")
    dialog, printed = ask()
    wait_until(dialog.isHidden)
    assert (dialog.reply, dialog.error, printed) == (None, speaker.fault, [])
