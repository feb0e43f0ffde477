"""The inner loops of the trellis, compiled by numba. They release the GIL and check nothing.

Probabilities are rescaled at every frame instead of being kept as logs. A node is dropped once it
can no longer reach an end in the frames left, so the paths that survive always include a whole one.
"""

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.compiling import compiled

_NEGLIGIBLE = 1e-200


@compiled
def frames_to_end(ends: Floats, first: Ints, targets: Ints) -> Ints:
    """The fewest further frames after which each node can stop."""
    needed = np.full(len(ends), 1 << 30)
    changed = True
    while changed:
        changed = False
        for node in range(len(ends) - 1, -1, -1):
            fewest = 0 if ends[node] > 0 else needed[node]
            for arc in range(first[node], first[node + 1]):
                fewest = min(fewest, needed[targets[arc]] + 1)
            changed |= fewest < needed[node]
            needed[node] = fewest
    return needed


@compiled
def forward(
    emitted: Floats,
    states: Ints,
    starts: Floats,
    ends: Floats,
    first: Ints,
    targets: Ints,
    probabilities: Floats,
    alpha: Floats,
) -> Floats:
    """The scale of each frame, then that of stopping; their product is the likelihood.

    Row t modulo its length of `alpha` gets P(node at t | frames up to t), so one row is enough to score.
    """
    count, nodes = len(emitted), len(states)
    needed = frames_to_end(ends, first, targets)
    scales, arriving = np.zeros(count + 1), starts.copy()
    for t in range(count):
        row, likelihoods, total = alpha[t % len(alpha)], emitted[t], 0.0
        for node in range(nodes):
            row[node] = arriving[node] * likelihoods[states[node]] if needed[node] < count - t else 0.0
            total += row[node]
            arriving[node] = 0.0
        if not total > 0:
            return scales
        scales[t], inverse = total, 1 / total
        for node in range(nodes):
            share = row[node] * inverse
            if share > _NEGLIGIBLE:
                for arc in range(first[node], first[node + 1]):
                    arriving[targets[arc]] += share * probabilities[arc]
            else:
                share = 0.0
            row[node] = share
            if t == count - 1:
                scales[count] += share * ends[node]
    return scales


@compiled
def backward(
    emitted: Floats,
    states: Ints,
    ends: Floats,
    first: Ints,
    targets: Ints,
    probabilities: Floats,
    alpha: Floats,
    scales: Floats,
    occupancy: Floats,
    passages: Floats,
) -> None:
    """Add P(state at t) to `occupancy`, (T, states), and each arc's expected uses to `passages`."""
    count, nodes = len(emitted), len(states)
    ahead, behind = np.zeros(nodes), np.zeros(nodes)  # emission times beta, at t + 1 and at t
    for t in range(count - 1, -1, -1):
        inverse = 1 / scales[t]
        for node in range(nodes):
            share, behind[node] = alpha[t, node], 0.0
            if share > 0:
                beta = ends[node] / scales[count] if t == count - 1 else 0.0
                for arc in range(first[node], first[node + 1]):
                    onward = probabilities[arc] * ahead[targets[arc]]
                    beta += onward
                    passages[arc] += share * onward
                if share * beta > 1e-15:
                    occupancy[t, states[node]] += share * beta
                    behind[node] = beta * emitted[t, states[node]] * inverse
        ahead, behind = behind, ahead


@compiled
def viterbi(
    emitted: Floats,
    states: Ints,
    starts: Floats,
    ends: Floats,
    first: Ints,
    targets: Ints,
    probabilities: Floats,
    ranks: Ints,
    came_by: Ints,
    path: Ints,
) -> float:
    """Write the best path's nodes into `path` and return its log score. Every weight here is a log.

    `ranks` numbers each arc among those of its target, so `came_by`, (T + 1, nodes), needs a byte a cell.
    """
    count, nodes = len(emitted), len(states)
    widest = 0
    for rank in ranks:  # loading a kernel that calls `ranks.max()` would import SciPy
        widest = max(widest, rank)
    sources = np.zeros((nodes, widest + 1), np.uint32)
    for node in range(nodes):
        for arc in range(first[node], first[node + 1]):
            sources[targets[arc], ranks[arc]] = node
    arriving, scores = starts.copy(), np.empty(nodes)
    for t in range(count):
        likelihoods, row = emitted[t], came_by[t + 1]
        for node in range(nodes):
            scores[node] = arriving[node] + likelihoods[states[node]]
            arriving[node] = -np.inf
        for node in range(nodes):
            if scores[node] > -np.inf:
                for arc in range(first[node], first[node + 1]):
                    onward = scores[node] + probabilities[arc]
                    if onward > arriving[targets[arc]]:
                        arriving[targets[arc]], row[targets[arc]] = onward, ranks[arc]
    best = -np.inf
    for node in range(nodes):
        if scores[node] + ends[node] > best:
            best, path[count - 1] = scores[node] + ends[node], node
    if best > -np.inf:
        for t in range(count - 1, 0, -1):
            path[t - 1] = sources[path[t], came_by[t, path[t]]]
    return best
