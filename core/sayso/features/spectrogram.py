"""The spectrogram that people read: wide band shows formants, narrow band shows harmonics."""

from functools import cache

import numpy as np

from sayso.arrays import RATE, Floats, Ints
from sayso.features.excerpts import excerpts
from sayso.features.frames import emphasised

WIDE_BAND = 128  # samples in a Hann window: 8 ms, resolving about 180 Hz
NARROW_BAND = 512  # 32 ms, about 45 Hz
FFT_SIZE = 512
BIN_HZ = RATE / FFT_SIZE


def spectrogram_db(samples: Floats, centres: Ints, window: int) -> Floats:
    """The level around each centre sample from 0 to 8 kHz, in steps of BIN_HZ: (T, 257).

    The spectrum is tilted up by 6 dB an octave, so that higher formants show as well as the first.
    A full-scale tone reads 0 dB at 2.7 kHz, where the tilt has no gain.
    """
    taper = np.hanning(window).astype(np.float32)
    windowed = emphasised(excerpts(samples, centres, window), 0.97) * (2 * taper / taper.sum())
    level_db: Floats = 20 * np.log10(np.abs(np.fft.rfft(windowed, FFT_SIZE)) + np.float32(1e-10))
    return level_db


def autocorrelations(samples: Floats, centres: Ints, length: int, lags: int) -> Floats:
    """Of `length` samples around each centre, tilted and under a Hann window, per sample: (T, lags)."""
    taper = np.hanning(length).astype(np.float32)
    windowed = emphasised(excerpts(samples, centres, length), 0.97) * (taper / np.linalg.norm(taper))
    spectrum = np.fft.rfft(windowed)
    return np.fft.irfft(spectrum.real**2 + spectrum.imag**2)[:, :lags]


def mean_spectrogram_db(autocorrelation: Floats, window: int) -> Floats:
    """What `spectrogram_db` gives on average over each stretch (Blackman and Tukey): (T, lags) to (T, 257).

    Columns that lie further apart than their windows reach would catch some glottal pulses and miss others,
    and show the beat as stripes.
    """
    power = autocorrelation[:, :window] @ _lag_transform(window)
    return np.asarray(10 * np.log10(np.maximum(power, np.float32(1e-20))))


@cache
def _lag_transform(window: int) -> Floats:
    """The cosine transform under the window's own autocorrelation: (window, 257)."""
    taper, lags = 2 * np.hanning(window) / np.hanning(window).sum(), np.arange(window)
    weights = np.correlate(taper, taper, "full")[window - 1 :] * np.where(lags, 2, 1)
    cosines = np.cos(2 * np.pi * np.outer(lags, np.arange(FFT_SIZE // 2 + 1)) / FFT_SIZE)
    return np.asarray(weights[:, None] * cosines, np.float32)
