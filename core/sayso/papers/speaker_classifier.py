"""A speaker's model: an ergodic HMM of their vowels, with distributions of duration and energy.

The paper names these terms and leaves their form to Rabiner, Wilpon and Soong (1989): a histogram of
each state's energy, one of each state's share of a segment, and a Gaussian over the segment's length.
"""

from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Mixtures
from sayso.papers import segmental_kmeans
from sayso.papers.feature_extraction import ENERGY, ENERGY_RANGE_DB
from sayso.papers.segment_model import ERGODIC, STATES, SegmentModel, Segments

GAUSSIANS = 5
_ENERGY_BINS = 25  # of 3 dB
_SHARE_BINS = 10


@dataclass(frozen=True, eq=False)
class SpeakerModel:
    hmm: SegmentModel
    energies: Floats  # (_ENERGY_BINS, states), log probabilities
    shares: Floats  # (_SHARE_BINS, states), log probabilities
    lengths: Mixtures  # one Gaussian over a vowel's number of frames

    @classmethod
    def train(cls, vowels: Segments) -> SpeakerModel:
        hmm = segmental_kmeans.train(vowels, ERGODIC, GAUSSIANS)
        states = hmm.align(vowels).nodes
        shares = _share_bins(vowels, states)
        lengths = vowels.lengths[:, None]
        return cls(
            hmm,
            _histograms(_energy_bins(vowels), states, _ENERGY_BINS),
            _histograms(shares, np.broadcast_to(np.arange(STATES), shares.shape), _SHARE_BINS),
            Mixtures(lengths.mean(axis=0)[None], lengths.var(axis=0)[None] + 1, np.ones((1, 1))),
        )

    def score(self, vowels: Segments) -> float:
        """The log probability per frame. Each vowel is one level, with the bounds that the spotter found."""
        path = self.hmm.align(vowels, self.energies[_energy_bins(vowels)])
        state_durations = self.shares[_share_bins(vowels, path.nodes), np.arange(STATES)].sum()
        segment_durations = self.lengths.emissions(vowels.lengths[:, None].astype(float)).log.sum()
        return float(path.log_likelihood + state_durations + segment_durations) / len(vowels.frames)


def _energy_bins(vowels: Segments) -> Ints:
    bins: Ints = (-vowels.frames[:, ENERGY] / ENERGY_RANGE_DB * _ENERGY_BINS).astype(int)
    return bins.clip(0, _ENERGY_BINS - 1)


def _share_bins(vowels: Segments, states: Ints) -> Ints:
    """How much of each segment each state takes: (segments, states)."""
    held = np.bincount(vowels.owners * STATES + states, minlength=len(vowels.lengths) * STATES)
    bins: Ints = np.minimum(
        held.reshape(-1, STATES) * _SHARE_BINS // vowels.lengths[:, None], _SHARE_BINS - 1
    )
    return bins


def _histograms(bins: Ints, states: Ints, size: int) -> Floats:
    counts = np.ones((size, STATES))  # add-one smoothing
    np.add.at(counts, (bins, states), 1)
    log_shares: Floats = np.log(counts / counts.sum(axis=0))
    return log_shares
