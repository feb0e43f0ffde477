import numpy as np
import pytest
from scipy import signal

from sayso.acoustic.rumble import RumbleFilter
from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.models.demo_voices import demo_voices


def test_it_is_scipys_elliptic_filter_in_blocks_of_any_size():
    samples = np.append(0, np.random.default_rng(0).normal(size=5000)).astype(np.float32)
    filtered = np.concatenate(list(map(RumbleFilter(), np.split(samples, [0, 1, 77, 4000]))))

    expected = signal.sosfilt(signal.ellip(6, 0.3, 45, 76, "high", fs=RATE, output="sos"), samples)
    np.testing.assert_allclose(filtered, expected, atol=1e-5)


@pytest.mark.parametrize("hertz", [17, 50, 60])
def test_hum_as_loud_as_the_speech_changes_no_verdict(engine, hertz):
    voice = demo_voices()[1]
    voiceprint, (path, text) = engine.voiceprint(voice.enrolment[:4]), voice.tests[0]
    clean = np.pad(read(path), RATE // 2)
    hum = (1.4 * clean.std() * np.sin(2 * np.pi * hertz * np.arange(len(clean)) / RATE)).astype(np.float32)

    plain, humming = (engine.verify((each, RATE), text, voiceprint) for each in (clean, clean + hum))

    assert humming
    assert engine.review((clean + hum, RATE), text).problem is None
    assert humming.voice.value == pytest.approx(plain.voice.value, abs=1.5)
