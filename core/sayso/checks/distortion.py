"""Sound so changed by its site that no level was shown to hold for it."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_MOST_DISTORTION, _MOST_DISTORTION_ENROLLING = 9, 9  # nepers


def check(analysis: Analysis, enrolling: bool) -> Reason | None:
    most = _MOST_DISTORTION_ENROLLING if enrolling else _MOST_DISTORTION
    return None if analysis.spoken.extracts["embedding"].distortion <= most else Reason.UNFAMILIAR
