"""The phoneme network, fed block by block: filter banks in, phoneme scores out."""

from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats
from sayso.features.levelling import below_peak, running_peak
from sayso.features.mel import BANDS
from sayso.hmm.topology import Topology
from sayso.models.network import Network
from sayso.text.phonemes import UNITS

STEP = 2  # frames: states are scored every 20 ms
TOPOLOGY = Topology(np.full((len(UNITS), 2), 0.5))

# How many frames before and after a step the network sees.
_BEHIND, _EARLY_AHEAD, _LATE_AHEAD = 40, 6, 26


@dataclass(frozen=True, eq=False)
class PhonemeScores:
    units: Floats  # (frames, units): log posteriors from the early head
    states: Floats  # (steps, states): scores of TOPOLOGY's states from the late head


NO_SCORES = PhonemeScores(
    np.empty((0, len(UNITS)), np.float32), np.empty((0, TOPOLOGY.stay.size), np.float32)
)


class PhonemeStream:
    """Gives the same scores however the frames are cut into blocks, and keeps under a second of them."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._inputs: Floats = np.empty((0, BANDS), np.float32)
        self._peak = -np.inf
        self._named = self._scored = 0  # frames of `_inputs` that each head has settled
        self.pending = NO_SCORES  # the scores of the later frames, were the sound to end here

    def feed(self, banks: Floats) -> PhonemeScores:
        """The scores that these frames settle."""
        if not len(banks):
            return NO_SCORES
        peak = running_peak(banks, self._peak)
        self._peak = peak[-1]
        inputs = np.concatenate([self._inputs, below_peak(banks, peak)])
        units, states = self._network(inputs)
        seen = len(inputs) + len(inputs) % STEP
        named, scored = max(self._named, seen - _EARLY_AHEAD), max(self._scored, seen - _LATE_AHEAD)
        settled = PhonemeScores(units[self._named : named], states[self._scored // STEP : scored // STEP])
        self.pending = PhonemeScores(units[named : len(inputs)], states[scored // STEP :])
        spent = max(0, scored - _BEHIND)
        self._inputs, self._named, self._scored = inputs[spent:], named - spent, scored - spent
        return settled
