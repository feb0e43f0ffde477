"""Mel-frequency cepstra, and the front ends that phoneme HMMs can be trained on."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from sayso.arrays import Flags, Floats
from sayso.features import lpc, mel
from sayso.features.frames import deltas
from sayso.features.levelling import floored


@cache
def _cosines(bands: int, count: int) -> Floats:
    basis = np.sqrt(2 / bands) * np.cos(np.pi / bands * np.outer(np.arange(bands) + 0.5, np.arange(count)))
    basis[:, 0] /= np.sqrt(2)
    return np.asarray(basis, np.float32)


def cepstra(banks: Floats, count: int) -> Floats:
    """Coefficients 0 to count - 1 of the orthonormal DCT of log filter banks: (T, bands) to (T, count)."""
    return banks @ _cosines(banks.shape[1], count)


def mfcc(samples: Floats) -> Floats:
    """13 MFCCs less their mean over the louder frames, with deltas and accelerations: (T, 39)."""
    banks = mel.filter_banks(samples)
    if not len(banks):
        return np.empty((0, 39), np.float32)
    static = cepstra(floored(banks, 70), 13)
    static -= static[static[:, 0] >= np.median(static[:, 0])].mean(axis=0)
    slopes = deltas(static)
    return np.hstack([static, slopes, deltas(slopes)])


def _standardised(static: Floats, speech: Flags) -> Floats:
    """With deltas, and scaled to mean 0 and variance 1 over the `speech` frames."""
    vectors = np.hstack([static - static[speech].mean(axis=0), deltas(static)])
    scaled: Floats = vectors / (vectors[speech].std(axis=0) + 1e-3)
    return scaled


def voice_cepstra(banks: Floats, speech: Flags) -> Floats:
    """24 MFCCs and their deltas: (T, 48). Higher coefficients follow the pitch, which changes by the day."""
    return _standardised(cepstra(floored(banks, 80), 24), speech)


@cache
def _half_linear() -> Floats:
    centres_hz = mel.centres_hz()
    wanted_hz = (centres_hz + np.linspace(centres_hz[1], centres_hz[-1], mel.BANDS)) / 2
    return np.array([np.interp(wanted_hz, centres_hz, band) for band in np.eye(mel.BANDS)], np.float32)


def vowel_cepstra(banks: Floats, speech: Flags) -> Floats:
    """32 cepstra and their deltas on a scale between mel and linear: (T, 64).

    It gives more room to the higher formants, which say more about the speaker than about the vowel.
    """
    return _standardised(cepstra(floored(banks, 80) @ _half_linear(), 32), speech)


# For the published phoneme HMMs: from samples to (T, D).
FRONT_ENDS: Mapping[str, Callable[[Floats], Floats]] = {"lpc": lpc.lpc_cepstra, "mfcc": mfcc}
