"""Mel filter banks. `filter_banks` is the one analysis that all the default methods share."""

from functools import cache

import numpy as np

from sayso.arrays import RATE, Floats
from sayso.features.frames import emphasised, frames

FFT_SIZE = 512
BANDS = 80
FRAME = 400  # samples: 25 ms
HOP = 160  # samples: 10 ms
HOP_S = HOP / RATE
NEPERS_PER_DB = float(np.log(10) / 10)  # of power

_POVEY = (np.hanning(FRAME) ** 0.85).astype(np.float32)
_LEAST_POWER = 1e-16


def _mel(hertz: Floats | float) -> Floats:
    mels: Floats = 1127 * np.log1p(np.asarray(hertz) / 700)
    return mels


def _corners(bands: int) -> Floats:
    return np.linspace(float(_mel(20)), float(_mel(RATE / 2)), bands + 2)


def centres_hz(bands: int = BANDS) -> Floats:
    return 700 * np.expm1(_corners(bands)[1:-1] / 1127)


@cache
def _triangles(bands: int) -> Floats:  # (FFT_SIZE / 2 + 1, bands)
    corners = _corners(bands)
    bins = _mel(np.fft.rfftfreq(FFT_SIZE, 1 / RATE))[:, None]
    return np.asarray(np.maximum(0, 1 - abs(bins - corners[1:-1]) / (corners[1] - corners[0])), np.float32)


def log_mel(windowed: Floats, bands: int) -> Floats:
    """The natural log of the power in each mel band from 20 Hz to 8 kHz: (T, length) to (T, bands)."""
    spectrum = np.fft.rfft(windowed, FFT_SIZE)
    power = spectrum.real**2 + spectrum.imag**2
    return np.log(np.maximum(power @ _triangles(bands), _LEAST_POWER), dtype=np.float32)


def filter_banks(samples: Floats) -> Floats:
    """Kaldi's 80 filter banks, without dither: 25 ms Povey frames every 10 ms, shape (T, 80)."""
    framed = frames(samples, FRAME, HOP)
    return log_mel(emphasised(framed - framed.mean(axis=1, keepdims=True), 0.97) * _POVEY, BANDS)


def frame_start_s(frame: int) -> float:
    """Where a frame's own 10 ms begin: they lie in the middle of its window."""
    return round((FRAME - HOP) / 2 / RATE + frame * HOP_S, 4)


def frame_at(time_s: float) -> int:
    """The inverse of `frame_start_s`."""
    return round((time_s - frame_start_s(0)) / HOP_S)


def log_energy(banks: Floats) -> Floats:
    """The log of each frame's power over all bands, shape (T,)."""
    energy: Floats = np.log(np.exp(banks).sum(axis=1))
    return energy
