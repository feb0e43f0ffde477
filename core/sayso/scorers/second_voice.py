"""Two people among one person's takes, or within one of them, as in an interview."""

from collections.abc import Sequence

import numpy as np

from sayso.arrays import Flags, Floats
from sayso.models.embedding import CAMPPLUS_RANGE_DB, embedding, embedding_and_distortion, unit
from sayso.models.network import shipped_network
from sayso.scorers.analysis import VoiceAnalysis
from sayso.scorers.embedding import cohort_of

_WINDOW = 150  # frames
_LEAST_WINDOWS = 2  # of a voice
# Of `_likeness`: below the first there are two voices, and below the second CAM++ is asked if it is there.
_APART, _DOUBTFUL = 0.58, 0.75
_CAMPPLUS_APART = 0.66  # a cosine


def _two_means(embeddings: Floats) -> Flags:
    """The smaller of two clusters, starting from the principal component."""
    centred = embeddings - embeddings.mean(axis=0)
    side: Flags = np.linalg.eigh(centred @ centred.T)[1][:, -1] > 0
    for _ in range(4):
        side = embeddings @ (unit(embeddings[side].sum(axis=0)) - unit(embeddings[~side].sum(axis=0))) > 0
    return side if side.mean() <= 0.5 else ~side


def _likeness(first: Floats, second: Floats) -> float:
    """The mean cosine between two clusters, as a share of that within them."""

    def within(cluster: Floats) -> float:
        return float((np.square(cluster.sum(axis=0)).sum() - len(cluster)) / len(cluster))

    pooled = (within(first) + within(second)) / (len(first) + len(second) - 2)
    return float((first @ second.T).mean() / max(pooled, 1e-6))


def with_second_voice(voices: Sequence[VoiceAnalysis]) -> list[int]:
    """The indices of the takes in which someone speaks who is not the main speaker."""
    cut = [
        np.array_split(banks, max(1, len(banks) // _WINDOW))
        for banks in (v.excerpt.spoken_banks for v in voices)
    ]
    windows, owners = [each for own in cut for each in own], np.repeat(range(len(cut)), list(map(len, cut)))
    if len(windows) < 2 * _LEAST_WINDOWS:
        return []
    raw = np.array([embedding_and_distortion(shipped_network("voice"), each)[0] for each in windows])
    embeddings = unit(cohort_of(voices[0].excerpt.channel).whitened(raw))
    other = _two_means(embeddings)
    if other.sum() < _LEAST_WINDOWS:
        return []
    likeness, campplus = _likeness(embeddings[other], embeddings[~other]), voices[0].made_with
    apart = likeness < _APART
    if campplus and likeness < _DOUBTFUL:
        sides = (np.concatenate([windows[at] for at in np.flatnonzero(side)]) for side in (other, ~other))
        first, second = (embedding(campplus, side, CAMPPLUS_RANGE_DB) for side in sides)
        apart = float(first @ second) < _CAMPPLUS_APART
    return np.unique(owners[other]).tolist() if apart else []
