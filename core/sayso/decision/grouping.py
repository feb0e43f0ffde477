"""Which of a person's takes are in one voice."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sayso.decision.calibration import Calibration
from sayso.scorers import campplus, embedding
from sayso.scorers.analysis import VoiceAnalysis
from sayso.scorers.scorer import Scorer

_STRANGERS_LET_IN = 0.04  # single takes say little, and leaving out a good one costs accuracy


def outsiders(voices: Sequence[VoiceAnalysis], calibration: Calibration) -> list[int]:
    """Grow a group from the most central take for as long as another fits it; these are the rest."""
    scorer: Scorer[Any] = campplus.SCORER if voices[0].made_with else embedding.SCORER
    scale = calibration.methods[voices[0].excerpt.channel][scorer.name]
    extracts = [voice.extracts[scorer.name] for voice in voices]
    flat = np.array([voice.embeddings.ravel() for voice in voices])
    left = list(range(len(voices)))
    group = [extracts[left.pop(int(np.argmax(flat @ flat.sum(axis=0))))]]
    while left:
        part = scorer.enrol(group, 1)
        fits = {at: scorer.score(extracts[at], part).measures[scorer.name] for at in left}
        best = max(fits, key=fits.__getitem__)
        if not scale.score(fits[best], _STRANGERS_LET_IN).passed:
            break
        left.remove(best)
        group.append(extracts[best])
    return left
