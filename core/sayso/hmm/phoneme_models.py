"""Phoneme HMMs after Matsui and Furui: universal ones, or a speaker's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sayso.arrays import Floats
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.graph import Graph
from sayso.hmm.reestimation import Statistics, gather
from sayso.hmm.topology import Topology
from sayso.hmm.trellis import forward, forward_backward
from sayso.models.shipped import MODELS, load_arrays
from sayso.text.lexicon import Word

STATES = 3  # a phoneme


@dataclass(frozen=True, eq=False)
class Utterance:
    frames: Floats  # (T, D)
    words: Sequence[Word] | None  # None where they are not known


@dataclass(frozen=True, eq=False)
class Expectations:
    """What one pass of the forward-backward algorithm finds in a set of utterances."""

    log_likelihood: float
    statistics: Statistics
    loops: Floats  # (states,): how often each self-loop was taken


@dataclass(frozen=True, eq=False)
class PhonemeModels:
    mixtures: Mixtures
    topology: Topology

    @classmethod
    def load(cls, path: Path) -> PhonemeModels:
        stored = load_arrays(path)
        return cls(
            Mixtures(stored["means"], stored["variances"], stored["weights"]), Topology(stored["stay"])
        )

    @classmethod
    def universal(cls, front_end: str, kind: str) -> PhonemeModels:
        """The shipped models for a front end ("lpc" or "mfcc") and a kind ("tied" or "continuous")."""
        return cls.load(MODELS / f"phonemes-{front_end}-{kind}.npz")

    def save(self, path: Path) -> None:
        pool = self.mixtures
        np.savez_compressed(
            path, means=pool.means, variances=pool.variances, weights=pool.weights, stay=self.topology.stay
        )

    def graph(self, words: Sequence[Word] | None) -> Graph:
        """The concatenated model of the words or, with none, the free phoneme network."""
        return self.topology.free if words is None else self.topology.sentence(words).graph

    def log_likelihood(self, utterance: Utterance) -> float:
        return forward(self.graph(utterance.words), self.mixtures.emissions(utterance.frames))

    def expect(self, utterances: Iterable[Utterance]) -> Expectations:
        """The E step. An utterance too short for its words counts for nothing."""
        total, statistics = 0.0, Statistics.empty(self.mixtures)
        loops = np.zeros(len(self.mixtures.weights))
        for utterance in utterances:
            graph, densities = self.graph(utterance.words), self.mixtures.densities(utterance.frames)
            found = forward_backward(graph, self.mixtures.mix(densities))
            if np.isfinite(found.log_likelihood):
                total += found.log_likelihood
                statistics += gather(self.mixtures, utterance.frames, found.occupancy, densities)
                loops += np.bincount(graph.states, found.passages[: len(graph.states)], len(loops))
        return Expectations(total, statistics, loops)
