"""Cutting samples into overlapping frames, and the steps that every front end shares."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sayso.arrays import Flags, Floats


def frames(samples: Floats, length: int, hop: int) -> Floats:
    """A view of every whole frame, shape (T, length). Frame t starts at sample t * hop."""
    if len(samples) < length:
        return np.empty((0, length), samples.dtype)
    return sliding_window_view(samples, length)[::hop]


def emphasised(framed: Floats, factor: float) -> Floats:
    """Pre-emphasis within each frame: y[n] = x[n] - factor * x[n - 1], with x[-1] taken as x[0]."""
    result = np.empty_like(framed)
    result[:, 1:] = framed[:, 1:] - factor * framed[:, :-1]
    result[:, 0] = (1 - factor) * framed[:, 0]
    return result


def deltas(vectors: Floats, reach: int = 2) -> Floats:
    """The slope of each column by regression over ±`reach` frames; the edge frames are repeated."""
    last, at = len(vectors) - 1, np.arange(len(vectors))
    slope = np.zeros_like(vectors)
    for step in range(1, reach + 1):
        slope += step * (vectors[np.minimum(at + step, last)] - vectors[np.maximum(at - step, 0)])
    return slope / (2 * sum(step * step for step in range(1, reach + 1)))


def widened(chosen: Flags, reach: int) -> Flags:
    """`chosen`, and every frame within `reach` of it."""
    if not len(chosen):
        return chosen
    return np.convolve(chosen, np.ones(2 * reach + 1))[reach : reach + len(chosen)] > 0
