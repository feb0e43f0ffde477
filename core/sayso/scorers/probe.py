"""One take through one channel: all that the voice methods need of it, whoever it is compared with."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.arrays import Flags, Floats
from sayso.features.cepstra import voice_cepstra, vowel_cepstra
from sayso.features.frames import widened
from sayso.features.mel import NEPERS_PER_DB
from sayso.hmm.gaussians import Emissions
from sayso.hmm.graph import Graph
from sayso.hmm.trellis import forward
from sayso.hmm.ubm import Moments, ratio
from sayso.models import embedding as neural
from sayso.models.network import Network
from sayso.scorers.overlap import overlap
from sayso.scorers.voice_models import shipped_backgrounds, shipped_network
from sayso.scorers.voiceprint import View
from sayso.text.lexicon import Word

_EDGE = 8  # frames on either side of speech that the networks hear
_GROUP = 8  # bands
_GROUPS_USED = {"wide": 10, "narrow": 7}
_NATURAL_RANGE = 40 * NEPERS_PER_DB


class Probe:
    """Only the frames flagged as `speech`, and their edges, are listened to. `vowels` flags some of those."""

    def __init__(
        self, banks: Floats, speech: Flags, vowels: Flags, channel: Channel, campplus: Network | None
    ) -> None:
        end = min(len(speech), np.flatnonzero(speech).max(initial=0) + _EDGE + 1)
        self.channel, self.speech, self.vowels = channel, speech[:end], vowels[:end] & speech[:end]
        self.kept = widened(self.speech, 2)
        self._banks, self._campplus = banks[:end], campplus
        self._baselines: dict[Sequence[Word] | None, tuple[Graph, float]] = {}

    def copy_with(self, banks: Floats) -> "Probe":
        """The same speech as it sounded elsewhere. CAM++ is robust enough to need no copies."""
        return Probe(banks, self.speech, self.vowels, self.channel, None)

    def hears_the_same_as(self, other: "Probe") -> bool:
        """As it does where two takes differ only in how long the silence after them lasts."""
        mine, theirs = ((probe._banks, probe.speech, probe.vowels) for probe in (self, other))
        return self.channel == other.channel and all(map(np.array_equal, mine, theirs))

    def work_ahead(self, words: Sequence[Word] | None) -> None:
        """Work out now all that does not depend on who is claimed."""
        _ = self.embeddings, self.overlap, self.commonness, self.masking, self._vowel_moments
        self._baseline(words)

    @property
    def spoken_banks(self) -> Floats:
        """The filter banks without their long pauses."""
        return self._banks[widened(self.speech, _EDGE)]

    @cached_property
    def embeddings(self) -> Floats:
        """(2, SIZE): by the built-in network, and by CAM++ or else zeros."""
        found = np.zeros((2, neural.SIZE), np.float32)
        found[0] = neural.embedding(shipped_network("voice"), self.spoken_banks, neural.BUILT_IN_RANGE_DB)
        if self._campplus:
            found[1] = neural.embedding(self._campplus, self.spoken_banks, neural.CAMPPLUS_RANGE_DB)
        return found

    @cached_property
    def overlap(self) -> float:
        return overlap(shipped_network("overlap"), self.spoken_banks)

    @cached_property
    def frames(self) -> Floats:
        """The cepstra of the `kept` frames."""
        return self._analysed(voice_cepstra, self.kept)

    @cached_property
    def vowel_frames(self) -> Floats:
        return self._analysed(vowel_cepstra, self.vowels)

    @cached_property
    def masking(self) -> Floats:
        """For each group of bands, how much of speech's natural range noise and echo have filled: 0 to 1."""
        banks = self._banks[self.kept]
        grouped = np.log(np.exp(banks).reshape(len(banks), -1, _GROUP).sum(axis=2))
        low, high = np.percentile(grouped[:, : _GROUPS_USED[self.channel]], (8, 92), axis=0)
        masking: Floats = np.maximum(0, 1 - (high - low) / _NATURAL_RANGE)
        return masking

    def _analysed(self, front_end: Callable[[Floats, Flags], Floats], chosen: Flags) -> Floats:
        near = widened(self.kept, 2)  # as far as the deltas reach
        return front_end(self._banks[near], self.speech[near])[chosen[near]]

    def phoneme_score(self, view: View, words: Sequence[Word] | None) -> float:
        """Matsui and Furui: the speaker's concatenated model of the words against the universal one's.

        The ratio is per frame, less what the nearest cohort speakers reach. With no words, or too few
        frames for them, the free phoneme network stands in.
        """
        graph, baseline = self._baseline(words)
        if not np.isfinite(baseline):
            graph, baseline = self._baseline(None)
        universal = shipped_backgrounds(self.channel).phonemes.mixtures
        own = replace(universal, means=view.means, weights=view.weights)
        return (forward(graph, own.emissions(self.frames)) - baseline) / len(self.frames) - self.commonness

    def vowel_score(self, view: View) -> float:
        """After Fakotakis et al.: the same over the vowels alone, which needs no text."""
        moments, level = self._vowel_moments
        return ratio(moments, view.vowels) - level

    @cached_property
    def _densities(self) -> Emissions:
        return shipped_backgrounds(self.channel).speech.mixtures.densities(self.frames)

    @cached_property
    def commonness(self) -> float:
        """How well the nearest cohort speakers fit this speech."""
        background = shipped_backgrounds(self.channel).speech
        return background.cohort_level(background.moments(self.frames, self._densities))

    @cached_property
    def _vowel_moments(self) -> tuple[Moments, float]:
        background = shipped_backgrounds(self.channel).vowels
        moments = background.moments(self.vowel_frames)
        return moments, background.cohort_level(moments)

    def _baseline(self, words: Sequence[Word] | None) -> tuple[Graph, float]:
        if words not in self._baselines:
            universal = shipped_backgrounds(self.channel).phonemes
            graph = universal.graph(words)
            self._baselines[words] = graph, forward(graph, universal.mixtures.mix(self._densities))
        return self._baselines[words]
