"""Vowels by their first two formants, turned so that the chart lies like the mouth: front at the left."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont

from sayso.arrays import RATE, Floats
from sayso.text.phonemes import IPA, VOWELS
from sayso_desktop.plots.fitted import Caption, FittedPlot, Ticks
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.thinning import distinct
from sayso_desktop.theme import Colours, colours, faded, font
from sayso_desktop.view_models.explore import Vowel, is_doubtful
from sayso_desktop.view_models.focus import Focus
from sayso_desktop.view_models.placing import place_labels
from sayso_desktop.view_models.reference_vowels import OUTLINE

_CORNERS_HZ = np.array([(700, 220), (2700, 950)])  # F2 and F1 of an adult's vowels
_HIGHEST_F1_HZ = 1300  # above it, and far above the voice's other vowels, F2 was taken for F1
_MOST_RINGED = 30  # more rings would hide the chart, and shrink to dots
_CROWD = 60  # dots. More are drawn smaller and paler, so that the names can be read over them.
_LEADER = 1.1  # label heights from its place, beyond which a line joins the two
_TITLED_LINES = 12  # of text: a lower chart has no room for the titles of its axes
_NOWHERE = np.empty((0, 2))


class _Dots(pg.ScatterPlotItem):  # type: ignore[misc]
    """One recording's vowels. A doubtful one is hollow."""

    def __init__(self, symbol: str) -> None:
        super().__init__(symbol=symbol)
        self.vowels: Sequence[Vowel] = ()
        self.drawn: Floats = _NOWHERE

    def show_vowels(self, colour: str, size_px: float) -> None:
        points = _points(self.vowels)
        indices = _worth_drawing(points)
        self.drawn, fills = points[indices], (pg.mkBrush(faded(colour, 0.6)), pg.mkBrush(None))
        brushes = [fills[is_doubtful(self.vowels[index])] for index in indices]
        room = float(np.clip(np.sqrt(_CROWD / max(len(indices), 1)), 0.25, 1))
        self.setOpacity(room)
        size_px *= np.sqrt(room)
        self.setData(*self.drawn.T, data=indices, size=size_px, pen=pg.mkPen(colour), brush=brushes)

    def names(self, colour: str) -> Iterator[Caption]:
        """Each name at the median of its sure dots, or with a question mark if it has none."""
        points, labels = _points(self.vowels), np.array([vowel.label for vowel in self.vowels], str)
        sure = np.array([not is_doubtful(vowel) for vowel in self.vowels], bool)
        measured = np.isfinite(points).all(axis=1)
        for name in map(IPA.__getitem__, VOWELS):
            own = measured & (labels == name)
            counted, mark = (own & sure, "") if (own & sure).any() else (own, "?")
            if counted.any():
                f2_hz, f1_hz = np.median(points[counted], axis=0)
                yield Caption(f2_hz, f1_hz, name + mark, colour)


class VowelChart(FittedPlot):
    picked = Signal(object)  # the Vowel whose dot was clicked

    def __init__(self) -> None:
        super().__init__(
            "Vowel chart: F1 against F2", 100, left="open · F1 (Hz) · close", bottom="front · F2 (Hz) · back"
        )
        self._reference: Mapping[str, tuple[int, int]] = {}
        self._extent: Floats = _CORNERS_HZ
        self._names: list[Caption] = []
        self._marks: object = None
        self._outline, self._leaders = (
            self.add_curve(antialias=True),
            self.add_curve(connect="pairs", antialias=True),
        )
        self._means = pg.ScatterPlotItem(symbol="+", pen=None)
        self._other, self._own = _Dots("t1"), _Dots("o")
        self._marked = pg.ScatterPlotItem(brush=None)
        for item in (self._means, self._other, self._own, self._marked):
            self.box.addItem(item)
            if item is not self._own:
                item.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._path = self.add_curve(antialias=True, connect="finite")
        self._path.setSegmentedLineMode("on")  # a wide, smooth path is slow to stroke whole
        self.box.invertX()
        self.box.invertY()
        self._own.sigClicked.connect(self._clicked)

    def show_vowels(
        self, own: Sequence[Vowel], other: Sequence[Vowel], reference: Mapping[str, tuple[int, int]]
    ) -> None:
        """`other` is a second recording's, and `reference` has the F1 and F2 of each name."""
        shown = list(own), other, reference
        if shown != (self._own.vowels, self._other.vowels, self._reference):
            self._own.vowels, self._other.vowels, self._reference = shown
            self.redraw()

    def mark(self, focus: Focus | None) -> None:
        """Ring the vowels in focus, and trace the path of their formants."""
        points, path_hz = _points(focus.vowels if focus else ()), focus.path_hz if focus else _NOWHERE
        points = points[_worth_drawing(points)]
        size_px = 2.2 * self._dot_px if len(points) <= _MOST_RINGED else 2
        if (marks := (points.tobytes(), path_hz.tobytes(), size_px)) != self._marks:  # or it would repaint
            self._marks = marks
            self._marked.setData(*points.T, size=size_px)
            self._path.setData(path_hz[:, 1], path_hz[:, 0])
        passing = focus is not None and focus.is_live and (points[:, 1] > _HIGHEST_F1_HZ).any()
        if len(points) == 1 and not passing and (points.clip(*self._extent) != points).any():
            self._frame(np.vstack([self._extent, points]))

    def recolour(self, look: Colours) -> None:
        self._outline.setPen(scaled_pen(self, look.edge, dashed=True))
        self._leaders.setPen(scaled_pen(self, look.edge))
        self._means.setBrush(look.muted)
        self._path.setPen(scaled_pen(self, look.series[1], 2))
        self._marked.setPen(scaled_pen(self, look.series[1], 2))
        self.redraw()

    def redraw(self) -> None:
        look = colours()
        titled = self.height() > _TITLED_LINES * self.fontMetrics().height()
        for axis in map(self.item.getAxis, ("left", "bottom")):
            if axis.label.isVisible() != titled:
                axis.showLabel(titled)
        self.set_caption_font(font(self._magnification, QFont.Weight.Medium))
        self._own.show_vowels(look.accent, self._dot_px)
        self._other.show_vowels(look.good, 1.15 * self._dot_px)
        means = np.array([*self._reference.values()], float).reshape(-1, 2)[:, ::-1]
        self._means.setData(*means.T, size=1.3 * self._dot_px)
        corners = np.array([self._reference[name] for name in OUTLINE if self._reference]).reshape(-1, 2)
        self._outline.setData(corners[:, 1], corners[:, 0])
        self._names = [
            *self._own.names(look.accent if self._other.vowels or self._reference else look.text),
            *self._other.names(look.good),
            *(Caption(f2_hz, f1_hz, name, look.muted) for name, (f1_hz, f2_hz) in self._reference.items()),
        ]
        self._frame(np.vstack([_CORNERS_HZ, means, *map(_bulk, (self._own.vowels, self._other.vowels))]))

    @property
    def _magnification(self) -> float:
        """On a projector the chart must be read from the back of the room."""
        side_px = min(self.width(), self.height())
        return float(np.clip(side_px / (17 * self.fontMetrics().height()), 1.0, 2.5))

    @property
    def _dot_px(self) -> float:
        return 2 + 4 * self._magnification

    def _frame(self, points: Floats) -> None:
        """The axes are the same for most speakers, so that they can be compared, and grow for the rest."""
        self._extent = low, high = np.sort(points, axis=0)[[0, -1]]
        self.box.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0.06)
        (left, right), (top, bottom) = self.box.viewRange()
        room_px = np.maximum([self.box.width(), self.box.height()], 1)
        px_per_hz = room_px / (right - left, bottom - top)
        label_px = self.fontMetrics().horizontalAdvance("00000")
        self.set_ticks("bottom", _ticks((250, 500, 1000, 2000), label_px / px_per_hz[0]))
        self.set_ticks("left", _ticks((100, 200, 400, 1000), 0.6 * label_px / px_per_hz[1]))
        self._place_names(np.array([left, top]), px_per_hz, room_px)

    def _place_names(self, origin: Floats, px_per_hz: Floats, room_px: Floats) -> None:
        wanted = np.array([name[:2] for name in self._names], float).reshape(-1, 2)
        line_px = self.metrics.height()
        sizes = np.array([(self.metrics.horizontalAdvance(name.text) + 4, line_px) for name in self._names])
        drawn = [dots.drawn for dots in (self._own, self._other) if len(dots.drawn) <= 2 * _CROWD]
        dots = np.vstack([np.column_stack(self._means.getData()), *drawn])
        wanted_px, dots_px = (wanted - origin) * px_per_hz, (dots - origin) * px_per_hz
        placed_px = place_labels(wanted_px, sizes, room_px, dots_px, 0.7 * self._dot_px)
        placed = origin + placed_px / px_per_hz
        self.show_captions(
            name._replace(x=x, y=y)
            for name, (x, y) in zip(self._names, placed, strict=True)
            if np.isfinite(x)
        )
        away_px = np.hypot(*((placed - wanted) * px_per_hz).T)
        far = away_px > _LEADER * line_px
        ends = wanted[far] + (placed - wanted)[far] * (1 - 0.45 * line_px / away_px[far, None])
        self._leaders.setData(*np.hstack([wanted[far], ends]).reshape(-1, 2).T)

    def _clicked(self, _: object, spots: Sequence[Any]) -> None:
        self.picked.emit(self._own.vowels[spots[0].data()])


def _ticks(steps_hz: Sequence[int], least_hz: float) -> Ticks:
    step_hz = next((step for step in steps_hz if step >= least_hz), steps_hz[-1])
    return [(hertz, str(hertz)) for hertz in range(step_hz, RATE // 2, step_hz)]


def _points(vowels: Sequence[Vowel]) -> Floats:
    return np.array([(vowel.measured.f2_hz, vowel.measured.f1_hz) for vowel in vowels]).reshape(-1, 2)


def _bulk(vowels: Sequence[Vowel]) -> Floats:
    """The corners of a box around all but the stray ones."""
    points = _points(vowels)
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return points
    points = points[points[:, 1] <= max(_HIGHEST_F1_HZ, 2 * float(np.median(points[:, 1])))]
    return np.quantile(points, (0.01, 0.99), axis=0, method="nearest")


def _worth_drawing(points: Floats) -> list[int]:
    measured = np.flatnonzero(np.isfinite(points).all(axis=1))
    return list(measured[distinct(points[measured, 0], points[measured, 1], 30, 10)])
