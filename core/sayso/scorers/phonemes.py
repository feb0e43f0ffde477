"""After Matsui and Furui: a person's concatenated phoneme HMMs against the universal ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.acoustic.excerpt import Excerpt
from sayso.arrays import Floats
from sayso.features.cepstra import voice_cepstra
from sayso.hmm.adaptation import Priors, adapt
from sayso.hmm.gaussians import Emissions, Mixtures
from sayso.hmm.graph import Graph
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.hmm.topology import Topology
from sayso.hmm.trellis import forward_by_frame
from sayso.hmm.ubm import RELEVANCE, UBM, statistics_and_divergence
from sayso.models.network import Network
from sayso.models.shipped import MODELS, load_arrays
from sayso.scorers.scorer import Comparison, Part, Scorer
from sayso.text.lexicon import Word

SERIES = "DID"
WEIGHT_RELEVANCE = 60.0  # frames
# Longer texts are cut between words, as a trellis grows with the square of a sentence's length.
_WORDS_ENROLLED, _WORDS_SCORED = 12, 30
_FREE_FRAMES = 999
# In nats a frame. A ratio beyond the first owes more to a shared site than to the voice. The others are
# the most that a voice alone usually gives: as the divergence, and for enrolment takes on their own models.
_AMPLE, _USUAL_DIVERGENCE, _USUAL_SELF_SCORE = 1.0, 2.4, 4.3
_MOST_UNUSUAL = 2.0  # beyond this an enrolment is refused, unless it is a synthetic voice of the cohort


@dataclass(frozen=True, eq=False)
class PhonemeExtract:
    excerpt: Excerpt
    frames: Floats  # (T, 48): the cepstra of the excerpt's `framed` frames
    pieces: Sequence[tuple[slice, Graph]]  # runs of those frames, each with the model of its words
    universal: Floats  # (T,): each frame's log likelihood under the universal models
    cohort_score: float
    divergence: float  # see `statistics_and_divergence`


@cache
def universal_models(channel: Channel) -> tuple[PhonemeModels, UBM]:
    """Tied-mixture HMMs, and the same Gaussians as one state."""
    stored = load_arrays(MODELS / f"ubm-phonemes-{channel}.npz")
    ubm = UBM.from_arrays(stored)
    return PhonemeModels(replace(ubm.mixtures, weights=stored["tied"]), Topology(stored["stay"])), ubm


def _cut(excerpt: Excerpt, most_words: int) -> Iterator[tuple[slice, Sequence[Word] | None]]:
    count = np.count_nonzero(excerpt.framed)
    if excerpt.words is None or excerpt.places is None:
        edges = np.linspace(0, count, 2 + count // _FREE_FRAMES).astype(int)
        yield from ((slice(*pair), None) for pair in pairwise(edges))
        return
    firsts = range(0, len(excerpt.words), most_words)
    edges = np.append(np.searchsorted(excerpt.places[excerpt.framed], 2 * np.array(firsts)), count)
    for first, pair in zip(firsts, pairwise(edges), strict=True):
        yield slice(*pair), excerpt.words[first : first + most_words]


def utterances(excerpt: Excerpt, frames: Floats) -> list[Utterance]:
    """The frames in pieces that suit Baum-Welch."""
    return [Utterance(frames[run], words) for run, words in _cut(excerpt, _WORDS_ENROLLED)]


def _extract(excerpt: Excerpt, _: Network | None) -> PhonemeExtract:
    """With no words, or too few frames for them, the free phoneme network stands in."""
    (models, ubm), frames = universal_models(excerpt.channel), excerpt.features(voice_cepstra, excerpt.framed)
    densities = ubm.mixtures.densities(frames)
    emissions, pieces, universal = models.mixtures.mix(densities), [], np.empty(len(frames))
    for run, words in _cut(excerpt, _WORDS_SCORED):
        for graph in map(models.graph, (words, None)):
            universal[run] = forward_by_frame(
                graph, Emissions(emissions.relative[run], emissions.log_scale[run])
            )
            if np.isfinite(universal[run]).all():
                break
        pieces.append((run, graph))
    statistics, divergence = statistics_and_divergence(ubm.mixtures, frames, densities)
    return PhonemeExtract(excerpt, frames, pieces, universal, ubm.cohort_score(statistics), divergence)


def _ratios(extract: PhonemeExtract, own: Mixtures) -> Floats:
    """Each frame's log likelihood ratio, less the cohort's."""
    fits = [forward_by_frame(graph, own.emissions(extract.frames[run])) for run, graph in extract.pieces]
    ratios: Floats = np.concatenate(fits) - extract.universal - extract.cohort_score
    return ratios


def _enrol(extracts: Sequence[PhonemeExtract], copies: float) -> Part:
    models, _ = universal_models(extracts[0].excerpt.channel)
    spoken = [utterance for each in extracts for utterance in utterances(each.excerpt, each.frames)]
    own = adapt(models, spoken, SERIES, Priors(RELEVANCE * copies, WEIGHT_RELEVANCE * copies)).mixtures
    originals = extracts[: round(len(extracts) / copies)]
    return {
        "means": own.means,
        "weights": own.weights,
        "divergence": np.array(np.mean([each.divergence for each in originals])),
        "self_score": np.array(np.concatenate([_ratios(each, own) for each in originals]).mean()),
    }


def _score(extract: PhonemeExtract, part: Part) -> Comparison:
    """The log likelihood ratio a frame, less the cohort's."""
    models, _ = universal_models(extract.excerpt.channel)
    own = replace(models.mixtures, means=part["means"], weights=part["weights"])
    ratios = _ratios(extract, own)
    by_frame = np.zeros(len(extract.excerpt.speech))
    by_frame[extract.excerpt.framed] = ratios
    score = float(ratios.mean())
    measures = {
        "phoneme": score,
        "phoneme excess": max(score - _AMPLE, 0),
        "enrolled divergence": min(max(float(part["divergence"]) - _USUAL_DIVERGENCE, 0), _MOST_UNUSUAL),
        "self score": min(max(float(part["self_score"]) - _USUAL_SELF_SCORE, 0), _MOST_UNUSUAL),
    }
    return Comparison(measures, by_frame)


SCORER = Scorer("phoneme", "Phonemes (Matsui and Furui)", _extract, _enrol, _score, reads_words=True)
