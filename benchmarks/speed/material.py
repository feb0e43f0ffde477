"""What is timed: recordings from a corpus, and vaults made of them. Each is built when first needed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import soundfile

from sayso import Recognizer
from sayso.arrays import RATE, Samples
from sayso.audio.files import duration_s, read
from sayso.engine import Engine
from sayso.evaluation.corpus import open_corpus
from sayso.evaluation.recording import Recording
from sayso.people.voiceprints import Voiceprints
from sayso.text.lexicon import pronounce_if_known
from sayso.vault.database import Database
from sayso.vault.history import History, Occasion
from sayso.vault.people import NewTake, People
from tests.support.speech import speak
from tests.support.vaults import SCRIPT

SPEAKERS = 8
TAKE_S = 4.0
ENROLMENT_S = 30.0
LIVE_NAME = "Live"  # espeak-ng, which can answer any prompt
ATTEMPTS_EACH = 10


@dataclass(frozen=True)
class Speaker:
    name: str
    enrolment: list[tuple[Path, str]]  # about 30 s
    takes: list[tuple[Path, str]]  # the two that are nearest to 4 s


class Material:
    def __init__(self, corpus: Path, folder: Path, voice_model: Path) -> None:
        self.folder, self.voice_model = folder, voice_model
        self.corpus = open_corpus(corpus).limited(SPEAKERS)
        self.speakers = [self._speaker(name) for name in self.corpus.enrolment]
        self.engine = Engine(voice_model)

    @property
    def claims(self) -> list[tuple[str, Path, str]]:
        return [(speaker.name, *take) for speaker in self.speakers for take in speaker.takes]

    @cached_property
    def vault(self) -> Path:
        """The speakers, and the live voice."""
        path = self.folder / "speakers.sayso"
        with Recognizer(path, engine=self.engine) as recognizer:
            for speaker in self.speakers:
                recognizer.enroll(speaker.name, speaker.enrolment, consent=True)
            recognizer.enroll(LIVE_NAME, [((speak(text), RATE), text) for text in SCRIPT], consent=True)
        return path

    def crowd(self, size: int) -> Path:
        """That vault, filled up with copies of the speakers' voiceprints, and ten attempts for everyone."""
        path = self.folder / f"crowd-{size}.sayso"
        if path.exists():
            return path
        name, audio, text = self.claims[0]
        with Recognizer(self.vault, engine=self.engine) as recognizer:
            verdict = recognizer.score(name, audio, text)
        path.write_bytes(self.vault.read_bytes())
        database = Database(path)
        people = People(database)
        voiceprints, history = Voiceprints(people, self.engine), History(people)
        originals = cycle([voiceprints.of(people.named(speaker.name)) for speaker in self.speakers])
        token = read(audio)[: RATE // 100]  # a verdict never reads the takes
        with people.changing():
            for number in range(len(people.all()), size):
                person = people.add(f"Person {number}", [NewTake.of(token, text, verdict.quality)])
                voiceprints.store(person, next(originals))
            for person in people.all() * ATTEMPTS_EACH:
                history.add(person, verdict, Occasion("verify", "file", text, "standard"))
        database.close()
        return path

    def long_recording(self, minutes: int) -> Path:
        path = self.folder / f"{minutes}-minutes.wav"
        if not path.exists():
            speech = np.concatenate([read(audio) for _, audio, _ in self.claims])
            with soundfile.SoundFile(path, "w", RATE, 1) as file:
                for start in range(0, minutes * 60 * RATE, len(speech)):
                    file.write(speech[: minutes * 60 * RATE - start])
        return path

    def long_take(self, speaker: Speaker, times: int) -> tuple[Path, str]:
        """So many of the speaker's takes, joined into one."""
        takes = list(islice(cycle(speaker.takes), times))
        samples = np.concatenate([read(audio) for audio, _ in takes])
        return self._wav(f"{speaker.name}-{times}", samples), " ".join(text for _, text in takes)

    def _speaker(self, name: str) -> Speaker:
        enrolment, total_s = [], 0.0
        for recording in self.corpus.enrolment[name]:
            if total_s < ENROLMENT_S:
                enrolment.append(self._staged(recording))
                total_s += duration_s(recording.path)
        tests = [test for test in self.corpus.tests if test.speaker == name and pronounce_if_known(test.text)]
        tests.sort(key=lambda test: abs(duration_s(test.path) - TAKE_S))
        return Speaker(name, enrolment, [self._staged(test) for test in tests[:2]])

    def _staged(self, recording: Recording) -> tuple[Path, str]:
        """As a WAV file with its words beside it."""
        path = self._wav(f"{recording.speaker}-{recording.path.stem}", read(recording.path))
        path.with_suffix(".txt").write_text(recording.text, encoding="utf-8")
        return path, recording.text

    def _wav(self, stem: str, samples: Samples) -> Path:
        soundfile.write(path := self.folder / f"{stem}.wav", samples, RATE)
        return path
