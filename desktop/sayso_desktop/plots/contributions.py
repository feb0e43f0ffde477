"""What each scorer added to the voice score, as bars that each begin where the last one ended."""

from collections.abc import Sequence

import numpy as np

from sayso.decision.verdict import Score
from sayso_desktop.plots.fitted import Caption, FittedPlot
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.theme import colours
from sayso_desktop.view_models.evidence import Contribution
from sayso_desktop.view_models.numbers import number

_GAP_PX = 10
_LEAST_BARS_PX = 40


class ContributionPlot(FittedPlot):
    def __init__(self) -> None:
        super().__init__("What each method added to the voice score", 104)
        self.box.invertY()
        self._zero, self._bars, self._threshold = self.add_curve(), self.add_bars(), self.add_curve()
        self.show_contributions([], None)

    def show_contributions(self, steps: Sequence[Contribution], voice: Score | None) -> None:
        self.rows: list[Contribution] = []
        self._voice = voice
        if steps and voice and np.isfinite([steps[-1].end, voice.threshold]).all():
            self.rows = [*steps, Contribution("Voice score", 0, steps[-1].end)]
        self._amounts = [number(row.end - row.start, signed=row is not self.rows[-1]) for row in self.rows]
        self.setAccessibleDescription(
            ", ".join(f"{row.label} {amount}" for row, amount in zip(self.rows, self._amounts, strict=True))
        )
        self.redraw()

    def redraw(self) -> None:
        look, rows, voice = colours(), self.rows, self._voice
        for item in (self._zero, self._bars, self._threshold):
            item.setVisible(bool(rows))
        if not rows or voice is None:
            self.box.setRange(xRange=(-1, 1), yRange=(-1, 1))
            self.show_captions([Caption(0, 0, "What each method adds to the voice score.", look.muted)])
            return
        starts, ends = np.array([(row.start, row.end) for row in rows]).T
        least, most = min(0, voice.threshold, ends.min()), max(0, voice.threshold, ends.max())
        labels_px, amounts_px = (
            max(map(self.metrics.horizontalAdvance, texts)) + _GAP_PX
            for texts in ([row.label for row in rows], self._amounts)
        )
        bars_px = max(self.box.width() - labels_px - amounts_px - _GAP_PX, _LEAST_BARS_PX)
        per_px = max(most - least, 1) / bars_px
        left, top, bottom = least - (labels_px + amounts_px) * per_px, -0.5, len(rows) + 0.4
        self.box.setRange(xRange=(left, left + self.box.width() * per_px), yRange=(top, bottom), padding=0)
        inks = [look.good if row.end >= row.start else look.bad for row in rows[:-1]] + [look.accent]
        places = np.arange(len(rows))
        self._bars.setOpts(x0=starts, x1=ends, y0=places - 0.3, y1=places + 0.3, brushes=inks)
        heights = [top, len(rows) - 0.5]
        self._zero.setData([0, 0], heights, pen=scaled_pen(self, look.edge))
        self._threshold.setData([voice.threshold] * 2, heights, pen=scaled_pen(self, look.text, dashed=True))
        needs, along = f"needs {number(voice.threshold)}", (voice.threshold - least) / (per_px * bars_px)
        captions = [Caption(voice.threshold, heights[1], needs, look.muted, (along, 0))]
        for place, (row, amount, ink) in enumerate(zip(rows, self._amounts, inks, strict=True)):
            captions.append(Caption(left, place, row.label, ink if row is rows[-1] else look.text, (0, 0.5)))
            captions.append(Caption(least - _GAP_PX * per_px, place, amount, ink, (1, 0.5)))
        self.show_captions(captions)
