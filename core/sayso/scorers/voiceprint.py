"""What is known of one person's voice, and a gallery for finding the likeliest few among many."""

import io
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, fields

import numpy as np

from sayso.acoustic.channels import CHANNELS, Channel
from sayso.arrays import Floats
from sayso.models.embedding import SIZE


@dataclass(frozen=True, eq=False)
class View:
    """A voice as it sounds through one channel."""

    embeddings: Floats  # (2, SIZE): by the built-in network, and by CAM++ or else zeros
    means: Floats  # (gaussians, D) and
    weights: Floats  # (states, gaussians) of the adapted phoneme models
    vowels: Floats  # (gaussians, D): offsets from the vowel background
    masking: Floats  # as `Probe.masking`, in the noisier takes


@dataclass(frozen=True, eq=False)
class Voiceprint:
    views: Mapping[Channel, View]  # "wide" is missing for someone who enrolled by telephone
    accent: Floats  # see `methods.accent`
    colours: Floats  # (takes, n): the long-term spectrum of each take, which tells microphones apart

    def channel_for(self, heard_through: Channel) -> Channel:
        return heard_through if heard_through in self.views else "narrow"

    @property
    def sketch(self) -> bytes:
        """The embeddings alone, for a gallery."""
        embeddings = [self.views[self.channel_for(channel)].embeddings for channel in CHANNELS]
        return np.array(embeddings, "<f4").tobytes()

    def to_bytes(self) -> bytes:
        arrays = {"accent": self.accent, "colours": self.colours}
        for channel, view in self.views.items():
            arrays |= {f"{channel}.{name}": array for name, array in vars(view).items()}
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Voiceprint":
        with np.load(io.BytesIO(stored)) as arrays:
            views = {
                channel: View(*(arrays[f"{channel}.{field.name}"] for field in fields(View)))
                for channel in CHANNELS
                if f"{channel}.means" in arrays
            }
            return cls(views, arrays["accent"], arrays["colours"])


class Gallery:
    def __init__(self, sketches: Mapping[str, bytes], load: Callable[[str], Voiceprint]) -> None:
        self.load = load
        self._names, self._absent = list(sketches), frozenset[str]()
        self._sketches = np.frombuffer(b"".join(sketches.values()), "<f4").reshape(-1, len(CHANNELS), 2, SIZE)

    def __len__(self) -> int:
        return len(self._names) - len(self._absent)

    def without(self, name: str) -> "Gallery":
        rest = copy(self)
        rest._absent = self._absent | {name}.intersection(self._names)
        return rest

    def nearest(self, embeddings: Floats, channel: Channel, count: int, least: float = -np.inf) -> list[str]:
        """The names whose embeddings are most like these, best first, down to a summed cosine of `least`."""
        likeness = np.vecdot(self._sketches[:, CHANNELS.index(channel)], embeddings).sum(axis=1)
        ranked = (
            self._names[index]
            for index in np.argsort(-likeness)[: count + len(self._absent)]
            if not likeness[index] < least
        )
        return [name for name in ranked if name not in self._absent][:count]
