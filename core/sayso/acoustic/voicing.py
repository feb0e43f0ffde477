"""Whether the vocal folds vibrate in a take's vowels."""

import numpy as np

from sayso.acoustic.take import Take
from sayso.arrays import RATE

_WINDOW = np.hanning(800)
_MOST_VOWELS = 24
_BINS = 256  # of 2,048: the harmonics are clearest below 2 kHz
_PERIOD_RATE, _PERIODS = 4000, slice(8, 58)  # 500 Hz down to 70 Hz
# A sharp formant also gives a peak, at a short period, even in a whisper. So those count for less.
_LIFTER = (np.arange(_PERIODS.start, _PERIODS.stop) / 20) ** 0.3


def voicing(take: Take) -> tuple[float, float]:
    """The cepstral peak in the middle of the vowels: its median height in nepers, and its pitch in Hz."""
    longest = sorted(take.vowels, key=lambda vowel: vowel.start_s - vowel.end_s)[:_MOST_VOWELS]
    if not longest:
        return 0, 0
    starts = np.array([round((each.start_s + each.end_s) / 2 * RATE) - len(_WINDOW) // 2 for each in longest])
    framed = take.samples.take(starts[:, None] + np.arange(len(_WINDOW)), mode="clip")
    spectra = abs(np.fft.rfft((framed - framed.mean(axis=1, keepdims=True)) * _WINDOW, 2048))[:, : _BINS + 1]
    cepstra = np.fft.irfft(np.log(spectra + 0.003 * spectra.max(axis=1, keepdims=True) + 1e-30))[:, _PERIODS]
    periods = _PERIODS.start + cepstra.argmax(axis=1)
    return float(np.median((cepstra * _LIFTER).max(axis=1))), _PERIOD_RATE / float(np.median(periods))
