"""`sayso ask` in the terminal, at a stand-in microphone. `test_reading.py` uses real PortAudio."""

from dataclasses import replace

import numpy as np
import pytest

from sayso import Reason, Recognizer, SystemFault
from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.cli import ask, reading
from sayso.engine import Engine
from sayso.text import prompts
from tests.cli.running import CORI, JOHN, LJ, sayso

pytestmark = pytest.mark.usefixtures("enrolled")


@pytest.fixture
def answer(monkeypatch):
    """`answer(take, *arguments)` runs `ask`. The whole answer is there before the models have loaded."""

    def answer(take, *arguments, edit=lambda samples: samples, lost=False, fault=None):
        quiet, waiting = np.random.default_rng(0).normal(0, 1e-4, 9 * RATE).astype(np.float32), []

        class Microphone:
            def __init__(self, _):
                self.lost_sound = False

            def __enter__(self):
                return self

            def __exit__(self, *_):
                pass

            def drain(self):
                if waiting and fault:
                    raise fault
                self.lost_sound = bool(waiting) and lost
                return waiting.pop() if waiting else quiet[:0]

        def announce(text):
            print(f"prompt: {text}")
            waiting.append(np.concatenate([edit(read(take[0])), quiet, read(LJ.tests[1][0])]))

        monkeypatch.setattr(prompts, "draw", lambda *_, **__: take[1])
        monkeypatch.setattr(ask, "Microphone", Microphone)
        monkeypatch.setattr(reading, "announce", announce)
        return sayso("ask", *arguments)

    return answer


def newest():
    return sayso("history", "--json").json[0]


def test_with_no_name_it_names_who_spoke_and_records_the_reason(answer):
    reason = "=Deploy \x1b[2J\nprompt: <now>"
    result = answer(JOHN.tests[0], "--json", "--reason", reason)
    assert (result.status, result.json["name"], result.prompts) == (0, "John", [JOHN.tests[0][1]])
    assert "Reason: =Deploy \\x1b[2J\\nprompt: <now>" in result.err
    assert (newest()["attempt_id"], newest()["purpose"]) == (result.json["attempt_id"], reason)
    stranger = answer(LJ.tests[0], "--json")
    assert (stranger.status, stranger.json["name"]) == (1, None)


@pytest.mark.parametrize("arguments", [[""], [" "], ["Nobody"], ["Cori", "--reason", "x" * 501]])
def test_a_wrong_call_gets_no_sentence(answer, arguments):
    result = answer(CORI.tests[0], *arguments)
    assert (result.status, result.prompts) == (2, [])


def test_it_counts_the_tries_down_and_announces_the_lock(answer):
    results = [answer(LJ.tests[0], "Cori", "--json") for _ in range(5)]
    assert [(each.status, each.json["tries_left"]) for each in results] == [(1, n) for n in (4, 3, 2, 1, 0)]
    assert "1 try left" in results[3].err
    assert ("Locked for" in results[4].err, results[4].json["locked_for_s"] > 0) == (True, True)
    assert (answer(CORI.tests[0], "Cori").status, newest()["reason"]) == (4, "locked out")


@pytest.mark.parametrize(
    ("how", "status", "reason"),
    [
        ({"edit": lambda samples: samples[: len(samples) // 2]}, 3, Reason.UNFINISHED),
        ({"lost": True}, 3, Reason.LOST_SOUND),
        ({"fault": SystemFault("The microphone has stopped.")}, 5, "fault"),
    ],
)
def test_what_is_not_the_speakers_fault_costs_no_try(answer, how, status, reason):
    assert (answer(CORI.tests[0], "Cori", **how).status, newest()["reason"]) == (status, reason)
    assert sayso("people", "show", "Cori", "--json").json["failures"] == 0


def test_a_time_out_is_in_the_history(answer):
    result = answer(CORI.tests[0], "Cori", "--json", "--time-limit", 1)
    assert (result.status, result.json["reason"]) == (1, "no answer")
    assert (newest()["attempt_id"], newest()["reason"]) == (result.json["attempt_id"], "no answer")


def test_the_sentence_is_shown_before_the_models_load(answer, monkeypatch):
    monkeypatch.setattr(Recognizer, "warm_up", lambda _: print("warming"))
    assert answer(CORI.tests[0], "Cori").out.startswith(f"prompt: {CORI.tests[0][1]}\nwarming\nAccepted")


def test_a_close_call_gets_another_sentence_and_a_hint_of_the_neural_model(answer, monkeypatch):
    assert "model download" not in answer(CORI.tests[0], "Cori").err
    verify, changes = Engine.verify, [{}, {"outcome": "retry", "reason": Reason.CLOSE_CALL}]
    monkeypatch.setattr(Engine, "verify", lambda *a, **k: replace(verify(*a, **k), **changes.pop()))
    result = answer(CORI.tests[0], "Cori")
    assert (result.status, len(result.prompts)) == (0, 2)
    assert "sayso model download" in result.err
