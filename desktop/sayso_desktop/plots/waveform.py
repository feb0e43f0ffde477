"""The waveform, with its vowels lit and named: scrolling while someone speaks, whole afterwards."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Floats, Samples
from sayso_desktop.plots.canvas import Canvas
from sayso_desktop.theme import Colours, faded, font
from sayso_desktop.view_models.capture import Snapshot

SPAN_S = 5.0
_FAINTEST_PEAK = 0.05  # quieter sound is not magnified to fill the plot


def envelope(samples: Samples, per_stroke: int) -> tuple[Floats, Floats, Floats]:
    """The time, the lowest sample and the highest of each run of `per_stroke` samples."""
    starts = np.arange(len(samples) // per_stroke) * per_stroke
    whole = samples[: len(starts) * per_stroke]
    times_s = (starts + per_stroke / 2) / RATE
    return times_s, np.minimum.reduceat(whole, starts), np.maximum.reduceat(whole, starts)


class Waveform(Canvas):
    def __init__(self) -> None:
        super().__init__("Waveform, with vowels shaded and named", 64)
        self.clear()

    def clear(self) -> None:
        self.show_heard(Snapshot())

    def show_heard(self, heard: Snapshot) -> None:
        recent = heard.recent[-int(SPAN_S * RATE) :]
        self._show(recent, round(heard.duration_s * RATE) - len(recent), heard.vowels)

    def show_take(self, samples: Samples, vowels: Sequence[Segment]) -> None:
        self._show(samples, 0, vowels)

    def _show(self, samples: Samples, first: int, vowels: Sequence[Segment]) -> None:
        """`first` says which sample of the recording `samples` begin with."""
        self._samples, self._first = samples, first
        self._vowels = [vowel for vowel in vowels if vowel.end_s > first / RATE]
        self.update()

    def draw(self, painter: QPainter, look: Colours) -> None:
        px_per_s = self.width() / max(len(self._samples) / RATE, SPAN_S)
        times_s = np.array([(vowel.start_s, vowel.end_s) for vowel in self._vowels]).ravel()
        edges = (times_s - self._first / RATE) * px_per_s
        painter.setFont(font(1.05))
        self._draw_vowels(painter, look, edges)
        self._draw_strokes(painter, look, edges, px_per_s)

    def _draw_vowels(self, painter: QPainter, look: Colours, edges: Floats) -> None:
        """A name is left out where it would overlap another."""
        painter.setPen(QColor(look.accent))
        free_from = -np.inf
        for vowel, (left, right) in zip(self._vowels, edges.reshape(-1, 2).tolist(), strict=True):
            band = QRectF(left, 0, right - left, self.height())
            painter.fillRect(band, faded(look.accent, 0.12))
            half_width = painter.fontMetrics().horizontalAdvance(vowel.label) / 2 + 1
            if band.center().x() - half_width >= free_from:
                free_from = band.center().x() + half_width
                place = band.adjusted(-half_width, 2, half_width, 0)
                painter.drawText(place, Qt.AlignmentFlag.AlignHCenter, vowel.label)

    def _draw_strokes(self, painter: QPainter, look: Colours, edges: Floats, px_per_s: float) -> None:
        """One upright hairline for each of the screen's own pixels."""
        per_stroke = max(1, int(RATE / (px_per_s * self.devicePixelRatioF())))
        # Strokes keep their samples as they scroll, or they would shimmer.
        skipped = -self._first % per_stroke
        times_s, lowest, highest = envelope(self._samples[skipped:], per_stroke)
        top = painter.fontMetrics().height() + 4
        middle, peak = (top + self.height()) / 2, np.abs([lowest, highest]).max(initial=_FAINTEST_PEAK)
        reach = 0.97 * (middle - top) / peak
        xs = (times_s + skipped / RATE) * px_per_s
        tops = middle - reach * highest - 0.5  # a stroke of no length would leave a gap
        strokes = np.column_stack([xs, middle - reach * lowest, xs, tops])
        in_vowel = np.searchsorted(edges, xs) % 2 == 1
        painter.setPen(QPen(QColor(look.line), 0))
        painter.drawLine(QLineF(0, middle, self.width(), middle))
        for colour, chosen in ((look.muted, ~in_vowel), (look.accent, in_vowel)):
            painter.setPen(QPen(QColor(colour), 0))
            painter.drawLines([QLineF(*stroke) for stroke in strokes[chosen].tolist()])
