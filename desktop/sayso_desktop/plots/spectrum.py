"""The spectrum of a stretch of sound: its harmonics, their envelope and the formants that were measured."""

import numpy as np
import pyqtgraph as pg

from sayso.arrays import RATE
from sayso.features.spectrogram import BIN_HZ, NARROW_BAND, WIDE_BAND
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.plot import Plot
from sayso_desktop.theme import Colours, faded, font
from sayso_desktop.view_models.numbers import number
from sayso_desktop.view_models.sound import Sound
from sayso_desktop.view_models.viewport import Span

_RANGE_DB = 60
_ENVELOPE_PERIODS = 1.3  # of the pitch. A longer window would show the harmonics of a high voice.


class Spectrum(Plot):
    def __init__(self) -> None:
        super().__init__("Spectrum of the selection", left="Level (dB)", bottom="Frequency (kHz)")
        self._harmonics = pg.PlotCurveItem(antialias=True, fillLevel=-_RANGE_DB)
        self._envelope = pg.PlotCurveItem(antialias=True)
        self._formants = [
            pg.InfiniteLine(label=f"F{n}", labelOpts={"position": 1 - 0.045 * n}) for n in (1, 2, 3)
        ]
        self._hint = pg.TextItem("Nothing is selected", anchor=(0.5, 0.5))
        self._hint.setFont(font(0.9))
        for item in (self._harmonics, self._envelope, *self._formants, self._hint):
            self.item.addItem(item)
        for line in self._formants:
            line.label.setFont(font(0.85))
        self.item.getAxis("left").setTicks([[(level, number(level, 0)) for level in (0, -20, -40)]])
        self.item.getAxis("bottom").setTicks([[(1000 * khz, str(khz)) for khz in range(9)]])

    def recolour(self, look: Colours) -> None:
        self._harmonics.setPen(faded(look.accent, 0.8))
        self._harmonics.setBrush(faded(look.accent, 0.12))
        self._envelope.setPen(look.text)
        self._hint.setColor(look.muted)
        for line in self._formants:
            line.setPen(scaled_pen(self, look.series[1], dashed=True))
            line.label.setColor(look.series[1])

    def show_span(self, sound: Sound, span: Span | None, top_hz: int) -> None:
        """Levels count from the strongest."""
        self.item.setRange(xRange=(0, top_hz), yRange=(-_RANGE_DB, 12), padding=0)
        for item in (self._harmonics, self._envelope, *self._formants):
            item.setVisible(span is not None)
        self._hint.setPos(top_hz / 2, -_RANGE_DB / 2)
        self._hint.setVisible(span is None)
        if span is None:
            return
        measured = sound.measurement(span)
        blurring = int(np.fmin(WIDE_BAND, _ENVELOPE_PERIODS * RATE / measured.pitch_hz))
        for curve, window in ((self._harmonics, NARROW_BAND), (self._envelope, blurring)):
            levels_db = sound.spectrum_db(span, window)
            curve.setData(BIN_HZ * np.arange(len(levels_db)), (levels_db - levels_db.max()).clip(-_RANGE_DB))
        for line, hertz in zip(self._formants, (measured.f1_hz, measured.f2_hz, measured.f3_hz), strict=True):
            line.setVisible(bool(np.isfinite([hertz, measured.pitch_hz]).all()))
            line.setValue(float(np.nan_to_num(hertz)))
