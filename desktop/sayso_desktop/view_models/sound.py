"""A sound to explore, kept so that drawing any part of it costs the same however long it is."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sayso.arrays import RATE, Floats, Samples
from sayso.audio import files
from sayso.errors import InputError
from sayso.features.contours import Contours, Measurement, Ranges
from sayso.features.spectrogram import spectrogram_db
from sayso.progress import Steps
from sayso_desktop.view_models.shading import Shading
from sayso_desktop.view_models.viewport import Span

LONGEST_S = 2 * 3600
HOP = 160  # samples between peaks: 10 ms
HOP_S = HOP / RATE
_SPECTRA = 64  # that are averaged over a stretch
_PIECE = 2000  # hops


class Sound:
    """One thread may add to it or measure it while another draws it."""

    def __init__(self, capacity_s: float) -> None:
        hops = int(capacity_s / HOP_S) + 1
        self._buffer = np.zeros(hops * HOP, np.float32)  # takes memory only as it is filled
        self._peaks = np.zeros((2, hops), np.float32)  # the lowest and highest sample of each hop
        self._contours = Contours(Ranges())
        self._measured = 0  # samples
        self.shading = Shading(len(self._buffer))
        self.samples = self._buffer[:0]
        self.peak = 0.0

    @classmethod
    def read(cls, path: Path, progress: Steps) -> Sound:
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
        self.shading.extend(self._buffer[:end])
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

    def measure_until(self, end_s: float, ranges: Ranges, *, ended: bool = False) -> None:
        """Find pitch, formants and intensity up to a moment. Other ranges than before start it afresh."""
        if ranges != self._contours.ranges:
            self._contours, self._measured = Contours(ranges), 0
        block = self.samples[self._measured : round(end_s * RATE)]
        self._contours.feed(block)
        self._measured += len(block)
        if ended:
            self._contours.finish()

    def contours(self, span: Span) -> tuple[Floats, Floats]:
        """The moments measured within a span, (T,), and the pitch, F1 to F3 and intensity at each, (T, 5)."""
        return self._contours.between(span.start_s, span.end_s)

    def measurement(self, span: Span) -> Measurement:
        return self._contours.measurement(span.start_s, span.end_s)

    def spectrum_db(self, span: Span, window: int) -> Floats:
        """The mean spectrum over the middle half of a stretch, tilted like the spectrogram: (bins,)."""
        centres = (np.linspace(span.at(0.25), span.at(0.75), _SPECTRA) * RATE).astype(int)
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
