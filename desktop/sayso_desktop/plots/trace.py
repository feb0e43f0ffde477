"""How the voice score grew as the sentence went on."""

from collections.abc import Sequence

import numpy as np

from sayso_desktop.plots.fitted import FittedPlot
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.theme import colours

_MOST_TICKS = 8


class TracePlot(FittedPlot):
    def __init__(self) -> None:
        super().__init__("Voice score over time", 40, bottom="")
        self._threshold_line, self._curve = self.add_curve(), self.add_curve(antialias=True)
        self.show_trace([], 0)

    def show_trace(self, trace: Sequence[tuple[float, float]], threshold: float) -> None:
        points = np.array(trace).reshape(-1, 2)
        self._points, self._threshold = points[np.isfinite(points).all(axis=1)], threshold
        self.redraw()

    def redraw(self) -> None:
        look, (times_s, scores), threshold = colours(), self._points.T, self._threshold
        end_s = times_s.max(initial=0.9)
        self.box.setXRange(0, end_s, padding=0.03)
        self.box.setYRange(scores.min(initial=threshold - 0.5), scores.max(initial=threshold + 0.5), 0.12)
        seconds = range(1, int(end_s) + 1, 1 + int(end_s) // _MOST_TICKS)
        self.item.getAxis("bottom").setTicks([[(second, f"{second} s") for second in seconds]])
        self._threshold_line.setData(
            [0, end_s], [threshold] * 2, pen=scaled_pen(self, look.text, dashed=True)
        )
        self._threshold_line.setVisible(bool(len(scores)))
        self._curve.setData(times_s, scores, pen=scaled_pen(self, look.accent, 2))
