"""Sound that occurs twice among a person's takes: the same recording, however it was cut, scaled or coded."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sayso.arrays import Flags, Floats
from sayso.features.cepstra import cepstra
from sayso.features.frames import deltas, widened
from sayso.features.mel import NEPERS_PER_DB

_WINDOW = 80  # frames
_BANDS = 56  # up to 3.4 kHz, which every codec keeps
_SAME = 0.93  # a correlation over that window, which no second reading reaches
_LAGS = 60  # that are tried
_RANGE = 35 * NEPERS_PER_DB
_REACH = 100  # frames


def _windowed(values: Floats) -> Floats:
    return np.convolve(values, np.ones(_WINDOW))[_WINDOW // 2 :][: len(values)]


def _slopes(banks: Floats) -> Floats:
    """The floor follows the nearby peak, so that a softer copy in the same take looks the same."""
    peaks = sliding_window_view(np.pad(banks.max(axis=1), _REACH, "edge"), 2 * _REACH + 1).max(axis=1)
    return deltas(cepstra(np.maximum(banks, peaks[:, None] - _RANGE), 8))


def repeated(takes: Sequence[Floats]) -> list[Flags]:
    """From each take's filter banks, the frames that have occurred before, in it or in an earlier take."""
    slopes = np.concatenate([_slopes(banks[:, :_BANDS]) for banks in takes])
    spectrum = np.fft.rfft(slopes, 2 << len(slopes).bit_length(), axis=0)
    correlation = np.fft.irfft((abs(spectrum) ** 2).sum(axis=1))[: len(slopes)]
    peaks = 1 + np.flatnonzero(
        (correlation[1:-1] > correlation[:-2]) & (correlation[1:-1] >= correlation[2:])
    )
    peaks = peaks[peaks >= _WINDOW]
    powers, seen = _windowed(np.vecdot(slopes, slopes)), np.zeros(len(slopes), bool)
    for lag in peaks[np.argsort(-correlation[peaks])[:_LAGS]]:
        products = _windowed(np.vecdot(slopes[lag:], slopes[:-lag]))
        seen[lag:] |= 2 * products > _SAME * (powers[lag:] + powers[:-lag]) + 1
    return np.split(widened(seen, _WINDOW // 2), np.cumsum([len(banks) for banks in takes[:-1]]))
