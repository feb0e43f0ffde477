"""Segmental k-means (Rabiner, Wilpon and Juang, 1986): cluster each state's frames, realign, repeat."""

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.reestimation import Statistics, gather, reestimated
from sayso.papers.segment_model import BETWEEN, STATES, SegmentModel, Segments

FRAMES_PER_GAUSSIAN = 30  # with fewer than this for each, a state gets fewer Gaussians
_CLUSTERINGS = 3
_REESTIMATIONS = 8  # Viterbi training, once the clusters have settled the number of Gaussians
_MOST_CLUSTERED = 20_000  # frames of a state from which its centres are found
_LEAST_VARIANCE = 0.05  # as a share of the variance of all frames


def train(segments: Segments, allowed: Floats, gaussians: int) -> SegmentModel:
    """A model with the moves `allowed` and up to so many Gaussians a state, from an even first split.

    For a left-to-right model every segment needs three frames or more.
    """
    firsts = np.cumsum(segments.lengths) - segments.lengths
    within = np.arange(len(segments.frames)) - firsts[segments.owners]
    states = STATES * within // segments.lengths[segments.owners]
    variance = segments.frames.var(axis=0, dtype=float) + 1e-6
    for done in range(_CLUSTERINGS + _REESTIMATIONS):
        if done < _CLUSTERINGS:
            mixtures, statistics = _clustered(segments.frames, states, gaussians, variance)
        else:
            statistics = gather(mixtures, segments.frames, np.eye(STATES, dtype=np.float32)[states])
        mixtures = reestimated(mixtures, statistics, _LEAST_VARIANCE * variance)
        model = SegmentModel(mixtures, _transitions(segments, states, allowed))
        realigned = model.align(segments).nodes
        if len(np.unique(realigned)) == STATES:  # an alignment that leaves a state without frames is dropped
            states = realigned
    return model


def _clustered(frames: Floats, states: Ints, gaussians: int, variance: Floats) -> tuple[Mixtures, Statistics]:
    """A placeholder Gaussian for each cluster of each state's frames, and statistics to estimate it."""
    scaled = frames / np.sqrt(variance)
    clusters = [
        (state, own[members])
        for state in range(STATES)
        for own in [np.flatnonzero(states == state)]
        for members in _cluster(scaled[own], gaussians)
    ]
    counts = np.zeros((STATES, len(clusters)))
    for column, (state, rows) in enumerate(clusters):
        counts[state, column] = len(rows)
    sums, squares = (
        np.array([(frames[rows] ** power).sum(axis=0, dtype=float) for _, rows in clusters])
        for power in (1, 2)
    )
    broad = np.tile(variance, (len(clusters), 1))
    blank = Mixtures(*(values.astype(np.float32) for values in (np.zeros_like(sums), broad, counts > 0)))
    return blank, Statistics(counts, sums, squares)


def _cluster(points: Floats, most: int) -> list[Ints]:
    """The rows in each cluster, after k-means with as many centres as the points can support."""
    from scipy.cluster.vq import kmeans, vq

    sample = np.asarray(
        points[np.random.default_rng(0).permutation(len(points))[:_MOST_CLUSTERED]], np.float32
    )
    count = min(most, max(1, len(points) // FRAMES_PER_GAUSSIAN))
    centres, _ = kmeans(sample, sample[:count], thresh=1e-3)
    nearest, _ = vq(np.asarray(points, np.float32), centres)
    return [np.flatnonzero(nearest == centre) for centre in np.unique(nearest)]


def _transitions(segments: Segments, states: Ints, allowed: Floats) -> Floats:
    visited = segments.spaced(states, BETWEEN).astype(int)
    counts = allowed.copy()  # add-one smoothing keeps every allowed transition possible
    np.add.at(counts, (visited[:-1], visited[1:]), 1)
    shares: Floats = counts / counts.sum(axis=1, keepdims=True)
    return shares
