"""Recognition without a vault: the pipeline, bound to the installed models and a calibration."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from sayso import pipeline
from sayso.acoustic import hearing
from sayso.acoustic.alignment import align, decode
from sayso.acoustic.channels import Channel, channel_of
from sayso.acoustic.evidence import Segment
from sayso.acoustic.take import Take
from sayso.arrays import RATE, Samples
from sayso.audio import files
from sayso.checks.distortion import is_unfamiliar
from sayso.checks.registry import OUT_OF_RANGE, problem_with
from sayso.decision import fusion, ranking, rules, wording
from sayso.decision.calibration import Calibration, setting, shipped_calibration
from sayso.decision.grouping import outsiders
from sayso.decision.mismatch import mismatch
from sayso.decision.site import SiteCalibration
from sayso.decision.verdict import FALSE_ACCEPTS, Candidate, Level, Ranking, Reason, Review, Verdict
from sayso.errors import InputError
from sayso.features.mel import HOP_S
from sayso.live.listener import Listener
from sayso.models import shipped
from sayso.models.network import Network, shipped_network
from sayso.pipeline import Analysis
from sayso.scorers.second_voice import with_second_voice
from sayso.scorers.voiceprint import Gallery, Voiceprint
from sayso.scorers.words import accent_of, measure_words
from sayso.system.cores import in_background, in_parallel
from sayso.text.lexicon import pronounce

type Audio = files.Source | Take | Analysis

SHORTLIST = 8  # people scored in full for an identification

_RIVALS = 2  # others scored in full for a verification
_RIVAL_COSINE = 0.1  # how far below the claimed person's embedding a rival's may lie
_MISREAD = -2.0  # a words score: enrolment forgives more than an attempt, as the accent is not yet known
_NARROW_PASS = 1e-5  # an acceptance that would fail at this error rate gets advice too
_RESEMBLANCE = 0.1  # a voice that would pass at this error rate may be the right one on another microphone
_TRACE_POINTS = 8


class Engine:
    """Cheap to make, as models load when first needed. Threads may share one."""

    def __init__(self, voice_model: Path | None = None, calibration: Calibration | None = None) -> None:
        """`voice_model` is CAM++'s file. `calibration` stands in while the shipped one is refitted."""
        self.voice_model, self._base = voice_model, calibration
        self._site: SiteCalibration | None = None
        # CAM++ loads on another core while the first take is read and heard.
        self._loading = cache(lambda: voice_model and in_background(Network, voice_model))

    def _campplus(self) -> Network | None:
        return loading.result() if (loading := self._loading()) else None

    def at_site(self, site: SiteCalibration | None) -> Engine:
        """The same models with a site's thresholds, or with None the shipped ones."""
        engine = copy(self)
        engine._site = site
        vars(engine).pop("calibration", None)
        return engine

    @cached_property
    def calibration(self) -> Calibration:
        base = self._base or shipped_calibration()
        return self._site.applied_to(base) if self._site else base

    @cached_property
    def fingerprint(self) -> str:
        """Differs between any two engines whose voiceprints differ."""
        if self.voice_model is None:
            return shipped.fingerprint()
        digests = shipped.fingerprint() + shipped.digest(self.voice_model)
        return hashlib.sha256(digests.encode()).hexdigest()[:16]

    def warm_up(self) -> None:
        """Load the models and compile the kernels now, so that the first verdict does not wait for them."""
        self._loading()
        take = self.hear(np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32))
        self.analyse(replace(take, speech=np.ones_like(take.speech)), "a")
        _ = self.calibration

    # Hearing

    def listen(self, text: str | None = None) -> Listener:
        words = None if text is None else pronounce(text)
        return Listener(words, lambda take, earlier: pipeline.analyse(take, words, self._campplus(), earlier))

    def hear(self, samples: Samples) -> Take:
        return hearing.hear(shipped_network("phonemes"), samples)

    def take_of(self, audio: Audio) -> Take:
        if isinstance(audio, Analysis):
            return audio.take
        return audio if isinstance(audio, Take) else self.hear(files.read(audio))

    def analyse(self, audio: Audio, text: str | None = None) -> Analysis:
        """An analysis that is given is returned as it is if it fits, and otherwise gives a head start."""
        self._loading()
        words, earlier = (
            None if text is None else pronounce(text),
            audio if isinstance(audio, Analysis) else None,
        )
        if (
            earlier
            and earlier.words == words
            and (not earlier.voice or earlier.voice.made_with is self._campplus())
        ):
            return earlier
        return pipeline.analyse(self.take_of(audio), words, self._campplus(), earlier)

    def align(self, audio: Audio, text: str) -> tuple[list[Segment], list[Segment]]:
        """Where the text's words and phonemes lie."""
        alignment = align(decode(self.take_of(audio)), pronounce(text))
        if alignment is None:
            raise InputError("The recording holds too little speech for this text.")
        return alignment.tiers()

    def spot_vowels(self, blocks: Iterable[Samples]) -> Iterator[Segment]:
        """The vowels in a stream of any length, in constant memory."""
        ear = hearing.Ear(shipped_network("phonemes"))
        for block in blocks:
            for part in ear.feed(block):
                yield from part.vowels
        yield from ear.rest().vowels

    # Enrolling

    def review(self, audio: Audio, text: str | None) -> Review:
        """Is this take fit to enrol?"""
        analysis = self.analyse(audio, text)
        problem, quality, words = problem_with(analysis, enrolling=True), analysis.take.quality, None
        if problem is None:
            measures = measure_words(analysis.alignment, accent_of([])) if analysis.alignment else None
            words = fusion.fuse_words(analysis, measures, self.calibration)
            problem = Reason.WRONG_WORDS if words and not words.score.value >= _MISREAD else None
        heard = words.heard if words else ()
        if problem is None:
            return Review(None, "That take is good.", "", quality, heard)
        return Review(problem, wording.message(problem, heard), wording.advice(problem), quality, heard)

    def voiceprint(self, takes: Sequence[tuple[Audio, str | None]]) -> Voiceprint:
        """Takes whose sound no level can be vouched for are passed over, whatever release accepted them."""
        spoken = [each for each in in_parallel(lambda take: self.analyse(*take), takes) if each.voice]
        if not spoken:
            raise InputError("None of the takes holds speech.")
        problems = [problem_with(each, enrolling=True, checks=OUT_OF_RANGE) for each in spoken]
        fit = [each for each, problem in zip(spoken, problems, strict=True) if not problem]
        if fit and not is_unfamiliar(voiceprint := pipeline.enrol(fit)):
            return voiceprint
        problem = next(filter(None, problems), Reason.UNFAMILIAR)
        raise InputError(f"{wording.message(problem)} {wording.advice(problem)}")

    def odd_takes(self, takes: Sequence[Audio]) -> list[int]:
        """The indices of takes that hold another voice than the main one."""
        analyses = [each if isinstance(each, Analysis) else self.analyse(each) for each in takes]
        spoken = [at for at, each in enumerate(analyses) if each.voice]
        if not spoken:
            return []
        channel: Channel = "narrow" if any(channel_of(each.take) == "narrow" for each in analyses) else "wide"
        voices = [pipeline.through(analyses[at], channel).spoken for at in spoken]
        odd = outsiders(voices, self.calibration)
        rest = [at for at in range(len(voices)) if at not in odd]
        odd += [rest[at] for at in with_second_voice([voices[at] for at in rest])]
        return sorted(spoken[at] for at in odd)

    def same_voice(self, takes: Sequence[Audio], voiceprint: Voiceprint) -> bool:
        """Would every one of the takes pass as this voice, at the standard level?"""
        return all(self.verify_levels(take, None, voiceprint)["standard"] for take in takes)

    # Judging

    def verify(
        self,
        audio: Audio,
        text: str,
        voiceprint: Voiceprint,
        level: Level = "standard",
        others: Gallery | None = None,
        earlier: Verdict | None = None,
    ) -> Verdict:
        """`others` can only turn an acceptance down. `earlier` is a close call that this take follows up."""
        analysis = self.analyse(audio, text)
        if problem := problem_with(analysis):
            return rules.unjudged(problem, analysis.take.quality)
        evidence = pipeline.score(analysis, voiceprint)
        verdict = pipeline.decide(analysis, evidence, self.calibration, FALSE_ACCEPTS[level], earlier)
        voice = fusion.fuse_voice(evidence, self.calibration)
        if verdict and others and not voice.value >= self._best_rival(analysis, voiceprint, others):
            return rules.overruled(verdict, Reason.SOMEONE_ELSE)
        helpful = verdict.reason in (Reason.WRONG_VOICE, Reason.CLOSE_CALL, Reason.MATCH)
        doubtful = helpful and not voice.score(_NARROW_PASS).passed
        if doubtful and (advice := mismatch(analysis.take, voiceprint, voice.score(_RESEMBLANCE).passed)):
            return replace(verdict, advice=f"{verdict.advice} {advice}".strip(), more_takes_would_help=True)
        return verdict

    def verify_levels(
        self, audio: Audio, text: str | None, voiceprint: Voiceprint
    ) -> Mapping[Level, Verdict]:
        """For measuring: the verdict at every level. With no text, it is on the voice alone."""
        analysis = self.analyse(audio, text)
        if problem := problem_with(analysis):
            return dict.fromkeys(FALSE_ACCEPTS, rules.unjudged(problem, analysis.take.quality))
        evidence = pipeline.score(analysis, voiceprint)
        return {
            at: pipeline.decide(analysis, evidence, self.calibration, rate)
            for at, rate in FALSE_ACCEPTS.items()
        }

    def identify(
        self, audio: Audio, gallery: Gallery, level: Level = "standard", text: str | None = None
    ) -> Ranking:
        analysis, rate = self.analyse(audio, text), ranking.share_of_each(FALSE_ACCEPTS[level], len(gallery))
        if problem := problem_with(analysis):
            scale = self.calibration.voice[setting(channel_of(analysis.take), bool(self.voice_model))].scale
            return ranking.ranking_of(
                (), rules.unjudged(problem, analysis.take.quality), scale.score(0, rate).threshold
            )
        names = gallery.nearest(analysis.spoken.embeddings, analysis.spoken.excerpt.channel, SHORTLIST)
        scored = dict(zip(names, pipeline.score_all(analysis, list(map(gallery.load, names))), strict=True))
        voices = {
            name: fusion.fuse_voice(each, self.calibration).score(rate) for name, each in scored.items()
        }
        names.sort(key=lambda name: -voices[name].value)
        best = pipeline.decide(analysis, scored[names[0]], self.calibration, rate)
        candidates = [Candidate(name, voices[name].value) for name in names]
        return ranking.ranking_of(candidates, best, voices[names[0]].threshold)

    def trace(self, audio: Audio, voiceprint: Voiceprint) -> list[tuple[float, float]]:
        """(seconds, the voice score of the speech up to then), at a few moments."""
        analysis = audio if isinstance(audio, Analysis) else self.analyse(audio)
        if problem_with(analysis):
            return []
        take, frames, points = analysis.take, np.flatnonzero(analysis.spoken.excerpt.speech), []
        for count in np.linspace(min(40, len(frames)), len(frames), _TRACE_POINTS, dtype=int):
            so_far = replace(take, speech=np.isin(np.arange(len(take.speech)), frames[:count]))
            evidence = pipeline.score(self.analyse(so_far), voiceprint)
            points.append(
                (float(frames[count - 1] * HOP_S), fusion.fuse_voice(evidence, self.calibration).value)
            )
        return points

    def _best_rival(self, analysis: Analysis, claimed: Voiceprint, others: Gallery) -> float:
        """The highest voice score among those others whose embeddings come near the claimed person's."""
        embeddings, channel = analysis.spoken.embeddings, analysis.spoken.excerpt.channel
        own = np.vecdot(embeddings, claimed.embeddings(channel))
        rivals = others.nearest(
            embeddings, channel, _RIVALS, own.sum() - _RIVAL_COSINE * np.count_nonzero(own)
        )
        scored = pipeline.score_all(analysis, list(map(others.load, rivals)))
        return float(
            np.max([fusion.fuse_voice(each, self.calibration).value for each in scored], initial=-np.inf)
        )
