"""Sayso's own speaker embedding, by cosine, with adaptive S-norm."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.acoustic.excerpt import Excerpt
from sayso.arrays import Floats
from sayso.models.embedding import centroid, embedding_and_distortion, unit
from sayso.models.network import Network, shipped_network
from sayso.models.shipped import MODELS, load_arrays
from sayso.scorers.scorer import Comparison, Part, Scorer

_NEAREST = 100  # members of the cohort
_USUAL_COHORT_MEAN, _MOST_DEVIATION = 0.24, 0.068  # of the cosines with those
_CLEAN = 0.3  # nepers of distortion


@dataclass(frozen=True, eq=False)
class EmbeddingExtract:
    channel: Channel
    embedding: Floats  # (SIZE,)
    distortion: float
    eccentricity: float  # the length of the whitened embedding
    frames: int  # of speech
    cohort: Floats  # as `Cohort.statistics`


@dataclass(frozen=True, eq=False)
class Cohort:
    """Training speakers at many sites, and the whitening that their embeddings give."""

    centre: Floats  # (SIZE,)
    whitening: Floats  # (SIZE, SIZE)
    members: Floats  # (n, SIZE), whitened

    @classmethod
    def of(cls, embeddings: Floats) -> Cohort:
        """The whitening is partial: each variance is first raised by the mean of them all."""
        variances, axes = np.linalg.eigh(np.cov(embeddings.T))
        centre, whitening = embeddings.mean(axis=0), axes / np.sqrt(variances + variances.mean())
        return cls(centre, whitening, unit((embeddings - centre) @ whitening))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, allow_pickle=False, **{name: each.astype(np.float16) for name, each in vars(self).items()}
        )

    def whitened(self, embedding: Floats) -> Floats:
        return (embedding - self.centre) @ self.whitening

    def statistics(self, embedding: Floats) -> Floats:
        """The mean and the standard deviation of a whitened embedding's highest cosines with the members."""
        nearest = np.sort(self.members @ embedding)[-_NEAREST:]
        return np.array([nearest.mean(), nearest.std()])


@cache
def cohort_of(channel: Channel) -> Cohort:
    stored = load_arrays(MODELS / f"cohort-{channel}.npz")
    return Cohort(**{name: each.astype(np.float32) for name, each in stored.items()})


def _extract(excerpt: Excerpt, _: Network | None) -> EmbeddingExtract:
    vector, distortion = embedding_and_distortion(shipped_network("voice"), excerpt.spoken_banks)
    cohort, frames = cohort_of(excerpt.channel), int(excerpt.speech.sum())
    vector = cohort.whitened(vector)
    length = float(np.linalg.norm(vector))
    return EmbeddingExtract(
        excerpt.channel, unit(vector), distortion, length, frames, cohort.statistics(unit(vector))
    )


def _enrol(extracts: Sequence[EmbeddingExtract], copies: float) -> Part:
    vector = centroid([each.embedding for each in extracts], [each.frames for each in extracts])
    originals = extracts[: round(len(extracts) / copies)]
    return {
        "embedding": vector,
        "cohort": cohort_of(extracts[0].channel).statistics(vector),
        "distortion": np.array(np.mean([each.distortion for each in originals])),
        "eccentricity": np.array(np.mean([each.eccentricity for each in originals])),
    }


def _score(extract: EmbeddingExtract, part: Part) -> Comparison:
    mean, deviation = ((extract.cohort + part["cohort"]) / 2).tolist()
    here, enrolled = (max(float(each) - _CLEAN, 0) for each in (extract.distortion, part["distortion"]))
    measures = {
        "embedding": float(extract.embedding @ part["embedding"]) - mean,
        "cohort mean": mean,
        "cohort deviation": min(deviation, _MOST_DEVIATION),
        "remoteness": max(_USUAL_COHORT_MEAN - mean, 0),
        "enrolled eccentricity": float(part["eccentricity"]),
        "distortion": here,
        "enrolled distortion": enrolled,
        "shared distortion": min(here, enrolled),
        "heavy shared distortion": max(min(here, enrolled) - _CLEAN, 0),
    }
    return Comparison(measures)


SCORER = Scorer("embedding", "Built-in network", _extract, _enrol, _score)
