import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio.files import read
from sayso.features.formants import formants_hz
from sayso.features.pitch import PitchRange, PitchTracker
from sayso.models.demo_voices import demo_voices
from tests.support.vowels import FORMANTS_HZ, vowel

MIDDLE = np.arange(1600, 4800, 160)


def measured(samples, centres, ceiling_hz=None):
    return formants_hz(samples, centres, PitchTracker(PitchRange()).feed(samples, centres), ceiling_hz)


@pytest.mark.parametrize("pitch", [90, 130, 210])
@pytest.mark.parametrize("name", FORMANTS_HZ)
def test_finds_the_resonances_to_within_half_a_harmonic(name, pitch):
    found = measured(vowel(FORMANTS_HZ[name], pitch), MIDDLE)
    assert abs(found - FORMANTS_HZ[name]).max() < pitch / 2


def test_gain_changes_nothing():
    sound = vowel(FORMANTS_HZ["æ"])
    assert measured(sound / 1000, MIDDLE) == pytest.approx(measured(sound, MIDDLE), abs=1)


def test_silence_has_no_formants():
    assert np.isnan(measured(np.zeros(6400, np.float32), MIDDLE)).all()


def test_no_centres_give_no_rows():
    assert measured(vowel(FORMANTS_HZ["i"]), MIDDLE[:0]).shape == (0, 3)


def test_a_high_voices_front_vowel_gains_no_formant_between_the_first_two():
    """The second vowel of "curious", which Praat too puts above 2 kHz."""
    centres = np.arange(73, 78) * RATE // 100
    assert np.median(measured(read(demo_voices()[0].tests[0][0]), centres)[:, 1]) > 2000


@pytest.mark.parametrize("pitch", [240, 290, 340])
@pytest.mark.parametrize(
    "formants", [(452, 3081, 3702), (1002, 1688, 2950), (494, 1345, 2988), (803, 1210, 2982)]
)
def test_a_childs_vowels_are_found_with_nothing_set(formants, pitch):
    found = measured(vowel(formants, pitch, upper_hz=(4400, 5400, 6600)), MIDDLE)
    assert abs(found - formants).max() < pitch / 2


def test_a_raised_ceiling_finds_a_short_tracts_formants():
    formants = (520, 3700, 4700)
    sound = vowel(formants, 130, upper_hz=(6100, 7300))
    assert abs(measured(sound, MIDDLE, 8000) - formants).max() < 65
    assert not (measured(sound, MIDDLE, 4000) > 4000).any()
