"""All that can be known of a take and a text before anyone is claimed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sayso.acoustic.alignment import Alignment, Decoding
from sayso.acoustic.excerpt import Excerpt
from sayso.acoustic.take import Take
from sayso.arrays import Floats
from sayso.errors import InputError
from sayso.models.network import Network
from sayso.scorers.quality_measures import Conditions
from sayso.scorers.voiceprint import stacked
from sayso.text.lexicon import Word


@dataclass(frozen=True, eq=False)
class VoiceAnalysis:
    excerpt: Excerpt
    conditions: Conditions
    extracts: Mapping[str, Any]  # by scorer
    made_with: Network | None  # CAM++

    @property
    def embeddings(self) -> Floats:
        return stacked({name: getattr(each, "embedding", None) for name, each in self.extracts.items()})


@dataclass(frozen=True, eq=False)
class Analysis:
    take: Take
    words: Sequence[Word] | None  # that were asked for
    decoding: Decoding
    alignment: Alignment | None  # None without words, or if the take is too short to hold them
    unfinished: bool  # the reader stopped before the last word
    voice: VoiceAnalysis | None  # None if there is no speech

    @property
    def spoken(self) -> VoiceAnalysis:
        if self.voice is None:
            raise InputError("The take holds no speech.")
        return self.voice
