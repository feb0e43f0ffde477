import numpy as np
import pytest
import soxr

from sayso.arrays import RATE
from sayso.audio.downmix import Downmix
from sayso.audio.files import read
from sayso.models.demo_voices import demo_voices


def speech_of(voice):
    """A second of quiet room, then a sentence."""
    samples = np.pad(read(demo_voices()[voice].tests[0][0]), (RATE, 0))
    return 0.03 * samples / samples.std() + np.random.default_rng(voice).normal(0, 1e-4, len(samples))


def fault(kind, length, seed=0):
    white, time_s = np.random.default_rng(seed).normal(size=length), np.arange(length) / RATE
    hz = np.maximum(np.fft.rfftfreq(length, 1 / RATE), 20)
    sound = {
        "white": white,
        "pink": np.fft.irfft(np.fft.rfft(white) / hz**0.5, length),
        "brown": np.fft.irfft(np.fft.rfft(white) / hz, length),
        "bursts": white * (time_s % 0.7 < 0.2),
        "crackle": white * (np.abs(white) > 3.3),
        "hum": np.sin(2 * np.pi * 50 * time_s),
        "buzz": time_s * 60 % 1 - 0.5,
        "whistle": np.sin(2 * np.pi * 1000 * time_s),
    }[kind]
    return sound / sound.std()


def error_db(mixed, clean):
    return 10 * np.log10(np.var(mixed - clean) / clean.var() + 1e-12)


@pytest.mark.parametrize("level", [0.01, 0.1])
@pytest.mark.parametrize("kind", ["white", "pink", "brown", "bursts", "crackle", "hum", "buzz", "whistle"])
def test_a_faulty_channel_is_left_out(kind, level):
    speech = speech_of(1)
    channels = np.stack([level * fault(kind, len(speech)), speech], axis=1)
    assert error_db(read((channels, RATE)), speech) < -60


def test_two_bad_channels_of_six_are_left_out():
    speech = speech_of(0)
    channels = np.outer(speech, np.ones(6))
    channels[:, 0] = 0.2 * fault("white", len(speech))
    channels[:, 3] += 0.03 * fault("pink", len(speech))
    assert error_db(read((channels, RATE)), speech) < -60


@pytest.mark.parametrize("kind", ["white", "pink", "hum"])
def test_live_static_is_gone_before_anyone_speaks(kind):
    speech = speech_of(2)
    channels = soxr.resample(np.stack([speech, 0.1 * fault(kind, len(speech))], axis=1), RATE, 48_000)
    downmix = Downmix(48_000, 2)
    mixed = np.concatenate(
        [downmix.mix(block) for block in np.split(channels, range(960, len(channels), 960))]
    )
    assert error_db(mixed[1920:], channels[1920:, 0]) < -60


def test_a_short_answer_on_the_other_channel_is_kept():
    first, second = np.tile(speech_of(0), 3), speech_of(1)[: 2 * RATE]
    channels = np.random.default_rng(9).normal(0, 1e-4, (len(first) + len(second), 2))
    channels[: len(first), 0], channels[len(first) :, 1] = first, second
    assert abs(np.corrcoef(read((channels, RATE))[len(first) :], second)[0, 1]) > 0.95


def test_noisy_speech_beside_a_dead_channel_is_kept():
    speech = speech_of(0)
    noisy = speech + 0.02 * fault("white", len(speech))
    channels = np.stack([1e-5 * fault("white", len(speech), seed=1), noisy], axis=1)
    assert error_db(read((channels, RATE)), noisy) < -40
