"""Two voices at once in an enrolment take. An attempt must pass by a margin instead: see `decision.rules`."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis


def check(analysis: Analysis, enrolling: bool) -> Reason | None:
    return Reason.TALKED_OVER if enrolling and not analysis.spoken.conditions.overlap < 0 else None
