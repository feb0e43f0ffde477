"""Draws a sound as a phonetician reads it: waveform, spectrogram and tiers, over one time axis.

One view holds them all and counts in pixels, since linked views would each repaint twice on every scroll.
"""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from sayso.arrays import RATE
from sayso.features.contours import F1, F3, INTENSITY, PITCH, STEP_S
from sayso.features.spectrogram import BIN_HZ, NARROW_BAND, WIDE_BAND
from sayso_desktop.plots.fitted import FittedPlot, Ticks
from sayso_desktop.plots.lanes import Lanes, Overlays
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.tiers import TierBoxes
from sayso_desktop.theme import Colours, colours, font
from sayso_desktop.view_models.explore import Exploration
from sayso_desktop.view_models.times import clock

_CONTOURS_UP_TO_S = 30  # in a longer view, they would only be a smear
_MOST_MAGNIFIED = 4  # the waveform of a quiet part, so that one bang does not flatten the rest
_LEAST_LIVE_SCALE = 0.05  # or the hush before the first word would fill the picture
_LEAST_SCALE = 1e-4
_MOST_COLUMNS = 2000
_TICKS_S = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800)
_PITCH_TICKS_HZ = (100, 200, 400, 800, 300, 150, 600, 70, 250, 500, 125)  # the most wanted first


class SoundPlot(FittedPlot):
    def __init__(self, name: str, exploration: Exploration) -> None:
        super().__init__(name, 180, left="", bottom="")
        self.exploration = exploration
        self.overlays = Overlays()
        self._tiers = TierBoxes(self)
        self._spectrogram = pg.ImageItem(axisOrder="row-major")
        self.box.addItem(self._spectrogram)
        self._waveform, self._intensity = self.add_curve(), self.add_curve(connect="finite")
        self._formants, self._pitch = self.add_curve(connect="pairs"), self.add_curve(connect="pairs")
        self._pitch.opts["antialias"] = True
        self._pitch.setSegmentedLineMode("on")  # a wide, smooth path is slow to stroke whole
        self.view.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.box.invertY()
        self.set_caption_font(font())
        self.item.showAxis("right")
        line_px = self.fontMetrics().height()
        for side, lines in (("left", 4.2), ("right", 2.6)):
            self.item.getAxis(side).setWidth(lines * line_px)
            self.item.getAxis(side).setStyle(tickFont=font(0.85), tickLength=0, textFillLimits=[(0, 1.0)])
        self.item.getAxis("bottom").setHeight(1.3 * line_px)
        self.item.getAxis("bottom").setStyle(hideOverlappingLabels=False)

    @property
    def lanes(self) -> Lanes:
        area = self.box.mapRectToScene(self.box.rect())
        return Lanes(self.exploration, self.overlays, area, self.fontMetrics().height())

    def recolour(self, look: Colours) -> None:
        paper, ink = (np.array(QColor(colour).getRgb())[:3] for colour in (look.card, look.text))
        blends = paper + np.linspace(0, 1, 256)[:, None] ** 1.5 * (ink - paper)
        self._spectrogram.setLookupTable(blends.round().astype(np.uint8))
        self._tiers.recolour(look)
        self._waveform.setPen(look.text)
        self._formants.setPen(scaled_pen(self, look.series[1], 2))
        self._pitch.setPen(scaled_pen(self, look.accent, 2))
        self._pitch.setShadowPen(scaled_pen(self, look.card, 4))
        for side in ("left", "right"):
            self.item.getAxis(side).setPen(None)
        self.item.getAxis("right").setTextPen(look.accent)
        self.redraw()

    def redraw(self) -> None:
        lanes, sound, span = self.lanes, self.exploration.sound, self.exploration.viewport.span
        if not self.isVisible() or lanes.spectrogram.height() < 1 or lanes.area.width() < 1:
            return
        if self.box.viewRect() != lanes.area:
            self.box.setRange(lanes.area, padding=0)
        self.show_captions(self._tiers.show(self.exploration, lanes))
        for item in (self._waveform, self._spectrogram):
            item.setVisible(len(sound.samples) > 0)
        if len(sound.samples):
            scale = max(sound.peak, _LEAST_SCALE if self.isEnabled() else _LEAST_LIVE_SCALE)
            columns = round(lanes.area.width() * self.devicePixelRatioF())
            self._show_waveform(lanes, columns, scale)
            self._show_spectrogram(lanes, min(columns, _MOST_COLUMNS), scale)
        near = span.length_s <= _CONTOURS_UP_TO_S
        self._intensity.setVisible(near and self.overlays.intensity)
        self._formants.setVisible(near and self.overlays.formants)
        self._pitch.setVisible(near and self.overlays.pitch)
        if near:
            self._show_contours(lanes)
        self._show_axes(lanes)

    def _show_waveform(self, lanes: Lanes, columns: int, scale: float) -> None:
        span, lane = self.exploration.viewport.span, lanes.waveform
        times_s, lowest, highest = self.exploration.sound.outline(span, columns)
        peak = max(highest.max(initial=scale / _MOST_MAGNIFIED), -lowest.min(initial=0))
        heights = lane.center().y() - 0.48 * lane.height() / peak * np.column_stack([lowest, highest]).ravel()
        smooth = span.length_s * RATE < 2 * columns
        self._waveform.setData(lanes.x(times_s).repeat(2), heights, antialias=smooth, skipFiniteCheck=True)

    def _show_spectrogram(self, lanes: Lanes, columns: int, scale: float) -> None:
        window, lane = NARROW_BAND if self.overlays.narrow_band else WIDE_BAND, lanes.spectrogram
        covered, shades = self.exploration.sound.shading.shades(
            self.exploration.viewport.span, columns, window, scale
        )
        shades = np.ascontiguousarray(shades[round(self.overlays.top_hz / BIN_HZ) :: -1])
        left, right = lanes.x(covered.start_s), lanes.x(covered.end_s)
        self._spectrogram.setImage(shades, autoLevels=False)
        self._spectrogram.setRect(QRectF(left, lane.top(), right - left, lane.height()))

    def _show_contours(self, lanes: Lanes) -> None:
        times_s, rows = self.exploration.sound.contours(self.exploration.viewport.span)
        xs, pitch, formants = lanes.x(times_s), rows[:, PITCH], rows[:, F1 : F3 + 1]
        step_px = lanes.x(STEP_S) - lanes.x(0.0)
        pen = scaled_pen(
            self, colours().series[2], 2 if step_px > 0.7 else 1
        )  # or it would hide the waveform
        self._intensity.setData(xs, lanes.intensity_y(rows[:, INTENSITY]), pen=pen)
        frames, which = np.nonzero((formants < self.overlays.top_hz) & np.isfinite(pitch)[:, None])
        reach_px = float(np.clip(step_px / 4, 0.5, 3))  # dashes cost less than dots
        dashes = xs[frames, None] + (-reach_px, reach_px)
        self._formants.setData(dashes.ravel(), lanes.frequency_y(formants[frames, which]).repeat(2))
        joined = np.flatnonzero(abs(np.diff(np.log(pitch))) < 0.2)  # false across gaps and leaps
        ends = np.column_stack([joined, joined + 1]).ravel()
        self._pitch.setData(xs[ends], lanes.pitch_y(pitch[ends]))

    def _show_axes(self, lanes: Lanes) -> None:
        span, line_px = self.exploration.viewport.span, self.fontMetrics().height()
        left = [(lane.center().y(), name.capitalize()) for name, lane in lanes.tiers.items()]
        khz_px = lanes.frequency_y(0.0) - lanes.frequency_y(1000.0)
        step = int(np.ceil(line_px / khz_px))
        left += [
            (lanes.frequency_y(1e3 * k), f"{k} kHz") for k in range(step, self.overlays.top_hz // 1000, step)
        ]
        if self._intensity.isVisible():
            left += _apart([(lanes.intensity_y(db), f"{db} dB") for db in (80, 40, 60)], line_px)
        right: Ticks = []
        if self._pitch.isVisible():
            within = self.exploration.ranges.pitch
            marked = [hertz for hertz in _PITCH_TICKS_HZ if within.floor_hz < hertz < within.ceiling_hz]
            heading = lanes.spectrogram.top() - line_px / 2, "Pitch"
            right = _apart(
                [heading, *((lanes.pitch_y(hertz), str(hertz)) for hertz in marked)], 1.2 * line_px
            )
        room_s = span.length_s * 5 * line_px / lanes.area.width()
        step_s = next((step for step in _TICKS_S if step >= room_s), 3600)
        decimals = max(0, -int(np.floor(np.log10(step_s))))
        counts = range(int(np.ceil(span.start_s / step_s)), int(span.end_s / step_s) + 1)
        bottom = [(lanes.x(float(count * step_s)), clock(count * step_s, decimals)) for count in counts]
        for side, ticks in (("left", left), ("right", right), ("bottom", bottom)):
            self.set_ticks(side, ticks)


def _apart(wanted: Ticks, least_px: float) -> Ticks:
    """Those ticks that crowd no earlier one."""
    kept: Ticks = []
    for place, text in wanted:
        if all(abs(place - other) >= least_px for other, _ in kept):
            kept.append((float(place), text))
    return kept
