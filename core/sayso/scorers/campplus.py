"""The CAM++ speaker embedding, by cosine, if that model is installed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.excerpt import Excerpt
from sayso.arrays import Floats
from sayso.models.embedding import CAMPPLUS_RANGE_DB, centroid, embedding, unit
from sayso.models.network import Network
from sayso.scorers.scorer import Comparison, Part, Scorer


@dataclass(frozen=True, eq=False)
class CampplusExtract:
    embedding: Floats  # (SIZE,)
    length: float  # before it was scaled to one
    frames: int  # of speech


def _extract(excerpt: Excerpt, campplus: Network | None) -> CampplusExtract | None:
    if campplus is None:
        return None
    vector = embedding(campplus, excerpt.spoken_banks, CAMPPLUS_RANGE_DB)
    return CampplusExtract(unit(vector), float(np.linalg.norm(vector)), int(excerpt.speech.sum()))


def _enrol(extracts: Sequence[CampplusExtract], _copies: float) -> Part:
    vector = centroid([each.embedding for each in extracts], [each.frames for each in extracts])
    return {"embedding": vector, "length": np.array(np.mean([each.length for each in extracts]))}


def _score(extract: CampplusExtract, part: Part) -> Comparison:
    lengths = {"neural length": extract.length, "neural enrolled length": float(part["length"])}
    return Comparison({"neural": float(extract.embedding @ part["embedding"])} | lengths)


SCORER = Scorer("neural", "CAM++", _extract, _enrol, _score, enrols_copies=False)
