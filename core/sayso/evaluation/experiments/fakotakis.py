"""The experiments of Fakotakis, Georgila and Tsopanoglou: spotting, identification and verification.

Each runs on the recordings as they are and again through a simulated telephone, which stands in for
NTIMIT. As in the paper, training and tests go through the same channel, and impostors are of either sex.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import Flags, Floats
from sayso.errors import InputError
from sayso.evaluation.conditions import heard
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.experiments.sets import Sets, divide
from sayso.evaluation.figures import SEXES
from sayso.evaluation.intervals import Bootstrap, Drawn
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import LeftOut, Recording
from sayso.evaluation.results import Estimate, SpottingFigures
from sayso.evaluation.spotting import Tally, read_phones, spotting_figures, tally
from sayso.papers.fakotakis import Speaker, vowel_frames
from sayso.papers.feature_extraction import extract
from sayso.papers.segment_model import Segments
from sayso.papers.spotter import CLASSES, Spotter
from sayso.papers.threshold import fit_gaussian, minimum_error_threshold
from sayso.progress import Progress

CHANNELS = ("clean", "phone")
SPOTTERS = {2: "two classes: vowels", 4: "four classes: vowels, semivowels and nasals as one"}


@dataclass(frozen=True)
class Verification:
    false_rejects: Estimate
    false_accepts: Estimate
    mean_error: Estimate


@dataclass(frozen=True)
class Recognition:
    identified: Estimate
    verification: Verification
    self_scored: Verification  # with intra-speaker scores from the training takes, none held out


@dataclass(frozen=True)
class Channel:
    spotting: Mapping[str, SpottingFigures]  # by spotter; empty without phone labels
    recognition: Mapping[str, Recognition]  # "male", "female" and "all", by the sex of the enrolled


@dataclass(frozen=True)
class VowelResults:
    corpus: Corpus
    split: str
    enrolled: int
    channels: Mapping[str, Channel]


def rerun(corpus: Corpus, progress: Progress | None = None) -> VowelResults:
    sets = divide(corpus)
    parts = sets.spotter, *sets.training.values(), sets.training, sets.tests, sets.impostors
    pool = Pool(len(CHANNELS) * sum(map(len, parts)), progress)
    left_out: dict[LeftOut, None] = {}
    experiments = {name: _Experiment(sets, name, pool, left_out) for name in CHANNELS}
    channels = {name: experiment.run(corpus.sexes) for name, experiment in experiments.items()}
    corpus = corpus.without(sorted(left_out, key=lambda each: each.path))
    return VowelResults(corpus, sets.method, len(sets.training.keys() & corpus.enrolment.keys()), channels)


class _Experiment:
    def __init__(self, sets: Sets, channel: str, pool: Pool, left_out: dict[LeftOut, None]) -> None:
        self._sets, self._channel, self._pool, self._left_out = sets, channel, pool, left_out
        self._tallies: dict[int, list[Tally]] = {classes: [] for classes in CLASSES}
        if sets.spotter:
            labelled = list(filter(None, pool.map("Training the spotters", self._labelled, sets.spotter)))
            self._spotters = {classes: Spotter.train(labelled, classes) for classes in CLASSES}
        else:
            self._spotters = {classes: Spotter.shipped(classes, channel == "phone") for classes in CLASSES}

    def run(self, sexes: Mapping[str, str]) -> Channel:
        takes = self._training_vowels()
        trained = self._pool.map("Training the speakers", partial(Speaker.train, takes=takes), takes)
        speakers = dict(zip(takes, trained, strict=True))
        tests = [test for test in self._sets.tests if test.speaker in speakers] + [*self._sets.impostors]
        rows = zip(tests, self._pool.map("Scoring", partial(self._scores, speakers), tests), strict=True)
        scored = {test: row for test, row in rows if row is not None}
        self_scored = [
            minimum_error_threshold(
                fit_gaussian([each.model.score(take) for take in takes[name]]), each.others
            )
            for name, each in speakers.items()
        ]
        thresholds = np.array([[each.threshold for each in speakers.values()], self_scored])
        spotting = {SPOTTERS[n]: spotting_figures(own, CLASSES[n][:-1]) for n, own in self._tallies.items()}
        return Channel(
            {name: figures for name, figures in spotting.items() if figures},
            _recognition(scored, list(speakers), sexes, thresholds),
        )

    def _training_vowels(self) -> dict[str, list[Segments]]:
        recordings = [take for own in self._sets.training.values() for take in own]
        found: dict[str, list[Segments]] = {name: [] for name in self._sets.training}
        for take, vowels in zip(
            recordings, self._pool.map("Spotting", self._vowels, recordings), strict=True
        ):
            found[take.speaker] += [vowels] if vowels else []
        takes = {name: own for name, own in found.items() if len(own) >= 2}
        for take in recordings:
            if take.speaker not in takes:
                reason = "A threshold needs two training takes with vowels."
                self._left_out[LeftOut(take.path, reason, take.span)] = None
        if len(takes) < 2:
            raise InputError("This experiment needs two speakers or more, each with two takes to train on.")
        return takes

    def _scores(self, speakers: Mapping[str, Speaker], test: Recording) -> Floats | None:
        vowels = self._vowels(test)
        return np.array([each.model.score(vowels) for each in speakers.values()]) if vowels else None

    def _vowels(self, recording: Recording) -> Segments | None:
        try:
            frames = extract(heard(recording, self._channel))
            spotted = self._spotters[2].locate(frames)
            if phones := self._phones(recording):
                self._tallies[2].append(tally(recording.speaker, phones, spotted))
                self._tallies[4].append(tally(recording.speaker, phones, self._spotters[4].locate(frames)))
            return vowel_frames(frames, spotted)
        except InputError as error:
            self._left_out[LeftOut.because(recording.path, error, recording.span)] = None
            return None

    def _labelled(self, recording: Recording) -> tuple[Floats, Sequence[Segment]] | None:
        try:
            return extract(heard(recording, self._channel)), self._phones(recording)
        except InputError as error:
            self._left_out[LeftOut.because(recording.path, error, recording.span)] = None
            return None

    def _phones(self, recording: Recording) -> list[Segment]:
        if not recording.phones:
            return []
        try:
            return read_phones(recording.phones)
        except InputError as error:
            self._left_out[LeftOut.because(recording.phones, error)] = None
            return []


def _recognition(
    scored: Mapping[Recording, Floats], enrolled: Sequence[str], sexes: Mapping[str, str], thresholds: Floats
) -> dict[str, Recognition]:
    """`scored` holds each test's score by every enrolled speaker, and `thresholds` is (2, enrolled)."""
    places = {name: place for place, name in enumerate(dict.fromkeys([*enrolled, *sexes]))}
    scores = np.array(list(scored.values())).reshape(-1, len(enrolled))
    speaking = np.repeat([places[test.speaker] for test in scored], len(enrolled))
    claimed = np.tile(np.arange(len(enrolled)), len(scores))
    genuine, strangers = speaking == claimed, speaking >= len(enrolled)
    if not genuine.any():
        raise InputError("No test recording of an enrolled speaker holds a vowel.")
    impostor = strangers if strangers.any() else ~genuine
    named = np.repeat(scores.argmax(axis=1), len(enrolled)) == claimed
    bootstrap, sex = Bootstrap(speaking, claimed), np.array([sexes[name] for name in enrolled])[claimed]

    def verification(own: Floats, part: Flags) -> Verification:
        accepted = (scores >= own).ravel()
        rejects, accepts = (
            bootstrap.share(~accepted, part & genuine),
            bootstrap.share(accepted, part & impostor),
        )
        return Verification(rejects.estimate(), accepts.estimate(), Drawn.midway(rejects, accepts).estimate())

    parts = {SEXES[each]: sex == each for each in "mf"} | {"all": np.ones(len(sex), bool)}
    return {
        name: Recognition(
            bootstrap.share(named, part & genuine).estimate(),
            *(verification(own, part) for own in thresholds),
        )
        for name, part in parts.items()
        if (part & genuine).any() and (part & impostor).any()
    }
