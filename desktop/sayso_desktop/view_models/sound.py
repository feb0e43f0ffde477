"""A sound to explore, kept so that drawing any part of it costs the same however long it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import RATE, Floats, Samples
from sayso.audio import files
from sayso.errors import InputError
from sayso.features.formants import FORMANTS, formants_hz
from sayso.features.pitch import pitch_hz
from sayso.features.spectrogram import spectrogram_db
from sayso.progress import Steps
from sayso_desktop.view_models.viewport import Span

LONGEST_S = 2 * 3600
HOP = 160  # samples between peaks, and between measurements: 10 ms
HOP_S = HOP / RATE
_LOOK_AHEAD = 2  # hops that a measurement reads past its moment
_TILE = 64  # spectrogram columns computed together
_TILES_KEPT = 256
_RANGE_DB = 55  # from the darkest shade to none
_PIECE = 2000  # hops


@dataclass(frozen=True)
class Measurement:
    """Medians over the middle half of a stretch; NaN where there is nothing to measure."""

    pitch_hz: float
    f1_hz: float
    f2_hz: float
    f3_hz: float


class Sound:
    """One thread may add to it or measure it while another draws it."""

    def __init__(self, capacity_s: float) -> None:
        hops = int(capacity_s / HOP_S) + 1
        self._buffer = np.zeros(hops * HOP, np.float32)  # takes memory only as it is filled
        self._peaks = np.zeros((2, hops), np.float32)  # the lowest and highest sample of each hop
        self._contours = np.full((hops, 1 + FORMANTS), np.nan, np.float32)  # pitch, F1, F2, F3
        self._measured = 0  # hops
        self._tiles: dict[tuple[int, int, int], Floats] = {}
        self.samples = self._buffer[:0]
        self.peak = 0.0

    @classmethod
    def read(cls, path: Path, progress: Steps) -> "Sound":
        too_long = InputError(f"{path} is longer than {LONGEST_S // 3600} hours, the limit for exploring.")
        stated_s = files.duration_s(path)
        if stated_s > LONGEST_S:
            raise too_long
        sound = cls(LONGEST_S)  # some files hold more than they state
        for block in files.read_blocks(path):
            if len(block) > sound.room:
                raise too_long
            sound.append(block)
            progress(int(min(sound.duration_s, stated_s)), int(stated_s))
        return sound

    @property
    def duration_s(self) -> float:
        return len(self.samples) / RATE

    @property
    def room(self) -> int:
        """How many more samples fit."""
        return len(self._buffer) - len(self.samples)

    def append(self, block: Samples) -> None:
        start, end = len(self.samples), len(self.samples) + len(block)
        self._buffer[start:end] = block
        first, last = start // HOP, -(-end // HOP)
        hops = self._buffer[first * HOP : last * HOP].reshape(-1, HOP)
        self._peaks[:, first:last] = hops.min(axis=1), hops.max(axis=1)
        self.peak = max(self.peak, float(np.abs(block).max(initial=0)))
        self.samples = self._buffer[:end]

    def between(self, span: Span) -> Samples:
        return self.samples[round(span.start_s * RATE) : round(span.end_s * RATE)]

    def pieces(self) -> Iterator[Span]:
        """The whole sound in spans of at most 20 s, cut at quiet moments."""
        cut = 0
        while len(self.samples) - cut * HOP > _PIECE * HOP:
            lowest, highest = self._peaks[:, cut + _PIECE // 2 : cut + _PIECE - 10]
            start, cut = cut, cut + _PIECE // 2 + int(np.argmin(highest - lowest))
            yield Span(start * HOP_S, cut * HOP_S)
        yield Span(cut * HOP_S, self.duration_s)

    def measure_until(self, end_s: float) -> None:
        """Find pitch and formants up to a moment, from where they were last found."""
        end = min(round(end_s / HOP_S), len(self.samples) // HOP - _LOOK_AHEAD)
        if end > self._measured:
            centres = np.arange(self._measured, end) * HOP
            pitch = pitch_hz(self.samples, centres)
            found = pitch, formants_hz(self.samples, centres, pitch)
            self._contours[self._measured : end] = np.column_stack(found)
            self._measured = end

    def contours(self, span: Span) -> tuple[Floats, Floats]:
        """The moments measured within a span, (T,), and the pitch, F1, F2 and F3 at each, (T, 4)."""
        first = max(0, round(span.start_s / HOP_S))
        rows = self._contours[first : min(round(span.end_s / HOP_S) + 1, self._measured)]
        return (first + np.arange(len(rows))) * HOP_S, rows

    def measurement(self, span: Span) -> Measurement:
        _, rows = self.contours(Span(span.at(0.25), span.at(0.75)))
        if not len(rows):
            return Measurement(np.nan, np.nan, np.nan, np.nan)
        ordered, known, each = np.sort(rows, axis=0), np.isfinite(rows).sum(axis=0), range(1 + FORMANTS)
        return Measurement(*((ordered[(known - 1) // 2, each] + ordered[known // 2, each]) / 2).tolist())

    def spectrum_db(self, span: Span, window: int) -> Floats:
        """The mean spectrum over the middle half of a stretch, tilted like the spectrogram: (bins,)."""
        centres = (np.linspace(span.at(0.25), span.at(0.75), _TILE) * RATE).astype(int)
        power = 10 ** (spectrogram_db(self.samples, centres, window).astype(float) / 10)
        return np.asarray(10 * np.log10(power.mean(axis=0)))

    def outline(self, span: Span, columns: int) -> tuple[Floats, Floats, Floats]:
        """Times, with the lowest and the highest sample from each to the next: about (columns,) each."""
        step = max(1, int(span.length_s * RATE / columns))
        unit = HOP if step >= 4 * HOP else 1
        lowest, highest = (self.samples,) * 2 if unit == 1 else self._peaks[:, : -(-len(self.samples) // HOP)]
        step //= unit
        first = int(span.start_s * RATE / unit) // step * step  # on a fixed grid, or scrolling would shimmer
        last = min(int(span.end_s * RATE / unit) + step + 1, len(lowest))
        starts = np.arange(first, last, step)
        return (
            starts * unit / RATE,
            np.minimum.reduceat(lowest[first:last], starts - first),
            np.maximum.reduceat(highest[first:last], starts - first),
        )

    def shades(self, span: Span, columns: int, window: int, scale: float) -> tuple[Span, NDArray[np.uint8]]:
        """A spectrogram that covers the span, (bins, T), from 0 for nothing to 255 for its loudest.

        Sound far below `scale`, a sample value, stays faint even if nothing louder is in the span.
        """
        hop = 1 << max(2, int(np.log2(max(1.0, 1.5 * span.length_s * RATE / columns))))
        first, last = int(span.start_s * RATE) // hop, -(-int(min(span.end_s, self.duration_s) * RATE) // hop)
        tiles = [self._tile(window, hop, tile) for tile in range(first // _TILE, last // _TILE + 1)]
        levels_db = np.hstack(tiles)[:, first % _TILE :][:, : last - first + 1]
        top_db = max(float(levels_db.max()), 20 * float(np.log10(scale)) - 30)
        shades = (levels_db - (top_db - _RANGE_DB)) * (255 / _RANGE_DB)
        covered = Span((first - 0.5) * hop / RATE, (last + 0.5) * hop / RATE)
        return covered, shades.clip(0, 255).astype(np.uint8)

    def _tile(self, window: int, hop: int, index: int) -> Floats:
        levels_db = self._tiles.pop((window, hop, index), None)
        centres = (index * _TILE + np.arange(_TILE)) * hop
        if levels_db is None:
            levels_db = np.ascontiguousarray(spectrogram_db(self.samples, centres, window).T)
        if centres[-1] + window < len(self.samples):  # the last one changes while the sound grows
            self._tiles[window, hop, index] = levels_db
            if len(self._tiles) > _TILES_KEPT:
                del self._tiles[next(iter(self._tiles))]
        return levels_db
