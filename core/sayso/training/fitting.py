"""Fitting fusion weights by logistic regression, and thresholds to the tails of non-target scores."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sayso.arrays import Flags, Floats
from sayso.decision.calibration import Fusion, Scale, probit
from sayso.decision.verdict import Gaussian
from sayso.scorers.scorer import Measures
from sayso.training.trials import ScoredClaim

type Groups = Sequence[Sequence[ScoredClaim]]  # one for each corpus and condition; they weigh alike

_FITTED_RATES = (1e-2, 1e-3)
_CAUTION = 0.5  # thresholds aim at this share of a level's rate, for new voices and for second sentences
_WORST_GROUP = 1.5  # and at this many times the rate in the hardest group
_RIDGE = 1e-4


def table(measures: Sequence[Measures], names: Sequence[str]) -> Floats:
    return np.array([[each[name] for name in names] for each in measures]).reshape(-1, len(names))


def voice_table(trials: Sequence[ScoredClaim], names: Sequence[str]) -> Floats:
    return table([trial.evidence.voice for trial in trials], names)


def targets(trials: Sequence[ScoredClaim]) -> Flags:
    return np.array([trial.claim.kind == "genuine" for trial in trials], bool)


def logistic(
    tables: Sequence[Floats], flags: Sequence[Flags], names: Sequence[str], prior: float
) -> tuple[dict[str, float], float]:
    """Weights and a bias that give a log likelihood ratio, most exactly where targets have `prior`."""
    shares = np.concatenate([np.where(own, prior / own.sum(), (1 - prior) / (~own).sum()) for own in flags])
    values, target = np.concatenate(tables), np.concatenate(flags)
    centre, spread = values.mean(axis=0), values.std(axis=0) + 1e-9
    inputs = np.column_stack([(values - centre) / spread, np.ones(len(values))])
    ridge, signs = _RIDGE * min(prior, 1 - prior) * len(tables), np.where(target, 1, -1)

    def cost(weights: Floats) -> tuple[float, Floats]:
        margins = signs * (inputs @ weights)
        slope = ridge * weights - (shares * signs * expit(-margins)) @ inputs
        return float(shares @ np.logaddexp(0, -margins) + ridge / 2 * weights @ weights), slope

    weights = minimize(cost, np.zeros(len(names) + 1), jac=True, method="BFGS", tol=1e-8).x
    scaled = weights[:-1] / spread
    bias = weights[-1] - scaled @ centre - np.log(prior / (1 - prior))
    return dict(zip(names, scaled.round(4).tolist(), strict=True)), round(float(bias), 4)


def gaussian_of(scores: Floats) -> Gaussian:
    return Gaussian(round(float(scores.mean()), 4), round(float(scores.std()), 4))


def scale_of(scores: Sequence[Floats], target: Sequence[Flags]) -> Scale:
    """Thresholds are measured at two rates. Those for rarer errors are extrapolated."""
    nontarget = [own[~flags] for own, flags in zip(scores, target, strict=True)]
    every_nontarget, every_target = np.concatenate(nontarget), np.concatenate(scores)[np.concatenate(target)]
    low, high = (
        max(
            np.quantile(every_nontarget, 1 - _CAUTION * rate),
            *(np.quantile(own, 1 - _WORST_GROUP * rate) for own in nontarget),
        )
        for rate in _FITTED_RATES
    )
    near, far = map(probit, _FITTED_RATES)
    looser = (high - low) / (far - near)
    stricter = max(looser, every_nontarget.std())  # no lighter a tail than a normal one
    numbers = (round(float(number), 4) for number in (high, looser, stricter))
    return Scale(gaussian_of(every_target), gaussian_of(every_nontarget), *numbers)


def fused(groups: Groups, weights: dict[str, float], bias: float) -> Fusion:
    scores = [voice_table(group, list(weights)) @ list(weights.values()) + bias for group in groups]
    return Fusion(weights, bias, scale_of(scores, [targets(group) for group in groups]))
