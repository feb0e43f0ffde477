"""Draws a sound as a phonetician reads it: waveform, spectrogram and tiers, over one time axis.

These are painted directly, since five linked plots would each repaint twice on every scroll.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Floats
from sayso.features.spectrogram import BIN_HZ, NARROW_BAND, WIDE_BAND
from sayso_desktop.theme import Colours, colours, faded, font
from sayso_desktop.view_models.explore import Exploration, overlapping
from sayso_desktop.view_models.times import clock

PITCH_AXIS_HZ = (50, 550)
_CONTOURS_UP_TO_S = 30  # in a longer view, pitch and formants would only be a smear
_SEGMENT_PX = 2  # and so would segments that had less room than this
_MOST_MAGNIFIED = 4  # the waveform of a quiet part, so that one bang does not flatten the rest
_TICKS_S = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800)
_BRIEF_S = 0.08  # classes are spelt out once a phone this short has room for the longest name
_SHORT_NAMES = {"vowel": "V", "semivowel": "S", "nasal": "N"}
_ALIGN = Qt.AlignmentFlag


@dataclass(frozen=True)
class Overlays:
    pitch: bool = True
    formants: bool = True
    narrow_band: bool = False
    full_range: bool = False

    @property
    def top_hz(self) -> int:
        return 8000 if self.full_range else 5000


@cache
def _inks(look: Colours) -> list[int]:
    paper, ink = (np.array(QColor(colour).getRgb()) for colour in (look.card, look.text))
    blends = paper + np.linspace(0, 1, 256)[:, None] ** 1.5 * (ink - paper)
    return [QColor(*blend).rgb() for blend in blends.round().astype(int).tolist()]


class Lanes:
    """Where everything lies in a picture of a given size, and how it is drawn."""

    def __init__(self, exploration: Exploration, overlays: Overlays, size: QRectF, line_px: int) -> None:
        self._exploration, self._overlays, self._look = exploration, overlays, colours()
        self._sound, self._span, self._line_px = exploration.sound, exploration.viewport.span, line_px
        self.area = size.adjusted(3.3 * line_px, 0, -2.2 * line_px, -1.4 * line_px)
        tier_px, gap_px = round(1.6 * line_px), 4
        rest_px = self.area.height() - 2 * tier_px - 3 * gap_px
        self.waveform = self._lane(0, round(0.3 * rest_px))
        self.spectrogram = self._lane(self.waveform.bottom() + gap_px, rest_px - self.waveform.height())
        self.vowels = self._lane(self.spectrogram.bottom() + gap_px, tier_px)
        self.classes = self._lane(self.vowels.bottom() + gap_px, tier_px)

    def x(self, time_s: float) -> float:
        return self.area.left() + (time_s - self._span.start_s) * self.area.width() / self._span.length_s

    def time_s(self, x: float) -> float:
        return self._span.at((x - self.area.left()) / self.area.width())

    def hertz(self, y: float) -> float:
        return (self.spectrogram.bottom() - y) / self.spectrogram.height() * self._overlays.top_hz

    def stretch(self, start_s: float, end_s: float, lane: QRectF) -> QRectF:
        return QRectF(self.x(start_s), lane.top(), self.x(end_s) - self.x(start_s), lane.height())

    def paint(self, painter: QPainter, least_scale: float) -> None:
        """Sound that peaks below `least_scale` is not magnified to fill the picture."""
        scale = max(self._sound.peak, least_scale)
        columns = round(self.area.width() * painter.device().devicePixelRatioF())
        self._axes(painter)
        painter.save()
        painter.setClipRect(self.area)
        self._tier(painter, self.vowels, self._exploration.vowels)
        self._tier(painter, self.classes, self._exploration.classes)
        if len(self._sound.samples):
            self._waveform(painter, columns, scale)
            painter.setClipRect(self.spectrogram)
            self._spectrogram(painter, min(columns, 2000), scale)
            if self._span.length_s <= _CONTOURS_UP_TO_S:
                self._contours(painter)
        painter.restore()

    def _lane(self, top: float, height: float) -> QRectF:
        return QRectF(self.area.left(), top, self.area.width(), height)

    def _xs(self, times_s: Floats) -> Floats:
        return self.x(0) + times_s * (self.area.width() / self._span.length_s)

    def _waveform(self, painter: QPainter, columns: int, scale: float) -> None:
        times_s, lowest, highest = self._sound.outline(self._span, columns)
        peak = max(highest.max(initial=scale / _MOST_MAGNIFIED), -lowest.min(initial=0))
        middle, reach = self.waveform.center().y(), 0.48 * self.waveform.height() / peak
        painter.setPen(QPen(QColor(self._look.edge), 0))
        painter.drawLine(QLineF(self.area.left(), middle, self.area.right(), middle))
        heights = middle - reach * np.column_stack([lowest, highest]).ravel()
        painter.setPen(QPen(QColor(self._look.text), 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._span.length_s * RATE < 2 * columns)
        painter.drawPath(pg.arrayToQPath(self._xs(times_s).repeat(2), heights, finiteCheck=False))

    def _spectrogram(self, painter: QPainter, columns: int, scale: float) -> None:
        window = NARROW_BAND if self._overlays.narrow_band else WIDE_BAND
        covered, shades = self._sound.shades(self._span, columns, window, scale)
        shades = np.ascontiguousarray(shades[round(self._overlays.top_hz / BIN_HZ) :: -1])
        rows, width = shades.shape
        image = QImage(shades.data, width, rows, width, QImage.Format.Format_Indexed8)
        image.setColorTable(_inks(self._look))
        painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(self.stretch(covered.start_s, covered.end_s, self.spectrogram), image)

    def _contours(self, painter: QPainter) -> None:
        times_s, contours = self._sound.contours(self._span)
        xs, pitch, lane = self._xs(times_s), contours[:, 0].astype(float), self.spectrogram
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._overlays.formants:
            heights = lane.bottom() - contours[:, 1:] * (lane.height() / self._overlays.top_hz)
            frames, formants = np.nonzero(np.isfinite(heights) & np.isfinite(pitch)[:, None])
            dot_px = max(2, round(lane.height() / 170)) + (self._span.length_s <= 2)
            painter.setPen(QPen(QColor(self._look.series[1]), dot_px))
            dots = xs[frames], heights[frames, formants].astype(float)
            painter.drawPointsNp(*dots)  # type: ignore[arg-type]  # it takes arrays, whatever its stub says
        if self._overlays.pitch:
            joined = np.flatnonzero(abs(np.diff(np.log(pitch))) < 0.2)  # false across gaps and octave jumps
            ys = np.interp(pitch, PITCH_AXIS_HZ, (lane.bottom(), lane.top()))
            ends = np.column_stack([joined, joined + 1]).ravel()
            path = pg.arrayToQPath(xs[ends], ys[ends], connect="pairs", finiteCheck=False)
            # Hairlines side by side make a line with a halo, far faster than a wide pen does.
            pixel = 1 / painter.device().devicePixelRatioF()
            for colour, shifts in ((self._look.card, (-2, 2)), (self._look.accent, (-1, 0, 1))):
                painter.setPen(QPen(QColor(colour), 0))
                for shift in shifts:
                    painter.drawPath(path.translated(0, shift * max(pixel, 0.75)))

    def _tier(self, painter: QPainter, lane: QRectF, tier: Sequence[Segment]) -> None:
        look, seen, named = self._look, overlapping(tier, self._span), lane is self.vowels
        painter.fillRect(lane, QColor(look.window))
        painter.setFont(font(1.1 if named else 0.85))
        if len(seen) * _SEGMENT_PX > lane.width():
            painter.setPen(look.muted)
            painter.setFont(font(0.85))
            painter.drawText(lane, _ALIGN.AlignCenter, f"Zoom in to see {len(seen):,} segments")
            return
        hues = {"semivowel": look.series[2], "nasal": look.series[3]}
        painter.setPen(look.text)
        width_of, free_from = painter.fontMetrics().horizontalAdvance, 0.0
        roomy = self.x(_BRIEF_S) - self.x(0) > width_of("semivowel")
        for segment in seen:
            box = self.stretch(segment.start_s, segment.end_s, lane).intersected(lane)
            painter.fillRect(box.adjusted(0, 0, -1, 0), faded(hues.get(segment.label, look.accent), 0.3))
            if named:
                shade = self.stretch(segment.start_s, segment.end_s, self.waveform).adjusted(0, 0, -1, 0)
                painter.fillRect(shade, faded(look.accent, 0.14))
            whole = roomy and width_of(segment.label) < box.width()
            name = segment.label if whole else _SHORT_NAMES.get(segment.label, segment.label)
            half_px = width_of(name) / 2
            if box.width() > half_px and box.center().x() - half_px > free_from:
                free_from = box.center().x() + half_px
                painter.drawText(box, _ALIGN.AlignCenter | Qt.TextFlag.TextDontClip, name)

    def _axes(self, painter: QPainter) -> None:
        look, lane = self._look, self.spectrogram
        painter.setFont(font(0.85))
        painter.setPen(look.muted)
        for text, tier in (("Vowels", self.vowels), ("Classes", self.classes)):
            self._beside(painter, text, tier.center().y())
        top_khz = self._overlays.top_hz // 1000
        for khz in range(1, top_khz + 1):
            self._beside(painter, f"{khz} kHz", lane.bottom() - lane.height() * khz / top_khz)
        room_s = self._span.length_s * 5 * self._line_px / self.area.width()
        step_s = next((step for step in _TICKS_S if step >= room_s), 3600)
        decimals = max(0, -int(np.floor(np.log10(step_s))))
        for tick in range(int(np.ceil(self._span.start_s / step_s)), int(self._span.end_s / step_s) + 1):
            x, y, text = self.x(tick * step_s), self.area.bottom(), clock(tick * step_s, decimals)
            painter.drawLine(QLineF(x, y, x, y + 3))
            place = QRectF(x - 50, y + 4, 100, self._line_px)
            painter.drawText(place, _ALIGN.AlignCenter, text)
        if self._overlays.pitch and self._span.length_s <= _CONTOURS_UP_TO_S:
            painter.setPen(look.accent)
            for text, hertz in (("Pitch", 550), *((str(hertz), hertz) for hertz in range(100, 501, 100))):
                y = float(np.interp(hertz, PITCH_AXIS_HZ, (lane.bottom(), lane.top())))
                painter.drawText(QRectF(lane.right() + 6, y - 20, 99, 40), _ALIGN.AlignVCenter, text)

    def _beside(self, painter: QPainter, text: str, y: float) -> None:
        place = QRectF(0, y - 20, self.area.left() - 6, 40)
        painter.drawText(place, _ALIGN.AlignRight | _ALIGN.AlignVCenter, text)
