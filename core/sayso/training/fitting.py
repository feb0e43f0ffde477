"""Fitting fusion weights by logistic regression, and thresholds to the tails of non-target scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sayso.arrays import Flags, Floats
from sayso.decision.calibration import Scale, probit
from sayso.decision.verdict import FALSE_ACCEPTS, Gaussian
from sayso.scorers.scorer import Measures

type Weights = tuple[dict[str, float], float]  # by measure, and the bias

_FITTED_RATES = FALSE_ACCEPTS["convenient"], FALSE_ACCEPTS["standard"]
_RIDGE = 4e-4
_ROUNDS = 10
_FIRST_COST, _LEAST_COST = 40.0, 10.0  # of a false acceptance, against a miss
_SOFTNESS = 0.3  # of a threshold, so that an error rate changes smoothly with the weights


@dataclass(frozen=True, eq=False)
class Sample:
    """One group of trials, as numbers."""

    values: Floats  # (trials, measures)
    targets: Flags  # (trials,)
    weight: float = 1  # of its misses
    allowance: float = 0.5  # the multiple of a level's error rate that it may admit


def table(measures: Sequence[Measures], names: Sequence[str]) -> Floats:
    return np.array([[each[name] for name in names] for each in measures]).reshape(-1, len(names))


def _regress(samples: Sequence[Sample], costs: Floats, signs: Sequence[int], ridge: float) -> Floats:
    """Weights, then a bias. Each sample's non-targets together weigh `costs` times as much as its targets."""
    total = sum(each.weight for each in samples)
    shares = np.concatenate(
        [
            np.where(each.targets, 1 / each.targets.sum(), cost / (~each.targets).sum()) * each.weight / total
            for each, cost in zip(samples, costs, strict=True)
        ]
    )
    values, targets = (
        np.vstack([each.values for each in samples]),
        np.concatenate([each.targets for each in samples]),
    )
    centre, spread = values.mean(axis=0), values.std(axis=0) + 1e-9
    signed = (
        np.column_stack([(values - centre) / spread, np.ones(len(values))])
        * np.where(targets, 1, -1)[:, None]
    )

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins, shrunk = signed @ weights, np.append(weights[:-1], 0)
        slope = ridge * shrunk - (shares * expit(-margins)) @ signed
        return float(shares @ np.logaddexp(0, -margins) + ridge / 2 * shrunk @ shrunk), slope

    bounds = [(0 if sign > 0 else -np.inf, 0 if sign < 0 else np.inf) for sign in (*signs, 0)]
    found = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return np.append(found[:-1] / spread, found[-1] - found[:-1] / spread @ centre)


def _named(found: Floats, names: Sequence[str]) -> Weights:
    return dict(zip(names, found[:-1].round(4).tolist(), strict=True)), round(float(found[-1]), 4)


def _ratio(samples: Sequence[Sample], prior: float) -> Floats:
    cost = (1 - prior) / prior
    found = _regress(
        samples, np.full(len(samples), cost), [0] * samples[0].values.shape[1], 1e-4 * min(cost, 1)
    )
    return np.append(found[:-1], found[-1] + np.log(cost))


def logistic(samples: Sequence[Sample], names: Sequence[str], prior: float) -> Weights:
    """A log likelihood ratio, most exact where targets have the probability `prior`."""
    return _named(_ratio(samples, prior), names)


def levelled_logistic(
    samples: Sequence[Sample], names: Sequence[str], signs: Mapping[str, int], prior: float
) -> Weights:
    """The same, shaped so that one threshold keeps every sample near its allowance.

    A sample's false acceptances are made dearer for as long as it admits too many, and cheaper while it
    admits too few. The weights of the measures in `signs` keep to those signs.
    """
    costs = np.full(len(samples), _FIRST_COST)
    allowed = FALSE_ACCEPTS["standard"] * np.array([each.allowance for each in samples])
    for _ in range(_ROUNDS):
        found = _regress(samples, costs, [signs.get(name, 0) for name in names], _RIDGE)
        scores = [each.values @ found[:-1] + found[-1] for each in samples]
        rates = [
            expit(own[~each.targets] / _SOFTNESS).mean() for own, each in zip(scores, samples, strict=True)
        ]
        costs = np.maximum(costs * np.clip(rates / allowed, 0.4, 2.5) ** 0.8, _LEAST_COST)
    slope, offset = _ratio(
        [replace(each, values=own[:, None]) for own, each in zip(scores, samples, strict=True)], prior
    )
    return _named(np.append(slope * found[:-1], slope * found[-1] + offset), names)


def gaussian_of(scores: Floats) -> Gaussian:
    return Gaussian(round(float(scores.mean()), 4), round(float(scores.std()), 4))


def scale_of(samples: Sequence[Sample], weights: Weights) -> Scale:
    """Thresholds that keep each sample within its allowance, measured at two rates, else extrapolated."""
    scores = [each.values @ list(weights[0].values()) + weights[1] for each in samples]
    low, high = (
        max(
            np.quantile(own[~each.targets], 1 - each.allowance * rate)
            for own, each in zip(scores, samples, strict=True)
        )
        for rate in _FITTED_RATES
    )
    every, targets = np.concatenate(scores), np.concatenate([each.targets for each in samples])
    near, far = map(probit, _FITTED_RATES)
    looser = (high - low) / (far - near)
    stricter = max(looser, every[~targets].std())  # no lighter a tail than a normal one
    numbers = (round(float(number), 4) for number in (high, looser, stricter))
    return Scale(gaussian_of(every[targets]), gaussian_of(every[~targets]), *numbers)
