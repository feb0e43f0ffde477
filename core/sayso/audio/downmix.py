"""Many channels into one, leaving out those that hold static or hum in place of the speech."""

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import Floats, Samples

_FRAME_S = 0.032
_REMEMBERED_FRAMES = 1000
_BAND_HZ = (150, 3400)
_MAX_VOICE_FLATNESS = 0.25  # white noise has 0.56 and pink 0.4, a vowel under 0.1
_MIN_VOICE_SHARE_IN_BAND = 0.1  # hum and rumble have less
_FLOOR_PERCENTILE = 5
_SPEECH_OVER_FLOOR = 8.0  # in power
_AMPLE_SNR = 1e4  # of the loudest speech over the floor; above it, no channel is better than another
_LOUD_POWER = 10 ** (-50 / 10)
_LIVE_SHARE = 0.1  # of the loudest channel's amplitude
_SILENT_POWER = 1e-20


class Downmix:
    """Mixes one stream, block by block, by what it has heard up to the end of each block."""

    def __init__(self, rate: int, channels: int) -> None:
        self._covariance = np.zeros((channels, channels))
        self._window = np.hanning(round(rate * _FRAME_S))
        hz = np.fft.rfftfreq(len(self._window), 1 / rate)
        self._band = slice(*np.searchsorted(hz, _BAND_HZ))
        self._unframed = np.zeros((channels, 0))
        self._powers = np.zeros((channels, 0))  # (channels, frames)
        self._is_voice = np.zeros((channels, 0), bool)  # whether a frame's spectrum could be a voice's
        self._usable = np.ones(channels, bool)

    def mix(self, block: Floats) -> Samples:
        """Weigh the usable channels of (n, channels) by their level, and turn inverted ones over.

        A plain mean would halve the sound beside a dead channel and cancel it against an inverted one.
        """
        if block.shape[1] == 1 or not len(block):
            return block[:, 0].astype(np.float32)
        self._measure(block)
        centred = block - block.mean(axis=0, dtype=np.float64)
        self._covariance += centred.T @ centred
        levels = (np.sqrt(np.diag(self._covariance)) + 1e-12) * self._usable
        first_live = np.argmax(levels >= _LIVE_SHARE * levels.max())
        weights = np.copysign(levels / levels.sum(), self._covariance[first_live])
        return np.asarray(block @ weights, np.float32)

    def _measure(self, block: Floats) -> None:
        sound = np.hstack([self._unframed, block.T])
        end = sound.shape[1] - sound.shape[1] % len(self._window)
        self._unframed = sound[:, end:]
        if not end:
            return
        frames = sound[:, :end].reshape(len(sound), -1, len(self._window))
        frames = (frames - frames.mean(axis=2, keepdims=True)) * self._window
        powers = (frames**2).sum(axis=2) / (self._window**2).sum()
        spectra = np.abs(np.fft.rfft(frames)[..., self._band]) ** 2 + _SILENT_POWER
        flatness = np.exp(np.log(spectra).mean(axis=2)) / spectra.mean(axis=2)
        in_band = 2 * spectra.sum(axis=2) / len(self._window) / (self._window**2).sum()
        is_voice = (flatness < _MAX_VOICE_FLATNESS) & (in_band > _MIN_VOICE_SHARE_IN_BAND * powers)
        self._powers = np.hstack([self._powers, powers])[:, -_REMEMBERED_FRAMES:]
        self._is_voice = np.hstack([self._is_voice, is_voice])[:, -_REMEMBERED_FRAMES:]
        self._usable = _usable(self._powers, self._is_voice)


def _usable(powers: Floats, is_voice: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which channels to mix: at least one. Speech is sound like a voice that rises well above the floor."""
    floors = np.array([_floor(channel) for channel in powers])
    totals = powers.sum(axis=1) + _SILENT_POWER
    speech = powers * (is_voice & (powers > _SPEECH_OVER_FLOOR * floors[:, None]))
    shares = speech.sum(axis=1) / totals
    if shares.max() > 0.1:
        snrs = np.minimum(speech.max(axis=1) / floors, _AMPLE_SNR) * (shares >= shares.max() / 2)
        return np.asarray(snrs >= snrs.max() / 10)
    is_static = (powers.mean(axis=1) > _LOUD_POWER) & ((powers * is_voice).sum(axis=1) < totals / 2)
    return np.asarray(~is_static if powers[~is_static].any() else np.ones_like(is_static))


def _floor(powers: Floats) -> float:
    """Digital silence, such as a recorder's first moments, says nothing of the noise."""
    sounding = powers[powers > _SILENT_POWER]
    return float(np.percentile(sounding, _FLOOR_PERCENTILE)) if len(sounding) else _SILENT_POWER
