"""Speaker embeddings by a network: Sayso's own small one, or CAM++."""

from collections.abc import Sequence

import numpy as np

from sayso.arrays import Floats
from sayso.features.levelling import centred
from sayso.models.network import Network

SIZE = 192
CAMPPLUS_RANGE_DB = 100  # how far below the peak that network expects to hear
_MOST_FRAMES = 2000


def unit(vector: Floats) -> Floats:
    """Scaled to length one along the last axis. Zeros stay zeros."""
    scaled: Floats = vector / np.maximum(np.linalg.norm(vector, axis=-1, keepdims=True), 1e-20)
    return scaled


def centroid(embeddings: Sequence[Floats], frames: Sequence[int]) -> Floats:
    """A unit vector for a voice. Each embedding counts by the square root of its length of speech."""
    return unit(np.sqrt(frames, dtype=np.float32) @ np.array(embeddings))


def pieces(banks: Floats) -> list[Floats]:
    """Even parts that a network can take one at a time, which keeps memory flat."""
    return np.array_split(banks, 1 + len(banks) // _MOST_FRAMES)


def embedding(network: Network, banks: Floats, range_db: float) -> Floats:
    """A unit vector of shape (SIZE,) for filter banks of one voice."""
    return unit(np.sum([network(centred(piece, range_db))[0] for piece in pieces(banks)], axis=0))


def embedding_and_distortion(network: Network, banks: Floats) -> tuple[Floats, float]:
    """By the built-in network, which also estimates how far the site has moved the spectrum, in nepers."""
    vectors, distortions = zip(*(network(centred(piece)) for piece in pieces(banks)), strict=True)
    return unit(unit(np.array(vectors)).sum(axis=0)), float(np.mean(distortions))
