"""The likeliest people as bars, against the threshold that one of them must pass."""

import numpy as np
from PySide6.QtCore import Qt

from sayso.decision.verdict import Candidate, Ranking
from sayso_desktop.plots.fitted import Caption, FittedPlot
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.theme import colours, faded

ROWS = 5
_FEWEST_ROWS = 3  # so that one person's bar does not fill the plot
_NAME_PX = 120
_STEP = 5  # the axis ends on multiples of this, which keeps it still while the bars move


class RankingPlot(FittedPlot):
    def __init__(self) -> None:
        super().__init__("People ranked by voice score", 90, left="", bottom="")
        self.box.invertY()
        self.item.getAxis("bottom").setStyle(maxTickLevel=0)
        self._bars, self._threshold = self.add_bars(), self.add_curve()
        self.show_ranking(None)

    def show_ranking(self, ranking: Ranking | None) -> None:
        self._ranking = ranking
        candidates = () if ranking is None else ranking.candidates
        self._shown: list[Candidate] = [each for each in candidates if np.isfinite(each.score)][:ROWS]
        self.setAccessibleDescription(", ".join(f"{each.name} {each.score:.1f}" for each in self._shown))
        names = [
            self.metrics.elidedText(each.name, Qt.TextElideMode.ElideRight, _NAME_PX) for each in self._shown
        ]
        self.item.getAxis("left").setTicks([list(enumerate(names))])
        self.item.getAxis("left").setWidth(max(map(self.metrics.horizontalAdvance, names), default=0) + 16)
        for side in ("left", "bottom"):
            self.item.showAxis(side, bool(names))
        self.redraw()

    def redraw(self) -> None:
        look, ranking = colours(), self._ranking
        for item in (self._bars, self._threshold):
            item.setVisible(bool(self._shown))
        if ranking is None or not self._shown:
            self.box.setRange(xRange=(-1, 1), yRange=(-1, 1))
            self.show_captions([Caption(0, 0, "They appear here as you speak.", look.muted)])
            return
        scores, threshold = [each.score for each in self._shown], ranking.threshold
        least = _STEP * ((min(threshold, *scores) - 1) // _STEP)
        most = _STEP * ((max(threshold + 2, *scores) + 3) // _STEP + 1)
        top, bottom = -1.2, max(len(scores), _FEWEST_ROWS) - 0.5
        self.box.setRange(xRange=(least, most), yRange=(top, bottom), padding=0)
        brushes = [
            look.good if each.name == ranking.name else faded(look.muted, 0.45) for each in self._shown
        ]
        rows = np.arange(len(scores))
        self._bars.setOpts(x0=least, x1=scores, y0=rows - 0.28, y1=rows + 0.28, brushes=brushes)
        self._threshold.setData([threshold] * 2, [top, bottom], pen=scaled_pen(self, look.text, dashed=True))
        self.show_captions([Caption(threshold, top, "  threshold", look.muted, (0, 0))])
