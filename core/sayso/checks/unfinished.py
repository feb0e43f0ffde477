"""A reader who stopped before the end of the sentence."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    return Reason.UNFINISHED if analysis.unfinished else None
