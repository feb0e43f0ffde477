"""What has been worked out about one take, kept so that further claims on it cost little."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sayso.arrays import Flags, Floats
from sayso.features.cepstra import cepstra
from sayso.features.levelling import floored
from sayso.methods.channels import Channel, banks_through
from sayso.methods.probe import Probe
from sayso.methods.runtime import Network
from sayso.methods.spotting import vowel_shares
from sayso.methods.take import Take
from sayso.methods.words import Reader, Reading
from sayso.text.lexicon import Word

_TEXTS_KEPT = 8


class Findings:
    def __init__(self, take: Take, campplus: Network | None) -> None:
        self.take, self._campplus = take, campplus
        self._reader = Reader(take)
        self._readings: dict[Sequence[Word], Reading | None] = {}
        self._banks: dict[Channel, Floats] = {}
        self._probes: dict[Channel, Probe] = {}
        self._within: tuple[Reading, Probe] | None = None

    def reading(self, words: Sequence[Word]) -> Reading | None:
        """None if the take is too short to hold the words."""
        kept = self._readings
        if words not in kept:
            kept = {**kept} if len(kept) < _TEXTS_KEPT else {}
            kept[words] = self._reader.read(words)
            self._readings = kept
        return kept[words]

    def probe(self, channel: Channel) -> Probe:
        if channel not in self._probes:
            self._probes[channel] = self.probe_of(self.take.speech, channel)
        return self._probes[channel]

    def inherit(self, earlier: "Findings") -> None:
        """Take over the work that was done on a beginning of this take, wherever it still holds."""
        for channel, probe in earlier._probes.items():
            if self.probe(channel).hears_the_same_as(probe):
                self._probes[channel] = probe

    def probe_within(self, reading: Reading, channel: Channel) -> Probe:
        """A probe of the words alone, without the speech around them."""
        kept = self._within
        if kept is None or kept[0] is not reading or kept[1].channel != channel:
            kept = self._within = reading, self.probe_of(reading.places % 2 == 1, channel)
        return kept[1]

    def probe_of(self, speech: Flags, channel: Channel) -> Probe:
        """A probe of some of the speech."""
        if channel not in self._banks:
            self._banks[channel] = banks_through(self.take, channel)
        vowels = vowel_shares(self.take.scores.units).sum(axis=1) > 0.2
        return Probe(self._banks[channel], speech, vowels, channel, self._campplus)

    @cached_property
    def colour(self) -> Floats:
        """The shape of the speech's long-term spectrum, which the microphone and the room set."""
        mean: Floats = np.mean(floored(self.take.banks, 80)[self.take.speech], axis=0, keepdims=True)
        return cepstra(mean, 13)[0, 1:]
