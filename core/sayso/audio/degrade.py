"""Simulated noise, rooms and channels, for training, for matching voiceprints and for evaluation."""

import numpy as np
import soxr

from sayso.arrays import RATE, Floats, Samples
from sayso.audio.noises import coloured, noise


def at_speed(samples: Samples, speed: float) -> Samples:
    """Played `speed` times as fast, which makes a smaller or larger person of the speaker."""
    return samples if speed == 1 else soxr.resample(samples, round(RATE * speed), RATE, "LQ")


def mixed(samples: Samples, other: Floats, snr_db: float) -> Samples:
    """`samples` with `other`, which is as long, added `snr_db` below them."""
    gain = samples.std() / max(float(other.std()), 1e-9) * 10 ** (-snr_db / 20)
    return np.asarray(samples + gain * other, np.float32)


def noisy(samples: Samples, snr_db: float, rng: np.random.Generator) -> Samples:
    return mixed(samples, noise(len(samples), rng), snr_db)


def room_response(rng: np.random.Generator) -> Samples:
    """The direct sound, a few early echoes, and a tail whose treble dies first."""
    decay_s = 0.15 * 6 ** rng.random()  # to fall by 60 dB
    time_s = np.arange(int(decay_s * RATE)) / RATE
    hiss = rng.standard_normal(len(time_s)).astype(np.float32)
    bass = coloured(hiss, -6, 2, rng)
    tail = hiss * 1000 ** (-time_s / (decay_s * rng.uniform(0.5, 1)))
    tail += rng.random() * bass / bass.std() * 1000 ** (-time_s / decay_s)
    tail[: rng.integers(16, 160)] = 0
    tail[rng.integers(16, 600, 8)] += rng.normal(0, 6, 8)
    response = tail / np.linalg.norm(tail) * 10 ** (-rng.uniform(-6, 12) / 20)
    response[0] = 1
    return coloured(response.astype(np.float32), 0, rng.uniform(0, 3), rng)


def convolved(samples: Samples, response: Floats) -> Samples:
    """`samples` through an impulse response, at the length and power they had."""
    size = -(-(len(samples) + len(response)) // 8192) * 8192
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[: len(samples)]
    return np.asarray(wet * (samples.std() / max(float(wet.std()), 1e-9)), np.float32)


def reverberant(samples: Samples, rng: np.random.Generator) -> Samples:
    return convolved(samples, room_response(rng))


def band_limited(samples: Samples, low_hz: float, high_hz: float, order: int = 4) -> Samples:
    """`samples` through the gain curve of a Butterworth band-pass."""
    size = -(-(len(samples) + 512) // 8192) * 8192
    hertz = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1)
    detuning = (hertz**2 - low_hz * high_hz) / (hertz * (high_hz - low_hz))
    gain = ((1 + detuning ** (2 * order)) ** -0.5).astype(np.float32)
    return np.fft.irfft(np.fft.rfft(samples, size) * gain)[: len(samples)].astype(np.float32)


def resampled_through(samples: Samples, rate: int, mu_law: bool = False) -> Samples:
    """`samples` after a trip through a lower sample rate, there coded in 8 bits if `mu_law`."""
    narrow = soxr.resample(samples, RATE, rate)
    if mu_law:
        steps = np.round(127 * np.log1p(255 * np.minimum(abs(narrow), 1)) / np.log(256))
        narrow = (np.sign(narrow) * (256 ** (steps / 127) - 1) / 255).astype(np.float32)
    return np.resize(soxr.resample(narrow, rate, RATE), len(samples))


def telephone(samples: Samples) -> Samples:
    """A G.711 line: 300 to 3400 Hz, 8 kHz, µ-law."""
    return resampled_through(band_limited(samples, 300, 3400), 8000, mu_law=True)
