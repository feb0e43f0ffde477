"""The CAM++ speaker embedding, by cosine, if that model is installed."""

from collections.abc import Sequence
from dataclasses import dataclass

from sayso.acoustic.excerpt import Excerpt
from sayso.arrays import Floats
from sayso.models.embedding import CAMPPLUS_RANGE_DB, centroid, embedding
from sayso.models.network import Network
from sayso.scorers.scorer import Comparison, Part, Scorer


@dataclass(frozen=True, eq=False)
class CampplusExtract:
    embedding: Floats  # (SIZE,)
    frames: int  # of speech


def _extract(excerpt: Excerpt, campplus: Network | None) -> CampplusExtract | None:
    if campplus is None:
        return None
    vector = embedding(campplus, excerpt.spoken_banks, CAMPPLUS_RANGE_DB)
    return CampplusExtract(vector, int(excerpt.speech.sum()))


def _enrol(extracts: Sequence[CampplusExtract], _copies: float) -> Part:
    return {"embedding": centroid([each.embedding for each in extracts], [each.frames for each in extracts])}


def _score(extract: CampplusExtract, part: Part) -> Comparison:
    return Comparison({"neural": float(extract.embedding @ part["embedding"])})


SCORER = Scorer("neural", "CAM++", _extract, _enrol, _score, enrols_copies=False)
