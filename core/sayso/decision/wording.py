"""Each reason in plain words, with what to do about it."""

from collections.abc import Mapping, Sequence

from sayso.acoustic.evidence import HeardWord
from sayso.decision.verdict import Reason

_SAID: Mapping[Reason, tuple[str, str]] = {
    Reason.MATCH: ("The voice matches.", ""),
    Reason.WRONG_VOICE: ("The voice does not match.", ""),
    Reason.WRONG_WORDS: ("The words do not match the sentence.", "Read the sentence exactly as it is shown."),
    Reason.SOMEONE_ELSE: ("The voice is more like that of someone else who is enrolled.", ""),
    Reason.TWO_VOICES: (
        "There is more speech than the sentence, perhaps in another voice.",
        "Say the sentence alone, while nobody else is talking.",
    ),
    Reason.TALKED_OVER: (
        "Another voice seems to be speaking at the same time.",
        "Move closer to the microphone, or wait until nobody else is talking.",
    ),
    Reason.CLOSE_CALL: ("The voice is close, but not close enough to be sure.", "Say one more sentence."),
    Reason.NO_SPEECH: ("No speech was heard.", "Check that the right microphone is chosen, and not muted."),
    Reason.TOO_QUIET: ("The speech is too quiet.", "Move closer to the microphone, or turn its gain up."),
    Reason.CLIPPED: ("The sound is so loud that it distorts.", "Move back a little, or turn the gain down."),
    Reason.TOO_NOISY: ("There is too much noise.", "Move closer to the microphone, or somewhere quieter."),
    Reason.TOO_SHORT: ("The speech is too short.", "Say a whole sentence."),
    Reason.UNFINISHED: ("The sentence was not finished.", "Read the whole sentence."),
    Reason.WHISPERED: ("The speech is whispered, and whispers sound too much alike.", "Speak aloud."),
    Reason.MUFFLED: (
        "This microphone passes too little of the voice.",
        "Uncover it, or use another microphone.",
    ),
    Reason.UNFAMILIAR: (
        "The sound is too distorted to tell one voice from another.",
        "Turn off any sound effects, move closer, or try another microphone or room.",
    ),
    Reason.LOST_SOUND: ("The computer lost some of the sound.", "Try again, with less running on it."),
    Reason.ENROL_AGAIN: (
        "The present models cannot use this person's enrolment.",
        "Add new takes, or enrol again.",
    ),
}
NOBODY_KNOWN = "This is nobody who is enrolled."
_MOST_NAMED = 2  # missed words; more are counted


def message(reason: Reason, heard: Sequence[HeardWord] = ()) -> str:
    missed = [f"“{word.word}”" for word in heard if not word.passed]
    if reason == Reason.WRONG_WORDS and 0 < len(missed) <= min(_MOST_NAMED, len(heard) - 1):
        return f"{'The word' if len(missed) == 1 else 'The words'} {' and '.join(missed)} did not match."
    if reason == Reason.MATCH and len(heard) > 1:
        return f"{_SAID[reason][0]} All {len(heard)} words were heard."
    return _SAID[reason][0]


def advice(reason: Reason) -> str:
    return _SAID[reason][1]
