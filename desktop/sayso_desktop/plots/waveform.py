"""The waveform, with its vowels lit and named: scrolling while someone speaks, whole afterwards."""

from collections.abc import Sequence

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Floats, Samples
from sayso_desktop.plots.fitted import Caption, FittedPlot
from sayso_desktop.theme import Colours, colours, faded, font
from sayso_desktop.view_models.capture import Snapshot

SPAN_S = 5.0
_FAINTEST_PEAK = 0.05  # quieter sound is not magnified to fill the plot


def envelope(samples: Samples, per_stroke: int) -> tuple[Floats, Floats, Floats]:
    """The time, the lowest sample and the highest of each run of `per_stroke` samples."""
    starts = np.arange(len(samples) // per_stroke) * per_stroke
    whole = samples[: len(starts) * per_stroke]
    times_s = (starts + per_stroke / 2) / RATE
    return times_s, np.minimum.reduceat(whole, starts), np.maximum.reduceat(whole, starts)


class Waveform(FittedPlot):
    """Both axes run from 0 to 1 and the sound moves across them, since moving an axis paints twice."""

    def __init__(self) -> None:
        super().__init__("Waveform, with vowels shaded and named", 40)
        self.box.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        self._bands = self.add_bars()
        self._rest_line = self.add_curve()
        self._strokes = [self.add_curve(connect="pairs", skipFiniteCheck=True) for _ in ("other", "vowel")]
        self.set_caption_font(font(1.05))
        self.clear()

    def magnify(self, factor: float) -> None:
        self.set_caption_font(font(1.05 * factor))
        self.redraw()

    def clear(self) -> None:
        self.show_heard(Snapshot())

    def show_heard(self, heard: Snapshot) -> None:
        recent = heard.recent[-int(SPAN_S * RATE) :]
        self._show(recent, round(heard.duration_s * RATE) - len(recent), heard.vowels, SPAN_S)

    def show_take(
        self, samples: Samples, vowels: Sequence[Segment], span_s: tuple[float, float] | None = None
    ) -> None:
        """`span_s` is the part that fills the width."""
        start_s, end_s = span_s or (0, max(len(samples) / RATE, SPAN_S))
        first = round(start_s * RATE)
        self._show(samples[first : round(end_s * RATE)], first, vowels, end_s - start_s)

    def recolour(self, look: Colours) -> None:
        self._bands.setOpts(brush=faded(look.accent, 0.12))
        for curve, colour in zip(
            (self._rest_line, *self._strokes), (look.line, look.muted, look.accent), strict=True
        ):
            curve.setPen(colour)
        self.redraw()

    def _show(self, samples: Samples, first: int, vowels: Sequence[Segment], width_s: float) -> None:
        """`first` says which sample of the recording `samples` begin with."""
        self._samples, self._first, self._width_s = samples, first, width_s
        self._vowels = [vowel for vowel in vowels if vowel.end_s > first / RATE]
        self.redraw()

    def redraw(self) -> None:
        times_s = np.array([(vowel.start_s, vowel.end_s) for vowel in self._vowels]).reshape(-1, 2)
        edges = (times_s - self._first / RATE) / self._width_s
        self._bands.setOpts(x0=edges[:, 0], x1=edges[:, 1], y0=0, y1=1)
        accent = colours().accent
        names = (
            Caption(middle, 1, vowel.label, accent, (0.5, 0))
            for vowel, middle in zip(self._vowels, edges.mean(axis=1).tolist(), strict=True)
        )
        self.show_captions(self.spaced(names, self.box.width()))
        self._draw_strokes(edges.ravel())

    def _draw_strokes(self, edges: Floats) -> None:
        """One upright hairline for each of the screen's own pixels."""
        width_px, height_px = max(self.box.width(), 1) * self.devicePixelRatioF(), max(self.box.height(), 1)
        per_stroke = max(1, int(RATE * self._width_s / width_px))
        # Strokes keep their samples as they scroll, or they would shimmer.
        skipped = -self._first % per_stroke
        times_s, lowest, highest = envelope(self._samples[skipped:], per_stroke)
        middle = (1 - (self.metrics.height() + 2) / height_px) / 2
        reach = 0.97 * middle / np.abs([lowest, highest]).max(initial=_FAINTEST_PEAK)
        xs = (times_s + skipped / RATE) / self._width_s
        # A stroke of no length would leave a gap.
        ends = np.column_stack([middle + reach * lowest, middle + reach * highest + 0.5 / height_px])
        in_vowel = np.searchsorted(edges, xs) % 2 == 1
        self._rest_line.setData([0, 1], [middle, middle])
        for curve, chosen in zip(self._strokes, (~in_vowel, in_vowel), strict=True):
            curve.setData(np.repeat(xs[chosen], 2), ends[chosen].ravel())
