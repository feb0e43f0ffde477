"""Results in the words that the window uses for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sayso.acoustic.channels import NARROW_HZ
from sayso.acoustic.evidence import Quality
from sayso.decision.verdict import Ranking, Reason, Review, Verdict
from sayso_desktop.view_models.tone import Tone

CLEAR_DB = 20  # of speech above noise
_MOST_LISTED = 3


@dataclass(frozen=True)
class Statement:
    tone: Tone
    headline: str
    message: str
    advice: str = ""
    icon: str | None = None  # in place of the tone's own


def of_verdict(verdict: Verdict, name: str) -> Statement:
    if verdict.outcome == "accept":
        return Statement("good", f"Accepted: this is {name}", verdict.message, verdict.advice)
    if verdict.outcome == "reject":
        return Statement("bad", "Not accepted", verdict.message, verdict.advice)
    headline = "Too close to call" if verdict.reason == Reason.CLOSE_CALL else "Please try again"
    return Statement("warning", headline, verdict.message, verdict.advice)


def of_ranking(ranking: Ranking) -> Statement:
    if ranking.outcome == "accept":
        return Statement("good", f"This is {ranking.name}", ranking.message, ranking.advice)
    if ranking.outcome == "retry":
        return Statement("warning", "Please try again", ranking.message, ranking.advice)
    headline = "Wrong words" if ranking.reason == Reason.WRONG_WORDS else "Unknown speaker"
    return Statement("bad", headline, ranking.message, ranking.advice)


def of_sound_check(review: Review) -> Statement:
    if review.problem is not None:
        return Statement("warning", "Not quite there", review.message, review.advice)
    quality = review.quality
    message = f"Your voice is {quality.snr_db:.0f} dB above the noise in the room."
    if quality.bandwidth_hz < NARROW_HZ:
        advice = "This microphone has telephone quality, as wireless headsets often do. Try another."
    elif quality.snr_db < CLEAR_DB:
        advice = "Sayso will know you more surely in a quieter place, or if you come closer."
    else:
        return Statement("good", "You sound clear", message)
    return Statement("accent", "Good enough", message, advice)


def of_take(quality: Quality) -> str:
    """With the time of day, so that an old verdict left on a screen does not pass for a new one."""
    heard = f"{quality.speech_s:.1f} s of speech, {quality.snr_db:.0f} dB above the noise"
    return f"{datetime.now():%H:%M:%S}  ·  {heard if quality.speech_s else 'no speech'}"


def some_of(messages: Sequence[str]) -> str:
    """The first few, one a line."""
    rest = [f"…and {len(messages) - _MOST_LISTED} more."] if len(messages) > _MOST_LISTED else []
    return "\n".join([*messages[:_MOST_LISTED], *rest])
