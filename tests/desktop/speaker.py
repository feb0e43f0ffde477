"""A person at a stand-in microphone, who speaks faster than real time and only when told to."""

from collections import deque

import numpy as np

from sayso.arrays import RATE
from sayso.audio import files
from sayso.text import prompts
from sayso_desktop import listening
from sayso_desktop.view_models.turn import Phase
from tests.desktop.driving import wait_until
from tests.support.speech import VOICES, speak

_BLOCK = RATE // 2


def hush(seconds):
    """The sound of a quiet room."""
    return np.random.default_rng(0).normal(0, 1e-4, int(seconds * RATE)).astype(np.float32)


class Speaker:
    def __init__(self, state, monkeypatch):
        self.microphone_is_open = False
        self.fault = None  # what the microphone raises instead of opening or giving sound
        self._blocks = deque()
        self._endings = 0
        self._sentences = deque()
        draw = prompts.draw
        monkeypatch.setattr(
            prompts, "draw", lambda *a, **k: self._sentences.popleft() if self._sentences else draw(*a, **k)
        )
        speaker = self

        class Microphone:
            def __init__(self, name):
                self.name, self.is_open, self.lost_sound = name, False, False

            def start(self):
                self.is_open = speaker.microphone_is_open = not speaker.fault

            def close(self):
                self.is_open = speaker.microphone_is_open = False

            def drain(self):
                if speaker.fault:
                    raise speaker.fault
                block = speaker._blocks.popleft() if speaker._blocks else hush(0)
                self.lost_sound = block is None
                return hush(0) if block is None else block

        monkeypatch.setattr(listening, "Microphone", Microphone)
        state.listening.active_changed.connect(self._stop_when_unheard)

    def utter(self, samples):
        """Make a sound, and go on at once."""
        self._blocks.extend(np.split(samples, range(_BLOCK, len(samples), _BLOCK)))

    def drop_sound(self):
        """The microphone loses some samples, after what has been uttered so far."""
        self._blocks.append(None)

    def say(self, stage, samples):
        """Speak when the stage listens, then keep quiet until the take has ended and been judged."""
        listens(stage)
        endings = self._endings
        self.utter(np.concatenate([samples, hush(20)]))
        wait_until(lambda: self._endings > endings and stage.phase != Phase.JUDGING)

    def read(self, stage, voice=VOICES[0]):
        """Say the sentence on the screen, and return how that sounded."""
        samples = speak(listens(stage), voice)
        self.say(stage, samples)
        return samples

    def will_be_asked(self, *texts):
        """Fix the next sentences, for a voice that exists only as recordings."""
        self._sentences.extend(texts)

    def answer(self, stage, recording, text):
        """Start an attempt that asks for `text`, and answer it with a recording."""
        self.will_be_asked(text)
        stage.press()
        self.say(stage, files.read(recording))

    def _stop_when_unheard(self, active):
        if not active:
            self._blocks.clear()
            self._endings += 1


def listens(stage):
    """Wait until the stage listens, and return the sentence that it shows."""
    wait_until(lambda: stage.phase == Phase.LISTENING)
    return stage.prompt.text
