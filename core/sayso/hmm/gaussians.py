"""Output densities: diagonal Gaussians, and each state's mixture of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.arrays import Floats

# Densities are kept relative to each frame's best. This floor keeps their products clear of denormals.
_LOG_FLOOR = -60.0


@dataclass(frozen=True, eq=False)
class Emissions:
    """How likely each frame is in each state: `relative[t, s] * exp(log_scale[t])`."""

    relative: Floats  # (T, states), positive
    log_scale: Floats  # (T,)

    @classmethod
    def from_log(cls, log_likelihoods: Floats) -> Emissions:
        best = log_likelihoods.max(axis=1)
        relative = log_likelihoods - best[:, None]
        return cls(np.exp(np.maximum(relative, _LOG_FLOOR, out=relative), out=relative), best)

    @property
    def log(self) -> Floats:
        log: Floats = np.log(self.relative) + self.log_scale[:, None]
        return log


@dataclass(frozen=True, eq=False)
class Mixtures:
    """A pool of Gaussians and each state's weights over it.

    Tied mixtures weigh the whole pool in every state. In a continuous HMM each state has
    Gaussians of its own, and gives the others a weight of zero.
    """

    means: Floats  # (gaussians, D)
    variances: Floats  # (gaussians, D)
    weights: Floats  # (states, gaussians), rows sum to 1

    @cached_property
    def _coefficients(self) -> Floats:  # (2D + 1, gaussians)
        precisions = 1 / self.variances
        constant = -0.5 * (self.means**2 * precisions + np.log(2 * np.pi * self.variances)).sum(axis=1)
        return np.vstack([-0.5 * precisions.T, (self.means * precisions).T, constant])

    def densities(self, frames: Floats) -> Emissions:
        """Each Gaussian's density at each frame, by one matrix product: log N = [x², x, 1] · coefficients."""
        terms = np.hstack([frames**2, frames, np.ones((len(frames), 1), frames.dtype)])
        return Emissions.from_log(terms @ self._coefficients)

    def mix(self, densities: Emissions) -> Emissions:
        return Emissions(densities.relative @ self.weights.T, densities.log_scale)

    def emissions(self, frames: Floats) -> Emissions:
        """Each state's likelihood at each of the frames, which are (T, D)."""
        return self.mix(self.densities(frames))
