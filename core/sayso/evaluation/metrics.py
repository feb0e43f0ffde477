"""Detection metrics. Rates are shares from 0 to 1, and a score passes if it reaches the threshold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sayso.arrays import Floats

TARGET_PRIOR = 0.01  # of minDCF, in which a miss and a false alarm cost the same
DET_TICKS = (0.0001, 0.001, 0.01, 0.05, 0.2, 0.5)  # the first and the last bound a plot's axes


@dataclass(frozen=True, eq=False)
class Curve:
    """Both error rates at every threshold that changes them. The last threshold is infinite."""

    thresholds: Floats
    false_rejects: Floats
    false_accepts: Floats

    @property
    def equal_error(self) -> float:
        """The mean of the two rates where they come nearest."""
        at = np.argmin(abs(self.false_rejects - self.false_accepts))
        return float(self.false_rejects[at] + self.false_accepts[at]) / 2

    @property
    def min_dcf(self) -> float:
        """The least detection cost, scaled so that rejecting everyone costs 1."""
        return float(np.min(self.false_rejects + (1 - TARGET_PRIOR) / TARGET_PRIOR * self.false_accepts))

    def at(self, threshold: float) -> tuple[float, float]:
        """The false rejects and the false accepts at any threshold."""
        at = np.searchsorted(self.thresholds, threshold)
        return float(self.false_rejects[at]), float(self.false_accepts[at])

    def det(self) -> tuple[Floats, Floats]:
        """False accepts and false rejects in normal deviates, with no more points than a plot can show."""
        points = np.round(deviates(np.array([self.false_accepts, self.false_rejects])), 2)
        moved = np.diff(points, prepend=np.inf).any(axis=0)
        return points[0, moved], points[1, moved]


class Ranks:
    """Target and non-target trials sorted once, so that a curve for other weights costs no more sorting."""

    def __init__(self, target: Floats, nontarget: Floats) -> None:
        self._thresholds, ranks = np.unique(
            np.concatenate([target, nontarget, [np.inf]]), return_inverse=True
        )
        self._target, self._nontarget = ranks[: len(target)], ranks[len(target) : -1]

    def curve(self, target_weights: Floats | None = None, nontarget_weights: Floats | None = None) -> Curve:
        below = []
        for ranks, weights in ((self._target, target_weights), (self._nontarget, nontarget_weights)):
            counts = np.cumsum(np.bincount(ranks + 1, weights, len(self._thresholds)))
            below.append(counts / counts[-1])
        return Curve(self._thresholds, below[0], 1 - below[1])


def curve(target: Floats, nontarget: Floats) -> Curve:
    """The detection error trade-off of two sets of scores, neither of them empty."""
    return Ranks(target, nontarget).curve()


def histogram_bins(trials: int) -> int:
    """Few enough that a small corpus gives a shape and not a comb."""
    return int(np.clip(4 * np.sqrt(trials), 24, 60))


def deviates(shares: ArrayLike) -> Floats:
    """Shares on a DET plot's scale, where bell-shaped scores give a straight line. 0 lies off the plot."""
    from scipy.special import ndtri

    return np.asarray(ndtri(np.clip(shares, DET_TICKS[0] / 10, 1 - DET_TICKS[0] / 10)), float)


def surprise_bits(log_ratios: Floats) -> Floats:
    """log2(1 + 1/LR): what each trial adds to Cllr, given its natural log ratio in favour of the truth."""
    bits: Floats = np.logaddexp(0, -log_ratios) / np.log(2)
    return bits
