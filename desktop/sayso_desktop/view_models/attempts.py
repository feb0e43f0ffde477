"""Choosing among past attempts, and what there is to plot and say about them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

import numpy as np

from sayso.decision.verdict import Outcome
from sayso.recognizer import Recognizer
from sayso.scorers.registry import SCORERS
from sayso.text.phrases import counted
from sayso.vault.records import Attempt, RecordedScore
from sayso_desktop.view_models.numbers import number
from sayso_desktop.view_models.searching import matcher
from sayso_desktop.view_models.tone import Tone

OUTCOME_NAMES: Mapping[Outcome, str] = {"accept": "Accepted", "reject": "Rejected", "retry": "Undecided"}
OUTCOME_TONES: Mapping[Outcome, Tone] = {"accept": "good", "reject": "bad", "retry": "warning"}
_KINDS = {"challenge": "by a challenge", "free speech": "from free speech", "file": "of a file"}


def in_batches(recognizer: Recognizer, size: int) -> Iterator[list[Attempt]]:
    """The whole history, newest first. Between batches the vault is free, so no verdict has to wait."""
    until, known = None, 0  # how many attempts of that very moment have been given out
    while batch := recognizer.history(until=until, limit=known + size)[known:]:
        yield batch
        known = (known if batch[-1].at == until else 0) + sum(each.at == batch[-1].at for each in batch)
        until = batch[-1].at


@dataclass(frozen=True)
class Filter:
    text: str = ""  # words of the name, prompt, purpose, kind, reason or id
    name: str | None = None
    outcome: Outcome | None = None
    days: int | None = None  # calendar days in local time; 1 is today

    def apply(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        kept = (
            each
            for each in attempts
            if self.name in (None, each.name) and self.outcome in (None, each.outcome)
        )
        if self.days is not None:
            since = datetime.combine(datetime.now() - timedelta(self.days - 1), time.min).astimezone()
            kept = (each for each in kept if each.at >= since)
        if self.text.strip():
            matches = matcher(self.text)
            kept = (each for each in kept if matches(_searchable(each)))
        return list(kept)


class Series:
    """Attempts by column, oldest first. Building a long one belongs on a worker thread.

    Thresholds differ from one attempt to the next, so each score is kept as its margin over its own.
    """

    def __init__(self, newest_first: Sequence[Attempt]) -> None:
        self.attempts = newest_first[::-1]
        self.outcomes = np.array([each.outcome for each in self.attempts], str)
        self.margins = {
            "voice": np.array([_margin(each.voice) for each in self.attempts], float),
            "words": np.array([_margin(each.words) for each in self.attempts], float),
        }
        self._places = {id(each): place for place, each in enumerate(self.attempts)}
        tally = Counter(each.outcome for each in self.attempts)
        parts = [f"{tally[key]:,} {name.lower()}" for key, name in OUTCOME_NAMES.items() if tally[key]]
        self.summary = counted(len(self.attempts), "attempt") + (f": {', '.join(parts)}" if parts else "")

    def place(self, attempt: Attempt) -> int:
        return self._places[id(attempt)]


def tone_of(attempt: Attempt) -> Tone:
    return "warning" if attempt.action_error else OUTCOME_TONES[attempt.outcome]


def details(attempt: Attempt) -> str:
    """All that the history knows of an attempt, in three lines."""
    task = "Verification" if attempt.task == "verify" else "Identification"
    said = f": “{attempt.prompt}”" if attempt.prompt else ""
    labels = {scorer.name: scorer.label for scorer in SCORERS}
    scores = {"Voice": attempt.voice, "Words": attempt.words}
    compared = [f"{label} {_compared(score)}" for label, score in scores.items() if score]
    alone = [f"{labels.get(name, name)} {number(score.value, 1)}" for name, score in attempt.methods.items()]
    compared += [f"Each method alone: {', '.join(alone)}"] if alone else []
    notes = [
        f"Id {attempt.attempt_id}",
        attempt.purpose and f"Asked for: {attempt.purpose}",
        attempt.action_error and f"The action that was to follow failed: {attempt.action_error}",
    ]
    lines = [f"{task} {_KINDS[attempt.kind]}, at the {attempt.level} level{said}"], compared, notes
    return "\n".join(
        "   ·   ".join(" ".join(part.split()) for part in line if part) or "Nothing was scored."
        for line in lines
    )


def _compared(score: RecordedScore) -> str:
    sign = "≥" if score.value >= score.threshold else "<"
    return f"{number(score.value)} {sign} {number(score.threshold)}"


def _searchable(attempt: Attempt) -> str:
    texts = attempt.name, attempt.prompt, attempt.purpose, attempt.kind, attempt.reason, attempt.attempt_id
    return " ".join(filter(None, texts))


def _margin(reading: RecordedScore | None) -> float:
    return np.nan if reading is None else reading.value - reading.threshold
