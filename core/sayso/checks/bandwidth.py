"""A microphone that passes less of the voice than a telephone does."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_LEAST_HZ = 3300


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    return None if analysis.take.quality.bandwidth_hz >= _LEAST_HZ else Reason.MUFFLED
