"""One score against its threshold, over the distributions of non-target and target scores."""

import numpy as np
import pyqtgraph as pg

from sayso.decision.verdict import Gaussian, Score
from sayso_desktop.plots.fitted import Caption, FittedPlot
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.theme import colours, faded

_TOP = 1.5  # of the plot, in heights of a bell, to leave room for the captions
_STEPS = np.linspace(-3, 3, 61)  # deviations from a bell's mean
_SKETCH = Score(0, 0, Gaussian(3, 1), Gaussian(-3, 1))  # drawn faintly where there is no score
_MARGIN = 0.03  # of the width
_MARKER_HEIGHT = 0.6


class ScorePlot(FittedPlot):
    def __init__(self, name: str, nontarget: str, target: str) -> None:
        """`nontarget` and `target` caption the two bells."""
        super().__init__(name, 33)
        self._names = nontarget, target
        self._bells = [self.add_curve(fillLevel=0, antialias=True) for _ in self._names]
        self._threshold, self._stem = self.add_curve(), self.add_curve()
        self._marker = pg.ScatterPlotItem(size=13, pen=None)
        self.box.addItem(self._marker)
        self.show_score(None)

    def show_score(self, score: Score | None) -> None:
        self._score = score if score and np.isfinite([score.value, score.threshold]).all() else _SKETCH
        self.redraw()

    def redraw(self) -> None:
        look, score = colours(), self._score
        bells = [each.mean + _STEPS * each.deviation for each in (score.nontarget, score.target)]
        shown = np.concatenate([*bells, [score.threshold, score.value]])
        ends, inks = (shown.min(), shown.max()), (look.muted, look.accent)
        self.box.setXRange(*ends, padding=_MARGIN)
        self.box.setYRange(-0.03, _TOP, padding=0)
        self.box.childGroup.setOpacity(0.3 if score is _SKETCH else 1)
        for curve, xs, ink in zip(self._bells, bells, inks, strict=True):
            curve.setData(xs, np.exp(-0.5 * _STEPS**2), pen=faded(ink, 0.7), brush=faded(ink, 0.16))
        self.show_captions(
            Caption(ends[side], _TOP, self._names[side], inks[side], (side, 0)) for side in (0, 1)
        )
        self._threshold.setData(
            [score.threshold] * 2, [0, _TOP], pen=scaled_pen(self, look.text, dashed=True)
        )
        # A dot or a cross, so that colour is not all that tells them apart.
        colour, symbol = (look.good, "o") if score.passed else (look.bad, "x")
        self._stem.setData([score.value] * 2, [0, _MARKER_HEIGHT], pen=scaled_pen(self, colour, 2))
        self._marker.setData([score.value], [_MARKER_HEIGHT], symbol=symbol, brush=colour)
        for item in (self._stem, self._marker):
            item.setVisible(score is not _SKETCH)
