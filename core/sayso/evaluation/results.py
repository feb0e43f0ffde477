"""What an evaluation finds, as plain values. Rates are shares from 0 to 1."""

from collections.abc import Mapping
from dataclasses import dataclass

from sayso.decision.verdict import Level
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.scores import Kind, Scores


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def percent(self) -> str:
        """As in "1.52% (0.71 to 2.90)"."""
        low, value, high = (percent(share) for share in (self.low, self.value, self.high))
        return f"{value}% ({low} to {high})"

    @property
    def points(self) -> str:
        """A difference of two shares, in percentage points."""
        return f"{100 * self.value:+.1f} ({100 * self.low:+.1f} to {100 * self.high:+.1f})"

    @property
    def plain(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


def percent(share: float) -> str:
    """A share in percent, with more decimals the smaller it is."""
    return f"{100 * share:.{1 if share >= 0.1 else 3 if 0 < share < 0.001 else 2}f}"


@dataclass(frozen=True)
class VoiceFigures:
    """How well one method tells speakers apart, in one group of trials."""

    method: str
    group: str  # "all", "female", "male", "same session" or "other session"
    genuine: int  # trials
    impostor: int
    equal_error: Estimate
    min_dcf: Estimate
    cllr: Estimate
    identified: Estimate
    false_accepts: Mapping[Level, Estimate]
    false_rejects: Mapping[Level, Estimate]


@dataclass(frozen=True)
class DecisionFigures:
    """How whole attempts end at one level, with voice, words and quality all counted."""

    level: Level
    group: str
    not_accepted: Estimate  # of the genuine
    retried: Estimate  # the part of those that was asked to try again
    accepted: Mapping[Kind, Estimate]  # of each kind of non-target trial


@dataclass(frozen=True)
class SpeakerErrors:
    """One person's errors at the standard level, each as a count and the number of its trials."""

    speaker: str
    not_accepted: tuple[int, int]  # their own attempts
    impersonated: tuple[int, int]  # others who passed as them
    impersonating: tuple[int, int]  # their recordings that passed as others
    misidentified: tuple[int, int]
    taken_for: str  # most often; empty if for nobody else


@dataclass(frozen=True)
class SpottingFigures:
    """A phone counts as spotted when a segment covers its midpoint."""

    found: Estimate  # of the phones sought
    false: Estimate  # of all other phones, pauses aside
    frames_right: Estimate


@dataclass(frozen=True)
class AblationStep:
    """One system on the way from a paper to Sayso's own method."""

    method: str  # where the way ends
    change: str  # what differs from the step before
    equal_error: Mapping[str, Estimate]  # by group
    gain: Estimate | None  # the fall in equal error over all trials; None for the first step


@dataclass(frozen=True, eq=False)
class Evaluation:
    corpus: Corpus  # as it was scored: what failed on the way is in its `left_out`
    condition: str
    site: str | None
    refused: Mapping[str, str]  # why each of those who could not be enrolled was refused
    neural: bool  # whether the neural model took part
    fingerprint: str  # of the models
    scores: Scores
    voice: tuple[VoiceFigures, ...]
    decisions: tuple[DecisionFigures, ...]
    speakers: tuple[SpeakerErrors, ...]  # those with most errors first
    words: Mapping[Kind, Estimate]  # equal error against each kind of wrong text; empty without transcripts
    spotting: Mapping[str, SpottingFigures]  # by spotter; empty without phone labels
    steps: tuple[AblationStep, ...]  # from each paper's system to Sayso's; empty unless asked for
    notes: tuple[str, ...]  # what a reader must know about how the trials were made
