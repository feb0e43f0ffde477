"""Baum-Welch re-estimation of mixtures: gather statistics, then estimate from them."""

from dataclasses import dataclass, replace

import numpy as np

from sayso.arrays import Floats
from sayso.hmm.gaussians import Emissions, Mixtures

_LEAST_COUNT = 1e-3  # frames; with less, a Gaussian or a state keeps what it had
_LEAST_WEIGHT = 1e-5
_BLOCK = 1000  # frames


@dataclass(frozen=True, eq=False)
class Statistics:
    counts: Floats  # (states, gaussians): frames spent in each Gaussian of each state
    sums: Floats  # (gaussians, D)
    squares: Floats  # (gaussians, D)

    def __add__(self, other: Statistics) -> Statistics:
        return Statistics(self.counts + other.counts, self.sums + other.sums, self.squares + other.squares)

    @classmethod
    def empty(cls, mixtures: Mixtures) -> Statistics:
        return cls(*(np.zeros(a.shape) for a in (mixtures.weights, mixtures.means, mixtures.means)))


def gather(
    mixtures: Mixtures, frames: Floats, occupancy: Floats, densities: Emissions | None = None
) -> Statistics:
    """Share each frame among the states by `occupancy`, (T, states), and within them among the Gaussians.

    One-hot occupancy makes this Viterbi training. Pass `densities` if they are already computed.
    """
    densities = densities or mixtures.densities(frames)
    ratios = occupancy / mixtures.mix(densities).relative
    shares = densities.relative * (ratios @ mixtures.weights)  # (T, gaussians)
    shares[shares < 1e-12] = 0
    moments = shares.T @ np.hstack([frames, frames**2])
    return Statistics(mixtures.weights * (ratios.T @ densities.relative), *np.hsplit(moments, 2))


def gather_one_state(mixtures: Mixtures, frames: Floats, densities: Emissions | None = None) -> Statistics:
    """The same for a model of one state. Long speech is taken in blocks, which keeps memory flat."""
    blocks = [frames] if densities else np.array_split(frames, 1 + len(frames) // _BLOCK)
    each = (gather(mixtures, block, np.ones((len(block), 1), block.dtype), densities) for block in blocks)
    return sum(each, next(each))


def with_means(
    mixtures: Mixtures, statistics: Statistics, prior: float = 0, anchor: Floats | None = None
) -> Mixtures:
    """New means. `prior` imaginary frames at `anchor` (else the old means) make it a MAP estimate."""
    counts = statistics.counts.sum(axis=0)[:, None] + prior
    sums = statistics.sums + prior * (mixtures.means if anchor is None else anchor)
    means = np.where(counts > _LEAST_COUNT, sums / np.maximum(counts, _LEAST_COUNT), mixtures.means)
    return replace(mixtures, means=means.astype(mixtures.means.dtype))


def with_weights(
    mixtures: Mixtures, statistics: Statistics, prior: float = 0, anchor: Floats | None = None
) -> Mixtures:
    """New weights, with `prior` and `anchor` as for the means. A weight is zero only if it was before."""
    counts = statistics.counts + prior * (mixtures.weights if anchor is None else anchor)
    totals = counts.sum(axis=1, keepdims=True)
    weights = np.where(totals > _LEAST_COUNT, counts / np.maximum(totals, _LEAST_COUNT), mixtures.weights)
    weights = np.maximum(weights, _LEAST_WEIGHT) * (mixtures.weights > 0)
    weights /= weights.sum(axis=1, keepdims=True)
    return replace(mixtures, weights=weights.astype(mixtures.weights.dtype))


def reestimated(mixtures: Mixtures, statistics: Statistics, least_variance: Floats | float) -> Mixtures:
    """Maximum-likelihood weights, means and variances."""
    new = with_weights(with_means(mixtures, statistics), statistics)
    counts = statistics.counts.sum(axis=0)[:, None]
    spread = np.maximum(statistics.squares / np.maximum(counts, _LEAST_COUNT) - new.means**2, least_variance)
    return replace(new, variances=np.where(counts > 1, spread, new.variances).astype(new.variances.dtype))


def split(mixtures: Mixtures, rng: np.random.Generator) -> Mixtures:
    """Twice as many Gaussians: each becomes two, a little to either side of it."""
    step = 0.2 * np.sqrt(mixtures.variances) * rng.choice((-1, 1), mixtures.means.shape)
    return Mixtures(
        np.vstack([mixtures.means + step, mixtures.means - step]).astype(mixtures.means.dtype),
        np.tile(mixtures.variances, (2, 1)),
        np.tile(mixtures.weights / 2, (1, 2)),
    )
