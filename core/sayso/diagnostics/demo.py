"""The main job, shown on bundled synthetic voices. The window and the terminal present the same steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sayso.decision.verdict import Ranking, Verdict
from sayso.models.demo_voices import DemoVoice, demo_voices
from sayso.recognizer import Recognizer

NOTICE = "These voices are synthetic. They show how Sayso works, not how accurate it is."
STEP_COUNT = 7


@dataclass(frozen=True)
class Step:
    title: str
    story: str  # what happens, in a sentence; never the result
    audio: Path  # what was heard; for an enrolment, its first take
    text: str | None  # the sentence that was asked for, if any
    name: str | None  # who is enrolled or claimed; None in an identification
    result: Verdict | Ranking | None  # None for an enrolment
    should_pass: bool = True

    @property
    def as_expected(self) -> bool:
        return self.result is None or bool(self.result) == self.should_pass


def run(recognizer: Recognizer) -> Iterator[Step]:
    """Do each step in an empty, throwaway vault, and yield it with what the recognizer concluded."""
    owner, colleague, stranger = demo_voices()
    yield _enrol(recognizer, owner)
    yield _enrol(recognizer, colleague)

    def claim(title: str, story: str, audio: Path, text: str, should_pass: bool) -> Step:
        verdict = recognizer.verify(owner.name, audio, text)
        return Step(title, story, audio, text, owner.name, verdict, should_pass)

    def identify(title: str, story: str, audio: Path, should_pass: bool) -> Step:
        return Step(title, story, audio, None, None, recognizer.identify(audio), should_pass)

    (audio, text), (_, next_text), *_ = owner.tests
    yield claim("The right person", f"{owner.name} reads a new sentence.", audio, text, True)
    story = f"{stranger.name} claims to be {owner.name}, and reads the sentence correctly."
    yield claim("An impostor", story, *stranger.tests[0], False)
    story = f"A recording of {owner.name}'s last attempt is played, but the sentence has changed."
    yield claim("A replay", story, audio, next_text, False)
    yield identify(
        "Who is speaking?", f"{colleague.name} talks, giving no name.", colleague.tests[0][0], True
    )
    yield identify(
        "A stranger", f"{stranger.name} talks, and has never enrolled.", stranger.tests[1][0], False
    )


def _enrol(recognizer: Recognizer, voice: DemoVoice) -> Step:
    recognizer.enroll(voice.name, voice.enrolment, consent=True)
    story = f"{voice.name} enrols by reading {len(voice.enrolment)} sentences."
    return Step("Enrolment", story, *voice.enrolment[0], voice.name, None)
