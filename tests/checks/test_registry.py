import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.audio.noises import noise
from sayso.checks.registry import problem_with
from sayso.decision.verdict import Reason
from sayso.models.demo_voices import demo_voices


@pytest.fixture(scope="module")
def speech():
    return read(demo_voices()[1].tests[0][0])


def hiss(like, below_db):
    return (
        np.random.default_rng(0).normal(0, like.std() * 10 ** (-below_db / 20), len(like)).astype(np.float32)
    )


def test_each_fault_of_a_recording_gets_its_own_reason(engine, speech):
    def problem(samples, enrolling=True):
        return problem_with(engine.analyse(engine.hear(samples)), enrolling)

    assert problem(speech) is None
    assert problem(speech / 1000) is None
    assert problem(np.clip(speech * 12, -1, 1)) == Reason.CLIPPED
    assert problem(speech + hiss(speech, 7)) == Reason.TOO_NOISY
    assert problem(speech + hiss(speech, 7), enrolling=False) is None
    assert problem((speech + hiss(speech, 7)) / 1000) == Reason.TOO_QUIET
    assert problem(speech[: int(0.9 * RATE)]) == Reason.TOO_SHORT
    assert problem(speech[:100]) == problem(speech[:0]) == problem(speech * 0) == Reason.NO_SPEECH


def test_made_up_noises_are_no_speech(engine):
    rng = np.random.default_rng(7)

    assert {problem_with(engine.analyse(engine.hear(noise(4 * RATE, rng) / 10))) for _ in range(30)} == {
        Reason.NO_SPEECH
    }


def test_no_everyday_sound_can_be_judged(engine, shared):
    sounds = sorted((shared / "noise").iterdir())

    assert [path.name for path in sounds if not problem_with(engine.analyse(path))] == []
