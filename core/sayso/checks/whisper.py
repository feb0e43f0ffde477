"""Speech without voicing, in which people sound too much alike."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_LEAST_VOICING = 0.14  # nepers: whispers give about 0.11, and speech in noise or echo 0.15 or more


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    return None if analysis.spoken.conditions.voicing >= _LEAST_VOICING else Reason.WHISPERED
