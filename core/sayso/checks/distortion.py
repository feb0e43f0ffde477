"""Sound so changed by its site that no level was shown to hold for it."""

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis
from sayso.scorers.voiceprint import Voiceprint

_MOST_DISTORTION, _MOST_DISTORTION_ENROLLING = 2.5, 2.2  # nepers
_MOST_DIVERGENCE, _LEAST_COHORT_MEAN = 4.4, 0.23


def check(analysis: Analysis, enrolling: bool) -> Reason | None:
    most = _MOST_DISTORTION_ENROLLING if enrolling else _MOST_DISTORTION
    return None if analysis.spoken.extracts["embedding"].distortion <= most else Reason.UNFAMILIAR


def is_unfamiliar(voiceprint: Voiceprint) -> bool:
    """Far from the UBM and from the cohort alike, so that it holds more of a site than of a voice.

    One take says too little of either, so this is asked of a whole enrolment.
    """
    view = voiceprint.views[voiceprint.channel_for("wide")]
    near_ubm = view["phoneme"]["divergence"] <= _MOST_DIVERGENCE
    return not (near_ubm or view["embedding"]["cohort"][0] >= _LEAST_COHORT_MEAN)
