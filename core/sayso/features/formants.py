"""The resonances of the vocal tract, as the poles of a linear predictor fitted below a ceiling."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import RATE, Floats, Ints
from sayso.features.excerpts import excerpts
from sayso.features.frames import emphasised
from sayso.features.lpc import predictor

FORMANTS = 3

_FRAME = 512  # samples: 32 ms
_LOWEST_HZ = 180


class _Tract(NamedTuple):
    ceiling_hz: int
    order: int = 10  # five resonances below the ceiling, as in Praat
    widest_hz: int = 1500  # of a pole that counts as one


# By the pitch from which each applies. A low voice has up to six resonances below 5.5 kHz and a high one
# five: a spare pair of poles would settle on a harmonic between F1 and F2. A child's lie higher still.
_TRACTS = {0: _Tract(5500, 12, 600), 170: _Tract(5500), 270: _Tract(6000)}


def _poles(polynomial: Floats, order: int) -> NDArray[np.inexact]:
    """The roots of each A(z), as eigenvalues of its companion matrix: (T, order + 1) to (T, order)."""
    companion = np.tile(np.eye(order, k=-1), (len(polynomial), 1, 1))
    companion[:, 0] = -polynomial[:, 1:]
    return np.linalg.eigvals(companion)


def _resonances_hz(spectrum: NDArray[np.complexfloating], tract: _Tract) -> Floats:
    bins = tract.ceiling_hz * _FRAME // RATE
    top_hz = bins * RATE / _FRAME
    poles = _poles(predictor(np.fft.irfft(spectrum[:, : bins + 1]), tract.order), tract.order)
    hertz = np.angle(poles) * top_hz / np.pi
    sharp = np.abs(poles) > np.exp(-np.pi * tract.widest_hz / (2 * top_hz))
    resonant = sharp & (hertz > _LOWEST_HZ) & (hertz < top_hz - _LOWEST_HZ)
    return np.sort(np.where(resonant, hertz, np.nan), axis=1)[:, :FORMANTS]


def formants_hz(samples: Floats, centres: Ints, pitch_hz: Floats, ceiling_hz: int | None = None) -> Floats:
    """F1, F2 and F3 around each centre sample, with NaN for any not found: (T, 3).

    With no ceiling given, each frame's pitch chooses it.
    """
    spectrum = np.fft.rfft(emphasised(excerpts(samples, centres, _FRAME), 0.97) * np.hanning(_FRAME))
    if ceiling_hz:
        return _resonances_hz(spectrum, _Tract(ceiling_hz))
    kinds, found = np.digitize(np.nan_to_num(pitch_hz), list(_TRACTS)), np.empty((len(centres), FORMANTS))
    for kind, tract in enumerate(_TRACTS.values(), 1):
        if (chosen := kinds == kind).any():
            found[chosen] = _resonances_hz(spectrum[chosen], tract)
    return found
