"""Speech that overloads the microphone."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_MOST_CLIPPED, _MOST_CLIPPED_ENROLLING = 0.08, 0.02  # shares of the samples


def check(analysis: Analysis, enrolling: bool) -> Reason | None:
    most = _MOST_CLIPPED_ENROLLING if enrolling else _MOST_CLIPPED
    return None if analysis.take.quality.clipped <= most else Reason.CLIPPED
