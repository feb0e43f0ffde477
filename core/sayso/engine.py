"""Recognition without a vault: samples in; takes, voiceprints and verdicts out."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sayso.acoustic import hearing
from sayso.acoustic.channels import Channel, channel_of
from sayso.acoustic.evidence import HeardWord, Segment
from sayso.acoustic.take import Take
from sayso.arrays import RATE, Samples
from sayso.decision import ranking, rules, wording
from sayso.decision.calibration import Calibration
from sayso.decision.grouping import outsiders
from sayso.decision.screening import OF_AN_ATTEMPT, OF_AN_ENROLMENT, problem_with
from sayso.decision.verdict import FALSE_ACCEPTS, Level, Ranking, Reason, Review, Verdict
from sayso.decision.weighing import Scales
from sayso.errors import InputError, SystemFault
from sayso.features.mel import HOP_S
from sayso.live.listener import Listener
from sayso.models import shipped
from sayso.models.network import Network
from sayso.scorers import enrolling
from sayso.scorers.accent import accent_of
from sayso.scorers.findings import Findings
from sayso.scorers.voice_models import shipped_network
from sayso.scorers.voiceprint import Gallery, Voiceprint
from sayso.text.lexicon import pronounce

MIN_ENROLMENT_S = 10.0  # of speech

_MISREAD = -2.0  # a words score: enrolment forgives more than an attempt, as the accent is not yet known
_OTHER_COLOUR = 7.0  # the distance between long-term spectra that one microphone seldom exceeds
_TRACE_POINTS = 8


class Engine:
    """Cheap to make, as models load when first needed. Threads may share one."""

    def __init__(self, voice_model: Path | None = None, calibration: Path | None = None) -> None:
        """`voice_model` is CAM++'s file, and `calibration` one that `sayso calibrate` wrote."""
        self.voice_model, self._calibration = voice_model, calibration
        self._findings: WeakKeyDictionary[Take, Findings] = WeakKeyDictionary()

    @cached_property
    def fingerprint(self) -> str:
        """Differs between any two engines whose voiceprints differ."""
        if self.voice_model is None:
            return shipped.fingerprint()
        return hashlib.sha256(
            (shipped.fingerprint() + shipped.digest(self.voice_model)).encode()
        ).hexdigest()[:16]

    def warm_up(self) -> None:
        """Load the models and compile the kernels now, so that the first verdict does not wait for them."""
        take = self.hear(np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32))
        findings = self.findings(replace(take, speech=np.ones_like(take.speech)))
        probe, accent = findings.probe("wide"), accent_of([])
        view = enrolling.view_of([([probe], findings.reading(pronounce("a")))])
        self.scales.voice_of(probe, findings, Voiceprint({"wide": view}, accent, findings.colour[None]), None)

    # Hearing

    def listen(self, text: str | None = None) -> Listener:
        return Listener(shipped_network("phonemes"), text, self.findings)

    def hear(self, samples: Samples) -> Take:
        return hearing.hear(shipped_network("phonemes"), samples)

    def spot_vowels(self, blocks: Iterable[Samples]) -> Iterator[Segment]:
        """The vowels in a stream of any length, in constant memory."""
        ear = hearing.Ear(shipped_network("phonemes"))
        for block in blocks:
            for part in ear.feed(block):
                yield from part.vowels
        yield from ear.rest().vowels

    # Enrolling

    def review(self, take: Take, text: str | None) -> Review:
        """Is this take fit to enrol?"""
        problem = problem_with(take, OF_AN_ENROLMENT)
        heard: tuple[HeardWord, ...] = ()
        if problem is None and not self.findings(take).probe("wide").overlap < 0:
            problem = Reason.TALKED_OVER
        if problem is None and text is not None:
            words = self.scales.words(self.findings(take), pronounce(text), accent_of([]))
            problem, heard = None if words.score.value >= _MISREAD else Reason.WRONG_WORDS, words.heard
        if problem is None:
            return Review(None, "That take is good.", "", take.quality, heard)
        return Review(problem, wording.message(problem, heard), wording.advice(problem), take.quality, heard)

    def voiceprint(self, takes: Sequence[tuple[Take, str | None]]) -> Voiceprint:
        spoken = [(self.findings(take), text) for take, text in takes if take.speech.any()]
        if not spoken:
            raise InputError("None of the takes holds speech.")
        return enrolling.voiceprint_of(spoken)

    def odd_takes(self, takes: Sequence[Take]) -> list[int]:
        """The indices of takes that sound like another voice than the rest."""
        channel: Channel = "narrow" if "narrow" in map(channel_of, takes) else "wide"
        spoken = [at for at, take in enumerate(takes) if take.speech.any()]
        if len(spoken) < 2:
            return []
        embeddings = np.array([self.findings(takes[at]).probe(channel).embeddings for at in spoken])
        return [spoken[at] for at in outsiders(self.scales, embeddings, channel)]

    def same_voice(self, takes: Sequence[Take], voiceprint: Voiceprint) -> bool:
        """Would every one of the takes pass as this voice, at the standard level?"""
        return all(self.verify_levels(take, None, voiceprint)["standard"] for take in takes)

    # Judging

    def verify(
        self,
        take: Take,
        text: str,
        voiceprint: Voiceprint,
        level: Level = "standard",
        others: Gallery | None = None,
        earlier: Verdict | None = None,
    ) -> Verdict:
        """`others` can only turn an acceptance down. `earlier` is a close call that this take follows up."""
        asked = pronounce(text)
        if problem := problem_with(take, OF_AN_ATTEMPT):
            return rules.unjudged(problem, take.quality)
        findings = self.findings(take)
        voice, words = self.scales.weigh(findings, asked, voiceprint)
        verdict = rules.decide(voice, words, take.quality, FALSE_ACCEPTS[level], earlier)
        if (
            verdict
            and others
            and not voice.value >= ranking.best_rival(self.scales, findings, words, voiceprint, others)
        ):
            return rules.overruled(verdict, Reason.SOMEONE_ELSE)
        nearly = verdict.reason == Reason.CLOSE_CALL or (verdict and not voice.score(1e-5).passed)
        if nearly and np.linalg.norm(voiceprint.colours - findings.colour, axis=1).min() > _OTHER_COLOUR:
            return replace(verdict, advice=f"{verdict.advice} {wording.NEW_MICROPHONE}".strip())
        return verdict

    def verify_levels(self, take: Take, text: str | None, voiceprint: Voiceprint) -> Mapping[Level, Verdict]:
        """For measuring: the verdict at every level. With no text, it is on the voice alone."""
        if problem := problem_with(take, OF_AN_ATTEMPT):
            return dict.fromkeys(FALSE_ACCEPTS, rules.unjudged(problem, take.quality))
        asked = None if text is None else pronounce(text)
        voice, words = self.scales.weigh(self.findings(take), asked, voiceprint)
        return {
            at: rules.decide(voice, words, take.quality, rate, None) for at, rate in FALSE_ACCEPTS.items()
        }

    def identify(
        self, take: Take, gallery: Gallery, level: Level = "standard", text: str | None = None
    ) -> Ranking:
        asked = None if text is None else pronounce(text)
        if problem := problem_with(take, OF_AN_ATTEMPT):
            return ranking.unranked(
                self.scales, problem, take, self.voice_model is not None, gallery, FALSE_ACCEPTS[level]
            )
        return ranking.rank(self.scales, self.findings(take), gallery, FALSE_ACCEPTS[level], asked)

    def trace(self, take: Take, voiceprint: Voiceprint) -> list[tuple[float, float]]:
        """(seconds, the voice score of the speech up to then), at a few moments."""
        if problem_with(take, OF_AN_ATTEMPT):
            return []
        findings, channel = self.findings(take), voiceprint.channel_for(channel_of(take))
        frames = np.flatnonzero(take.speech)
        points = []
        for last in frames[np.linspace(min(40, len(frames) - 1), len(frames) - 1, _TRACE_POINTS, dtype=int)]:
            probe = findings.probe_of(take.speech & (np.arange(len(take.speech)) <= last), channel)
            points.append(
                (float(last * HOP_S), self.scales.voice_of(probe, findings, voiceprint, None).value)
            )
        return points

    # What the above are made of

    def findings(self, take: Take) -> Findings:
        """They are kept for as long as the take is, so they hold a twin of it and not the take itself."""
        if take not in self._findings:
            self._findings[take] = Findings(copy(take), self._campplus)
        return self._findings[take]

    @cached_property
    def scales(self) -> Scales:
        calibration = Calibration.load(self._calibration or shipped.CALIBRATION)
        if self._calibration and calibration.models != shipped.fingerprint():
            raise SystemFault(
                f"The calibration {self._calibration} was fitted to other models. "
                "Run `sayso calibrate` again, or `sayso calibrate --remove`."
            )
        return Scales(calibration)

    @cached_property
    def _campplus(self) -> Network | None:
        return None if self.voice_model is None else Network(self.voice_model)
