"""Sound that is no speech."""

import numpy as np

from sayso.decision.verdict import Reason
from sayso.scorers.analysis import Analysis

_LEAST_INFORMATION = 1.0  # nats a frame; accented speech in noise still has more


def check(analysis: Analysis, _enrolling: bool) -> Reason | None:
    """By the mutual information between frames and phonemes. A tune is vague, or dwells on a few of them."""
    take = analysis.take
    if not take.vowels or analysis.voice is None:
        return Reason.NO_SPEECH
    units = take.scores.units[take.speech]
    chances = np.exp(units)
    information = np.vecdot(chances, units - np.log(chances.mean(axis=0) + 1e-12)).mean()
    return None if information >= _LEAST_INFORMATION else Reason.NO_SPEECH
