"""Whether a take can be judged at all, and if not, what the speaker should do."""

from dataclasses import dataclass

import numpy as np

from sayso.acoustic.take import Take
from sayso.decision.verdict import Reason


@dataclass(frozen=True)
class Demands:
    speech_s: float
    snr_db: float
    clipped: float


OF_AN_ATTEMPT = Demands(speech_s=0.7, snr_db=4, clipped=0.08)
OF_AN_ENROLMENT = Demands(speech_s=0.7, snr_db=12, clipped=0.02)

_QUIET_DB = -55  # speech this faint is lost in the microphone's own hiss, not in the room's noise
_LEAST_INFORMATION = 1.0  # nats a frame; accented speech in noise still has more


def _is_speech(take: Take) -> bool:
    """Speech is now clearly one phoneme and now clearly another. A tune is vague, or dwells on a few.

    The measure is the mutual information between the frames and the phonemes.
    """
    if not take.vowels or not take.speech.any():
        return False
    units = take.scores.units[take.speech]
    chances = np.exp(units)
    return bool(np.vecdot(chances, units - np.log(chances.mean(axis=0) + 1e-12)).mean() >= _LEAST_INFORMATION)


def problem_with(take: Take, demands: Demands) -> Reason | None:
    quality = take.quality
    if not _is_speech(take):
        return Reason.NO_SPEECH
    if quality.clipped > demands.clipped:
        return Reason.CLIPPED
    if not quality.snr_db >= demands.snr_db:
        return Reason.TOO_QUIET if quality.level_db < _QUIET_DB else Reason.TOO_NOISY
    if quality.speech_s < demands.speech_s:
        return Reason.TOO_SHORT
    return None
