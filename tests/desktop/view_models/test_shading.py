import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.features.spectrogram import BIN_HZ, NARROW_BAND, WIDE_BAND
from sayso_desktop.view_models.shading import Shading
from sayso_desktop.view_models.viewport import Span
from tests.support.vowels import FORMANTS_HZ, vowel

F2_ROW = round(FORMANTS_HZ["æ"][1] / BIN_HZ)
SHADES_A_DB = 255 / 55


def shading_of(samples):
    shading = Shading(len(samples))
    shading.extend(samples)
    return shading


def row(shading, span, window=WIDE_BAND):
    return shading.shades(span, 500, window, 0.5)[1][F2_ROW].astype(int)


@pytest.mark.parametrize("pitch", [101, 123, 131, 247])
def test_a_steady_vowel_has_no_stripes_unless_they_are_its_pulses(pitch):
    shading = shading_of(np.tile(vowel(FORMANTS_HZ["æ"], pitch, 1), 130))
    for length_s in (4, 8, 16, 32, 64, 120):
        assert np.ptp(row(shading, Span(2, 2 + length_s))) < 1.5 * SHADES_A_DB, length_s


def test_zoomed_in_there_is_a_stripe_for_each_pulse():
    shades = row(shading_of(vowel(FORMANTS_HZ["æ"], 100, 1)), Span(0.2, 0.4))
    assert np.count_nonzero(np.diff(shades > shades.mean())) / 2 == pytest.approx(20, abs=1)


@pytest.mark.parametrize("window", [WIDE_BAND, NARROW_BAND])
def test_every_short_sound_shows_in_a_long_view_at_its_moment(window):
    samples, burst = np.zeros(300 * RATE, np.float32), vowel(FORMANTS_HZ["æ"], 170, 0.05)
    moments_s = 10 + 7.13 * np.arange(40)
    for start in (moments_s * RATE).astype(int):
        samples[start : start + len(burst)] = burst
    covered, shades = shading_of(samples).shades(Span(0, 300), 500, window, 0.5)
    columns = (moments_s / covered.length_s * shades.shape[1]).astype(int)
    assert np.maximum(shades[F2_ROW, columns], shades[F2_ROW, columns + 1]).min() > 150
    assert not shades[F2_ROW, columns + 5].any()


@pytest.mark.parametrize("length_s", [2, 100])
def test_a_sound_that_was_drawn_while_it_grew_ends_up_like_a_file(length_s):
    samples = np.random.default_rng(0).normal(0, 0.1, length_s * RATE).astype(np.float32)
    growing, whole = Shading(len(samples)), Span(0, length_s)
    for end in np.linspace(1, len(samples), 23, dtype=int):
        growing.extend(samples[:end])
        shades = row(growing, whole)
    np.testing.assert_allclose(shades, row(shading_of(samples), whole), atol=1)
