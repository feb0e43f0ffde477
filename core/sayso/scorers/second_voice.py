"""Two people among one person's takes, or within one of them, as in an interview."""

from collections.abc import Sequence

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.arrays import Flags, Floats
from sayso.features.cepstra import voice_cepstra
from sayso.features.mel import log_energy
from sayso.hmm.ubm import BaumWelchStatistics, statistics_of
from sayso.models.embedding import CAMPPLUS_RANGE_DB, embedding, embedding_and_distortion, unit
from sayso.models.network import shipped_network
from sayso.scorers.analysis import VoiceAnalysis
from sayso.scorers.embedding import cohort_of
from sayso.scorers.phonemes import universal_models

_WINDOW = 150  # frames
_LEAST_WINDOWS = 2  # of a voice
_DOUBTFUL = 0.75  # of `_likeness`: below this, CAM++ or the UBM gives a second opinion
_CAMPPLUS_APART = 0.66  # a cosine
_APART, _RATIO_WEIGHT = 0.62, 0.4  # for the likeness plus so much of `_cross_ratio`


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


def _cross_ratio(first: Floats, second: Floats, channel: Channel) -> float:
    """The log likelihood ratio a frame of one side's filter banks on the other's voice, less the cohort's."""
    _, ubm = universal_models(channel)

    def statistics(banks: Floats) -> BaumWelchStatistics:
        speech = log_energy(banks) > np.percentile(log_energy(banks), 15)
        return statistics_of(ubm.mixtures, voice_cepstra(banks, speech)[speech])

    tested = statistics(first)
    return tested.ratio(statistics(second).offsets()) - ubm.cohort_score(tested)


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
    channel = voices[0].excerpt.channel
    embeddings = unit(cohort_of(channel).whitened(raw))
    other = _two_means(embeddings)
    if other.sum() < _LEAST_WINDOWS:
        return []
    likeness = _likeness(embeddings[other], embeddings[~other])
    if likeness >= _DOUBTFUL:
        return []
    sides = [np.concatenate([windows[at] for at in np.flatnonzero(side)]) for side in (other, ~other)]
    if campplus := voices[0].made_with:
        first, second = (embedding(campplus, side, CAMPPLUS_RANGE_DB) for side in sides)
        apart = float(first @ second) < _CAMPPLUS_APART
    else:
        apart = likeness + _RATIO_WEIGHT * _cross_ratio(sides[0], sides[1], channel) < _APART
    return np.unique(owners[other]).tolist() if apart else []
