"""What is known of one person's voice, and a gallery for finding the likeliest few among many."""

import io
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass

import numpy as np

from sayso.acoustic.channels import CHANNELS, Channel
from sayso.arrays import Floats
from sayso.models.embedding import SIZE
from sayso.scorers.scorer import Part

type View = Mapping[str, Part]  # a voice through one channel: by scorer, and under CONDITIONS

CONDITIONS = "conditions"
SEARCHED = ("embedding", "neural")  # the scorers whose embeddings a gallery holds


def stacked(embeddings: Mapping[str, Floats | None]) -> Floats:
    """(len(SEARCHED), SIZE), with zeros for a scorer that is not in use."""
    rows = map(embeddings.get, SEARCHED)
    return np.array([np.zeros(SIZE) if row is None else row for row in rows], np.float32)


@dataclass(frozen=True, eq=False)
class Voiceprint:
    views: Mapping[Channel, View]  # "wide" is missing for someone who enrolled by telephone
    accent: Floats  # see `scorers.words`
    # For each take, to tell microphones and rooms apart:
    spectra: Floats  # (takes, 12): the long-term spectrum
    qualities: Floats  # (takes, 2): the bandwidth in Hz, and the signal-to-noise ratio in dB

    def channel_for(self, heard_through: Channel) -> Channel:
        return heard_through if heard_through in self.views else "narrow"

    def embeddings(self, heard_through: Channel) -> Floats:
        view = self.views[self.channel_for(heard_through)]
        return stacked({name: part.get("embedding") for name, part in view.items()})

    @property
    def sketch(self) -> bytes:
        """The embeddings alone, for a gallery."""
        return np.array([self.embeddings(channel) for channel in CHANNELS], "<f4").tobytes()

    def to_bytes(self) -> bytes:
        arrays = {"accent": self.accent, "spectra": self.spectra, "qualities": self.qualities}
        for channel, view in self.views.items():
            for scorer, part in view.items():
                arrays |= {f"{channel}.{scorer}.{name}": array for name, array in part.items()}
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Voiceprint:
        views: dict[Channel, dict[str, dict[str, Floats]]] = {}
        with np.load(io.BytesIO(stored)) as arrays:
            for key in (key for key in arrays if "." in key):
                channel, scorer, name = key.split(".")
                views.setdefault(channel, {}).setdefault(scorer, {})[name] = arrays[key]
            return cls(views, arrays["accent"], arrays["spectra"], arrays["qualities"])


class Gallery:
    def __init__(self, sketches: Mapping[str, bytes], load: Callable[[str], Voiceprint]) -> None:
        self.load = load
        self._names, self._absent = list(sketches), frozenset[str]()
        values = np.frombuffer(b"".join(sketches.values()), "<f4")
        self._sketches = values.reshape(-1, len(CHANNELS), len(SEARCHED), SIZE)

    def __len__(self) -> int:
        return len(self._names) - len(self._absent)

    def without(self, name: str) -> Gallery:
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
