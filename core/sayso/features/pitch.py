"""The fundamental frequency of a voice: autocorrelation peaks joined by Viterbi (Boersma, 1993)."""

from dataclasses import dataclass

import numpy as np

from sayso.arrays import RATE, Floats, Ints
from sayso.errors import InputError
from sayso.features.excerpts import excerpts

LOWEST_HZ, HIGHEST_HZ = 50, 1100

_PERIODS = 3  # of the floor, in a frame
_BAND_HZ = 4000  # nothing above it is looked at
_KNEE_HZ = 400  # of a low-pass weighting, so that a formant's ringing is not taken for the pitch
_CANDIDATES = 6
_USUAL_HZ = 200
_VOICING = 0.58  # the strength of "unvoiced", against a correlation
_OCTAVE_COST = 0.01  # multiples of the period correlate as well as it does, so higher pitches are favoured
# A peak with no clear lead over those at shorter lags costs more, or a sung octave would be smoothed away.
_MULTIPLE_COST, _CLEAR_LEAD = 0.15, 0.03
_JUMP_COST = 1.0  # for each octave between one frame and the next
_ONSET_COST = 0.3  # between a voiced frame and an unvoiced one


@dataclass(frozen=True)
class PitchRange:
    floor_hz: int = LOWEST_HZ
    ceiling_hz: int = HIGHEST_HZ

    def __post_init__(self) -> None:
        if not LOWEST_HZ <= self.floor_hz < self.ceiling_hz <= HIGHEST_HZ:
            raise InputError(f"A pitch range must run upward, within {LOWEST_HZ} to {HIGHEST_HZ:,} Hz.")

    @property
    def frame(self) -> int:
        """Samples that each measurement looks at."""
        return max(_PERIODS * RATE // self.floor_hz, RATE // 50)


def _autocorrelation(framed: Floats, lags: int) -> Floats:
    """Of each frame, over that of the window and over its own power: (T, length) to (T, lags)."""
    window = np.hanning(framed.shape[1] + 2)[1:-1].astype(np.float32)
    size = -(-(len(window) + lags) // 256) * 256  # so that no lag wraps round
    hertz = np.fft.rfftfreq(size, 1 / RATE).astype(np.float32)
    weights = (hertz < _BAND_HZ) / (1 + (hertz / _KNEE_HZ) ** 2)
    power = np.abs(np.fft.rfft(np.vstack([window, framed * window]), size)) ** 2
    correlation = np.fft.irfft(power * weights, size)[:, :lags]
    correlation /= np.maximum(correlation[:, :1], 1e-30)
    return np.asarray(correlation[1:] / correlation[0])


def _candidates(samples: Floats, centres: Ints, within: PitchRange) -> tuple[Floats, Floats]:
    """Frequencies and strengths, (T, candidates + 1) each. The last is "unvoiced", whose frequency is NaN."""
    shortest = RATE // within.ceiling_hz - 1
    longest = max(RATE // within.floor_hz + 2, shortest + _CANDIDATES)
    curve = _autocorrelation(excerpts(samples, centres, within.frame), longest + 2)
    left, middle, right = (curve[:, shortest + step : longest + 1 + step] for step in (-1, 0, 1))
    peaks = (middle > left) & (middle >= right)
    vertex = np.where(peaks, (left - right) / (2 * np.minimum(left - 2 * middle + right, -1e-9)), 0)
    hertz = RATE / (np.arange(shortest, longest + 1, dtype=np.float32) + vertex)
    peaks &= (hertz > 0.98 * within.floor_hz) & (hertz < 1.02 * within.ceiling_hz)
    heights = np.where(peaks, np.minimum(middle - (left - right) * vertex / 4, 1), -1)  # of each parabola
    lead = heights - np.pad(np.maximum.accumulate(heights, axis=1)[:, :-1], ((0, 0), (1, 0)))
    multiple = _MULTIPLE_COST * np.clip(1 - lead / _CLEAR_LEAD, 0, 1)
    strengths = np.where(peaks, heights - multiple + _OCTAVE_COST * np.log2(hertz / _USUAL_HZ), -np.inf)
    best = np.argsort(-strengths, axis=1)[:, :_CANDIDATES]
    return (
        np.pad(np.take_along_axis(hertz, best, 1), ((0, 0), (0, 1)), constant_values=np.nan),
        np.pad(np.take_along_axis(strengths, best, 1), ((0, 0), (0, 1)), constant_values=_VOICING),
    )


class PitchTracker:
    """Finds the best path through frames 10 ms apart, and the same path however they are handed in."""

    def __init__(self, within: PitchRange) -> None:
        self._within = within
        self._hertz: Floats = np.full((1, _CANDIDATES + 1), np.nan)  # from the last settled frame on
        self._came_from: list[list[int]] = []  # for each frame after that one
        self._scores: Floats = np.zeros(_CANDIDATES + 1)

    @property
    def unsettled(self) -> int:
        """How many of the latest frames may still change with what follows."""
        return len(self._came_from)

    def feed(self, samples: Floats, centres: Ints) -> Floats:
        """The pitch of the frames that were `unsettled` and then of these. It is NaN where unvoiced."""
        hertz, strengths = _candidates(samples, centres, self._within)
        octaves = np.log2(np.vstack([self._hertz[-1], hertz]))
        costs = _JUMP_COST * abs(octaves[1:, :, None] - octaves[:-1, None, :])  # (T, to, from)
        costs = np.nan_to_num(costs, nan=_ONSET_COST)
        costs[:, -1, -1] = 0
        for gains in strengths[:, :, None] - costs:
            gains += self._scores
            self._came_from.append(gains.argmax(axis=1).tolist())
            self._scores = gains.max(axis=1)
        self._hertz = np.vstack([self._hertz, hertz])
        return self._trace_back()

    def _trace_back(self) -> Floats:
        """The best path so far. Frames through which every surviving path runs alike are then let go."""
        path, settled = [int(self._scores.argmax())], 0
        survivors = set(np.flatnonzero(np.isfinite(self._scores)).tolist())
        for frame, came_from in reversed(list(enumerate(self._came_from))):
            path.append(came_from[path[-1]])
            if not settled:
                survivors = {came_from[each] for each in survivors}
                settled = frame if len(survivors) == 1 else 0
        pitch: Floats = self._hertz[np.arange(len(path)), path[::-1]][1:]
        self._hertz, self._came_from = self._hertz[settled:], self._came_from[settled:]
        return pitch
