"""95% intervals by drawing speakers with replacement: one speaker's trials succeed and fail together."""

import math
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Flags, Floats, Ints
from sayso.evaluation.metrics import Ranks
from sayso.evaluation.results import Estimate

DRAWS = 400
_Z = 1.96


@dataclass(frozen=True, eq=False)
class Drawn:
    """A figure on the real speakers, then on each draw of them; NaN where a draw has no trial for it."""

    values: Floats  # (1 + DRAWS,)
    trials: float | None = None  # for a share: how many it is a share of

    def __sub__(self, other: Drawn) -> Drawn:
        """The difference on the same draws, which is known better than either figure."""
        return Drawn(self.values - other.values)

    @staticmethod
    def midway(one: Drawn, other: Drawn) -> Drawn:
        trials = _pooled(one.trials, other.trials) if one.trials and other.trials else None
        return Drawn((one.values + other.values) / 2, trials)

    def estimate(self) -> Estimate:
        """Never narrower than if the trials were independent, since no draw finds an error that none had."""
        value = float(self.values[0])
        bounds = [value, *np.nanquantile(self.values, (0.025, 0.975))]
        if self.trials:
            bounds += wilson(value, self.trials)
        return Estimate(value, float(min(bounds)), float(max(bounds)))


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of independent trials."""
    half = _Z * math.sqrt(max(share * (1 - share), 0) * trials + _Z**2 / 4)
    centre, total = share * trials + _Z**2 / 2, trials + _Z**2
    return max(0.0, (centre - half) / total), min(1.0, (centre + half) / total)


def _pooled(one: float, other: float) -> float:
    """The mean of two shares varies about as one share of so many trials would."""
    return 4 / (1 / one + 1 / other)


class Bootstrap:
    """Trials by who speaks and who is claimed. A trial counts once for each way to draw its speakers."""

    def __init__(self, speaking: Ints, claimed: Ints) -> None:
        size = 1 + int(max(speaking.max(), claimed.max()))
        counts = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), DRAWS)
        counts = np.vstack([np.ones(size), counts]).astype(np.float32)
        pairs, self._pair = np.unique(speaking * size + claimed, return_inverse=True)
        one, other = np.divmod(pairs, size)
        self._weights = counts[:, one] * np.where(one == other, 1, counts[:, other])  # (1 + DRAWS, pairs)

    def mean(self, values: Floats | Flags, chosen: Flags) -> Drawn:
        """Of the chosen trials' values."""
        return self.ratio(np.where(chosen, values, 0), chosen)

    def share(self, flags: Flags, chosen: Flags) -> Drawn:
        """Of the chosen trials that are flagged."""
        return Drawn(self.mean(flags, chosen).values, int(chosen.sum()))

    def ratio(self, above: Floats | Ints, below: Ints | Flags) -> Drawn:
        """Of two sums over all trials."""
        top, bottom = (self._weights @ np.bincount(self._pair, values) for values in (above, below))
        return Drawn(np.divide(top, bottom, out=np.full(len(top), np.nan), where=bottom > 0))

    def detection(self, scores: Floats, target: Flags, nontarget: Flags) -> tuple[Drawn, Drawn]:
        """The equal error and the minDCF of telling the target trials from the non-target."""
        ranks, pairs = Ranks(scores[target], scores[nontarget]), (self._pair[target], self._pair[nontarget])
        figures = np.full((len(self._weights), 2), np.nan)
        for row, weights in zip(figures, self._weights, strict=True):
            target_weights, nontarget_weights = weights[pairs[0]], weights[pairs[1]]
            if target_weights.any() and nontarget_weights.any():
                curve = ranks.curve(target_weights, nontarget_weights)
                row[:] = curve.equal_error, curve.min_dcf
        targets, nontargets = map(len, pairs)
        return Drawn(figures[:, 0], _pooled(targets, nontargets)), Drawn(figures[:, 1], targets)

    def equal_error(self, scores: Floats, target: Flags, nontarget: Flags) -> Drawn:
        return self.detection(scores, target, nontarget)[0]
