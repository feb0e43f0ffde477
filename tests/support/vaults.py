"""Synthetic people to enrol, and ways to look at a vault from outside."""

import sqlite3
import time
from contextlib import closing
from functools import cache

import numpy as np

from sayso.acoustic.evidence import Quality
from sayso.arrays import RATE
from sayso.decision.verdict import Candidate, Gaussian, Ranking, Reason, Score, Verdict
from sayso.vault.history import Occasion
from sayso.vault.people import NewTake
from tests.support.speech import VOICES, speak

VOICE_OF = {"Bob": VOICES[0], "Ada": VOICES[1], "Cy": VOICES[2]}
SCRIPT = (
    "The quiet farmer painted seven yellow boxes before lunch",
    "My cheerful uncle measured twenty shiny spoons on Thursday",
    "Our young judge enjoyed cooking fresh vegetables near the beach",
    "A hungry wolf should choose the smooth path around the garage",
    "The proud singer carried eleven wooden chairs into the kitchen",
    "Both children watched some purple birds fly over the village",
)
SENTENCE = "The gentle doctor found twelve silver buttons"
OTHER_SENTENCE = "Our neighbor washed forty plastic cups today"
QUALITY = Quality(3.0, -20.0, 30.0, 0.0, 8000.0)


def score(value):
    return Score(value, 1.5, Gaussian(5, 1), Gaussian(0, 1))


ACCEPTED = Verdict("accept", Reason.MATCH, "", "", QUALITY, score(4), score(3), 1.5, {"vowel": score(2)})
SILENT = Verdict("retry", Reason.NO_SPEECH, "", "", QUALITY)
STRANGER = Ranking(None, "reject", Reason.WRONG_VOICE, "", "", QUALITY, 2.0, (Candidate("Ada", -1.0),))


def occasion(prompt="words", kind="challenge", level="standard", task="verify"):
    return Occasion(task, kind, prompt, level)


def said(text, name):
    return speak(text, VOICE_OF[name]), RATE


def script_of(name):
    return [(said(text, name), text) for text in SCRIPT]


def remembered(method, key):
    results = {}

    def recall(*arguments):
        if (known := key(*arguments)) not in results:
            results[known] = method(*arguments)
        return results[known]

    return recall


@cache
def remembering_engine():
    """The real engine, which works out each enrolment once for the whole run, since that takes seconds."""
    from sayso.engine import Engine

    def sound_of(take):
        return hash(engine.take_of(take).samples.tobytes())

    engine = Engine()
    engine.review = remembered(engine.review, lambda take, text: (sound_of(take), text))
    engine.odd_takes = remembered(engine.odd_takes, lambda takes: tuple(map(sound_of, takes)))
    engine.voiceprint = remembered(engine.voiceprint, lambda takes: tuple((sound_of(t), s) for t, s in takes))
    return engine


def recognizer_with(*names, path=None):
    from sayso import Recognizer

    recognizer = Recognizer(path, engine=remembering_engine())
    for name in names:
        recognizer.enroll(name, script_of(name), consent=True)
    return recognizer


def noise_take(seed, seconds=0.2, text="some words"):
    """A take for tests of storage alone, which never listens to it."""
    samples = np.random.default_rng(seed).uniform(-0.5, 0.5, int(seconds * RATE)).astype(np.float32)
    return NewTake.of(samples, text, Quality(4.0, -20.0, 30.0, 0.0, 8000.0))


def run_sql(path, statement, *values):
    """Read or edit the file as someone without the key could."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def bytes_on_disk(path):
    """The vault, its log and its journal."""
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


def skip_ahead(monkeypatch, seconds):
    before = time.time
    monkeypatch.setattr(time, "time", lambda: before() + seconds)


def enrolment_of(recognizer, name):
    """The words and every sample of a person's takes."""
    takes = recognizer.person(name).takes
    return [(take.text, recognizer.take_samples(name, take.id).tobytes()) for take in takes]
