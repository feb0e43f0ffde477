"""Finds room for labels on a chart, so that none covers another. All is in pixels."""

import numpy as np

from sayso.arrays import Flags, Floats

_GRID = np.mgrid[-8:9, -8:9].reshape(2, -1).T / 2.5  # the places tried, in label heights
_OFFSETS = _GRID[np.argsort(np.hypot(_GRID[:, 0], 1.1 * _GRID[:, 1]), kind="stable")]
_COVERING = 1.3  # hiding a dot is as bad as standing this many label heights further off


def place_labels(wanted: Floats, sizes: Floats, room: Floats, dots: Floats, dot_px: float = 2) -> Floats:
    """The middle of each label, (n, 2), as near as may be to where it is wanted, or NaN if it has no room.

    Earlier labels have first choice. `room` is the chart's width and height, and `dots`, of radius
    `dot_px`, should show.
    """
    placed = np.full(wanted.shape, np.nan)
    for index, (middle, size) in enumerate(zip(wanted, sizes, strict=True)):
        tried = middle + _OFFSETS * size[1]
        inside = ((tried >= size / 2) & (tried <= room - size / 2)).all(axis=1)
        free = inside & ~_touching(tried, placed[:index], (size + sizes[:index]) / 2).any(axis=1)
        near = dots[(abs(dots - middle) < 5 * size[1]).all(axis=1)]
        hidden = _touching(tried, near, size[None] / 2 + dot_px).sum(axis=1)
        costs = np.hypot(*_OFFSETS.T) + _COVERING * np.minimum(hidden, 2)
        if free.any():
            placed[index] = tried[np.where(free, costs, np.inf).argmin()]
    return placed


def _touching(tried: Floats, others: Floats, reach: Floats) -> Flags:
    across, down = (abs(tried[:, None, axis] - others[:, axis]) < reach[:, axis] for axis in (0, 1))
    return np.asarray(across & down)
