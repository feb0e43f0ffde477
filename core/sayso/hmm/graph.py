"""The shape of a model: nodes that each emit by one state's density, and the arcs between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sayso.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Graph:
    """Several nodes may share a state, as when a sentence holds one phoneme twice."""

    states: Ints  # (nodes,)
    starts: Floats  # (nodes,), the probability of beginning here
    ends: Floats  # (nodes,), of stopping here after the last frame
    sources: Ints  # (arcs,)
    targets: Ints  # (arcs,)
    probabilities: Floats  # (arcs,)

    @classmethod
    def dense(cls, starts: Floats, transitions: Floats, ends: Floats | None = None) -> Graph:
        """A textbook HMM with one node a state. Without `ends` it may stop anywhere."""
        sources, targets = np.nonzero(transitions)
        return cls(
            np.arange(len(starts)),
            np.asarray(starts, float),
            np.ones(len(starts)) if ends is None else np.asarray(ends, float),
            np.ascontiguousarray(sources),
            np.ascontiguousarray(targets),
            np.asarray(transitions[sources, targets], float),
        )

    @cached_property
    def arrays(self) -> tuple[Ints, Floats, Floats, Ints, Ints, Floats, Ints]:
        """As the kernels take it: states, starts, ends, then the arcs by source (the first of each node,
        targets, probabilities) and each sorted arc's index here. Unsigned indices spare a check a use."""
        order = np.argsort(self.sources, kind="stable")
        first = np.searchsorted(self.sources[order], np.arange(len(self.states) + 1))
        return (
            self.states.astype(np.uint32),
            self.starts.astype(float),
            self.ends.astype(float),
            first.astype(np.uint32),
            self.targets[order].astype(np.uint32),
            self.probabilities[order].astype(float),
            order,
        )

    @cached_property
    def ranks(self) -> Ints:
        """For the arcs as `arrays` orders them: each one's number among those that share its target."""
        targets = self.arrays[4]
        order = np.argsort(targets, kind="stable")
        ranks = np.empty(len(order), int)
        ranks[order] = np.arange(len(order)) - np.searchsorted(targets[order], targets[order])
        return ranks.astype(np.min_scalar_type(ranks.max()))
