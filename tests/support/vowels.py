"""Source-filter vowels whose pitch and formants are known exactly."""

import numpy as np

from sayso.arrays import RATE

FORMANTS_HZ = {"i": (280, 2250, 2950), "æ": (680, 1700, 2450), "ɑ": (730, 1100, 2500), "u": (320, 880, 2300)}


def vowel(formants_hz, pitch_hz=120.0, duration_s=0.4, upper_hz=(3600, 4600)):
    """Harmonics that fall by 6 dB an octave, through resonators in series."""
    harmonics = np.arange(pitch_hz, RATE / 2 - 200, pitch_hz)
    s = 2j * np.pi * harmonics
    gain = 1 / s
    for hertz in (*formants_hz, *upper_hz):
        pole = -np.pi * (50 + hertz / 30) + 2j * np.pi * hertz
        gain *= abs(pole) ** 2 / ((s - pole) * (s - pole.conjugate()))
    wave = (gain @ np.exp(np.outer(s, np.arange(round(duration_s * RATE)) / RATE))).real
    return (0.5 * wave / abs(wave).max()).astype(np.float32)
