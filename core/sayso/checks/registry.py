"""The checks, in the order in which their reasons are given."""

from collections.abc import Callable

from sayso.checks import clipping, length, lost_sound, noise, overlap, speech, unfinished
from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

# Each is told whether the take is for enrolment, which demands more than an attempt.
CHECKS: tuple[Callable[[Analysis, bool], Reason | None], ...] = (
    lost_sound.check,
    speech.check,
    clipping.check,
    noise.check,
    length.check,
    overlap.check,
    unfinished.check,
)


def problem_with(analysis: Analysis, enrolling: bool = False) -> Reason | None:
    return next(filter(None, (check(analysis, enrolling) for check in CHECKS)), None)
