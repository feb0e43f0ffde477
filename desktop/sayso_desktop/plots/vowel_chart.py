"""Vowels by their first two formants, turned so that the chart lies like the mouth: front at the left."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent

from sayso.arrays import Floats
from sayso.features.formants import CEILING_HZ
from sayso.text.phonemes import IPA, VOWELS
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.plot import Plot
from sayso_desktop.plots.thinning import distinct
from sayso_desktop.theme import Colours, faded, font
from sayso_desktop.view_models.explore import Vowel
from sayso_desktop.view_models.focus import Focus

_CORNERS_HZ = np.array([(700, 220), (2700, 950)])  # F2 and F1 of an adult's vowels
_MOST_RINGED = 30  # more rings would hide the chart, and shrink to dots
_CROWDED_HZ = (200, 45)


class VowelChart(Plot):
    picked = Signal(object)  # the Vowel whose dot was clicked

    def __init__(self) -> None:
        super().__init__(
            "Vowel chart: F1 against F2", left="open · F1 (Hz) · close", bottom="front · F2 (Hz) · back"
        )
        self._vowels: Sequence[Vowel] = ()
        self._points: Floats = np.empty((0, 2))  # F2, F1 of each
        self._dots = pg.ScatterPlotItem(size=6, pen=None)
        self._path = pg.PlotCurveItem(antialias=True)
        self._marked = pg.ScatterPlotItem(brush=None)
        self._marked.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._symbols = {IPA[vowel]: pg.TextItem(IPA[vowel], anchor=(0.5, 0.5)) for vowel in VOWELS}
        for symbol in self._symbols.values():
            symbol.hide()
        for item in (self._dots, self._path, self._marked, *self._symbols.values()):
            self.item.addItem(item)
        self.item.invertX()
        self.item.invertY()
        self._frame(self._points)
        self.item.getAxis("left").setTicks([_ticks(200)])
        self._dots.sigClicked.connect(self._clicked)

    def recolour(self, look: Colours) -> None:
        self._dots.setBrush(faded(look.accent, 0.45))
        self._path.setPen(scaled_pen(self, look.series[1]))
        self._marked.setPen(scaled_pen(self, look.series[1], 2))
        for symbol in self._symbols.values():
            symbol.setColor(look.text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a projector the names must be read from the back of the room."""
        scale = np.clip(self.width() / (14 * self.fontMetrics().height()), 1.25, 2.5)
        for symbol in self._symbols.values():
            symbol.setFont(font(float(scale), QFont.Weight.Medium))
        self._space_ticks()

    def show_vowels(self, vowels: Sequence[Vowel]) -> None:
        """A dot for each vowel, and each name at the median of its dots."""
        if vowels == self._vowels:
            return
        self._vowels = vowels = list(vowels)
        self._points = _points(vowels)
        measured = np.isfinite(self._points).all(axis=1)
        drawn = _worth_drawing(self._points)
        self._dots.setData(*self._points[drawn].T, data=drawn)
        labels = np.array([vowel.label for vowel in vowels], str)
        placed = np.empty((0, 2))
        for name, symbol in self._symbols.items():
            own = self._points[measured & (labels == name)]
            symbol.setVisible(len(own) > 0)
            if len(own):
                middle = np.median(own, axis=0)
                near = placed[(abs(placed - middle) < _CROWDED_HZ).all(axis=1)]
                # A name that would cover another stands just above or below its place.
                symbol.setAnchor(
                    (0.5, 0.5 + 0.55 * np.copysign(1, near[0, 1] - middle[1]) if len(near) else 0.5)
                )
                symbol.setPos(*middle)
                placed = np.vstack([placed, middle])
        self._frame(self._points[measured])

    def mark(self, focus: Focus | None) -> None:
        """Ring the vowels in focus, and trace the path of their formants."""
        points, path_hz = _points(focus.vowels if focus else ()), focus.path_hz if focus else np.empty((0, 2))
        size = 13 if len(points) <= _MOST_RINGED else 2
        self._marked.setData(*points[_worth_drawing(points)].T, size=size)
        self._path.setData(path_hz[:, 1], path_hz[:, 0], connect="finite")

    def _frame(self, points: Floats) -> None:
        """The axes are the same for most speakers, so that they can be compared, and grow for the rest."""
        ends = np.quantile(points, (0.01, 0.99), axis=0, method="nearest") if len(points) else points
        low, high = np.sort(np.vstack([_CORNERS_HZ, ends]), axis=0)[[0, -1]]
        self.item.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0.06)
        self._space_ticks()

    def _space_ticks(self) -> None:
        label_px, (low, high) = self.fontMetrics().horizontalAdvance("0000"), self.item.viewRange()[0]
        axis_px = self.width() - 2 * label_px
        self.item.getAxis("bottom").setTicks(
            [_ticks(500 if axis_px * 500 / (high - low) > label_px else 1000)]
        )

    def _clicked(self, _: object, spots: Sequence[Any]) -> None:
        self.picked.emit(self._vowels[spots[0].data()])


def _ticks(step_hz: int) -> list[tuple[int, str]]:
    return [(hertz, str(hertz)) for hertz in range(step_hz, CEILING_HZ, step_hz)]


def _points(vowels: Sequence[Vowel]) -> Floats:
    return np.array([(vowel.measured.f2_hz, vowel.measured.f1_hz) for vowel in vowels]).reshape(-1, 2)


def _worth_drawing(points: Floats) -> list[int]:
    measured = np.flatnonzero(np.isfinite(points).all(axis=1))
    return list(measured[distinct(points[measured, 0], points[measured, 1], 30, 10)])
