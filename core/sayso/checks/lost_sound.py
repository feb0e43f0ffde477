"""A take from which the microphone dropped samples."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    return Reason.LOST_SOUND if analysis.take.lost_sound else None
