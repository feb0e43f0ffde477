"""From the findings about a take to its voice and words scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.alignment import Reading
from sayso.acoustic.channels import Channel, channel_of
from sayso.acoustic.evidence import HeardWord
from sayso.arrays import Floats
from sayso.decision import measures
from sayso.decision.calibration import Calibration, Measures, Scale, setting
from sayso.decision.verdict import Score
from sayso.features.mel import frame_start_s
from sayso.models.embedding import SIZE
from sayso.scorers.findings import Findings
from sayso.scorers.probe import Probe
from sayso.scorers.voice_models import shipped_cohort
from sayso.scorers.voiceprint import Voiceprint
from sayso.text.lexicon import Word

_IMPOSSIBLE = -30.0  # the words score of a take too short for its text
_SAME_PERSON = 0.85  # the least cosine at which two voiceprints are taken for one person's


@dataclass(frozen=True)
class Voice:
    """The evidence on a voice, before any level is applied to it."""

    value: float
    scale: Scale
    measures: Measures
    method_scales: Mapping[str, Scale]
    overlap: float  # the log odds that the speech which was scored holds two voices at once

    def score(self, false_accepts: float) -> Score:
        return self.scale.score(self.value, false_accepts)

    def methods(self, false_accepts: float) -> dict[str, Score]:
        used = (name for name in measures.METHODS if name in self.measures)
        return {name: self.method_scales[name].score(self.measures[name], false_accepts) for name in used}


@dataclass(frozen=True, eq=False)
class Words:
    score: Score
    heard: tuple[HeardWord, ...]
    reading: Reading | None  # None if the take is too short to hold the text

    @property
    def confirmed(self) -> Reading | None:
        """The reading, if the words are right."""
        return self.reading if self.score.passed else None


def softest(ratios: Floats) -> float:
    """The log ratio for "every word is right" against "one is wrong": a soft minimum of the words' own."""
    return float(-np.logaddexp.reduce(-ratios))


def words_score(each: Floats, whole: float) -> float:
    """The lower of two ratios, for the worst words and for the whole sentence. Both pass from zero up."""
    return float(np.minimum(softest(each), whole))  # unlike `min`, this keeps a NaN


class Scales:
    """Weighs evidence by one calibration."""

    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self._site = {
            name: np.array(rows, np.float32).reshape(-1, SIZE) for name, rows in calibration.cohort.items()
        }

    def cohort(self, channel: Channel, claimed: Floats) -> Floats:
        """Others, for a claim with these embeddings. A site's own speakers may include the claimed person."""
        if channel not in self._site:
            return shipped_cohort(channel)
        site = self._site[channel]
        return np.concatenate([shipped_cohort(channel), site[site @ claimed[0] < _SAME_PERSON]])

    def weigh(
        self, findings: Findings, asked: Sequence[Word] | None, voiceprint: Voiceprint
    ) -> tuple[Voice, Words | None]:
        """All the evidence on one claim. With no words asked for, it is on the voice alone."""
        words = None if asked is None else self.words(findings, asked, voiceprint.accent)
        return self.voice(findings, voiceprint, words), words

    def words(self, findings: Findings, asked: Sequence[Word], accent: Floats) -> Words:
        word, reading = self.calibration.word, findings.reading(asked)
        if reading is None:
            return Words(Score(_IMPOSSIBLE, 0, word.scale.target, word.scale.nontarget), (), None)
        each = word.each(measures.of_words(reading, accent))
        value = words_score(each, self.calibration.sentence(measures.of_sentence(reading, accent)))
        passed = (each >= 0) & ((each > each.min()) | (value >= 0))
        edges = np.searchsorted(reading.places, np.arange(1, 2 * len(each) + 1)).reshape(-1, 2).tolist()
        heard = tuple(
            HeardWord(said.spelling, frame_start_s(start), frame_start_s(end), score, fits)
            for said, (start, end), score, fits in zip(
                reading.words, edges, each.tolist(), passed.tolist(), strict=True
            )
        )
        return Words(Score(value, 0, word.scale.target, word.scale.nontarget), heard, reading)

    def voice(self, findings: Findings, voiceprint: Voiceprint, words: Words | None) -> Voice:
        """Where the words are right, the voice is that of whoever said them."""
        channel = voiceprint.channel_for(channel_of(findings.take))
        reading = words.confirmed if words else None
        return self.voice_of(
            findings.probe(channel, reading), findings, voiceprint, reading.words if reading else None
        )

    def voice_of(
        self, probe: Probe, findings: Findings, voiceprint: Voiceprint, words: Sequence[Word] | None
    ) -> Voice:
        channel = probe.channel
        view, quality = voiceprint.views[channel], findings.take.quality
        found = measures.of_voice(probe, quality, view, words, self.cohort(channel, view.embeddings))
        fusion = self.calibration.voice[setting(channel, "neural" in found)]
        return Voice(fusion(found), fusion.scale, found, self.calibration.methods[channel], probe.overlap)
