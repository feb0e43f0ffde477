"""What cheap microphones, codecs, noise suppressors and unusual ways of speaking do to speech."""

import io
from collections.abc import Callable

import numpy as np
import soundfile
import soxr

from sayso.arrays import RATE, Floats, Samples

_WINDOW = np.sqrt(np.hanning(513)[:-1]).astype(np.float32)
_HOP = len(_WINDOW) // 2
_ENVELOPE_CEPSTRA = 24  # the quefrencies below any speaker's pitch period


def _full_scale(samples: Samples) -> Samples:
    return samples / np.float32(abs(samples).max() + 1e-9)


def _respectrum(samples: Samples, change: Callable[[np.ndarray], np.ndarray]) -> Samples:
    """Overlap-add resynthesis of a changed short-time spectrum, (frames, 257)."""
    halves = np.pad(samples, (_HOP, 2 * _HOP - len(samples) % _HOP)).reshape(-1, _HOP)
    spectra = np.fft.rfft(np.hstack([halves[:-1], halves[1:]]) * _WINDOW)
    framed = np.fft.irfft(change(spectra)) * _WINDOW
    return np.asarray((framed[:-1, _HOP:] + framed[1:, :_HOP]).ravel()[: len(samples)], np.float32)


def resonator(hertz: Floats, widths_hz: Floats, gains: Floats) -> Floats:
    """The impulse response of a direct path and some ringing ones, as in a tube or a plastic case."""
    time_s = np.arange(1024)[:, None] / RATE
    rings = np.exp(-np.pi * widths_hz * time_s) * np.cos(2 * np.pi * hertz * time_s)
    response: Floats = np.eye(1, len(time_s))[0] + rings @ (gains * 2 * np.pi * widths_hz / RATE)
    return response.astype(np.float32)


def saturated(samples: Samples, drive: float, bias: float) -> Samples:
    """An overdriven amplifier. `drive` is the speech's level in units of the limit; `bias` is asymmetry."""
    return np.asarray(np.tanh(samples * (drive / (samples.std() + 1e-9)) + bias) / 2, np.float32)


def quantised(samples: Samples, bits: float) -> Samples:
    return np.asarray(np.round(_full_scale(samples) * 2 ** (bits - 1)) / 2**bits, np.float32)


def compressed(samples: Samples, ratio: float) -> Samples:
    """Fast automatic gain control."""

    def change(spectra: np.ndarray) -> np.ndarray:
        level = np.linalg.norm(spectra, axis=1, keepdims=True)
        return np.asarray(spectra * (level + 0.01 * level.max() + 1e-9) ** (1 / ratio - 1))

    return _full_scale(_respectrum(samples, change)) / np.float32(2)


def gated(samples: Samples, share: float) -> Samples:
    """Spectral gating, as in noise suppressors and low-rate codecs: each bin's weakest `share` is cut."""

    def change(spectra: np.ndarray) -> np.ndarray:
        return np.asarray(spectra * np.where(abs(spectra) > np.quantile(abs(spectra), share, 0), 1, 0.03))

    return _respectrum(samples, change)


def coded(samples: Samples, container: str, codec: str, rate: int) -> Samples:
    """After a trip through one of libsndfile's codecs at its lowest quality."""
    file, lowest = io.BytesIO(), 0.98 if container in ("OGG", "MP3") else None
    narrow = soxr.resample(_full_scale(samples) / 2, RATE, rate)
    soundfile.write(file, narrow, rate, codec, format=container, compression_level=lowest)
    file.seek(0)
    return np.resize(soxr.resample(soundfile.read(file, dtype="float32")[0], rate, RATE), len(samples))


def modulated(samples: Samples, hertz: float, depth: float) -> Samples:
    """Speech through a fan, or in a rough voice."""
    return np.asarray(samples * (1 + depth * np.sin(np.arange(len(samples)) * 2 * np.pi * hertz / RATE)), "f")


def breathy(samples: Samples, share: float, rng: np.random.Generator) -> Samples:
    """With `share` of the voicing replaced by noise of the same spectral envelope. At 1 it is a whisper."""

    def change(spectra: np.ndarray) -> np.ndarray:
        cepstra = np.fft.irfft(np.log(abs(spectra) + 1e-7))
        cepstra[:, _ENVELOPE_CEPSTRA : 1 - _ENVELOPE_CEPSTRA] = 0
        phases = np.exp(2j * np.pi * rng.random(spectra.shape, np.float32))
        return np.asarray((1 - share) * spectra + 2 * share * np.exp(np.fft.rfft(cepstra).real) * phases)

    return _respectrum(samples, change)
