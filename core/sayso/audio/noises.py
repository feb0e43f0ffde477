"""Made-up noises: hiss, hum, calls and knocks, each with a random colour and rhythm."""

import numpy as np

from sayso.arrays import RATE, Floats, Samples


def _wander(length: int, knots: int, rng: np.random.Generator) -> Floats:
    """A smooth random curve of about unit size."""
    return np.interp(np.linspace(0, knots - 1, length), np.arange(knots), rng.standard_normal(knots))


def coloured(samples: Floats, tilt_db: float, ripple_db: float, rng: np.random.Generator) -> Samples:
    """Samples through a filter of `tilt_db` an octave, with random peaks and dips of about `ripple_db`."""
    size = 1 << (len(samples) + 255).bit_length()
    octaves = np.log2(np.fft.rfftfreq(size, 1 / RATE).astype(np.float32) + 100) - np.log2(1000)
    knots = np.linspace(octaves[0], octaves[-1], rng.integers(4, 16))
    gain_db = tilt_db * knots + ripple_db * rng.standard_normal(len(knots))
    gain = np.interp(octaves, knots, 10 ** (gain_db / 20)).astype(np.float32)
    return np.fft.irfft(np.fft.rfft(samples, size) * gain)[: len(samples)].astype(np.float32)


def _tones(length: int, pitch_hz: float, glide: float, rng: np.random.Generator) -> Floats:
    pitch = pitch_hz * np.exp(glide * _wander(length, 2 + int(length / RATE * rng.uniform(1, 8)), rng))
    phase = (2 * np.pi * (np.cumsum(pitch) / RATE % 1)).astype(np.float32)
    orders = range(1, int(np.clip(RATE / 2 / pitch.max(), 1, 30)) + 1)
    tones: Floats = np.sum([rng.random() * np.sin(order * phase) for order in orders], axis=0)
    return tones + rng.uniform(0, 0.5) * rng.standard_normal(length)


def _bursts(length: int, span_s: float, gap_s: float, rng: np.random.Generator) -> Floats:
    envelope, at = np.full(length, 10 ** rng.uniform(-3, -1)), int(rng.uniform(0, min(gap_s * RATE, length)))
    while at < length:
        span = max(16, int(span_s * RATE * rng.uniform(0.5, 1.5)))
        progress = np.linspace(0, 1, span)
        shape = np.minimum(1, progress / rng.uniform(0.01, 0.3)) * (1 - progress) ** rng.uniform(0.3, 4)
        envelope[at : at + span] += rng.uniform(0.3, 1) * shape[: length - at]
        at += span + int(rng.exponential(gap_s * RATE))
    return envelope


def noise(length: int, rng: np.random.Generator) -> Samples:
    """One random noise of unit power."""
    sound: Floats
    hiss, kind = rng.standard_normal(length), rng.random()
    if kind < 0.3:  # steady, or swelling like wind and traffic
        sound = hiss * np.exp(rng.uniform(0, 0.7) * _wander(length, 2 + length // RATE, rng))
    elif kind < 0.4:  # throbbing like a fan
        sound = hiss * (1 + rng.random() * np.sin(np.arange(length) * 2 * np.pi * rng.uniform(2, 40) / RATE))
    elif kind < 0.55:  # mains and motors
        sound = _tones(length, rng.uniform(40, 300), rng.uniform(0, 0.2), rng)
    elif kind < 0.75:  # calls, alarms and notes
        tones = _tones(length, 200 * 8 ** rng.random(), rng.uniform(0, 0.25), rng)
        sound = tones * _bursts(length, rng.uniform(0.1, 1.2), rng.uniform(0.1, 1), rng)
    else:  # clicks, knocks and puffs
        sound = hiss * _bursts(length, 0.003 * 150 ** rng.random(), 0.03 * 30 ** rng.random(), rng)
    shaped = coloured(sound.astype(np.float32), rng.uniform(-7, 2), rng.uniform(1, 7), rng)
    return shaped / np.float32(shaped.std())


def beep(rng: np.random.Generator) -> Samples:
    """A device's tone or chime, up to ten times as strong as speech at -26 dB."""
    time_s = np.arange(int(rng.uniform(0.08, 0.5) * RATE)) / RATE
    partials = (
        300 * 10 ** rng.random() * np.array([1, rng.choice([1.26, 1.5, 2, 2.76]), 3])[: rng.integers(1, 4)]
    )
    tone = np.sin(2 * np.pi * np.outer(time_s, partials)).mean(axis=1) * np.exp(
        -max(0, rng.uniform(-8, 12)) * time_s
    )
    return np.asarray(tone * 0.03 * 20 ** rng.random(), np.float32)
