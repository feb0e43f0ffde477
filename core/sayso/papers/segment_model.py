"""A three-state HMM of short stretches of speech, such as vowels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.graph import Graph
from sayso.hmm.trellis import BestPath, viterbi

STATES = 3
BETWEEN = STATES  # a non-emitting fourth state, visited between one segment and the next

# The moves that each kind of model allows, from row to column.
LEFT_TO_RIGHT = np.array([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 1], [1, 0, 0, 0]], float)
ERGODIC = np.array([[1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 0]], float)


@dataclass(frozen=True, eq=False)
class Segments:
    """Segments of speech, with their frames concatenated."""

    frames: Floats  # (T, D)
    lengths: Ints  # (segments,)

    @classmethod
    def of(cls, stretches: Sequence[Floats]) -> Segments:
        return cls(np.concatenate(stretches), np.array([len(stretch) for stretch in stretches]))

    @classmethod
    def joined(cls, parts: Sequence[Segments]) -> Segments:
        return cls(np.concatenate([p.frames for p in parts]), np.concatenate([p.lengths for p in parts]))

    @cached_property
    def owners(self) -> Ints:
        """The segment of each frame, shape (T,)."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def steps(self) -> Ints:
        """Each frame's place in a sequence that has one more step before, between and after the segments."""
        return np.arange(len(self.frames)) + self.owners + 1

    def spaced(self, values: Floats | Ints, gap: float) -> Floats:
        """Each frame's values at its step, and `gap` at the other steps."""
        result = np.full((len(self.frames) + len(self.lengths) + 1, *values.shape[1:]), gap, np.float32)
        result[self.steps] = values
        return result


@dataclass(frozen=True, eq=False)
class SegmentModel:
    mixtures: Mixtures  # each state has Gaussians of its own
    transitions: Floats  # (4, 4); row BETWEEN starts a segment and column BETWEEN ends one

    @cached_property
    def _graph(self) -> Graph:
        waiting = np.eye(STATES + 1)[BETWEEN]
        return Graph.dense(waiting, self.transitions, waiting)

    def log_likelihoods(self, frames: Floats) -> Floats:
        """The log likelihood of each frame in each state: (T, 3)."""
        return self.mixtures.emissions(frames).log

    def align(self, segments: Segments, added: Floats | float = 0) -> BestPath:
        """The best state for every frame, each segment passing through the model once.

        `added`, (T, 3), is added to the log likelihoods.
        """
        barred = np.full((len(segments.frames), 1), -np.inf)
        scores = segments.spaced(np.hstack([self.log_likelihoods(segments.frames) + added, barred]), -np.inf)
        scores[np.isneginf(scores[:, 0]), BETWEEN] = 0
        path = viterbi(self._graph, scores)
        return BestPath(path.log_likelihood, path.nodes[segments.steps])
