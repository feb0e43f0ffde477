"""What the vault holds, as plain values. Times are aware datetimes in UTC."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from sayso.acoustic.evidence import Quality
from sayso.decision.verdict import Level, Outcome, Reason

Task: TypeAlias = Literal["verify", "identify"]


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
class Reading:
    """A score and the threshold that it had to reach."""

    value: float
    threshold: float


@dataclass(frozen=True)
class Attempt:
    """One line of the history. Scores are None where nothing could be judged."""

    at: datetime
    name: str | None  # who was claimed or identified; None if nobody was
    task: Task
    live: bool  # the answer to a challenge, not a file
    prompt: str | None
    outcome: Outcome
    reason: Reason
    level: Level
    voice: Reading | None
    words: Reading | None
    methods: Mapping[str, Reading]


@dataclass(frozen=True)
class Imported:
    """What became of each person in an export file, by name."""

    added: tuple[str, ...]
    replaced: tuple[str, ...]
    skipped: tuple[str, ...]
