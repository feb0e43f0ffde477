"""Detection error trade-off curves, with a dot for the threshold in hand."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Signal

from sayso.arrays import Floats
from sayso.evaluation.metrics import DET_TICKS, deviates
from sayso_desktop.plots.dragging import DraggedPlot
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.theme import Colours, faded
from sayso_desktop.view_models.tradeoff import TradeOff

_TRIED = 400  # thresholds among which a drag picks the nearest


class DetPlot(DraggedPlot):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__("Detection error trade-off", left="Right refused (%)", bottom="Wrong accepted (%)")
        self._trade_off: TradeOff | None = None
        self._equal = pg.PlotCurveItem()
        self._others = pg.PlotCurveItem(antialias=True)
        self._curve = pg.PlotCurveItem(antialias=True)
        self._dot = pg.ScatterPlotItem(size=12, antialias=True)
        for item in (self._equal, self._others, self._curve, self._dot):
            self.item.addItem(item)
        self.item.showGrid(x=True, y=True, alpha=0.25)

    def recolour(self, look: Colours) -> None:
        self._equal.setPen(look.line)
        self._others.setPen(scaled_pen(self, faded(look.muted, 0.5)))
        self._curve.setPen(scaled_pen(self, look.accent, 2))
        self._dot.setBrush(look.text)
        self._dot.setPen(look.card)

    def show_trade_off(self, trade_off: TradeOff, others: Sequence[TradeOff]) -> None:
        """The `others` lie faintly behind it."""
        self._trade_off = trade_off
        self._set_axes()
        self._curve.setData(*_on_plot(np.array(trade_off.det)))
        apart = [np.pad(other.det, ((0, 0), (0, 1)), constant_values=np.nan) for other in others]
        self._others.setData(*_on_plot(np.hstack([np.empty((2, 0)), *apart])), connect="finite")

    def show_threshold(self, threshold: float) -> None:
        self._dot.setData(*self._places(np.array([threshold])).T)

    def dragged(self, to: QPointF) -> None:
        assert self._trade_off is not None
        thresholds = np.linspace(self._trade_off.edges[0], self._trade_off.edges[-1], _TRIED)
        distances = np.hypot(*(self._places(thresholds) - (to.x(), to.y())).T)
        self.moved.emit(float(thresholds[distances.argmin()]))

    def _places(self, thresholds: Floats) -> Floats:
        assert self._trade_off is not None
        rates = np.array([self._trade_off.curve.at(threshold)[::-1] for threshold in thresholds])
        return _on_plot(deviates(rates))

    def _set_axes(self) -> None:
        """Not done sooner, since the scale needs scipy, which is slow to load."""
        places, texts = deviates(DET_TICKS), [f"{100 * share:g}" for share in DET_TICKS]
        texts[0], texts[-1] = f"≤{texts[0]}", f"≥{texts[-1]}"
        for side in ("left", "bottom"):
            self.item.getAxis(side).setTicks([list(zip(places, texts, strict=True)), []])
        ends = places[[0, -1]]
        self._equal.setData(ends, ends)
        self.item.setRange(xRange=ends, yRange=ends, padding=0.08)


def _on_plot(places: Floats) -> Floats:
    """A rate beyond the axes is drawn at their end."""
    return np.asarray(places.clip(*deviates([DET_TICKS[0], DET_TICKS[-1]])))
