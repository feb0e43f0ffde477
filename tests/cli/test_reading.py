"""`sayso enroll` and `sayso ask` as processes of their own, through real PortAudio."""

import subprocess

import pytest

from sayso import Recognizer
from sayso.system import settings
from tests.cli.running import COMMAND, JOHN, names_enrolled, sayso, sayso_process
from tests.support import ROOT
from tests.support.speech import VOICES, speak

pytestmark = pytest.mark.usefixtures("virtual_mic")


def test_enrol_aloud_then_only_that_voice_with_those_words_gets_in():
    enrolled = sayso_process("enroll", "Bob", "--consent", "--sentences", 4, reply=speak)
    assert enrolled.status == 0, enrolled.err
    assert len(set(enrolled.prompts)) == 4

    genuine = sayso_process("ask", "Bob", "--no-window", reply=speak)
    assert genuine.status == 0, genuine.out
    assert "Accepted: this is Bob." in genuine.out

    impostor = sayso_process("ask", "Bob", "--json", reply=lambda text: speak(text, VOICES[1]))
    assert (impostor.status, impostor.json["reason"]) == (1, "wrong voice")

    replay = sayso_process("ask", "Bob", "--json", reply=lambda _: speak(genuine.prompts[0]))
    assert (replay.status, replay.json["reason"]) == (1, "wrong words")

    attempts = sayso("history", "--json").json
    assert all(attempt["live"] for attempt in attempts)
    assert attempts[0]["prompt"] == replay.prompts[0]
    assert sayso("people", "show", "Bob", "--json").json["failures"] == 2


def test_no_answer_in_time_is_a_refusal(enrolled):
    result = sayso("ask", "Cori", "--time-limit", 1, "--json")
    assert (result.status, result.json["reason"], len(result.prompts)) == (1, "no answer", 1)


def test_a_locked_person_gets_no_prompt_until_unlocked(enrolled):
    with Recognizer() as recognizer:
        for _ in range(5):
            recognizer.challenge("Cori").answer(JOHN.tests[0][0])
    result = sayso("ask", "Cori", "--json")
    assert (result.status, result.prompts) == (4, [])
    assert 0 < result.json["wait_s"] <= 30
    assert sayso("people", "unlock", "Cori").status == 0
    assert sayso("people", "show", "Cori", "--json").json["locked_for_s"] == 0


@pytest.mark.parametrize("arguments", [("ask", "Cori"), ("enroll", "Bob", "--consent")])
def test_a_missing_microphone_is_a_fault_before_any_prompt(enrolled, arguments):
    settings.save(settings.Settings(microphone="Headset"))
    result = sayso(*arguments)
    assert (result.status, result.prompts) == (5, [])
    assert "Headset" in result.err
    assert names_enrolled() == ["Cori", "John"]


def test_a_microphone_unplugged_after_the_prompt_is_a_fault(enrolled):
    """Beside a sound server of its own, which the other tests can spare."""
    script = 'set -o pipefail; "$@" | { read -r prompt; kill "$VIRTUAL_MIC_PID"; cat; }'
    command = [ROOT / "packaging" / "with-virtual-mic", "bash", "-c", script, "-", *COMMAND, "ask", "Cori"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 5
    assert "The microphone has stopped" in done.stderr
