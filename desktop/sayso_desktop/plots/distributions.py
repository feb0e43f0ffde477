"""Target scores above a line and non-target ones below it, parted by a threshold that can be dragged."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from sayso_desktop.plots.dragging import DraggedPlot
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.theme import Colours, faded, font
from sayso_desktop.view_models.tradeoff import TradeOff

_TOP = 1.35
_KEY_STEPS = 200  # presses from one end to the other


class Distributions(DraggedPlot):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__("Score distributions, with a threshold to drag", bottom="Score")
        self.setAccessibleDescription("Left and Right move the threshold.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._ends = (0.0, 1.0)
        self._trade_off: TradeOff | None = None
        # Target trials and then non-target ones: all of each, and over that the part that is in error.
        self._shapes = [pg.PlotCurveItem(stepMode="center", fillLevel=0, x=[0, 1], y=[0]) for _ in range(4)]
        self._captions = [pg.TextItem(anchor=corner) for corner in ((0, 0), (1, 1))]
        self._line = pg.InfiniteLine()
        self._line.addMarker("<|>", position=0.9, size=11)
        for item in (*self._shapes, *self._captions, self._line):
            self.item.addItem(item)
        for caption in self._captions:
            caption.setFont(font(0.9))

    def recolour(self, look: Colours) -> None:
        for place, colour in enumerate((look.accent, look.series[1])):
            whole, mistaken = self._shapes[place], self._shapes[place + 2]
            whole.setPen(scaled_pen(self, colour))
            whole.setBrush(faded(colour, 0.2))
            mistaken.setPen(None)
            mistaken.setBrush(faded(colour, 0.85))
            self._captions[place].setColor(colour)
        self._line.setPen(scaled_pen(self, look.text, 2))

    def show_trade_off(self, trade_off: TradeOff, target: str, nontarget: str) -> None:
        self._trade_off, self._ends = trade_off, (trade_off.edges[0], trade_off.edges[-1])
        for shape, heights, sign in zip(self._shapes, trade_off.heights, (1, -1), strict=False):
            shape.setData(trade_off.edges, sign * heights)
        corners = (self._ends[0], _TOP), (self._ends[1], -_TOP)
        for caption, text, corner in zip(self._captions, (target, nontarget), corners, strict=True):
            caption.setText(text)
            caption.setPos(*corner)
        self.item.setRange(xRange=self._ends, yRange=(-_TOP, _TOP), padding=0)

    def show_threshold(self, threshold: float) -> None:
        assert self._trade_off is not None
        edges, (target, nontarget) = self._trade_off.edges, self._trade_off.heights
        self._line.setValue(threshold)
        self._shapes[2].setData(np.minimum(edges, threshold), target * (edges[:-1] < threshold))
        self._shapes[3].setData(np.maximum(edges, threshold), -nontarget * (edges[1:] > threshold))

    def dragged(self, to: QPointF) -> None:
        self.setFocus()
        self._move(to.x())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        steps: dict[int, int] = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_PageDown: -10,
            key.Key_PageUp: 10,
        }
        if event.key() in steps:
            self._move(self._line.value() + steps[event.key()] * (self._ends[1] - self._ends[0]) / _KEY_STEPS)
        else:
            super().keyPressEvent(event)

    def _move(self, threshold: float) -> None:
        self.moved.emit(float(np.clip(threshold, *self._ends)))
