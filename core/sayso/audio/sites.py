"""Simulated sites. Everyone at a site enrols and answers through the same noise, room and microphone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from sayso.arrays import RATE, Samples
from sayso.audio import degrade, effects, noises

# The generator varies what differs from take to take, such as where in its noise a take begins.
type Change = Callable[[Samples, np.random.Generator], Samples]

NOISE_MARGIN = RATE // 4  # samples of a site's noise before and after the speech
_NOISE_S = 6
_CODECS = (
    ("WAV", "GSM610", 8000),
    ("WAV", "IMA_ADPCM", 8000),
    ("WAV", "NMS_ADPCM_16", 8000),
    ("WAV", "NMS_ADPCM_16", 16000),
    ("WAV", "GSM610", 16000),
    ("MP3", "MPEG_LAYER_III", 16000),
    ("OGG", "OPUS", 16000),
)


@dataclass(frozen=True)
class Site:
    description: str
    change: Change


def _between(low: float, high: float, rng: np.random.Generator) -> float:
    """Uniform on a logarithmic scale."""
    return float(low * (high / low) ** rng.random())


def _under(sound: Samples, snr_db: float) -> Change:
    def change(samples: Samples, rng: np.random.Generator) -> Samples:
        padded = np.pad(samples, NOISE_MARGIN)
        return degrade.mixed(padded, np.resize(np.roll(sound, rng.integers(len(sound))), len(padded)), snr_db)

    return change


def _harmonics(hertz: int, amplitudes: np.ndarray) -> Samples:
    """One second, which loops without a click."""
    orders = np.arange(1, min(len(amplitudes), (RATE // 2 - 1) // hertz) + 1)
    spectrum = np.zeros(RATE // 2 + 1, complex)
    spectrum[hertz * orders] = amplitudes[: len(orders)] * np.exp(1j * orders**2.0)
    return np.fft.irfft(spectrum).astype(np.float32)


def _hiss(tilt_db: float, rng: np.random.Generator) -> Samples:
    return noises.coloured(rng.standard_normal(_NOISE_S * RATE, np.float32), tilt_db, 4, rng)


def _band(rng: np.random.Generator) -> Change:
    low_hz, high_hz, order = _between(60, 900, rng), _between(2200, 9000, rng), int(rng.integers(2, 14))
    return lambda samples, _: degrade.band_limited(samples, low_hz, high_hz, order)


def _resonance(rng: np.random.Generator) -> Change:
    count = rng.integers(1, 6)
    hertz, widths_hz = 250 * 20 ** rng.random(count), 15 * 20 ** rng.random(count)
    response = effects.resonator(hertz, widths_hz, 2 * 15 ** rng.random(count))
    if rng.random() < 0.4:  # a comb, as from a desk or a pane of glass
        delay, feedback = int(_between(8, 250, rng)), rng.uniform(0.5, 0.9) * rng.choice([-1, 1])
        response = np.zeros(8 * delay, np.float32)
        response[::delay] = feedback ** np.arange(8)
    return lambda samples, _: degrade.convolved(samples, response)


def _distortion(rng: np.random.Generator) -> Change:
    kind, amount = rng.integers(4), rng.random()
    if kind < 2:
        return lambda samples, _: effects.saturated(samples, 0.3 + 1.2 * amount, 0.6 * kind)
    if kind == 2:
        return lambda samples, _: effects.quantised(samples, 4.5 + 3 * amount)
    return lambda samples, _: effects.compressed(samples, 1.5 + 4 * amount)


def _codec(rng: np.random.Generator) -> Change:
    choice, share = rng.integers(len(_CODECS) + 3), rng.uniform(0.3, 0.75)
    if choice >= len(_CODECS):
        return lambda samples, _: effects.gated(samples, share)
    return lambda samples, _: effects.coded(samples, *_CODECS[choice])


def _tones(rng: np.random.Generator) -> Change:
    hertz, count = round(_between(45, 400, rng)), int(rng.integers(4, 80))
    if rng.random() < 0.3:  # a whine
        hertz, count = round(_between(400, 5000, rng)), int(rng.integers(1, 4))
    amplitudes = rng.random(count) / np.arange(1, count + 1) ** rng.uniform(0, 1.5)
    return _under(_harmonics(hertz, amplitudes), rng.uniform(8, 28))


def _noise(rng: np.random.Generator) -> Change:
    sound = _hiss(rng.uniform(-7, 2), rng) if rng.random() < 0.65 else noises.noise(_NOISE_S * RATE, rng)
    return _under(sound, rng.uniform(11, 30))


def _room(rng: np.random.Generator) -> Change:
    response = degrade.room_response(rng)
    if rng.random() < 0.25:  # an echo from a far wall or a loudspeaker
        response[min(len(response) - 1, int(_between(400, 3000, rng)))] += rng.uniform(0.3, 0.8)
    return lambda samples, _: degrade.convolved(samples, response)


def _voice(rng: np.random.Generator) -> Change:
    kind, amount, hertz = rng.integers(3), rng.random(), _between(8, 90, rng)
    if kind == 0:
        return lambda samples, each: effects.breathy(samples, 0.3 + 0.7 * amount, each)
    if kind == 1:
        return lambda samples, _: effects.modulated(samples, hertz, 0.5 + 0.5 * amount)
    return lambda samples, _: degrade.at_speed(samples, 0.8 * 1.6**amount)


# Each kind draws one site from its family.
KINDS: Mapping[str, Callable[[np.random.Generator], Change]] = {
    "band": _band,
    "resonance": _resonance,
    "distortion": _distortion,
    "codec": _codec,
    "tones": _tones,
    "noise": _noise,
    "room": _room,
    "voice": _voice,
}


def draw_site(kind: str, rng: np.random.Generator) -> Change:
    """A site of this kind. One in three also has some noise or a room, ahead of its own effect."""
    change, setting = KINDS[kind](rng), str(rng.choice(["noise", "room", "", "", "", ""]))
    if setting in ("", kind):
        return change
    before = KINDS[setting](rng)
    return lambda samples, each: change(before(samples, each), each)


def _lazily(make: Callable[[np.random.Generator], Change]) -> Change:
    made = cache(lambda: make(np.random.default_rng(4)))
    return lambda samples, rng: made()(samples, rng)


def _after_beep(samples: Samples, _: np.random.Generator) -> Samples:
    beep = _harmonics(1000, np.ones(1))[: RATE // 4]
    return np.concatenate([np.pad(beep / beep.max() / 3, (0, RATE // 5)), samples])


SITES: Mapping[str, Site] = {
    "quiet": Site("as recorded", lambda samples, _: samples),
    "rain": Site("in a steady hiss 15 dB down", _lazily(lambda rng: _under(_hiss(-2, rng), 15))),
    "hum": Site("with a 50 Hz hum as loud as the speech", _under(_harmonics(50, np.ones(1)), 0)),
    "buzz": Site("with a mains buzz 15 dB down", _under(_harmonics(50, 1 / np.arange(1, 41)), 15)),
    "beep": Site("after a device's beep", _after_beep),
    "hall": Site("in one echoing room", _lazily(_room)),
    "telephone": Site("through a telephone", lambda samples, _: degrade.telephone(samples)),
    "muffled": Site(
        "with nothing above 1.5 kHz", lambda samples, _: degrade.band_limited(samples, 80, 1500, 8)
    ),
    "6-khz": Site("sampled at 6 kHz", lambda samples, _: degrade.resampled_through(samples, 6000)),
    "whisper": Site("whispered", lambda samples, rng: effects.breathy(samples, 1, rng)),
}
