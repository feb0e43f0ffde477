"""One score of many attempts, oldest first, above or below the threshold that each had to reach."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from sayso.vault.records import Attempt
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.plot import Plot
from sayso_desktop.plots.thinning import distinct
from sayso_desktop.theme import Colours, faded, font
from sayso_desktop.view_models.attempts import OUTCOME_TONES, Series
from sayso_desktop.view_models.numbers import number

_SYMBOLS = {"accept": "o", "reject": "x", "retry": "t1"}
_GRID = 90, 28  # cells across and up, each of which shows one attempt of each outcome at most
_TICK_PX = 110


class AttemptPlot(Plot):
    """Attempts are spaced evenly, or those of one sitting would hide behind each other."""

    picked = Signal(object)  # the Attempt whose mark was clicked

    def __init__(self, score: str) -> None:
        """`score` is "voice" or "words"."""
        super().__init__(f"{score.title()} scores against the threshold, over time", left="", bottom="")
        self.setMinimumHeight(64)
        self._score = score
        self._series = Series([])
        self._marks = {
            outcome: pg.ScatterPlotItem(symbol=each, pen=None) for outcome, each in _SYMBOLS.items()
        }
        self._ring = pg.ScatterPlotItem(size=15, brush=None)
        self._ring.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._threshold = pg.InfiniteLine(0, angle=0)
        self._nothing = pg.TextItem("No scores yet", anchor=(0.5, 0.5))
        self._nothing.setFont(font(0.9))
        for item in (*self._marks.values(), self._threshold, self._ring, self._nothing):
            self.item.addItem(item)
        for marks in self._marks.values():
            marks.sigClicked.connect(self._clicked)
        self.show_series(self._series)

    def recolour(self, look: Colours) -> None:
        for outcome, tone in OUTCOME_TONES.items():
            self._marks[outcome].setBrush(faded(look.of(tone), 0.85))
        self._ring.setPen(scaled_pen(self, look.text, 1.5))
        self._threshold.setPen(scaled_pen(self, look.text, dashed=True))
        self._nothing.setColor(look.muted)

    def show_series(self, series: Series) -> None:
        self._series, margins = series, series.margins[self._score]
        scored = np.isfinite(margins)
        low, high = margins[scored].min(initial=-1), margins[scored].max(initial=1)
        for outcome, marks in self._marks.items():
            own = np.flatnonzero(scored & (series.outcomes == outcome))
            own = own[
                distinct(own.astype(float), margins[own], len(margins) / _GRID[0], (high - low) / _GRID[1])
            ]
            marks.setData(own, margins[own], data=own, size=8 if len(margins) < 200 else 5)
        self._nothing.setVisible(not scored.any())
        self._nothing.setPos((len(margins) - 1) / 2, 0)
        self._threshold.setVisible(bool(scored.any()))
        for side in ("left", "bottom"):
            self.item.showAxis(side, bool(scored.any()))
        ticks = {0: "threshold"} | {
            round(end): number(end, 0, signed=True) for end in (low, high) if abs(end) > (high - low) / 4
        }
        self.item.getAxis("left").setTicks([list(ticks.items()), []])
        room = 0.5 + 0.02 * len(margins), 0.14 * (high - low) + 0.5
        self.item.setRange(
            xRange=(-room[0], len(margins) - 1 + room[0]), yRange=(low - room[1], high + room[1]), padding=0
        )
        self.setAccessibleDescription(series.summary)
        self._date_axis()
        self.ring(None)

    def ring(self, attempt: Attempt | None) -> None:
        places = np.array([self._series.place(attempt)] if attempt else [], int)
        margins = self._series.margins[self._score][places]
        self._ring.setData(places[np.isfinite(margins)], margins[np.isfinite(margins)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._date_axis()

    def _date_axis(self) -> None:
        if not (attempts := self._series.attempts):
            return
        span = attempts[-1].at - attempts[0].at
        style = "%H:%M" if span < timedelta(days=1) else "%d %b" if span < timedelta(days=300) else "%b %Y"
        ticks = max(1, self.width() // _TICK_PX)
        places = (int((tick + 0.5) / ticks * len(attempts)) for tick in range(ticks))
        labelled = {format(attempts[place].at.astimezone(), style): place for place in places}
        self.item.getAxis("bottom").setTicks([[(place, text) for text, place in labelled.items()], []])

    def _clicked(self, _: object, spots: Sequence[Any]) -> None:
        self.picked.emit(self._series.attempts[spots[0].data()])
