"""Too little speech to know a voice by."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_LEAST_SPEECH_S = 0.7


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    return None if analysis.take.quality.speech_s >= _LEAST_SPEECH_S else Reason.TOO_SHORT
