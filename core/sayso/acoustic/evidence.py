"""What the methods find in a take, as plain values. Times count from the take's first sample."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Segment:
    """A stretch of sound and its name: a vowel in IPA, or a class such as "nasal"."""

    start_s: float
    end_s: float
    label: str
    confidence: float = field(default=1.0, compare=False, kw_only=True)  # in the name, from 0 to 1


@dataclass(frozen=True)
class HeardPhoneme:
    """One phoneme of a prompt, where it was aligned, and how much it spoke for the claimed person."""

    start_s: float
    end_s: float
    label: str  # in IPA
    word: int  # the index of its word
    score: float  # a natural log likelihood ratio, summed over its frames


@dataclass(frozen=True)
class HeardWord:
    """One word of a prompt, where it was found and how well it fitted (it passes from zero up)."""

    word: str
    start_s: float
    end_s: float
    score: float
    passed: bool


@dataclass(frozen=True)
class Quality:
    speech_s: float
    level_db: float  # of the speech, relative to full scale
    snr_db: float
    clipped: float  # share of the speech's samples that sit at its peak
    bandwidth_hz: float
