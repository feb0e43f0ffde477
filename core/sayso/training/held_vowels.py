"""Held and sung vowels, which read speech lacks: a synthetic voice source through a steady vocal tract."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sayso.arrays import RATE, Floats, Samples
from sayso.audio.degrade import convolved
from sayso.features.lpc import predictor
from sayso.features.mel import HOP
from sayso.hmm.phoneme_models import STATES
from sayso.text.phonemes import UNITS
from sayso.training.alignment import LabelledClip

# Peterson and Barney's (1952) mean F1, F2 and F3 in Hz, for men, women and children.
_FORMANTS = {
    "IY": ((270, 2290, 3010), (310, 2790, 3310), (370, 3200, 3730)),
    "IH": ((390, 1990, 2550), (430, 2480, 3070), (530, 2730, 3600)),
    "EH": ((530, 1840, 2480), (610, 2330, 2990), (690, 2610, 3570)),
    "AE": ((660, 1720, 2410), (860, 2050, 2850), (1010, 2320, 3320)),
    "AA": ((730, 1090, 2440), (850, 1220, 2810), (1030, 1370, 3170)),
    "AO": ((570, 840, 2410), (590, 920, 2710), (680, 1060, 3180)),
    "UH": ((440, 1020, 2240), (470, 1160, 2680), (560, 1410, 3310)),
    "UW": ((300, 870, 2240), (370, 950, 2670), (430, 1170, 3260)),
    "AH": ((640, 1190, 2390), (760, 1400, 2780), (850, 1590, 3360)),
    "ER": ((490, 1350, 1690), (500, 1640, 1960), (560, 1820, 2160)),
}
_PITCHES_HZ, _FOURTH_HZ = (120, 210, 260), (3500, 4100, 4500)
_LEAST_FRAMES = 9  # of a spoken vowel whose spectrum is borrowed: shorter ones miss their target
_SIZE = 1024


def _source(length: int, pitch_hz: float, rng: np.random.Generator) -> Samples:
    """Pulses with a flat spectrum, with drift, jitter, perhaps vibrato, and some breath."""
    time_s = np.arange(length) / RATE
    wander = np.interp(time_s, np.linspace(0, time_s[-1], 4), rng.normal(0, 0.06 * rng.random() ** 2, 4))
    jitter = np.repeat(rng.normal(0, 0.01 * rng.random(), length // HOP + 1), HOP)[:length]
    vibrato = max(0, rng.uniform(-0.06, 0.07)) * np.sin(2 * np.pi * rng.uniform(4.5, 7) * time_s)
    half_phase = np.pi * np.cumsum(pitch_hz * np.exp(wander + jitter + vibrato)) / RATE + 0.1
    pulses = np.sin((2 * int(RATE / 2.1 / pitch_hz) + 1) * half_phase) / np.sin(half_phase) - 1
    return np.asarray(
        pulses / pulses.std() + 0.3 * rng.random() ** 3 * rng.standard_normal(length), np.float32
    )


def _from_formants(name: str, size: int, rng: np.random.Generator) -> Floats:
    """A cascade of resonators behind a glottal tilt."""
    higher = _FOURTH_HZ[size] * np.array([1, 1.27, 1.55, 1.83])[: rng.integers(1, 5)]
    hertz = np.append(_FORMANTS[name][size], higher) * np.exp(rng.normal(0, 0.04))
    hertz = np.minimum(hertz * np.exp(rng.normal(0, 0.045, len(hertz))), 7700)
    widths_hz = (50 + hertz / 25) * np.exp(rng.normal(0, 0.3, len(hertz)))
    poles = np.exp((-np.pi * widths_hz + 2j * np.pi * hertz) / RATE)
    polynomial = np.convolve(np.poly([*poles, *poles.conj()]).real, [1, -rng.uniform(0.6, 0.99)])
    return np.fft.irfft(1 / np.fft.rfft(polynomial, _SIZE))


def _from_speech(spoken: Samples) -> Floats:
    """The linear prediction filter of a spoken vowel's middle."""
    emphasised = spoken[1:] - 0.95 * spoken[:-1]
    polynomial = predictor((emphasised * np.hanning(len(emphasised)))[None], 18)[0]
    return np.fft.irfft(1 / np.fft.rfft(np.convolve(polynomial * 0.997 ** np.arange(19), [1, -0.95]), _SIZE))


class HeldVowels:
    def __init__(self, clips: Sequence[LabelledClip], rng: np.random.Generator) -> None:
        self._rng = rng
        self._spoken: dict[str, list[Samples]] = {name: [] for name in _FORMANTS}
        for clip in clips:
            units = clip.states // STATES
            edges = np.flatnonzero(np.diff(units, prepend=-1, append=-1))
            for start, end in pairwise(edges):
                middle = (start + end) // 2
                if end - start >= _LEAST_FRAMES and UNITS[units[start]] in _FORMANTS and clip.clear[middle]:
                    self._spoken[UNITS[units[start]]].append(
                        clip.clip.samples[(middle - 1) * HOP :][: 4 * HOP]
                    )

    def draw(self, length: int) -> tuple[int, Samples]:
        """A vowel's unit, and its sound at about unit power."""
        rng = self._rng
        name, size = str(rng.choice(list(_FORMANTS))), int(rng.integers(3))
        spoken, sung = self._spoken[name], rng.random() < 0.2
        pitch_hz = _PITCHES_HZ[size] * (2 ** rng.uniform(0.3, 1.6) if sung else np.exp(rng.normal(0, 0.15)))
        borrowed = spoken and rng.random() < 0.55
        response = (
            _from_speech(spoken[rng.integers(len(spoken))]) if borrowed else _from_formants(name, size, rng)
        )
        sound, at = convolved(_source(length, pitch_hz, rng), response), np.arange(length)
        ramps = np.minimum(at / rng.uniform(80, 900), at[::-1] / rng.uniform(80, 1500)).clip(0, 1)
        swell = np.exp(np.interp(at, np.linspace(0, length, 4), rng.normal(0, 0.3 * rng.random(), 4)))
        return UNITS.index(name), np.asarray(sound * ramps * swell, np.float32)
