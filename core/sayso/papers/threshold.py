"""The minimum-error threshold: where the Gaussians of the intra- and inter-speaker scores cross."""

import math
from collections.abc import Sequence

import numpy as np

from sayso.decision.verdict import Gaussian

_LEAST_DEVIATION = 1e-6


def fit_gaussian(scores: Sequence[float]) -> Gaussian:
    return Gaussian(float(np.mean(scores)), max(float(np.std(scores)), _LEAST_DEVIATION))


def minimum_error_threshold(own: Gaussian, others: Gaussian) -> float:
    """The score at which the mean of false rejection and false acceptance is least.

    With d = μ₁ - μ₂ and r = σ₁/σ₂, the paper's formula is 0/0 at r = 1. Multiplied through by the
    conjugate of its numerator it is the same elsewhere, and gives the midpoint there:

        θ = μ₂ + (d² + 2 σ₁² ln r) / (d + r √(d² - 2 σ₂² (1 - r²) ln r))

    A model that scores its own speaker no higher than others gets an infinite threshold.
    """
    distance, ratio = own.mean - others.mean, own.deviation / others.deviation
    if not distance > 0:
        return math.inf
    root = math.sqrt(distance**2 - 2 * others.deviation**2 * (1 - ratio**2) * math.log(ratio))
    return others.mean + (distance**2 + 2 * own.deviation**2 * math.log(ratio)) / (distance + ratio * root)
