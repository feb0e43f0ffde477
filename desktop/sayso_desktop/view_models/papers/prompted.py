"""The slides of Matsui and Furui's system."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Floats, Ints, Samples
from sayso.errors import InputError
from sayso.evaluation.experiments.equal_error import HeldOutTrials
from sayso.features.lpc import FRAME, HOP
from sayso.hmm.phoneme_models import STATES, Utterance
from sayso.papers.best_path import SentencePath
from sayso.papers.matsui_furui import PromptedSystem, mean_log_likelihood
from sayso.progress import Progress
from sayso.text.lexicon import pronounce
from sayso.text.phonemes import IPA, PHONEMES, SILENCE
from sayso.text.phrases import counted
from sayso_desktop.view_models.numbers import number
from sayso_desktop.view_models.papers.figures import (
    MOST_COLUMNS,
    AdaptationFigure,
    ChainFigure,
    DecisionFigure,
    PathFigure,
    SpeakerScores,
    TimeImage,
)
from sayso_desktop.view_models.papers.roster import MAX_SENTENCE_S, Member, registered
from sayso_desktop.view_models.papers.steps import (
    NO_SENTENCE,
    NO_TAKE,
    LessonStep,
    Slide,
    Slides,
    judged,
)

_MOST_FRAMES_DRAWN = 1500
_MARGIN_FRAMES = 25  # of the silence before and after the sentence
_TRELLIS_DEPTH = 12  # a state this far below the frame's best in log likelihood is drawn blank
_STEP_NAMES = {"D": "phoneme-dependent", "I": "phoneme-independent"}


def chain_slide(text: str) -> Slide:
    """Needs no speaker's models. Of a word's pronunciations, the first is drawn."""
    try:
        words = pronounce(text)
    except InputError as error:
        return Slide(str(error) if text else NO_SENTENCE)
    figure = ChainFigure(tuple((word.spelling, tuple(map(_ipa, word.pronunciations[0]))) for word in words))
    count = sum(len(phonemes) for _, phonemes in figure.words)
    sizes = counted(len(words), "word"), counted(count, "phoneme"), counted(STATES * count, "state")
    return Slide(f"{' → '.join(sizes)}. A pause may come between any two words.", figure)


class PromptedLesson:
    def __init__(self, members: Sequence[Member], kind: str, series: str, progress: Progress) -> None:
        """Adapts everyone's models and sets the threshold, which is slow."""
        need = f"of up to {MAX_SENTENCE_S:.0f} s whose words are known"
        chosen, self.notes = registered(members, lambda member: member.utterances, need, progress)
        self._spoken = {name: member.utterances for name, member in chosen.items()}
        self._kind, self._system = kind, PromptedSystem("lpc", kind, series)
        for done, (name, utterances) in enumerate(self._spoken.items()):
            progress("Adapting the phoneme models", done, len(self._spoken))
            self._system.register(name, utterances)
        self._threshold = HeldOutTrials.run(self._system, self._spoken, progress).threshold

    def slides(self, claimed: str, text: str, samples: Samples | None) -> Slides:
        adaptation, best_path, decision = LessonStep.ADAPTATION, LessonStep.BEST_PATH, LessonStep.DECISION
        if claimed not in self._spoken:
            why = f"This paper needs takes whose words are known. Add some for {claimed} in People."
            return dict.fromkeys((adaptation, best_path, decision), (Slide(why),))
        try:
            if samples is None or not text:
                raise InputError(NO_TAKE if samples is None else NO_SENTENCE)
            take = self._system.utterance((samples, RATE), text)
            path = SentencePath.find(self._system.speakers[claimed], take)
        except InputError as error:
            why_not = [Slide(str(error))]
            return {adaptation: self._adaptation(claimed, None), best_path: why_not, decision: why_not}
        return {
            adaptation: self._adaptation(claimed, take),
            best_path: [_path_slide(claimed, path, take, samples)],
            decision: [self._decision(claimed, take)],
        }

    def _adaptation(self, claimed: str, take: Utterance | None) -> list[Slide]:
        spoken, steps = self._spoken[claimed], self._system.steps
        stages = list(self._system.adaptation(spoken))
        means = np.array([models.mixtures.means for models in stages])
        across, up = np.sort(np.argsort(abs(means[-1] - means[0]).mean(axis=0))[-2:]).tolist()
        frames = np.concatenate([utterance.frames for utterance in spoken])
        fits = [mean_log_likelihood(models, spoken) for models in stages]
        figure = AdaptationFigure(
            steps,
            (across + 1, up + 1),
            frames[:: 1 + len(frames) // _MOST_FRAMES_DRAWN, [across, up]],
            means[..., [across, up]],
            fits,
            [mean_log_likelihood(models, [take]) for models in stages] if take else [],
        )
        count, states = len(means[0]), len(self._system.universal.mixtures.weights)
        owners = "shared by all states" if self._kind == "tied" else f"{count // states} for each state"
        readings = [f"The universal models: {count} Gaussians, {owners}. Press Next to adapt them."] + [
            f"Step {done + 1} of {len(steps)} is {step}, {_STEP_NAMES[step]}. "
            f"The enrolment's fit: {number(fits[done])} → {number(fits[done + 1])}."
            for done, step in enumerate(steps)
        ]
        return [Slide(reading, replace(figure, stage=stage)) for stage, reading in enumerate(readings)]

    def _decision(self, claimed: str, take: Utterance) -> Slide:
        raw = {name: mean_log_likelihood(models, [take]) for name, models in self._system.speakers.items()}
        if not np.isfinite(raw[claimed]):
            return Slide(f"Rejected as {claimed}: the likelihood of this sentence is too small to compute.")
        normaliser = self._system.normaliser(take.frames)
        raw = {name: score for name, score in raw.items() if np.isfinite(score)}
        normalised = {name: score - normaliser for name, score in raw.items()}
        figure = DecisionFigure(
            SpeakerScores("Log likelihood per frame", raw, claimed),
            SpeakerScores(f"Normalised: less {number(normaliser)}", normalised, claimed, self._threshold),
        )
        return judged(claimed, normalised[claimed], self._threshold, figure)


def _path_slide(claimed: str, path: SentencePath, take: Utterance, samples: Samples) -> Slide:
    entries = path.entries
    entries_s, spoken = _boundary_s(entries), np.flatnonzero(path.words >= 0)
    first = max(entries[spoken[0]] - _MARGIN_FRAMES, 0)
    last = min(entries[spoken[-1] + 1] + _MARGIN_FRAMES, len(path.rows))
    start_s, end_s = _boundary_s(np.array([first, last])).tolist()
    drawn = path.log_likelihoods[first : last : 1 + (last - first) // MOST_COLUMNS]
    bounds_s = entries_s[::STATES].tolist()
    phonemes = [
        Segment(bounds_s[index], bounds_s[index + 1], _ipa(unit))
        for index, unit in enumerate(path.units.tolist())
        if unit != SILENCE
    ]
    rows = [np.flatnonzero(path.words == index) for index, _ in enumerate(take.words or ())]
    figure = PathFigure(
        TimeImage.spectrogram(samples, start_s, end_s),
        TimeImage.of(
            drawn[:, path.states] - drawn.max(axis=1, keepdims=True), _TRELLIS_DEPTH, start_s, end_s
        ),
        entries_s,
        phonemes,
        [(w.spelling, int(own[0]), int(own[-1]) + 1) for w, own in zip(take.words or (), rows, strict=True)],
    )
    sizes = f"{counted(len(path.rows), 'frame')} pass through {counted(len(path.states), 'state')}"
    return Slide(f"{sizes} of {claimed}'s models, pauses included.", figure)


def _boundary_s(frames: Ints) -> Floats:
    """The time halfway between the middle of each frame and that of the one before."""
    return (frames * HOP + (FRAME - HOP) / 2) / RATE


def _ipa(unit: int) -> str:
    return IPA[PHONEMES[unit]]
