"""The checks, in the order in which their reasons are given."""

from collections.abc import Callable, Sequence

from sayso.checks import (
    bandwidth,
    clipping,
    distortion,
    length,
    lost_sound,
    noise,
    overlap,
    speech,
    unfinished,
    whisper,
)
from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

# Each is told whether the take is for enrolment, which demands more than an attempt.
type Check = Callable[[Analysis, bool], Reason | None]

# Sound for which the levels were not shown to hold. Stored takes are held to these too.
OUT_OF_RANGE: tuple[Check, ...] = (bandwidth.check, whisper.check, distortion.check)
CHECKS: tuple[Check, ...] = (
    lost_sound.check,
    speech.check,
    clipping.check,
    noise.check,
    length.check,
    *OUT_OF_RANGE,
    overlap.check,
    unfinished.check,
)


def problem_with(
    analysis: Analysis, enrolling: bool = False, checks: Sequence[Check] = CHECKS
) -> Reason | None:
    return next(filter(None, (check(analysis, enrolling) for check in checks)), None)
