"""What the vault holds, as plain values. Times are aware datetimes in UTC."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

from sayso.acoustic.evidence import Quality
from sayso.decision.verdict import Level, Outcome, Reason
from sayso.errors import wait_in_words
from sayso.text.phrases import counted

type Task = Literal["verify", "identify"]
type AttemptKind = Literal["challenge", "free speech", "file"]


@dataclass(frozen=True)
class Person:
    id: str  # random, and unchanged by renaming
    name: str
    consented_at: datetime
    take_ids: tuple[str, ...]
    speech_s: float


@dataclass(frozen=True)
class StoredTake:
    """An enrolment recording, without its sound."""

    id: str
    text: str | None
    added_at: datetime
    duration_s: float
    quality: Quality


@dataclass(frozen=True)
class Profile:
    """All about one person's enrolment."""

    person: Person
    takes: tuple[StoredTake, ...]
    phonemes: frozenset[str]  # those of the 39 that the takes' texts cover
    failures: int  # failed live attempts in a row
    locked_for_s: float  # zero unless locked out


@dataclass(frozen=True)
class Standing:
    """How near a person, or prompted identification, is to a lock."""

    failures: int  # failed live attempts in a row
    tries_left: int  # the last of which, if it fails, begins a lock
    locked_for_s: float

    @property
    def notice(self) -> str:
        """What to tell the speaker after an attempt; empty if nothing has failed."""
        if self.locked_for_s:
            return f"Locked for {wait_in_words(self.locked_for_s)}."
        return f"{counted(self.tries_left, 'try', 'tries')} left before a lock." if self.failures else ""


@dataclass(frozen=True)
class RosterEntry:
    person: Person
    locked_for_s: float
    last_accepted: datetime | None  # as far as the history goes
    needs_takes: bool  # the present models refuse those that are stored


@dataclass(frozen=True)
class RecordedScore:
    """A score and the threshold that it had to reach."""

    value: float
    threshold: float


class Lapse(StrEnum):
    """Why a live attempt ended without a verdict."""

    NO_ANSWER = "no answer"
    LOCKED_OUT = "locked out"
    INTERRUPTED = "interrupted"  # the program was stopped while it judged
    UNREADABLE = "unreadable"
    FAULT = "fault"  # of the microphone, the system or Sayso

    @property
    def outcome(self) -> Outcome:
        return "retry" if self in (Lapse.UNREADABLE, Lapse.FAULT) else "reject"


@dataclass(frozen=True)
class Attempt:
    """One line of the history. Scores are None where nothing could be judged."""

    at: datetime
    name: str | None  # who was claimed or identified; None if nobody was
    task: Task
    live: bool  # the answer to a challenge
    prompt: str | None
    outcome: Outcome
    reason: Reason | Lapse
    level: Level
    voice: RecordedScore | None
    words: RecordedScore | None
    methods: Mapping[str, RecordedScore]
    attempt_id: str
    kind: AttemptKind
    purpose: str | None  # what the program that asked said it was for
    action_error: str | None  # how the action that followed an acceptance failed


@dataclass(frozen=True)
class Attendance:
    """A person's accepted challenges on one day."""

    name: str
    first: datetime
    last: datetime
    count: int


@dataclass(frozen=True)
class Imported:
    """What became of each person in an export file, by name."""

    added: tuple[str, ...]
    replaced: tuple[str, ...]
    skipped: tuple[str, ...]
    restored: tuple[str, ...] = ()  # of "history", "level" and "calibration"
