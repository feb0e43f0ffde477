"""What has been worked out about one take, kept so that further claims on it cost little."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sayso.acoustic.alignment import Reader, Reading
from sayso.acoustic.channels import Channel, banks_through
from sayso.acoustic.spotting import vowel_shares
from sayso.acoustic.take import Take
from sayso.arrays import Flags, Floats
from sayso.features.cepstra import cepstra
from sayso.features.levelling import floored
from sayso.models.network import Network
from sayso.scorers.probe import Probe
from sayso.text.lexicon import Word

_KEPT = 8  # readings, and probes
_HARMLESS = 4  # frames of speech beside the words


class Findings:
    """Threads may share one, as what it keeps is replaced and never changed."""

    def __init__(self, take: Take, campplus: Network | None) -> None:
        self.take, self._campplus = take, campplus
        self._reader = Reader(take)
        self._readings: dict[Sequence[Word], Reading | None] = {}
        self._banks: dict[Channel, Floats] = {}
        self._probes: dict[tuple[Channel, bytes], Probe] = {}
        self._inherited: tuple[Probe, ...] = ()

    def reading(self, words: Sequence[Word]) -> Reading | None:
        """None if the take is too short to hold the words."""
        kept = self._readings
        if words not in kept:
            kept = self._readings = (kept if len(kept) < _KEPT else {}) | {words: self._reader.read(words)}
        return kept[words]

    def probe(self, channel: Channel, reading: Reading | None = None) -> Probe:
        """Of the speech or, given a reading, of its words: what is played beside them must earn nothing."""
        speech = self.take.speech
        if reading and np.count_nonzero(speech & ~reading.cores) > _HARMLESS:
            speech = speech & reading.cores
        kept, key = self._probes, (channel, speech.tobytes())
        if key not in kept:
            fresh = self.probe_of(speech, channel)
            probe = next(filter(fresh.hears_the_same_as, self._inherited), fresh)
            kept = self._probes = (kept if len(kept) < _KEPT else {}) | {key: probe}
        return kept[key]

    def probe_of(self, speech: Flags, channel: Channel) -> Probe:
        """A probe of some of the speech, which is not kept."""
        if channel not in self._banks:
            self._banks[channel] = banks_through(self.take, channel)
        vowels = vowel_shares(self.take.scores.units).sum(axis=1) > 0.2
        return Probe(self._banks[channel], speech, vowels, channel, self._campplus)

    def inherit(self, earlier: "Findings") -> None:
        """Use the work that was done on a beginning of this take, wherever it still holds."""
        self._inherited = tuple(earlier._probes.values())

    @cached_property
    def colour(self) -> Floats:
        """The shape of the speech's long-term spectrum, which the microphone and the room set."""
        mean: Floats = np.mean(floored(self.take.banks, 80)[self.take.speech], axis=0, keepdims=True)
        return cepstra(mean, 13)[0, 1:]
