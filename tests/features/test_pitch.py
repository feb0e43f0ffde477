import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.arrays import RATE
from sayso.errors import InputError
from sayso.features.pitch import PitchRange, PitchTracker
from tests.support.vowels import FORMANTS_HZ, vowel

MIDDLE = np.arange(1600, 4800, 160)


def pitch_hz(samples, centres, *within):
    return PitchTracker(PitchRange(*within)).feed(samples, centres)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.floats(50, 1100), st.sampled_from(list(FORMANTS_HZ)), st.floats(1e-4, 2))
def test_finds_the_pitch_of_any_vowel_at_any_gain(pitch, name, gain):
    assert pitch_hz(gain * vowel(FORMANTS_HZ[name], pitch), MIDDLE) == pytest.approx(pitch, rel=0.01)


@pytest.mark.parametrize("pitch", [50, 1100])
def test_reaches_both_ends_of_the_range(pitch):
    assert pitch_hz(vowel(FORMANTS_HZ["ɑ"], pitch), MIDDLE) == pytest.approx(pitch, rel=0.01)


@pytest.mark.parametrize(("pitch", "harmonic"), [(246, 2), (165, 3), (400, 2)])
def test_a_formant_on_a_harmonic_is_not_taken_for_the_pitch(pitch, harmonic):
    sound = vowel((pitch * harmonic, 1400, 3000), pitch)
    assert pitch_hz(sound, MIDDLE) == pytest.approx(pitch, rel=0.01)


@pytest.mark.parametrize("name", FORMANTS_HZ)
@pytest.mark.parametrize(
    "notes", [[262 * 2 ** (step / 12) for step in range(0, 25, 2)], [220, 440, 220, 880]]
)
def test_each_sung_note_has_its_own_pitch_even_an_octave_from_the_last(name, notes):
    song = np.concatenate([vowel(FORMANTS_HZ[name], note, 0.5) for note in notes])
    found = pitch_hz(song, np.arange(0, len(song), 160)).reshape(len(notes), -1)
    assert found[:, 6:-6] == pytest.approx(np.broadcast_to(np.c_[notes], found[:, 6:-6].shape), rel=0.01)


def test_a_moment_of_uneven_pulses_does_not_halve_the_pitch():
    sound = vowel(FORMANTS_HZ["ɑ"], 200)
    sound[2880:3840] *= np.tile(np.repeat([1, 0.4], 80), 6)
    assert pitch_hz(sound, MIDDLE) == pytest.approx(200, rel=0.02)


def test_a_range_keeps_other_pitches_out():
    sound = vowel(FORMANTS_HZ["ɑ"], 100)
    assert pitch_hz(sound, MIDDLE, 90, 110) == pytest.approx(100, rel=0.01)
    assert not (pitch_hz(sound, MIDDLE, 150, 600) < 147).any()
    assert pitch_hz(vowel(FORMANTS_HZ["ɑ"], 1095), MIDDLE, 1090, 1100) == pytest.approx(1095, rel=0.01)


@pytest.mark.parametrize("within", [(300, 300), (400, 100), (20, 500), (75, 4000)])
def test_an_impossible_range_is_refused(within):
    with pytest.raises(InputError, match="50 to 1,100 Hz"):
        PitchRange(*within)


def test_hears_a_missing_fundamental():
    time_s = np.arange(RATE) / RATE
    harmonics = sum(np.sin(2 * np.pi * 110 * k * time_s) for k in (3, 4, 5))
    assert pitch_hz(harmonics, MIDDLE) == pytest.approx(110, rel=0.01)


def test_follows_a_glide_without_lag():
    glide = np.linspace(100, 300, RATE)
    centres = np.arange(800, RATE - 800, 160)
    found = pitch_hz(np.sin(2 * np.pi * np.cumsum(glide) / RATE), centres)
    assert found == pytest.approx(glide[centres], abs=1)


@pytest.mark.parametrize(
    "sound", [np.zeros(RATE), np.full(RATE, 0.3), np.random.default_rng(0).normal(0, 0.1, RATE)]
)
def test_silence_an_offset_and_hiss_have_no_pitch(sound):
    assert np.isnan(pitch_hz(sound.astype(np.float32), MIDDLE)).all()
