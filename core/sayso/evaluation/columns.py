"""From verdicts to the columns of `Scores`. Verdicts are large, so they are boiled down at once."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.decision.verdict import Level, Score, Verdict
from sayso.evaluation.claims import Claim
from sayso.evaluation.recording import Recording
from sayso.evaluation.scores import FUSED, KINDS, LEVELS, OUTCOMES, WORDS, Measure, Scores

_UNJUDGED = (-np.inf, 0.0, *[np.inf] * len(LEVELS))


@dataclass(frozen=True, eq=False)
class Judged:
    """Every claim on one recording."""

    test: Recording
    claims: Sequence[Claim]
    outcomes: Ints  # (claims, levels)
    messages: Sequence[str]
    measures: Mapping[str, Floats]  # (claims, 2 + levels): value, log ratio, thresholds

    @classmethod
    def of(
        cls, test: Recording, claims: Sequence[Claim], verdicts: Sequence[Mapping[Level, Verdict]]
    ) -> Judged:
        measures: dict[str, Floats] = {}
        for row, by_level in enumerate(verdicts):
            scores = [_scores(by_level[level]) for level in LEVELS]
            for name, score in _scores(by_level["standard"]).items():
                if name not in measures:
                    measures[name] = _blank(len(claims))
                log_ratio = score.value if name == FUSED else _log_ratio(score)
                measures[name][row] = score.value, log_ratio, *(each[name].threshold for each in scores)
        outcomes = [[OUTCOMES.index(each[level].outcome) for level in LEVELS] for each in verdicts]
        messages = [sys.intern(each["standard"].message) for each in verdicts]
        return cls(test, claims, np.array(outcomes, np.int8), messages, measures)

    @classmethod
    def among(cls, test: Recording, claims: Sequence[Claim], part: Judged | None) -> Judged:
        """All the claims. Those that `part` lacks are on people who could not be enrolled."""
        outcomes = np.full((len(claims), len(LEVELS)), OUTCOMES.index("retry"), np.int8)
        messages = np.full(len(claims), "The claimed person could not be enrolled.", object)
        measures = {name: _blank(len(claims)) for name in (part.measures if part else ())}
        if part:
            rows = [claims.index(claim) for claim in part.claims]
            outcomes[rows], messages[rows] = part.outcomes, part.messages
            for name, table in measures.items():
                table[rows] = part.measures[name]
        return cls(test, claims, outcomes, list(messages), measures)


def stack(judged: Sequence[Judged], speakers: Sequence[str]) -> Scores:
    claims = [claim for each in judged for claim in each.claims]
    places = {speaker: place for place, speaker in enumerate(speakers)}
    names = dict.fromkeys([FUSED, *(name for each in judged for name in each.measures)])
    measures = {}
    for name in sorted(names, key=lambda name: name == WORDS):
        table = np.vstack([each.measures.get(name, _blank(len(each.claims))) for each in judged])
        measures[name] = Measure(table[:, 0], table[:, 1], table[:, 2:])
    return Scores(
        tuple(each.test for each in judged),
        tuple(speakers),
        np.repeat(np.arange(len(judged)), [len(each.claims) for each in judged]),
        np.array([places[claim.claimed] for claim in claims]),
        np.array([KINDS.index(claim.kind) for claim in claims], np.int8),
        np.vstack([each.outcomes for each in judged]),
        np.array([claim.prompt for claim in claims], object),
        np.array([message for each in judged for message in each.messages], object),
        measures,
    )


def _blank(rows: int) -> Floats:
    return np.full((rows, len(_UNJUDGED)), _UNJUDGED)


def _scores(verdict: Verdict) -> dict[str, Score]:
    named = {FUSED: verdict.voice, **verdict.methods, WORDS: verdict.words}
    return {name: score for name, score in named.items() if score and np.isfinite(score.value)}


def _log_ratio(score: Score) -> float:
    """What the target and non-target Gaussians imply, given one variance so that higher is better."""
    target, nontarget = score.target, score.nontarget
    variance = (target.deviation**2 + nontarget.deviation**2) / 2
    return (target.mean - nontarget.mean) * (score.value - (target.mean + nontarget.mean) / 2) / variance
