"""The part of a take that the voice scorers hear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.alignment import Alignment
from sayso.acoustic.channels import Channel, banks_through
from sayso.acoustic.take import Take
from sayso.arrays import Flags, Floats, Ints
from sayso.features.frames import widened
from sayso.features.mel import frame_at
from sayso.text.lexicon import Word

_EDGE = 8  # frames on either side of speech that the networks hear
_VOWEL_MARGIN = 3  # frames on either side of a spotted vowel
_GUARD = 10  # frames of the words that go too where other speech touches them, as the join is uncertain
_HARMLESS = 4  # frames of speech beside the words


@dataclass(frozen=True, eq=False)
class Excerpt:
    """It ends just after the last speech, so it is the same however long the silence goes on."""

    channel: Channel
    banks: Floats  # (frames, 80)
    speech: Flags  # (frames,)
    beside: Flags  # (frames,): speech that is not of the words
    vowels: Flags  # (frames,): the spotted vowels
    words: Sequence[Word] | None  # None where they are not known to have been said
    places: Ints | None  # (frames,), as in an Alignment

    @property
    def framed(self) -> Flags:
        """The frames that the Gaussian models score."""
        return widened(self.speech, 2) & ~self.beside

    @property
    def spoken_banks(self) -> Floats:
        """The filter banks without their long pauses."""
        return self.banks[widened(self.speech, _EDGE) & ~self.beside]

    def features(self, front_end: Callable[[Floats, Flags], Floats], chosen: Flags) -> Floats:
        """Of the chosen frames, normalised over the speech."""
        near = widened(self.framed, 2)  # as far as the deltas reach
        return front_end(self.banks[near], self.speech[near])[chosen[near]]

    def sounds_like(self, other: Excerpt) -> bool:
        mine, theirs = ((each.speech, each.beside, each.vowels, each.banks) for each in (self, other))
        return self.channel == other.channel and all(map(np.array_equal, mine, theirs, strict=True))


def excerpt_of(take: Take, channel: Channel, alignment: Alignment | None) -> Excerpt:
    """Given an alignment, it holds the words alone, so that nothing played beside them earns a score."""
    beside = take.speech & ~alignment.cores if alignment else np.zeros_like(take.speech)
    beside = widened(beside, _GUARD) & take.speech & (np.count_nonzero(beside) > _HARMLESS)
    speech, vowels = take.speech & ~beside, np.zeros_like(take.speech)
    for vowel in take.vowels:
        vowels[frame_at(vowel.start_s) : frame_at(vowel.end_s)] = True
    end = min(len(speech), int(np.flatnonzero(speech).max(initial=0)) + _EDGE + 1)
    words, places = (alignment.words, alignment.places[:end]) if alignment else (None, None)
    vowels = widened(vowels, _VOWEL_MARGIN) & speech
    return Excerpt(
        channel, banks_through(take, channel, end), speech[:end], beside[:end], vowels[:end], words, places
    )
