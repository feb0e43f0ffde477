"""A universal background model (UBM), from which a speaker differs by small offsets of the means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Emissions, Mixtures
from sayso.hmm.reestimation import gather_one_state

RELEVANCE = 16.0  # the MAP relevance factor, in frames
_DIVERGENCE_RELEVANCE = 4.0  # frames
_STEP = np.float32(1 / 16)  # of a standard deviation: the unit in which a cohort's offsets are stored
_NEAREST = 15  # cohort speakers: the n best of Matsui and Furui


@dataclass(frozen=True, eq=False)
class BaumWelchStatistics:
    counts: Floats  # (gaussians,): zeroth order
    sums: Floats  # (gaussians, D): first order, centred on the UBM's means, in standard deviations

    def __add__(self, other: BaumWelchStatistics) -> BaumWelchStatistics:
        return BaumWelchStatistics(self.counts + other.counts, self.sums + other.sums)

    def offsets(self, copies: float = 1) -> Floats:
        """The MAP estimate of a speaker, from speech that was heard `copies` times over."""
        return self.sums / (self.counts[:, None] + np.float32(RELEVANCE * copies))

    def ratio(self, offsets: Floats) -> float:
        """log p(frames | speaker) / p(frames | UBM) a frame, with each frame kept in its Gaussians."""
        return float(self.ratios(np.vecdot(offsets, self.sums).sum(), np.vecdot(offsets, offsets)))

    def ratios(self, products: Floats, norms: Floats) -> Floats:
        """The same from offsets' products with the sums, and their squared norms in each Gaussian."""
        ratios: Floats = (products - norms @ self.counts / 2) / max(float(self.counts.sum()), 1)
        return ratios


@dataclass(frozen=True, eq=False)
class UBM:
    mixtures: Mixtures  # of one state
    cohort: Ints  # (speakers, gaussians, D): the offsets of other speakers at many sites, in a byte each
    cohort_norms: Floats  # (speakers, gaussians): their squared norms

    @classmethod
    def of(cls, mixtures: Mixtures, cohort_offsets: Floats) -> UBM:
        cohort = np.asarray(np.round(cohort_offsets / _STEP).clip(-127, 127), np.int8)
        return cls(mixtures, cohort, np.einsum("sgd,sgd->sg", cohort, cohort, dtype=np.float32) * _STEP**2)

    def arrays(self) -> dict[str, NDArray[Any]]:
        pool = self.mixtures
        stored = {"means": pool.means, "variances": pool.variances, "weights": pool.weights}
        return stored | {"cohort": self.cohort, "cohort_norms": self.cohort_norms}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, NDArray[Any]]) -> UBM:
        mixtures = Mixtures(stored["means"], stored["variances"], stored["weights"])
        return cls(mixtures, stored["cohort"], stored["cohort_norms"])

    def cohort_score(self, statistics: BaumWelchStatistics) -> float:
        """The mean ratio of the cohort speakers who fit best, for adaptive T-norm."""
        from sayso.hmm.products import byte_products

        step = max(float(abs(statistics.sums).max()), 1e-9) / 1023
        sums = np.round(statistics.sums.ravel() / step).astype(np.int16)
        products = byte_products(self.cohort.reshape(len(self.cohort), -1), sums) * (step * _STEP)
        return float(np.sort(statistics.ratios(products, self.cohort_norms))[-_NEAREST:].mean())


def statistics_of(
    mixtures: Mixtures, frames: Floats, densities: Emissions | None = None
) -> BaumWelchStatistics:
    """Under a mixture of one state. Pass `densities` if they are already computed."""
    found = gather_one_state(mixtures, frames, densities)
    counts = found.counts[0]
    return BaumWelchStatistics(
        counts, (found.sums - counts[:, None] * mixtures.means) / np.sqrt(mixtures.variances)
    )


def statistics_and_divergence(
    mixtures: Mixtures, frames: Floats, densities: Emissions | None = None
) -> tuple[BaumWelchStatistics, float]:
    """Also how far the frames' own means lie from the UBM's: half their squared distance, a frame.

    A voice accounts for about as much anywhere, so more shows a site that the UBM does not know. It is
    estimated from the product of the two halves' statistics, in which their chance deviations cancel.
    """
    densities = densities or mixtures.densities(frames)
    first, second = (
        statistics_of(mixtures, frames[half], Emissions(densities.relative[half], densities.log_scale[half]))
        for half in (slice(len(frames) // 2), slice(len(frames) // 2, None))
    )
    weights = 1 / (first.counts + second.counts + _DIVERGENCE_RELEVANCE)
    divergence = (
        np.vecdot(first.sums, second.sums) @ weights / max((first.counts * second.counts) @ weights, 1)
    )
    return first + second, float(divergence / 2)
