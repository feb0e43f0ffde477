"""Fitting fusion weights by logistic regression, and thresholds to the tails of wrong claims."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sayso.arrays import Flags, Floats
from sayso.decision.calibration import Fusion, Scale, rarity
from sayso.decision.verdict import Gaussian
from sayso.training.trials import Trial, WordTrial

Groups: TypeAlias = Sequence[Sequence[Trial]]  # one for each corpus and condition; they weigh alike

_FITTED_RATES = (1e-2, 1e-3)
_CAUTION = 0.5  # thresholds aim at this share of a level's rate, for new voices and for second sentences
_WORST_GROUP = 1.5  # and at this many times the rate in the hardest group
_RIDGE = 1e-4


def table(trials: Sequence[Trial | WordTrial], names: Sequence[str]) -> Floats:
    return np.array([[trial.measures[name] for name in names] for trial in trials]).reshape(-1, len(names))


def genuine(trials: Sequence[Trial | WordTrial]) -> Flags:
    return np.array([trial.kind == "genuine" for trial in trials], bool)


def logistic(
    tables: Sequence[Floats], flags: Sequence[Flags], names: Sequence[str], prior: float
) -> tuple[dict[str, float], float]:
    """Weights and a bias that give a log likelihood ratio, most exactly where right rows have `prior`."""
    shares = np.concatenate([np.where(own, prior / own.sum(), (1 - prior) / (~own).sum()) for own in flags])
    values, right = np.concatenate(tables), np.concatenate(flags)
    centre, spread = values.mean(axis=0), values.std(axis=0) + 1e-9
    inputs = np.column_stack([(values - centre) / spread, np.ones(len(values))])
    weights, ridge = np.zeros(len(names) + 1), _RIDGE * min(prior, 1 - prior) * len(tables)
    for _ in range(40):  # Newton's method
        chance = (1 + np.tanh(inputs @ weights / 2)) / 2
        slope = inputs.T @ (shares * (chance - right)) + ridge * weights
        curvature = (inputs.T * shares * chance * (1 - chance)) @ inputs + ridge * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    scaled = weights[:-1] / spread
    bias = weights[-1] - scaled @ centre - np.log(prior / (1 - prior))
    return dict(zip(names, scaled.round(4).tolist(), strict=True)), round(float(bias), 4)


def spread_of(scores: Floats) -> Gaussian:
    return Gaussian(round(float(scores.mean()), 4), round(float(scores.std()), 4))


def scale_of(scores: Sequence[Floats], right: Sequence[Flags]) -> Scale:
    """Thresholds are measured at two rates. Those for rarer errors are extrapolated."""
    wrong = [own[~flags] for own, flags in zip(scores, right, strict=True)]
    every_wrong, every_right = np.concatenate(wrong), np.concatenate(scores)[np.concatenate(right)]
    low, high = (
        max(
            np.quantile(every_wrong, 1 - _CAUTION * rate),
            *(np.quantile(own, 1 - _WORST_GROUP * rate) for own in wrong),
        )
        for rate in _FITTED_RATES
    )
    near, far = map(rarity, _FITTED_RATES)
    looser = (high - low) / (far - near)
    stricter = max(looser, every_wrong.std())  # no lighter a tail than a normal one
    numbers = (round(float(number), 4) for number in (high, looser, stricter))
    return Scale(spread_of(every_right), spread_of(every_wrong), *numbers)


def fused(groups: Groups, weights: dict[str, float], bias: float) -> Fusion:
    scores = [table(group, list(weights)) @ list(weights.values()) + bias for group in groups]
    return Fusion(weights, bias, scale_of(scores, [genuine(group) for group in groups]))
