"""Level building (Rabiner, Wilpon and Soong, 1989): the best string of at most so many models.

Level l holds the l-th model of the string, and starts from the best ends of level l - 1. Stacking
one copy of the models for each level makes that a single graph, which the common trellis searches.
"""

from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.graph import Graph
from sayso.hmm.topology import Topology
from sayso.hmm.trellis import viterbi


@dataclass(frozen=True, eq=False)
class ModelString:
    log_likelihood: float
    models: Ints  # (levels used,)
    bounds: Ints  # (levels used + 1,): level l covers frames bounds[l] up to bounds[l + 1]


def build_levels(topology: Topology, follows: Floats, log_likelihoods: Floats, levels: int) -> ModelString:
    """`follows[a, b]` weighs model b after a, and `log_likelihoods` is (T, models * states).

    The string is empty if the frames are too few for any model.
    """
    loop = topology.network(follows)
    path = viterbi(_stacked(loop, topology.depth, levels), log_likelihoods)
    if not np.isfinite(path.log_likelihood):
        return ModelString(-np.inf, np.empty(0, int), np.zeros(1, int))
    level, node = np.divmod(path.nodes, len(loop.states))
    firsts = np.flatnonzero(np.diff(level, prepend=-1))
    return ModelString(path.log_likelihood, node[firsts] // topology.depth, np.append(firsts, len(level)))


def _stacked(loop: Graph, depth: int, levels: int) -> Graph:
    """The looped network, with every arc that enters a model leading up a level instead."""
    size = len(loop.states)
    rises = (loop.targets % depth == 0) & (loop.sources != loop.targets)
    floors = size * np.arange(levels)[:, None]
    sources, targets = (floors + loop.sources).ravel(), (floors + loop.targets + size * rises).ravel()
    inside = targets < size * levels
    return Graph(
        np.tile(loop.states, levels),
        np.pad(loop.starts, (0, size * (levels - 1))),
        np.tile(loop.ends, levels),
        sources[inside],
        targets[inside],
        np.tile(loop.probabilities, levels)[inside],
    )
