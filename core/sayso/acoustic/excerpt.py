"""The part of a take that the voice scorers hear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.alignment import Alignment
from sayso.acoustic.channels import Channel, banks_through
from sayso.acoustic.spotting import vowel_shares
from sayso.acoustic.take import Take
from sayso.arrays import Flags, Floats, Ints
from sayso.features.frames import widened
from sayso.text.lexicon import Word

_EDGE = 8  # frames on either side of speech that the networks hear
_HARMLESS = 4  # frames of speech beside the words


@dataclass(frozen=True, eq=False)
class Excerpt:
    """It ends just after the last speech, so it is the same however long the silence goes on."""

    channel: Channel
    banks: Floats  # (frames, 80)
    speech: Flags  # (frames,)
    vowels: Flags  # (frames,)
    words: Sequence[Word] | None  # None where they are not known to have been said
    places: Ints | None  # (frames,), as in an Alignment

    @property
    def framed(self) -> Flags:
        """The frames that the Gaussian models score."""
        return widened(self.speech, 2)

    @property
    def spoken_banks(self) -> Floats:
        """The filter banks without their long pauses."""
        return self.banks[widened(self.speech, _EDGE)]

    def features(self, front_end: Callable[[Floats, Flags], Floats], chosen: Flags) -> Floats:
        """Of the chosen frames, normalised over the speech."""
        near = widened(self.framed, 2)  # as far as the deltas reach
        return front_end(self.banks[near], self.speech[near])[chosen[near]]

    def sounds_like(self, other: "Excerpt") -> bool:
        mine, theirs = ((each.speech, each.vowels, each.banks) for each in (self, other))
        return self.channel == other.channel and all(map(np.array_equal, mine, theirs))


def excerpt_of(take: Take, channel: Channel, alignment: Alignment | None, whole: bool = False) -> Excerpt:
    """Given an alignment, it holds the words alone, so that nothing played beside them earns a score."""
    speech = take.speech
    if alignment and not whole and np.count_nonzero(speech & ~alignment.cores) > _HARMLESS:
        speech = speech & alignment.cores
    end = min(len(speech), np.flatnonzero(speech).max(initial=0) + _EDGE + 1)
    vowels = vowel_shares(take.scores.units).sum(axis=1) > 0.2
    words, places = (alignment.words, alignment.places[:end]) if alignment else (None, None)
    return Excerpt(
        channel, banks_through(take, channel)[:end], speech[:end], (vowels & speech)[:end], words, places
    )
