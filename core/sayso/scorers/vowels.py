"""After Fakotakis, Georgila and Tsopanoglou: a person's model of their vowels against a UBM."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from sayso.acoustic.channels import Channel
from sayso.acoustic.excerpt import Excerpt
from sayso.features.cepstra import vowel_cepstra
from sayso.hmm.ubm import UBM, BaumWelchStatistics, statistics_of
from sayso.models.network import Network
from sayso.models.shipped import MODELS, load_arrays
from sayso.scorers.scorer import Comparison, Part, Scorer


@dataclass(frozen=True, eq=False)
class VowelExtract:
    statistics: BaumWelchStatistics
    cohort_score: float


@cache
def _ubm(channel: Channel) -> UBM:
    return UBM.from_arrays(load_arrays(MODELS / f"ubm-vowels-{channel}.npz"))


def _extract(excerpt: Excerpt, _: Network | None) -> VowelExtract:
    ubm = _ubm(excerpt.channel)
    statistics = statistics_of(ubm.mixtures, excerpt.features(vowel_cepstra, excerpt.vowels))
    return VowelExtract(statistics, ubm.cohort_score(statistics))


def _enrol(extracts: Sequence[VowelExtract], copies: float) -> Part:
    first, *rest = (each.statistics for each in extracts)
    return {"offsets": sum(rest, first).offsets(copies)}


def _score(extract: VowelExtract, part: Part) -> Comparison:
    return Comparison({"vowel": extract.statistics.ratio(part["offsets"]) - extract.cohort_score})


SCORER = Scorer("vowel", "Vowels (Fakotakis et al.)", _extract, _enrol, _score)
