"""The steps of each paper, their explanations, and what one of them shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from sayso_desktop.view_models.numbers import number

type Paper = Literal["matsui-furui", "fakotakis"]

PAPERS: Mapping[Paper, str] = {"matsui-furui": "Matsui and Furui", "fakotakis": "Fakotakis et al."}


class LessonStep(Enum):
    CHAIN = "Chain"
    ADAPTATION = "Adaptation"
    BEST_PATH = "Best path"
    DECISION = "Decision"
    SPOTTING = "Spotting"
    IDENTIFICATION = "Identification"
    VERIFICATION = "Verification"


STEPS: Mapping[Paper, tuple[LessonStep, ...]] = {
    "matsui-furui": (LessonStep.CHAIN, LessonStep.ADAPTATION, LessonStep.BEST_PATH, LessonStep.DECISION),
    "fakotakis": (LessonStep.SPOTTING, LessonStep.IDENTIFICATION, LessonStep.VERIFICATION),
}

EXPLANATIONS = {
    LessonStep.CHAIN: (
        "Each phoneme has a small hidden Markov model whose three states are its beginning, middle and end. "
        "Joined in order, they make a model of any sentence, even one that the speaker has never said."
    ),
    LessonStep.ADAPTATION: (
        "Models of everybody's speech are moved toward one voice. A D step uses the enrolment's words to "
        "match frames to phonemes; an I step ignores them, so even phonemes that were never said move too."
    ),
    LessonStep.BEST_PATH: (
        "The trellis has a row for each state of the chain and is coloured where that state fits the sound. "
        "The best path must climb every row in order, so wrong words force it through poor fits."
    ),
    LessonStep.DECISION: (
        "Likelihoods drift from take to take, so the best that any speaker with any words can do is "
        "subtracted. The threshold makes false acceptances and rejections equal on held-out enrolment takes."
    ),
    LessonStep.SPOTTING: (
        "One model for each class of sound, the same for every speaker, cuts the speech into classes without "
        "knowing the words. Only the vowels of the two-class spotter go on to the speakers' models."
    ),
    LessonStep.IDENTIFICATION: (
        "Each speaker has one model of all their vowels, and the model that finds these vowels likeliest "
        "names the speaker. The set is closed, so a stranger is given somebody's name too."
    ),
    LessonStep.VERIFICATION: (
        "One Gaussian sums up how the claimed speaker's model scores their own takes, and one how it scores "
        "other people's. A threshold where they cross makes the fewest errors of the two kinds together."
    ),
}

NO_TAKE = "Press Speak, or choose a recording."
NO_SENTENCE = "Type the sentence above, or draw a new one."


@dataclass(frozen=True, eq=False)
class Slide:
    """A figure and what to read from it or, with no figure, why there is none."""

    reading: str
    figure: object = None
    tone: Literal["good", "bad"] | None = None


type Slides = Mapping[LessonStep, Sequence[Slide]]


def judged(name: str, score: float, threshold: float, figure: object) -> Slide:
    if score >= threshold:
        reading = f"Accepted as {name}: {number(score)} reaches the threshold, {number(threshold)}."
        return Slide(reading, figure, "good")
    reading = f"Rejected as {name}: {number(score)} is below the threshold, {number(threshold)}."
    return Slide(reading, figure, "bad")
