import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.features.contours import INTENSITY, PITCH, Contours, Ranges
from sayso.models.demo_voices import demo_voices
from tests.support.vowels import FORMANTS_HZ, vowel


def contours_of(*blocks):
    contours = Contours(Ranges())
    list(contours.passing(np.asarray(block, np.float32) for block in blocks))
    return contours


@pytest.mark.parametrize("seed", range(3))
def test_speech_is_measured_alike_however_it_is_cut_into_blocks(seed):
    speech = read(demo_voices()[seed].tests[0][0])
    cuts = np.sort(np.random.default_rng(seed).integers(0, len(speech), 60))
    times_s, whole = contours_of(speech).between(0, 99)
    assert times_s[-1] == pytest.approx(len(speech) / RATE, abs=0.011)
    np.testing.assert_allclose(contours_of(*np.split(speech, cuts)).between(0, 99)[1], whole, rtol=1e-3)


@pytest.mark.parametrize("voice", range(3))
def test_speech_has_no_octave_jumps(voice):
    pitch = contours_of(read(demo_voices()[voice].enrolment[0][0])).between(0, 99)[1][:, PITCH]
    assert np.isfinite(pitch).mean() > 0.3
    assert np.nanmax(abs(np.diff(np.log2(pitch)))) < 0.6


def test_intensity_is_on_praats_scale():
    """A tone of 1 Pa has a power of 0.5, which is 90.97 dB over that of 20 µPa."""
    tone = np.sin(2 * np.pi * 200 * np.arange(RATE // 2) / RATE)
    rows = contours_of(tone, tone / 10, tone * 0).between(0, 9)[1]
    assert rows[[25, 75, 125], INTENSITY] == pytest.approx([90.97, 70.97, 0], abs=0.02)


def test_mains_hum_before_and_after_a_voice_has_no_pitch():
    hum = 0.002 * np.sin(2 * np.pi * 60 * np.arange(RATE) / RATE)
    contours = contours_of(hum, vowel(FORMANTS_HZ["ɑ"], 140), hum)
    assert contours.measurement(1, 1.4).pitch_hz == pytest.approx(140, abs=1)
    for start_s in (0, 1.5):
        assert np.isnan(contours.between(start_s, start_s + 0.9)[1][:, PITCH]).all()


def test_a_whisper_has_formants_and_an_empty_cell_for_its_pitch():
    shape = np.abs(np.fft.rfft(vowel(FORMANTS_HZ["æ"], 10, 0.1)))
    noise = np.fft.rfft(np.random.default_rng(0).normal(size=RATE))
    hertz = np.arange(len(noise))
    whisper = np.fft.irfft(noise * np.interp(hertz, 10 * np.arange(len(shape)), shape) * hertz)
    found = contours_of(0.1 * whisper / abs(whisper).max()).measurement(0, 1).whole_hertz()
    assert found["pitch"] is None
    assert (found["f1"], found["f2"]) == pytest.approx(FORMANTS_HZ["æ"][:2], rel=0.08)


@pytest.mark.parametrize("count", [0, 1, 161])
def test_next_to_no_sound_gives_nothing_to_measure(count):
    assert set(contours_of(np.zeros(count)).measurement(0, 1).whole_hertz().values()) == {None}
