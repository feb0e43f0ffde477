"""The forward, forward-backward and Viterbi algorithms, for any graph and any source of likelihoods.

The kernels are imported at first use, as numba takes longer to load than many commands take to run.
"""

from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Emissions
from sayso.hmm.graph import Graph


@dataclass(frozen=True, eq=False)
class Posteriors:
    log_likelihood: float
    occupancy: Floats  # (T, states): the probability of each state at each frame
    passages: Floats  # (arcs,): how often each arc of the graph is expected to be taken


@dataclass(frozen=True, eq=False)
class BestPath:
    log_likelihood: float
    nodes: Ints  # (T,)


def _checked(graph: Graph, scores: Floats) -> Floats:
    if scores.ndim != 2 or scores.shape[1] <= graph.states.max():
        raise ValueError(f"Scores of shape {scores.shape} do not cover state {graph.states.max()}")
    return np.ascontiguousarray(scores, np.float32)


def _total(scales: Floats, emissions: Emissions) -> float:
    if not scales[-1] > 0:
        return -np.inf
    return float(np.log(scales).sum() + emissions.log_scale.sum(dtype=float))


def _scales(graph: Graph, emissions: Emissions) -> Floats:
    from sayso.hmm import kernels

    emitted = _checked(graph, emissions.relative)
    return kernels.forward(emitted, *graph.arrays[:6], np.empty((1, len(graph.states))))


def forward(graph: Graph, emissions: Emissions) -> float:
    """log p(frames | model), summed over all paths; -inf if no path is as long as the frames."""
    return _total(_scales(graph, emissions), emissions)


def forward_by_frame(graph: Graph, emissions: Emissions) -> Floats:
    """log p(frame | earlier frames, model), shape (T,). They sum to `forward`."""
    with np.errstate(divide="ignore"):
        logs = np.log(_scales(graph, emissions))
    logs[-2:-1] += logs[-1]
    by_frame: Floats = logs[:-1] + emissions.log_scale
    return by_frame


def forward_backward(graph: Graph, emissions: Emissions) -> Posteriors:
    """Where the model is at each frame, given them all. Everything is zero if no path fits."""
    from sayso.hmm import kernels

    emitted = _checked(graph, emissions.relative)
    states, _, ends, first, targets, probabilities, order = graph.arrays
    alpha = np.empty((len(emitted), len(states)))
    scales = kernels.forward(emitted, *graph.arrays[:6], alpha)
    occupancy, passages = np.zeros_like(emitted), np.zeros(len(order))
    if scales[-1] > 0:
        kernels.backward(
            emitted, states, ends, first, targets, probabilities, alpha, scales, occupancy, passages
        )
    passages[order] = passages.copy()
    return Posteriors(_total(scales, emissions), occupancy, passages)


def viterbi(graph: Graph, log_likelihoods: Floats) -> BestPath:
    """The likeliest path, given (T, states) log likelihoods. Its score is -inf if no path fits."""
    from sayso.hmm import kernels

    emitted = _checked(graph, log_likelihoods)
    states, starts, ends, first, targets, probabilities, _ = graph.arrays
    nodes = np.zeros(len(emitted), np.int64)
    if not len(emitted):
        return BestPath(-np.inf, nodes)
    with np.errstate(divide="ignore"):
        starts, ends, probabilities = np.log(starts), np.log(ends), np.log(probabilities)
    came_by = np.empty((len(emitted) + 1, len(states)), graph.ranks.dtype)
    arcs = first, targets, probabilities, graph.ranks
    return BestPath(kernels.viterbi(emitted, states, starts, ends, *arcs, came_by, nodes), nodes)
