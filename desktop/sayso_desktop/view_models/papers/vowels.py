"""The slides of the system of Fakotakis, Georgila and Tsopanoglou."""

import math
from collections.abc import Sequence

from sayso.arrays import RATE, Samples
from sayso.errors import InputError
from sayso.papers.fakotakis import Speaker, vowel_frames
from sayso.papers.feature_extraction import extract
from sayso.papers.segment_model import Segments
from sayso.papers.speaker_classifier import SpeakerModel
from sayso.papers.spotter import Spotter
from sayso.progress import Progress
from sayso.text.phrases import counted
from sayso_desktop.view_models.numbers import number
from sayso_desktop.view_models.papers.figures import CrossingFigure, SpeakerScores, SpottingFigure, TimeImage
from sayso_desktop.view_models.papers.roster import Member, registered
from sayso_desktop.view_models.papers.steps import NO_TAKE, LessonStep, Slide, Slides, judged


class VowelLesson:
    def __init__(self, members: Sequence[Member], progress: Progress) -> None:
        """Trains everyone's model, which is slow. A threshold is set only for whoever is claimed."""
        chosen, self.notes = registered(members, lambda each: each.vowels, "that holds a vowel", progress)
        self._takes = {name: member.vowels for name, member in chosen.items()}
        self._models: dict[str, SpeakerModel] = {}
        self._speakers: dict[str, Speaker] = {}
        for done, (name, takes) in enumerate(self._takes.items()):
            progress("Training the vowel models", done, len(self._takes))
            self._models[name] = SpeakerModel.train(Segments.joined(takes))

    def slides(self, claimed: str, text: str, samples: Samples | None) -> Slides:
        """The system is text-independent, so `text` is not used."""
        spotting, scores = Slide(NO_TAKE), {}
        identification = spotting
        if samples is not None:
            frames, duration_s = extract(samples), len(samples) / RATE
            two, four = (Spotter.shipped(classes).locate(frames) for classes in (2, 4))
            try:
                vowels = vowel_frames(frames, two)
            except InputError as error:
                spotting = identification = Slide(str(error))
            else:
                kept_s = sum(vowel.end_s - vowel.start_s for vowel in two)
                spotting = Slide(
                    f"{counted(len(two), 'vowel')} found: {kept_s:.1f} s of the {duration_s:.1f} s is kept.",
                    SpottingFigure(TimeImage.spectrogram(samples, 0, duration_s), two, four),
                )
                scores = {name: model.score(vowels) for name, model in self._models.items()}
                identification = _identification(scores)
        return {
            LessonStep.SPOTTING: [spotting],
            LessonStep.IDENTIFICATION: [identification],
            LessonStep.VERIFICATION: [self._verification(claimed, scores.get(claimed), spotting.reading)],
        }

    def _verification(self, claimed: str, score: float | None, why_unscored: str) -> Slide:
        if len(self._takes.get(claimed, ())) < 2:
            return Slide(f"A threshold for {claimed} needs two takes with vowels. Add takes in People.")
        if claimed not in self._speakers:
            self._speakers[claimed] = Speaker.train(claimed, self._takes)
        speaker = self._speakers[claimed]
        figure = CrossingFigure(claimed, speaker.own, speaker.others, speaker.threshold, score)
        if math.isinf(speaker.threshold):
            reading = f"Nobody is accepted: {claimed}'s model scores other voices as high as their own."
            return Slide(reading, figure, "bad")
        if score is None:
            return Slide(f"{claimed}'s threshold is {number(speaker.threshold)}. {why_unscored}", figure)
        return judged(claimed, score, speaker.threshold, figure)


def _identification(scores: dict[str, float]) -> Slide:
    best, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    lead = number(scores[best] - scores[second])
    reading = f"Identified as {best}, of {len(scores)} speakers, by {lead} over {second}."
    return Slide(reading, SpeakerScores("Log probability per vowel frame", scores, best))
