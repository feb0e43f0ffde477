"""Sites of kinds that no network, UBM or cohort has heard. They teach the fusion caution."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy import signal

from sayso.arrays import RATE, Samples
from sayso.audio import degrade
from sayso.audio.sites import Change


def _holes(rng: np.random.Generator) -> Change:
    """Part of the band is lost, perhaps under a little hiss."""
    low_hz, snr_db = 300 * 6 ** rng.random(), rng.uniform(28, 55)
    edges_hz = low_hz, min(7000, low_hz * rng.uniform(1.5, 3))
    sections = signal.butter(rng.integers(2, 7), edges_hz, "bandstop", fs=RATE, output="sos")
    return lambda samples, each: degrade.mixed(
        signal.sosfilt(sections, samples), each.normal(size=len(samples)), snr_db
    )


def _bent(rng: np.random.Generator) -> Change:
    """A converter that holds samples, or an amplifier with a dead zone or a lopsided curve."""
    kind, amount = rng.integers(3), rng.random()

    def change(samples: Samples, _: np.random.Generator) -> Samples:
        if kind == 0:
            return np.repeat(samples[:: 2 + int(2 * amount)], 2 + int(2 * amount))
        if kind == 1:
            return np.sign(samples) * np.maximum(abs(samples) - np.float32(0.4 * amount) * samples.std(), 0)
        return samples + np.float32(0.3 + 0.7 * amount) * abs(samples)

    return change


def _tune(rng: np.random.Generator) -> Change:
    """A short loop of notes in the background."""
    time_s, beats, snr_db = np.arange(3 * RATE) / RATE, rng.integers(1, 6), rng.uniform(10, 20)
    pitch_hz = 130 * 2 ** (rng.integers(0, 24, 16)[(time_s * beats).astype(int)] / 12)
    phase = 2 * np.pi * np.cumsum(pitch_hz) / RATE
    loop = sum(np.sin(k * phase) / k for k in range(1, 10)) * np.exp(
        -rng.uniform(0, 4) * (time_s * beats % 1)
    )
    return lambda samples, each: degrade.mixed(
        samples, np.resize(np.roll(loop, each.integers(len(loop))), len(samples)), snr_db
    )


def _modulated(rng: np.random.Generator) -> Change:
    """A ring modulator, or a broken resampler that folds the spectrum."""
    hertz, carrier = (100 * 3 ** rng.random(), 0) if rng.random() < 0.5 else (RATE / 2, rng.uniform(1.5, 4))
    return lambda samples, _: (
        samples * (carrier + np.cos(2 * np.pi * hertz / RATE * np.arange(len(samples)))).astype("f")
    )


def _thin(rng: np.random.Generator) -> Change:
    """Only the bass or only the treble, under a hiss that hides the loss; or a median filter."""
    kind, snr_db, edge_hz = rng.integers(3), rng.uniform(28, 38), rng.uniform(1100, 2100)

    def change(samples: Samples, each: np.random.Generator) -> Samples:
        band_hz = (80, edge_hz) if kind else (edge_hz * 0.7, 7500)
        kept = signal.medfilt(samples, 7) if kind == 2 else degrade.band_limited(samples, *band_hz, 6)
        return degrade.mixed(kept, each.normal(size=len(samples)), snr_db)

    return change


def drone(rng: np.random.Generator, mains_hz: int | None = None) -> Change:
    """A transformer or a motor: steady harmonics among the voice's own, as loud as an enrolment allows."""
    hertz, top_hz, snr_db = 47 * 3.5 ** rng.random(), 500 * 4 ** rng.random(), rng.uniform(13, 18)
    hertz = mains_hz or hertz
    orders = np.arange(np.ceil(80 / hertz), top_hz // hertz + 1)[:, None]
    amplitudes, phases = orders ** -rng.uniform(0, 1.2), 7 * rng.random(orders.shape)
    sound = (amplitudes * np.sin(orders * 2 * np.pi * hertz / RATE * np.arange(12 * RATE) + phases)).sum(
        axis=0
    )
    return lambda samples, _: degrade.mixed(samples, np.resize(sound, len(samples)), snr_db)


UNHEARD: Mapping[str, Callable[[np.random.Generator], Change]] = {
    "holes": _holes,
    "bent": _bent,
    "tune": _tune,
    "modulated": _modulated,
    "thin": _thin,
    "drone": drone,
}
