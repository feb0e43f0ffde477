from itertools import pairwise

import numpy as np
import pytest
import soundfile

from sayso.arrays import RATE
from sayso.errors import InputError
from sayso.features.contours import Ranges
from sayso.features.spectrogram import WIDE_BAND
from sayso_desktop.view_models import sound as sound_module
from sayso_desktop.view_models.sound import Sound
from sayso_desktop.view_models.viewport import Span
from tests.support.vowels import FORMANTS_HZ, vowel


def sound_of(samples, block=None):
    sound = Sound(len(samples) / RATE)
    for start in range(0, len(samples), block or len(samples)):
        sound.append(samples[start : start + (block or len(samples))])
        sound.measure_until(sound.duration_s, Ranges())
    return sound


def test_a_vowel_is_measured_whatever_surrounds_it():
    samples = np.concatenate([vowel(FORMANTS_HZ["i"], 200), vowel(FORMANTS_HZ["ɑ"], 110)])
    found = sound_of(samples).measurement(Span(0.35, 0.8))
    assert found.pitch_hz == pytest.approx(110, abs=1)
    assert (found.f1_hz, found.f2_hz, found.f3_hz) == pytest.approx(FORMANTS_HZ["ɑ"], abs=55)


@pytest.mark.parametrize("block", [97, 160, 1001])
def test_sound_that_arrives_in_blocks_is_drawn_and_measured_as_a_file_is(block):
    samples, whole = vowel(FORMANTS_HZ["æ"]), Span(0, 0.4)
    live, file = sound_of(samples, block), sound_of(samples)
    np.testing.assert_allclose(live.contours(whole)[1], file.contours(whole)[1], rtol=1e-4)
    np.testing.assert_array_equal(live.outline(whole, 8), file.outline(whole, 8))


def test_one_click_in_ten_minutes_shows_in_an_outline_of_the_screens_size():
    sound, samples = Sound(600), np.zeros(600 * RATE, np.float32)
    samples[321 * RATE + 7] = -0.5
    sound.append(samples)
    times_s, lowest, _ = sound.outline(Span(0, 600), 500)
    assert len(times_s) < 520
    assert lowest.min() == -0.5
    assert times_s[lowest.argmin()] == pytest.approx(321, abs=1.3)
    assert sound.shading.shades(Span(0, 600), 500, WIDE_BAND, 0.5)[1].shape[1] < 700


def test_pieces_cover_the_sound_and_are_cut_in_its_pauses():
    sound, samples = Sound(50), np.random.default_rng(0).uniform(-0.5, 0.5, 50 * RATE).astype(np.float32)
    for pause_s in (17, 33):
        samples[pause_s * RATE : pause_s * RATE + 800] = 0
    sound.append(samples)
    assert list(sound.pieces()) == [Span(*ends) for ends in pairwise([0, 17, 33, 50])]


def test_a_file_past_the_limit_is_refused_before_it_is_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(sound_module, "LONGEST_S", 1)
    soundfile.write(tmp_path / "long.wav", np.zeros(2 * RATE), RATE)
    with pytest.raises(InputError, match="the limit for exploring"):
        Sound.read(tmp_path / "long.wav", lambda *_: pytest.fail("it was decoded"))
