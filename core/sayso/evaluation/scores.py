"""Every trial of an evaluation and how it was judged, stored by column."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import Flags, Floats, Ints
from sayso.decision.verdict import FALSE_ACCEPTS, Level, Outcome
from sayso.evaluation.recording import Recording

type Kind = Literal["genuine", "impostor", "replay", "one-word"]

KINDS: tuple[Kind, ...] = ("genuine", "impostor", "replay", "one-word")
LEVELS: tuple[Level, ...] = tuple(FALSE_ACCEPTS)
OUTCOMES: tuple[Outcome, ...] = ("accept", "reject", "retry")
FUSED = "fused"  # the voice score that decides, beside the methods that make it up
WORDS = "words"


@dataclass(frozen=True)
class Trial:
    """One row of the scores. The outcome and the message are those of the standard level."""

    recording: Recording
    claimed: str
    kind: Kind
    prompt: str  # empty where only the voice was judged
    outcome: Outcome
    message: str
    scores: Mapping[str, float]  # by measure


@dataclass(frozen=True, eq=False)
class Measure:
    """One score of every trial. A trial that it did not judge has -inf, and so ranks below the rest."""

    values: Floats  # (N,)
    log_ratios: Floats  # (N,): the natural log likelihood ratio that the calibration claims
    thresholds: Floats  # (N, levels); +inf where not judged

    def passed(self, level: Level) -> Flags:
        return self.values >= self.thresholds[:, LEVELS.index(level)]

    def threshold(self, level: Level) -> float:
        """The typical threshold of a level, for drawing; infinite if nothing was judged."""
        judged = self.thresholds[np.isfinite(self.values), LEVELS.index(level)]
        return float(np.median(judged)) if len(judged) else np.inf


@dataclass(frozen=True, eq=False)
class Scores:
    tests: tuple[Recording, ...]
    speakers: tuple[str, ...]
    test: Ints  # (N,), into `tests`
    claimed: Ints  # (N,), into `speakers`
    kinds: Ints  # (N,), into KINDS
    outcomes: Ints  # (N, levels), into OUTCOMES
    prompts: NDArray[np.object_]  # (N,) of str
    messages: NDArray[np.object_]  # (N,) of str
    measures: Mapping[str, Measure]  # FUSED, each method, then WORDS if any recording has a transcript

    def __len__(self) -> int:
        return len(self.test)

    @property
    def methods(self) -> list[str]:
        """The measures of the voice, FUSED first."""
        return [name for name in self.measures if name != WORDS]

    @property
    def any_judged(self) -> bool:
        return bool(np.isfinite(self.measures[FUSED].values).any())

    @cached_property
    def speaking(self) -> Ints:
        """Who really speaks in each trial: (N,), into `speakers`."""
        places = {speaker: place for place, speaker in enumerate(self.speakers)}
        return np.array([places[test.speaker] for test in self.tests])[self.test]

    def of_kind(self, kind: Kind) -> Flags:
        chosen: Flags = self.kinds == KINDS.index(kind)
        return chosen

    def ended(self, outcome: Outcome, level: Level) -> Flags:
        chosen: Flags = self.outcomes[:, LEVELS.index(level)] == OUTCOMES.index(outcome)
        return chosen

    def rows(self, measure: str, kind: Kind) -> Flags:
        """The trials of one kind. For WORDS, only those that had a prompt."""
        return self.of_kind(kind) & (self.prompts != "") if measure == WORDS else self.of_kind(kind)

    def values(self, measure: str, kind: Kind) -> Floats:
        return self.measures[measure].values[self.rows(measure, kind)]

    def named(self, method: str) -> Ints:
        """For each test recording, the claimed speaker who scores best; -1 for a tie or no score."""
        rows = np.flatnonzero(self.of_kind("genuine") | self.of_kind("impostor"))
        values, tests = self.measures[method].values[rows], self.test[rows]
        best, named = np.full(len(self.tests), -np.inf), np.full(len(self.tests), -1)
        np.maximum.at(best, tests, values)
        winning = (values == best[tests]) & np.isfinite(values)
        named[tests[winning]] = self.claimed[rows[winning]]
        return np.where(np.bincount(tests[winning], minlength=len(named)) == 1, named, -1)

    def confusion(self, method: str = FUSED) -> Ints:
        """How often each speaker (row) was named as each (column): (speakers, speakers)."""
        genuine, size = self.of_kind("genuine"), len(self.speakers)
        truth, named = self.speaking[genuine], self.named(method)[self.test[genuine]]
        return np.bincount((truth * size + named)[named >= 0], minlength=size * size).reshape(size, size)

    def trial(self, row: int) -> Trial:
        return Trial(
            self.tests[self.test[row]],
            self.speakers[self.claimed[row]],
            KINDS[self.kinds[row]],
            self.prompts[row],
            OUTCOMES[self.outcomes[row, LEVELS.index("standard")]],
            self.messages[row],
            {name: float(measure.values[row]) for name, measure in self.measures.items()},
        )

    def worst(self, kind: Kind, count: int = 10, method: str = FUSED) -> list[Trial]:
        """The genuine trials with the lowest voice, the impostors with the highest, or the best-fitting
        wrong texts."""
        rows = np.flatnonzero(self.of_kind(kind))
        if not len(rows):
            return []
        values = self.measures[method if kind in ("genuine", "impostor") else WORDS].values[rows]
        order = np.argsort(values if kind == "genuine" else -values, kind="stable")
        return [self.trial(row) for row in rows[order[:count]]]


def most_confused(counts: Ints, most: int) -> Ints:
    """The rows of a confusion matrix to show if only so many fit: both sides of the commonest errors."""
    errors = counts - np.diag(counts.diagonal())
    pairs = np.argwhere(errors)[np.argsort(-errors[errors > 0], kind="stable")]
    return np.sort(list(dict.fromkeys([*pairs.ravel(), *range(len(counts))]))[:most])
