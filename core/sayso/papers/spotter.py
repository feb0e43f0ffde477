"""The vowel spotter: one HMM for each class of phonemes, and level building to segment speech by them.

The paper trains and tests on one microphone. These models serve many, so the cepstral mean is removed.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import Floats, Samples
from sayso.errors import InputError
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.topology import Topology
from sayso.models.shipped import MODELS, load_arrays
from sayso.papers import segmental_kmeans
from sayso.papers.feature_extraction import ENERGY, boundary_s, centred, extract, frame_after
from sayso.papers.level_building import build_levels
from sayso.papers.segment_model import LEFT_TO_RIGHT, STATES, SegmentModel, Segments

CLASSES: Mapping[int, tuple[str, ...]] = {
    2: ("vowel", "other"),
    4: ("vowel", "semivowel", "nasal", "other"),
}
GAUSSIANS = 7
# Two log weights of the search, which the paper does not give. Chosen on speakers held out of training.
_CHANGE = 4.0  # for each change of class; without it short phones are swallowed by their neighbours
_CAUTION = 1.2  # for each frame of "other"; the highest at which about 75% of vowels are still found
_LEAST_RANGE_DB = 10.0  # a steadier sound is not speech, though its normalised energy is a vowel's
_LONGEST_OTHER = 25  # frames; longer pauses would use up the Gaussians that the consonants need
_PIECE = 800  # frames. Levels grow with length, so longer recordings are decoded in pieces.
_FRAMES_PER_LEVEL = 4  # allows up to 25 phonemes a second


@dataclass(frozen=True, eq=False)
class Spotter:
    models: tuple[SegmentModel, ...]  # in the order of CLASSES
    follows: Floats  # (classes, classes): how often each class comes after each

    @classmethod
    def train(cls, labelled: Iterable[tuple[Floats, Sequence[Segment]]], classes: int) -> Spotter:
        """From recordings' features and their phones, each labelled with one of the four classes."""
        names = CLASSES[classes]
        stretches: list[list[Floats]] = [[] for _ in names]
        follows = np.ones((classes, classes))
        for vectors, phones in labelled:
            frames = centred(vectors)
            kinds = [names.index(phone.label if phone.label in names else "other") for phone in phones]
            np.add.at(follows, (kinds[:-1], kinds[1:]), 1)
            for kind, phone in zip(kinds, phones, strict=True):
                stretch = between(frames, phone)
                if len(stretch) >= STATES and (names[kind] != "other" or len(stretch) <= _LONGEST_OTHER):
                    stretches[kind].append(stretch)
        if missing := [name for name, own in zip(names, stretches, strict=True) if not own]:
            raise InputError(f"A spotter cannot be trained without any phone of the class {missing[0]!r}.")
        models = (segmental_kmeans.train(Segments.of(own), LEFT_TO_RIGHT, GAUSSIANS) for own in stretches)
        return cls(tuple(models), follows / follows.sum(axis=1, keepdims=True))

    @staticmethod
    @cache
    def shipped(classes: int = 2, telephone: bool = False) -> Spotter:
        """With two classes or four, trained on speech as recorded or through a simulated telephone."""
        if classes not in CLASSES:
            raise InputError(f"The published spotter has 2 or 4 classes, not {classes}.")
        return load_spotter(MODELS, classes, telephone)

    @property
    def vowel_model(self) -> SegmentModel:
        return self.models[0]

    def spot(self, samples: Samples) -> list[Segment]:
        """Every phone found that is not of the class "other", labelled with its class."""
        return self.locate(extract(samples))

    def locate(self, vectors: Floats) -> list[Segment]:
        """As `spot`, from features."""
        names, frames = CLASSES[len(self.models)], centred(vectors)
        if not (frames[:, ENERGY] < -_LEAST_RANGE_DB).any():
            return []
        follows = self.follows * np.exp(_CHANGE * (1 - np.eye(len(names))))
        found = []
        for first, last in pairwise(_cuts(frames[:, ENERGY])):
            scores = np.hstack([model.log_likelihoods(frames[first:last]) for model in self.models])
            scores[:, -STATES:] += _CAUTION
            string = build_levels(self._topology, follows, scores, 1 + len(scores) // _FRAMES_PER_LEVEL)
            for model, (start, end) in zip(string.models, pairwise(first + string.bounds), strict=True):
                if names[model] != "other":
                    found.append(Segment(boundary_s(int(start)), boundary_s(int(end)), names[model]))
        return found

    @cached_property
    def _topology(self) -> Topology:
        return Topology(np.array([model.transitions.diagonal()[:STATES] for model in self.models]))


def between(frames: Floats, segment: Segment) -> Floats:
    """The frames whose middles lie within a segment."""
    return frames[frame_after(segment.start_s) : frame_after(segment.end_s)]


def _cuts(energy_db: Floats) -> Iterator[int]:
    """Where the pieces begin and end: at the quietest frames that keep them short enough."""
    cut = 0
    while len(energy_db) - cut > _PIECE:
        yield cut
        cut += _PIECE // 2 + int(np.argmin(energy_db[cut + _PIECE // 2 : cut + _PIECE]))
    yield from (cut, len(energy_db))


def _path(folder: Path, classes: int, telephone: bool) -> Path:
    return folder / f"spotter-{classes}{'-telephone' if telephone else ''}.npz"


def save_spotter(spotter: Spotter, folder: Path, telephone: bool) -> None:
    arrays = [
        values
        for model in spotter.models
        for values in (
            model.mixtures.means,
            model.mixtures.variances,
            model.mixtures.weights,
            model.transitions,
        )
    ]
    np.savez_compressed(_path(folder, len(spotter.models), telephone), spotter.follows, *arrays)


def load_spotter(folder: Path, classes: int, telephone: bool) -> Spotter:
    follows, *arrays = load_arrays(_path(folder, classes, telephone)).values()
    models = (SegmentModel(Mixtures(*arrays[at : at + 3]), arrays[at + 3]) for at in range(0, len(arrays), 4))
    return Spotter(tuple(models), follows)
