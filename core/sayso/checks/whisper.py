"""Speech without voicing, in which people sound too much alike."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_LEAST_VOICING = 0.11  # nepers: whispers reach about 0.09, and hoarse or echoing speech 0.13


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    return None if analysis.spoken.conditions.voicing >= _LEAST_VOICING else Reason.WHISPERED
