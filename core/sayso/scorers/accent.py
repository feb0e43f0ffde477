"""How a person's phonemes come across: what each is heard as, learnt from their enrolment."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from sayso.acoustic.alignment import Reading
from sayso.arrays import Floats
from sayso.models.shipped import MODELS, load_arrays
from sayso.text.phonemes import UNITS

_RELEVANCE = 10.0  # how many of a person's own phonemes outweigh what is usual


def confusions(readings: Iterable[Reading]) -> Floats:
    """(units, units): how often each was meant, and which was heard."""
    counts = np.zeros((len(UNITS), len(UNITS)))
    for reading in readings:
        np.add.at(counts, reading.units, reading.heard)
    return counts


@cache
def _usual() -> Floats:
    counts: Floats = load_arrays(MODELS / "confusions.npz")["counts"] + 0.03  # nothing is impossible
    return counts


def accent_of(readings: Iterable[Reading]) -> Floats:
    """(units, units): P(heard | meant, this person) / P(heard). With no readings, it is everyone's."""
    usual = _usual()
    counts = confusions(readings) + _RELEVANCE * usual / usual.sum(axis=1, keepdims=True)
    ratios: Floats = counts / counts.sum(axis=1, keepdims=True) / (usual.sum(axis=0) / usual.sum())
    return ratios.astype(np.float32)
