"""From the measures of a claim to its voice score and its words score."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.acoustic.evidence import HeardPhoneme, HeardWord
from sayso.arrays import Floats
from sayso.decision.calibration import Calibration, Fusion, Scale, setting
from sayso.decision.verdict import Score
from sayso.features.mel import frame_start_s
from sayso.scorers import registry
from sayso.scorers.analysis import Analysis
from sayso.scorers.scorer import Measures
from sayso.scorers.voiceprint import CONDITIONS
from sayso.scorers.words import WordMeasures

_IMPOSSIBLE = -30.0  # the words score of a take too short for its text
_OTHER_SENTENCE = -5.0  # and the most for a take whose voice was not scored on these words


@dataclass(frozen=True, eq=False)
class Evidence:
    """The measures of one claim, before any calibration."""

    channel: Channel
    voice: Measures
    words: WordMeasures | None
    overlap: float  # the log odds that the speech which was scored holds two voices at once
    by_frame: Floats | None = None


@dataclass(frozen=True)
class FusedVoice:
    """The voice score, before any level is applied to it."""

    value: float
    fusion: Fusion
    measures: Measures
    method_scales: Mapping[str, Scale]  # of the scorers in use
    overlap: float

    def score(self, false_accepts: float) -> Score:
        return self.fusion.scale.score(self.value, false_accepts)

    def methods(self, false_accepts: float) -> dict[str, Score]:
        return {
            name: scale.score(self.measures[name], false_accepts)
            for name, scale in self.method_scales.items()
        }

    def contributions(self) -> dict[str, float]:
        """A scorer adds nothing where it lies midway between its usual target and non-target scores."""
        added = {
            name: self.fusion.weights.get(name, 0)
            * (self.measures[name] - (scale.target.mean + scale.nontarget.mean) / 2)
            for name, scale in self.method_scales.items()
        }
        return added | {CONDITIONS: self.value - sum(added.values())}


@dataclass(frozen=True, eq=False)
class FusedWords:
    score: Score
    heard: tuple[HeardWord, ...] = ()
    stray_s: float = 0  # of speech outside the words


def fuse_voice(evidence: Evidence, calibration: Calibration) -> FusedVoice:
    """A scorer that the calibration has not been fitted with is shown, and has no weight."""
    measures, scales = evidence.voice, calibration.methods[evidence.channel]
    fusion = calibration.voice[setting(evidence.channel, "neural" in measures)]
    used = {
        each.name: scales.get(each.name, fusion.scale) for each in registry.SCORERS if each.name in measures
    }
    return FusedVoice(fusion(measures), fusion, measures, used, evidence.overlap)


def soft_minimum(ratios: Floats) -> float:
    """The log ratio for "every word is right" against "one is wrong", from the words' own."""
    return float(-np.logaddexp.reduce(-ratios))


def words_score(measures: WordMeasures, calibration: Calibration) -> tuple[float, Floats]:
    """The lower of the ratios for the worst words and for the sentence; and each word's. Zero passes."""
    each = calibration.word.each(measures.each)
    return float(np.minimum(soft_minimum(each), calibration.sentence(measures.sentence))), each  # keeps a NaN


def fuse_words(
    analysis: Analysis, measures: WordMeasures | None, calibration: Calibration
) -> FusedWords | None:
    """None if no words were asked for."""
    scale, alignment = calibration.word.scale, analysis.alignment
    if analysis.words is None:
        return None
    if alignment is None or measures is None:
        return FusedWords(Score(_IMPOSSIBLE, 0, scale.target, scale.nontarget))
    value, each = words_score(measures, calibration)
    passed = (each >= 0) & ((each > each.min()) | (value >= 0))
    if analysis.spoken.excerpt.words is None:
        value = float(np.minimum(value, _OTHER_SENTENCE))
    if analysis.spoken.excerpt.words is None or calibration.sentence(measures.sentence) < _OTHER_SENTENCE:
        passed[:] = False  # in some other sentence, a word that fits does so by chance
    heard = tuple(
        HeardWord(word.spelling, frame_start_s(start), frame_start_s(end), score, fits)
        for word, (start, end), score, fits in zip(
            alignment.words, alignment.word_frames.tolist(), each.tolist(), passed.tolist(), strict=True
        )
    )
    return FusedWords(Score(value, 0, scale.target, scale.nontarget), heard, alignment.stray_s)


def phonemes_of(analysis: Analysis, evidence: Evidence) -> tuple[HeardPhoneme, ...]:
    """Each phoneme with its share of the phoneme scorer's ratio, if the voice was scored on the words."""
    alignment = analysis.alignment
    if alignment is None or evidence.by_frame is None or analysis.spoken.excerpt.words is None:
        return ()
    totals = np.append(0, np.cumsum(evidence.by_frame)).take(alignment.phoneme_frames, mode="clip")
    return tuple(
        HeardPhoneme(segment.start_s, segment.end_s, segment.label, word, after - before)
        for segment, word, (before, after) in zip(
            alignment.tiers()[1], alignment.owners.tolist(), totals.tolist(), strict=True
        )
    )
