"""Speech that is lost in noise."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_LEAST_SNR_DB, _LEAST_SNR_ENROLLING_DB = 4, 12
_QUIET_DB = -55  # speech this faint is lost in the microphone's own hiss, not in the room's noise


def check(analysis: Analysis, enrolling: bool) -> Reason | None:
    quality = analysis.take.quality
    if quality.snr_db >= (_LEAST_SNR_ENROLLING_DB if enrolling else _LEAST_SNR_DB):
        return None
    return Reason.TOO_QUIET if quality.level_db < _QUIET_DB else Reason.TOO_NOISY
