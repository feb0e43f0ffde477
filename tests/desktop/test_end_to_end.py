"""The real window, real PortAudio and espeak-ng speaking aloud. Nothing stands in for any part of Sayso."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sayso_desktop.view_models.turn import Phase
from tests.cli.running import sayso_process
from tests.desktop.driving import click, press, settle, text_on, type_into, wait_until
from tests.desktop.speaker import listens
from tests.support.speech import VOICES, say_aloud, speak

OWNER, IMPOSTOR = VOICES[:2]


def answer_aloud(stage, reply):
    """Say what `reply` makes of the sentence on the screen, and wait until that has been judged."""
    sentence, phases = listens(stage), []
    watch = stage.phase_changed.connect(lambda: phases.append(stage.phase))
    with ThreadPoolExecutor(1) as mouth:
        speech = mouth.submit(say_aloud, reply(sentence))
        wait_until(lambda: speech.done() and Phase.IDLE in phases)
    speech.result()
    stage.disconnect(watch)
    return sentence


@pytest.mark.usefixtures("virtual_mic", "seeded_prompts")
def test_enrol_at_the_microphone_then_pass_where_an_impostor_and_a_replay_fail(window):
    click(window.page, "Enrol someone")
    page = window.page
    type_into(page, "Name", "Ada")
    click(page, "This person agrees to their voice being stored")
    click(page, "Start reading")
    while not page.draft.complete:
        answer_aloud(page.stage, lambda sentence: speak(sentence, OWNER))
        assert page.notice.text() == ""
    press(window, "Space")
    settle(window.state)
    click(page, "Try it now")
    settle(window.state)

    def attempt(reply):
        press(window, "Space")
        sentence = answer_aloud(window.page.stage, reply)
        return sentence, window.state.recognizer.history()[0].reason

    recorded, reason = attempt(lambda sentence: speak(sentence, OWNER))
    assert (reason, "Accepted: this is Ada" in text_on(window)) == ("match", True)
    _, reason = attempt(lambda sentence: speak(sentence, IMPOSTOR))
    assert (reason, "Not accepted" in text_on(window)) == ("wrong voice", True)
    _, reason = attempt(lambda _: speak(recorded, OWNER))
    assert (reason, "Not accepted" in text_on(window)) == ("wrong words", True)

    asked = sayso_process("ask", "ada", reply=lambda sentence: speak(sentence, OWNER))
    assert (asked.status, bool(asked.prompts)) == (0, True), asked
