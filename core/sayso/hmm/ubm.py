"""A background mixture of all voices, from which one speaker differs by small offsets of the means."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Emissions, Mixtures
from sayso.hmm.reestimation import gather_one_state

RELEVANCE = 16.0  # frames' worth of trust that each background mean keeps
_STEP = np.float32(1 / 16)  # of a standard deviation
_NEAREST = 15  # of the cohort: the paper's n best


@dataclass(frozen=True, eq=False)
class Moments:
    counts: Floats  # (gaussians,): the frames that fall to each
    pulls: Floats  # (gaussians, D): their summed distance from its mean, in standard deviations

    def offsets(self, copies: float = 1) -> Floats:
        """The MAP estimate of a speaker, from speech that was heard `copies` times over."""
        return self.pulls / (self.counts[:, None] + np.float32(RELEVANCE * copies))


@dataclass(frozen=True, eq=False)
class Background:
    mixtures: Mixtures  # of one state
    cohort: Ints  # (speakers, gaussians, D): other speakers' offsets, `in_steps`

    def moments(self, frames: Floats, densities: Emissions | None = None) -> Moments:
        found = gather_one_state(self.mixtures, frames, densities)
        counts = found.counts[0]
        pulls = (found.sums - counts[:, None] * self.mixtures.means) / np.sqrt(self.mixtures.variances)
        return Moments(counts, pulls)

    @cached_property
    def _cohort_lengths(self) -> Floats:
        lengths: Floats = np.einsum("sgd,sgd->sg", self.cohort, self.cohort, dtype=np.float32) * _STEP**2
        return lengths

    def cohort_level(self, moments: Moments) -> float:
        """The mean `ratio` of the cohort speakers who fit best. Noise and accent shift everyone's."""
        along = np.einsum("sgd,gd->s", self.cohort, moments.pulls * _STEP)  # makes no wider copy
        return float(np.sort(_ratios(moments, along, self._cohort_lengths))[-_NEAREST:].mean())


def in_steps(offsets: Floats) -> Ints:
    """A cohort in a byte a value."""
    return np.asarray(np.round(offsets / _STEP).clip(-127, 127), np.int8)


def ratio(moments: Moments, offsets: Floats) -> float:
    """log p(frames | speaker) / p(frames | background) a frame, with each frame kept in its Gaussians."""
    return float(_ratios(moments, np.vecdot(offsets, moments.pulls).sum(), np.vecdot(offsets, offsets)))


def _ratios(moments: Moments, along: Floats, lengths: Floats) -> Floats:
    """From offsets' products with the pulls, and their squared lengths in each Gaussian."""
    ratios: Floats = (along - lengths @ moments.counts / 2) / max(moments.counts.sum(), 1)
    return ratios
