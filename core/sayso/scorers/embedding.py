"""Sayso's own speaker embedding, by cosine, with adaptive S-norm."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.acoustic.excerpt import Excerpt
from sayso.arrays import Floats
from sayso.models.embedding import BUILT_IN_RANGE_DB, centroid, embedding
from sayso.models.network import Network, shipped_network
from sayso.models.shipped import MODELS, load_arrays
from sayso.scorers.scorer import Comparison, Part, Scorer

_NEAREST = 30  # cohort speakers


@dataclass(frozen=True, eq=False)
class EmbeddingExtract:
    channel: Channel
    embedding: Floats  # (SIZE,)
    frames: int  # of speech
    cohort: Floats  # as `_cohort_statistics`


@cache
def _cohort(channel: Channel) -> Floats:
    """The embeddings of the training speakers, (speakers, SIZE)."""
    return load_arrays(MODELS / "cohort.npz")[channel].astype(np.float32)


def _cohort_statistics(vector: Floats, channel: Channel) -> Floats:
    """The mean and the standard deviation of the highest cosines with the cohort."""
    ranked = np.sort(_cohort(channel) @ vector)
    return np.array([ranked[-_NEAREST:].mean(), ranked[-2 * _NEAREST :].std()])


def _extract(excerpt: Excerpt, _: Network | None) -> EmbeddingExtract:
    vector = embedding(shipped_network("voice"), excerpt.spoken_banks, BUILT_IN_RANGE_DB)
    frames = int(excerpt.speech.sum())
    return EmbeddingExtract(excerpt.channel, vector, frames, _cohort_statistics(vector, excerpt.channel))


def _enrol(extracts: Sequence[EmbeddingExtract], _copies: float) -> Part:
    vector = centroid([each.embedding for each in extracts], [each.frames for each in extracts])
    return {"embedding": vector, "cohort": _cohort_statistics(vector, extracts[0].channel)}


def _score(extract: EmbeddingExtract, part: Part) -> Comparison:
    cosine = float(extract.embedding @ part["embedding"])
    mean, deviation = ((extract.cohort + part["cohort"]) / 2).tolist()
    return Comparison({"embedding": cosine - mean, "cohort mean": mean, "cohort deviation": deviation})


SCORER = Scorer("embedding", "Built-in network", _extract, _enrol, _score)
