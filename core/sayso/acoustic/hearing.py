"""From blocks of samples to filter banks, phoneme scores and vowels, as the blocks arrive."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.acoustic.phoneme_network import PhonemeScores, PhonemeStream
from sayso.acoustic.quality import measure
from sayso.acoustic.rumble import RumbleFilter
from sayso.acoustic.spotting import VowelSpotter
from sayso.acoustic.take import Take
from sayso.arrays import Flags, Floats, Samples
from sayso.features.mel import HOP, filter_banks, log_energy
from sayso.models.network import Network
from sayso.text.phonemes import SILENCE

LONGEST_BLOCK = 1000 * HOP  # longer ones are cut, so that the network's work stays in the cache


@dataclass(frozen=True, eq=False)
class Heard:
    """What one block adds. Scores and vowels lag the filter banks by what the network looks ahead."""

    banks: Floats
    scores: PhonemeScores
    vowels: list[Segment]


def is_speech(units: Floats) -> Flags:
    speech: Flags = units[:, SILENCE] < np.log(0.5)
    return speech


class Ear:
    """Keeps only what it has not yet settled, so a stream of any length takes the same memory."""

    def __init__(self, network: Network) -> None:
        self._stream, self._spotter = PhonemeStream(network), VowelSpotter()
        self._filter = RumbleFilter()
        self._samples: Samples = np.empty(0, np.float32)
        self._energies: Floats = np.empty(0, np.float32)

    def feed(self, block: Samples) -> list[Heard]:
        return [self._feed(block[at : at + LONGEST_BLOCK]) for at in range(0, len(block), LONGEST_BLOCK)]

    @property
    def pending(self) -> PhonemeScores:
        return self._stream.pending

    def rest(self) -> Heard:
        """What is still to come, were the sound to end here. More may be fed afterwards."""
        spotter = self._spotter.copy()
        vowels = spotter.feed(self.pending.units, self._energies) + spotter.finish()
        return Heard(filter_banks(self._samples), self.pending, vowels)

    def _feed(self, block: Samples) -> Heard:
        samples = np.concatenate([self._samples, self._filter(block)], dtype=np.float32)
        banks = filter_banks(samples)
        scores = self._stream.feed(banks)
        self._samples = samples[len(banks) * HOP :]
        energies, self._energies = np.split(np.append(self._energies, log_energy(banks)), [len(scores.units)])
        return Heard(banks, scores, self._spotter.feed(scores.units, energies))


def joined(samples: Samples, parts: Sequence[Heard]) -> Take:
    """The take that all of an ear's parts make up, its `rest` included."""
    banks = np.concatenate([part.banks for part in parts])
    units = np.concatenate([part.scores.units for part in parts])
    states = np.concatenate([part.scores.states for part in parts])
    vowels, speech = tuple(vowel for part in parts for vowel in part.vowels), is_speech(units)
    return Take(samples, banks, PhonemeScores(units, states), speech, vowels, measure(samples, banks, speech))


def hear(network: Network, samples: Samples) -> Take:
    ear = Ear(network)
    return joined(samples, [*ear.feed(samples), ear.rest()])
