"""A verdict's numbers in words: scores against thresholds, and what each scorer, word and phoneme added."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

from sayso.decision.verdict import Score, Verdict
from sayso_desktop.view_models.numbers import number

CONDITIONS_LABEL = "Noise, length, other voices"
_MOST_DECIMALS = 6
_SLIGHT = 0.05  # a log likelihood ratio that rounds to nothing


@dataclass(frozen=True)
class Contribution:
    """One step from zero to the voice score."""

    label: str
    start: float
    end: float


@dataclass(frozen=True)
class Stretch:
    """A word or a phoneme of the sentence, where it was aligned."""

    start_s: float
    end_s: float
    label: str
    score: float  # positive speaks for the claimed person
    explanation: str


def against_threshold(score: Score) -> str:
    """With enough decimals that a failure never reads as its own threshold."""
    decimals = next(
        (
            count
            for count in range(2, _MOST_DECIMALS)
            if score.passed or number(score.value, count) != number(score.threshold, count)
        ),
        _MOST_DECIMALS,
    )
    sign = "✓" if score.passed else "✗"
    return f"{sign} {number(score.value, decimals)}, needs {number(score.threshold, decimals)}"


def contributions(added: Mapping[str, float], labels: Mapping[str, str]) -> list[Contribution]:
    """The running totals are what is rounded, so that the steps as printed sum to the score as printed."""
    names = [name for name in labels if name in added] + [name for name in added if name not in labels]
    totals = [round(total, 2) for total in accumulate((added[name] for name in names), initial=0.0)]
    return [
        Contribution(labels.get(name, CONDITIONS_LABEL), start, end)
        for name, (start, end) in zip(names, pairwise(totals), strict=True)
    ]


def phoneme_tier(verdict: Verdict, name: str) -> list[Stretch]:
    return [
        Stretch(
            each.start_s,
            each.end_s,
            each.label,
            each.score,
            f"/{each.label}/ in “{verdict.heard[each.word].word}” {_weighed(each.score, name)}.",
        )
        for each in verdict.phonemes
    ]


def word_tier(verdict: Verdict, name: str) -> list[Stretch]:
    """One for each word of the sentence. A word's score is the sum of its phonemes'."""
    words = []
    for index, word in enumerate(verdict.heard):
        phonemes = [each for each in verdict.phonemes if each.word == index]
        score, sounds = sum(each.score for each in phonemes), "".join(each.label for each in phonemes)
        explanation = f"“{word.word}” was not heard."
        if word.passed:
            weighed = f" Its sounds /{sounds}/ together {_weighed(score, name, 'speak')}." if phonemes else ""
            explanation = f"“{word.word}” was heard.{weighed}"
        words.append(Stretch(word.start_s, word.end_s, word.word, score, explanation))
    return words


def _weighed(score: float, name: str, verb: str = "speaks") -> str:
    side = "neither for nor against" if abs(score) < _SLIGHT else "for" if score > 0 else "against"
    return f"{verb} {side} {name} (log likelihood ratio {number(score, 1, signed=True)})"
