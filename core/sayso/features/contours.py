"""Pitch, formants and intensity every 10 ms, measured as the sound arrives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from sayso.arrays import RATE, Floats, Ints, Samples
from sayso.features.excerpts import excerpts
from sayso.features.formants import formants_hz
from sayso.features.pitch import PitchRange, PitchTracker

STEP = 160  # samples between measurements
STEP_S = STEP / RATE
PITCH, F1, F2, F3, INTENSITY = range(5)  # the columns
HERTZ_COLUMNS = ("pitch", "f1", "f2", "f3")  # their names in tables

_WINDOW = np.kaiser(1024, 20.24).astype(np.float32)  # Praat's for intensity, at its default of 100 Hz
_REACH = len(_WINDOW) // 2  # samples either side of its moment that a measurement reads
_QUIETEST = 4e-10  # the power of 0 dB: Praat takes a sample for pascals
_SILENCE_DB = 33  # this far under the loudest voice, a periodic sound is hum or an echo
_BATCH = 256 * STEP  # keeps the work in the processor's cache


@dataclass(frozen=True)
class Ranges:
    """Where to look."""

    pitch: PitchRange = field(default_factory=PitchRange)
    formant_ceiling_hz: int | None = None  # by default it follows the pitch


@dataclass(frozen=True)
class Measurement:
    """Medians over the middle half of a stretch; NaN where there is nothing to measure."""

    pitch_hz: float
    f1_hz: float
    f2_hz: float
    f3_hz: float
    intensity_db: float

    def whole_hertz(self) -> dict[str, int | None]:
        """As tables show it."""
        values = zip(HERTZ_COLUMNS, (self.pitch_hz, self.f1_hz, self.f2_hz, self.f3_hz), strict=True)
        return {name: None if np.isnan(value) else round(value) for name, value in values}


def intensity_db(samples: Floats, centres: Ints) -> Floats:
    """The level around each centre sample on Praat's scale, where a full-scale tone is 91 dB: (T,)."""
    power = excerpts(samples, centres, len(_WINDOW)) ** 2 @ _WINDOW / _WINDOW.sum()
    return np.asarray(10 * np.log10(np.maximum(power / _QUIETEST, 1)))


class Contours:
    """They are the same however the sound is cut into blocks. One thread may feed while another reads."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self._tracker = PitchTracker(ranges.pitch)
        self._table: Floats = np.empty((0, 5), np.float32)  # has room for more than `_count` rows
        self._count = 0
        self._samples: Samples = np.empty(0, np.float32)  # those still needed
        self._dropped = 0  # samples before them
        self._loudest_settled_db = self._loudest_db = 0.0  # of voiced frames

    def feed(self, block: Samples) -> None:
        for start in range(0, len(block), _BATCH):
            self._samples = np.concatenate([self._samples, block[start : start + _BATCH]])
            self._measure_until(self._dropped + len(self._samples) - _REACH)

    def passing(self, blocks: Iterable[Samples]) -> Iterator[Samples]:
        """Measure a whole sound on its way to something else."""
        for block in blocks:
            self.feed(block)
            yield block
        self.finish()

    def finish(self) -> None:
        """Measure the last moments, which were waiting for what follows them."""
        self._measure_until(self._dropped + len(self._samples))

    def between(self, start_s: float, end_s: float) -> tuple[Floats, Floats]:
        """The moments measured so far within a stretch, (T,), and the columns at each, (T, 5)."""
        first, last = max(0, round(start_s / STEP_S)), min(round(end_s / STEP_S) + 1, self._count)
        rows = self._table[first : max(first, last)].copy()
        rows[rows[:, INTENSITY] < self._loudest_db - _SILENCE_DB, PITCH] = np.nan
        return (first + np.arange(len(rows))) * STEP_S, rows

    def measurement(self, start_s: float, end_s: float) -> Measurement:
        """Of the voiced frames, or of all where none is voiced, as in a whisper."""
        quarter_s = (end_s - start_s) / 4
        _, rows = self.between(start_s + quarter_s, end_s - quarter_s)
        if not len(rows):
            return Measurement(np.nan, np.nan, np.nan, np.nan, np.nan)
        if (voiced := np.isfinite(rows[:, PITCH])).any():
            rows = rows[voiced]
        ordered, known, each = np.sort(rows, axis=0), np.isfinite(rows).sum(axis=0), range(rows.shape[1])
        return Measurement(*((ordered[(known - 1) // 2, each] + ordered[known // 2, each]) / 2).tolist())

    def _measure_until(self, sample: int) -> None:
        count = -(-sample // STEP)
        if count <= self._count:
            return
        if count > len(self._table):
            self._table = np.vstack([self._table, np.full((count, 5), np.nan, np.float32)])
        old = self._tracker.unsettled
        rows = self._table[self._count - old : count]
        centres = np.arange(self._count - old, count) * STEP - self._dropped
        pitch = self._tracker.feed(self._samples, centres[old:]).astype(np.float32)
        due = np.nan_to_num(pitch) != np.nan_to_num(rows[:, PITCH])
        due[old:] = True
        rows[:, PITCH], ceiling_hz = pitch, self.ranges.formant_ceiling_hz
        rows[due, F1 : F3 + 1] = formants_hz(self._samples, centres[due], pitch[due], ceiling_hz)
        rows[old:, INTENSITY] = intensity_db(self._samples, centres[old:])
        self._count = count

        settled = len(rows) - self._tracker.unsettled
        voiced_db = np.where(np.isfinite(pitch), rows[:, INTENSITY], 0)
        self._loudest_settled_db = float(voiced_db[:settled].max(initial=self._loudest_settled_db))
        self._loudest_db = float(voiced_db.max(initial=self._loudest_settled_db))
        spent = max(0, int(centres[settled]) - _REACH)
        self._samples, self._dropped = self._samples[spent:], self._dropped + spent
