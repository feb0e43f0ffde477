import numpy as np
import pytest

from sayso.errors import InputError
from sayso.models.demo_voices import demo_voices
from sayso.papers.fakotakis import Speaker, VowelSystem
from sayso.papers.segment_model import Segments

VOICES = demo_voices()


@pytest.fixture(scope="module")
def system():
    return VowelSystem({voice.name: [path for path, _ in voice.enrolment] for voice in VOICES})


def test_each_voice_is_identified(system):
    assert [system.identify(voice.tests[0][0]) for voice in VOICES] == [voice.name for voice in VOICES]


def test_each_voice_is_accepted_as_itself_alone(system):
    accepted = [[system.verify(claimed.name, voice.tests[1][0]) for claimed in VOICES] for voice in VOICES]
    assert accepted == np.eye(len(VOICES), dtype=bool).tolist()


def test_own_scores_come_from_takes_left_out_of_training():
    rng = np.random.default_rng(0)

    def take(voice):
        return Segments(rng.normal(voice, 1, (100, 39)).astype(np.float32), np.full(10, 10))

    takes = {"Ada": [take(0) for _ in range(5)], "Ben": [take(1) for _ in range(5)]}
    ada = Speaker.train("Ada", takes)
    seen, unseen = (np.mean(list(map(ada.model.score, each))) for each in (takes["Ada"], map(take, [0] * 20)))
    assert abs(ada.own.mean - unseen) < (seen - unseen) / 3
    assert ada.others.mean < ada.threshold < unseen


def test_bad_calls_are_explained(system):
    path = VOICES[0].tests[0][0]
    with pytest.raises(InputError, match="Nobody named 'Eve'"):
        system.verify("Eve", path)
    with pytest.raises(InputError, match="No vowel"):
        system.identify((np.zeros(16_000), 16_000))
    with pytest.raises(InputError, match="two takes of theirs, and another speaker"):
        VowelSystem({"Ada": [path, path]})
