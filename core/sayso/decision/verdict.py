"""What Sayso concludes, as plain values."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from sayso.acoustic.evidence import HeardPhoneme, HeardWord, Quality

type Outcome = Literal["accept", "reject", "retry"]
type Level = Literal["convenient", "standard", "strict"]

# The largest share of same-sex impostors that each level lets in.
FALSE_ACCEPTS: Mapping[Level, float] = {"convenient": 1e-2, "standard": 1e-3, "strict": 1e-4}


class Reason(StrEnum):
    MATCH = "match"
    WRONG_VOICE = "wrong voice"
    WRONG_WORDS = "wrong words"
    SOMEONE_ELSE = "someone else"
    TWO_VOICES = "two voices"
    TALKED_OVER = "talked over"
    CLOSE_CALL = "close call"
    NO_SPEECH = "no speech"
    TOO_QUIET = "too quiet"
    CLIPPED = "clipped"
    TOO_NOISY = "too noisy"
    TOO_SHORT = "too short"
    UNFINISHED = "unfinished"
    WHISPERED = "whispered"
    MUFFLED = "muffled"
    UNFAMILIAR = "unfamiliar sound"
    LOST_SOUND = "lost sound"
    ENROL_AGAIN = "enrol again"


@dataclass(frozen=True)
class Gaussian:
    """The normal distribution fitted to the scores of one kind of trial."""

    mean: float
    deviation: float


@dataclass(frozen=True)
class Score:
    """A score, the threshold it must reach, and where target and non-target trials usually fall."""

    value: float
    threshold: float
    target: Gaussian
    nontarget: Gaussian

    @property
    def passed(self) -> bool:
        return self.threshold <= self.value < math.inf  # a score that has gone wrong never passes


@dataclass(frozen=True)
class Verdict:
    """The answer to "did this person say this sentence?". Scores are None where nothing could be judged."""

    outcome: Outcome
    reason: Reason
    message: str  # why, in plain words; holds no name
    advice: str  # what to do differently; may be empty
    quality: Quality
    voice: Score | None = None
    words: Score | None = None
    score: float | None = None  # voice and words together; zero at the thresholds
    methods: Mapping[str, Score] = field(default_factory=dict)  # by scorer
    heard: tuple[HeardWord, ...] = ()
    # What each scorer, and the "conditions", added to the voice score. They sum to it.
    contributions: Mapping[str, float] = field(default_factory=dict)
    phonemes: tuple[HeardPhoneme, ...] = ()
    more_takes_would_help: bool = False  # the sound differs from the enrolment's, as the advice says
    attempt_id: str | None = field(default=None, compare=False)  # of its row in the history

    def __bool__(self) -> bool:
        """True only for an acceptance, so that `if recognizer.verify(...)` is safe."""
        return self.outcome == "accept"


@dataclass(frozen=True)
class Candidate:
    name: str
    score: float


@dataclass(frozen=True)
class Ranking:
    """The answer to "who is speaking?". `name` is None unless the outcome is an acceptance."""

    name: str | None
    outcome: Outcome
    reason: Reason
    message: str
    advice: str
    quality: Quality
    threshold: float
    candidates: tuple[Candidate, ...] = ()  # the likeliest few, best first
    words: Score | None = None
    heard: tuple[HeardWord, ...] = ()
    attempt_id: str | None = field(default=None, compare=False)  # of its row in the history

    def __bool__(self) -> bool:
        return self.outcome == "accept"


@dataclass(frozen=True)
class Review:
    """Whether a take is fit to enrol. `problem` is None if it is, and WRONG_WORDS if it was misread."""

    problem: Reason | None
    message: str
    advice: str
    quality: Quality
    heard: tuple[HeardWord, ...] = ()
