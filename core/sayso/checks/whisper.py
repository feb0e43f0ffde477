"""Speech without voicing, in which people sound too much alike."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

# In nepers. Whispers give about 0.11, and breathy voices 0.135 or more.
_LEAST_VOICING, _LEAST_VOICING_ENROLLING = 0.13, 0.14


def check(analysis: Analysis, enrolling: bool) -> Reason | None:
    least = _LEAST_VOICING_ENROLLING if enrolling else _LEAST_VOICING
    return None if analysis.spoken.conditions.voicing >= least else Reason.WHISPERED
