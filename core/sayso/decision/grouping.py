"""Which of a person's takes are in one voice."""

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.arrays import Floats
from sayso.decision import measures
from sayso.decision.weighing import Scales
from sayso.models.embedding import unit

_STRANGERS_LET_IN = 0.04  # single takes say little, and leaving out a good one costs accuracy


def outsiders(scales: Scales, embeddings: Floats, channel: Channel) -> list[int]:
    """Grow a group from the most central take for as long as another fits it; these are the rest.

    `embeddings` is (takes, 2, SIZE). CAM++'s decide where there are any.
    """
    method = "neural" if embeddings[:, 1].any() else "embedding"
    scale = scales.calibration.methods[channel][method]
    flat = embeddings.reshape(len(embeddings), -1)
    left = list(range(len(embeddings)))
    total = embeddings[left.pop(int(np.argmax(flat @ flat.sum(axis=0))))]
    while left:
        cohort = scales.cohort(channel, unit(total))
        fits = {at: measures.likeness(embeddings[at], unit(total), cohort)[method] for at in left}
        best = max(fits, key=fits.__getitem__)
        if not scale.score(fits[best], _STRANGERS_LET_IN).passed:
            break
        left.remove(best)
        total = total + embeddings[best]
    return left
