"""From scores to an outcome. Every test is written so that a NaN fails it."""

from dataclasses import replace

from sayso.acoustic.evidence import Quality
from sayso.decision import wording
from sayso.decision.fusion import FusedVoice, FusedWords
from sayso.decision.verdict import Outcome, Reason, Score, Verdict

CLOSE = 5  # a voice that would pass at this many times the level's error rate is a close call
_MOST_STRAY_S = 0.8  # of speech outside the prompt's words: a breath and an "um" take less
_HARMLESS_OVERLAP = -2.0  # log odds
_VOICE_MARGIN, _WORDS_MARGIN = 2.0, 1.0  # for each unit of log odds above that
_VOICE_SHARE = 0.1  # of the voice's margin in the joint score, as its ratios spread wider than the words'


def outcome_of(reason: Reason) -> Outcome:
    if reason == Reason.MATCH:
        return "accept"
    rejections = (Reason.WRONG_VOICE, Reason.WRONG_WORDS, Reason.SOMEONE_ELSE, Reason.TWO_VOICES)
    return "reject" if reason in rejections else "retry"


def unjudged(reason: Reason, quality: Quality) -> Verdict:
    return Verdict("retry", reason, wording.message(reason), wording.advice(reason), quality)


def _fault_in(words: FusedWords | None) -> Reason | None:
    if words is None:
        return None
    if not words.score.passed:
        return Reason.WRONG_WORDS
    return Reason.TWO_VOICES if words.stray_s > _MOST_STRAY_S else None


def _talked_over(overlap: float, voice: Score, words: FusedWords | None) -> bool:
    """A recording played over an impostor lends its voice to their words, and both then pass narrowly.

    So the likelier it is that two speak at once, the further both scores must clear their thresholds.
    """
    if overlap <= _HARMLESS_OVERLAP:
        return False
    doubt = overlap - _HARMLESS_OVERLAP
    clear_words = words is None or words.score.value >= _WORDS_MARGIN * doubt
    return not (clear_words and voice.value - voice.threshold >= _VOICE_MARGIN * doubt)


def reason_for(overlap: float, voice: Score, words: FusedWords | None, close: bool = False) -> Reason:
    """`close` says that a voice which does not pass may have a second sentence."""
    if not (voice.passed or close):
        return Reason.WRONG_VOICE
    if fault := _fault_in(words):
        return fault
    if _talked_over(overlap, voice, words):
        return Reason.TALKED_OVER
    return Reason.MATCH if voice.passed else Reason.CLOSE_CALL


def decide(
    voice: FusedVoice,
    words: FusedWords | None,
    quality: Quality,
    false_accepts: float,
    earlier: Verdict | None,
) -> Verdict:
    """After an `earlier` close call, the two sentences count alike, and there is no third."""
    score = voice.score(false_accepts)
    if earlier is not None:
        score = _with_earlier(score, earlier)
    close = earlier is None and voice.score(CLOSE * false_accepts).passed
    reason = reason_for(voice.overlap, score, words, close)
    margin = _VOICE_SHARE * (score.value - score.threshold)
    heard = words.heard if words else ()
    return Verdict(
        outcome_of(reason),
        reason,
        wording.message(reason, heard),
        wording.advice(reason),
        quality,
        score,
        words.score if words else None,
        min(margin, words.score.value) if words else margin,
        voice.methods(false_accepts),
        heard,
        voice.contributions(),
    )


def overruled(verdict: Verdict, reason: Reason) -> Verdict:
    message, advice = wording.message(reason), wording.advice(reason)
    return replace(verdict, outcome=outcome_of(reason), reason=reason, message=message, advice=advice)


def _with_earlier(score: Score, earlier: Verdict) -> Score:
    if earlier.reason != Reason.CLOSE_CALL or earlier.voice is None:
        raise ValueError("Only a close call can be followed up")
    before = earlier.voice.value - earlier.voice.threshold
    return replace(score, value=score.threshold + (score.value - score.threshold + before) / 2)
