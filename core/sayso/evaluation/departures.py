"""The systems that lie between each paper and Sayso's form of it, one change apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sayso.acoustic.channels import CHANNELS, Channel
from sayso.arrays import Floats, Samples
from sayso.errors import InputError
from sayso.features.cepstra import FRONT_ENDS
from sayso.hmm.adaptation import Priors, adapt
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.hmm.reestimation import gather, with_means
from sayso.hmm.trellis import forward
from sayso.hmm.ubm import RELEVANCE
from sayso.papers.fakotakis import vowel_frames
from sayso.papers.feature_extraction import centred, extract
from sayso.papers.normalisation import log_evidence, shipped_cohort
from sayso.papers.segment_model import STATES, SegmentModel, Segments
from sayso.papers.speaker_classifier import SpeakerModel
from sayso.papers.spotter import Spotter
from sayso.pipeline import Analysis, through
from sayso.scorers import phonemes, vowels
from sayso.scorers.enrolling import view_of
from sayso.scorers.phonemes import SERIES, WEIGHT_RELEVANCE
from sayso.scorers.scorer import Scorer
from sayso.scorers.voiceprint import View

# By the method that they lead to. The last of each is that method, which the engine scores.
CHANGES: Mapping[str, tuple[str, ...]] = {
    "phoneme": (
        "Matsui and Furui's D(ID)^4, by raw likelihood",
        "their a posteriori normalisation, with the shipped cohort",
        "a ratio to the universal models in its place",
        "MAP priors",
        "MFCCs less their mean, with deltas",
        f"the shorter series {SERIES}",
        "Sayso's front end, backgrounds and cohort",
        "enrolling on degraded copies too: Sayso's method",
    ),
    "vowel": (
        "Fakotakis et al., by raw likelihood",
        "cepstra less their mean",
        "a ratio to a background, the spotter's model of vowels",
        "speakers adapted from that background, with MAP priors",
        "Sayso's spotter, front end, background and cohort",
        "enrolling on degraded copies too: Sayso's method",
    ),
}
_PRIORS = Priors(means=RELEVANCE, weights=WEIGHT_RELEVANCE)


class Departures:
    """Threads may share one. Each take must hold speech."""

    def __init__(self) -> None:
        self._phonemes, self._vowels = _PhonemeSystems(), _VowelSystems()
        self._without_copies: dict[str, dict[Channel, View]] = {}

    def enrol(self, name: str, takes: Sequence[Analysis]) -> None:
        self._phonemes.enrol(name, list(map(_utterances, takes)))
        self._vowels.enrol(name, [each.take.samples for each in takes])
        self._without_copies[name] = {
            channel: view_of([through(each, channel).spoken for each in takes], []) for channel in CHANNELS
        }

    def scores(self, analysis: Analysis, names: Sequence[str]) -> dict[str, Floats]:
        """By method, (names, all its changes but the last); -inf where a system cannot score."""
        voice = analysis.spoken
        views = [self._without_copies[name][voice.excerpt.channel] for name in names]

        def own(scorer: Scorer[Any]) -> list[float]:
            extract = voice.extracts[scorer.name]
            return [scorer.score(extract, view[scorer.name]).measures[scorer.name] for view in views]

        return {
            "phoneme": np.column_stack(
                [self._phonemes.scores(*_utterances(analysis), names), own(phonemes.SCORER)]
            ),
            "vowel": np.column_stack([self._vowels.scores(analysis.take.samples, names), own(vowels.SCORER)]),
        }


def _utterances(analysis: Analysis) -> tuple[Utterance, Utterance]:
    lpc, mfcc = (
        Utterance(FRONT_ENDS[name](analysis.take.samples), analysis.words) for name in ("lpc", "mfcc")
    )
    return lpc, mfcc


class _PhonemeSystems:
    def __init__(self) -> None:
        self._lpc, self._mfcc = (PhonemeModels.universal(front_end, "tied") for front_end in ("lpc", "mfcc"))
        self._speakers: dict[str, tuple[PhonemeModels, ...]] = {}

    def enrol(self, name: str, takes: Sequence[tuple[Utterance, Utterance]]) -> None:
        lpc, mfcc = zip(*takes, strict=True)
        self._speakers[name] = (
            adapt(self._lpc, lpc),
            adapt(self._lpc, lpc, priors=_PRIORS),
            adapt(self._mfcc, mfcc, priors=_PRIORS),
            adapt(self._mfcc, mfcc, SERIES, _PRIORS),
        )

    def scores(self, lpc: Utterance, mfcc: Utterance, names: Sequence[str]) -> Floats:
        graphs = {lpc: self._lpc.graph(lpc.words), mfcc: self._mfcc.graph(mfcc.words)}

        def fit(models: PhonemeModels, spoken: Utterance) -> float:
            return forward(graphs[spoken], models.mixtures.emissions(spoken.frames)) / len(spoken.frames)

        free, lpc_base, mfcc_base = Utterance(lpc.frames, None), fit(self._lpc, lpc), fit(self._mfcc, mfcc)
        if not np.isfinite(lpc_base + mfcc_base):
            return np.full((len(names), len(CHANGES["phoneme"]) - 2), -np.inf)
        cohort, rows = [member.log_likelihood(free) for member in shipped_cohort()], []
        for published, with_priors, *on_mfcc in map(self._speakers.__getitem__, names):
            raw = fit(published, lpc)
            evidence = log_evidence([published.log_likelihood(free), *cohort]) / len(lpc.frames)
            on_lpc = [raw, raw - evidence, raw - lpc_base, fit(with_priors, lpc) - lpc_base]
            rows.append(on_lpc + [fit(models, mfcc) - mfcc_base for models in on_mfcc])
        return np.array(rows)


@dataclass(frozen=True, eq=False)
class _VowelModels:
    published: SpeakerModel
    without_mean: SpeakerModel
    adapted: SegmentModel


class _VowelSystems:
    def __init__(self) -> None:
        self._spotter = Spotter.shipped()
        self._speakers: dict[str, _VowelModels] = {}

    def enrol(self, name: str, takes: Sequence[Samples]) -> None:
        if not (found := list(filter(None, map(self._vowels, takes)))):
            return
        plain, levelled = map(Segments.joined, zip(*found, strict=True))
        background = self._spotter.vowel_model
        occupancy = np.eye(STATES, dtype=np.float32)[background.align(levelled).nodes]
        statistics = gather(background.mixtures, levelled.frames, occupancy)
        adapted = replace(background, mixtures=with_means(background.mixtures, statistics, _PRIORS.means))
        self._speakers[name] = _VowelModels(SpeakerModel.train(plain), SpeakerModel.train(levelled), adapted)

    def scores(self, samples: Samples, names: Sequence[str]) -> Floats:
        rows = np.full((len(names), len(CHANGES["vowel"]) - 2), -np.inf)
        if not (spotted := self._vowels(samples)):
            return rows
        plain, levelled = spotted
        base = self._spotter.vowel_model.align(levelled).log_likelihood / len(levelled.frames)
        for row, name in zip(rows, names, strict=True):
            if models := self._speakers.get(name):
                own = models.without_mean.score(levelled)
                adapted = models.adapted.align(levelled).log_likelihood / len(levelled.frames)
                row[:] = models.published.score(plain), own, own - base, adapted - base
        return rows

    def _vowels(self, samples: Samples) -> tuple[Segments, Segments] | None:
        """With the cepstra as they are, and less their mean."""
        frames = extract(samples)
        spotted = self._spotter.locate(frames)
        try:
            return vowel_frames(frames, spotted), vowel_frames(centred(frames), spotted)
        except InputError:
            return None
