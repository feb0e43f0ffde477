import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.features.spectrogram import (
    BIN_HZ,
    NARROW_BAND,
    WIDE_BAND,
    autocorrelations,
    mean_spectrogram_db,
    spectrogram_db,
)
from tests.support.vowels import FORMANTS_HZ, vowel


@pytest.mark.parametrize("window", [WIDE_BAND, NARROW_BAND])
def test_a_tone_peaks_at_its_frequency_and_level(window):
    tone = 0.1 * np.sin(2 * np.pi * 2750 * np.arange(RATE) / RATE)
    (column,) = spectrogram_db(tone, np.array([8000]), window)
    assert column.argmax() * BIN_HZ == 2750
    assert column.max() == pytest.approx(-20, abs=0.3)


def test_only_the_narrow_band_parts_the_harmonics():
    sound, centres = vowel(FORMANTS_HZ["æ"], pitch_hz=125), np.arange(2000, 4000, 7)
    on, between = round(1250 / BIN_HZ), round(1312.5 / BIN_HZ)
    narrow, wide = (spectrogram_db(sound, centres, w).mean(axis=0) for w in (NARROW_BAND, WIDE_BAND))
    assert narrow[on] - narrow[between] > 15
    assert abs(wide[on] - wide[between]) < 3


def test_a_click_shows_at_its_moment_even_at_the_ends():
    click = np.zeros(1000, np.float32)
    click[960] = 1
    assert spectrogram_db(click, np.arange(1000), WIDE_BAND)[:, 128].argmax() == pytest.approx(960, abs=1)


@pytest.mark.parametrize("window", [WIDE_BAND, NARROW_BAND])
def test_a_mean_column_is_the_mean_power_of_the_columns_that_it_stands_for(window):
    sound = vowel(FORMANTS_HZ["æ"], 125) + np.random.default_rng(0).normal(0, 1e-4, 6400).astype(np.float32)
    power = 10 ** (spectrogram_db(sound, np.arange(2048, 4096), window) / 10)
    (found,) = mean_spectrogram_db(autocorrelations(sound, np.array([3200]), 4096, window), window)
    harmonics = slice(8, 150, 4)
    assert found[harmonics] == pytest.approx(10 * np.log10(power.mean(axis=0))[harmonics], abs=1)
