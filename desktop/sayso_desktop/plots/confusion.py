"""Who was taken for whom: a row for each speaker, shaded by the share of their recordings."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QFontMetrics, QResizeEvent

from sayso.arrays import Ints
from sayso.evaluation.scores import most_confused
from sayso.evaluation.tables import shortened
from sayso.text.phrases import counted
from sayso_desktop.plots.plot import Plot
from sayso_desktop.theme import Colours, colours, font

_FAINTEST, _STRONGEST = 0.25, 0.55  # the counts on top stay readable
_NAMES_PX = 140  # the most that the left axis takes


class Confusion(Plot):
    """Where not everyone fits with a name and counts, it shows those who were confused most."""

    described = Signal(str)  # whom it shows

    def __init__(self) -> None:
        super().__init__("Confusion matrix", left="Who spoke", bottom="Who scored best")
        self.setMinimumSize(220, 150)
        self._speakers: Sequence[str] = ()
        self._counts: Ints = np.zeros((0, 0), int)
        self._cells = pg.ImageItem(axisOrder="row-major", levels=(0, 255))
        self._numbers: list[pg.TextItem] = []
        self.item.addItem(self._cells)
        self.item.invertY()
        for side in ("left", "bottom"):
            self.item.getAxis(side).setStyle(tickLength=0, textFillLimits=[(0, np.inf)])

    def show_counts(self, speakers: Sequence[str], counts: Ints) -> None:
        """`counts` is (speaking, named)."""
        self._speakers, self._counts = speakers, counts
        self.setAccessibleDescription(f"{counted(int(counts.sum() - counts.trace()), 'recording')} misnamed")
        self.recolour(colours())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.recolour(colours())

    def recolour(self, look: Colours) -> None:
        if not self._speakers:
            return
        metrics = QFontMetrics(font(0.85))
        across_px, line_px = self.width() - _NAMES_PX, metrics.height() + 3
        cell_px = max(metrics.horizontalAdvance(str(max(self._counts.max(), 99))) + 8, line_px)
        shown = most_confused(self._counts, max(2, min(across_px // cell_px, self.height() // line_px - 3)))
        names = [shortened(self._speakers[at]) for at in shown]
        below = names
        if len(names) * (max(map(metrics.horizontalAdvance, names)) + 8) > across_px:
            below = [str(number) for number in range(1, len(names) + 1)]
            names = [f"{name} · {number}" for name, number in zip(names, below, strict=True)]
        for side, texts in (("left", names), ("bottom", below)):
            self.item.getAxis(side).setTicks([[(at + 0.5, text) for at, text in enumerate(texts)], []])
        self.item.getAxis("left").setWidth(max(map(metrics.horizontalAdvance, names)) + line_px + 14)
        self._fill(self._counts[np.ix_(shown, shown)], self._counts.sum(axis=1)[shown], look)
        self.item.setRange(xRange=(0, len(shown)), yRange=(0, len(shown)), padding=0)
        first = ", chosen by their errors" if self._counts.sum() > self._counts.trace() else ", none confused"
        part = f"{len(shown)} of {len(self._speakers):,} speakers{first}"
        self.described.emit(part if len(shown) < len(self._speakers) else "")

    def _fill(self, counts: Ints, totals: Ints, look: Colours) -> None:
        picture = np.zeros((*counts.shape, 4), np.uint8)
        cells = np.argwhere(counts).tolist()
        while len(self._numbers) < len(cells):
            self._numbers.append(number := pg.TextItem(anchor=(0.5, 0.5)))
            number.setFont(font(0.85))
            self.item.addItem(number)
        for number in self._numbers[len(cells) :]:
            number.hide()
        for (row, column), number in zip(cells, self._numbers, strict=False):
            colour = QColor(look.accent if row == column else look.bad)
            colour.setAlphaF(_FAINTEST + (_STRONGEST - _FAINTEST) * counts[row, column] / totals[row])
            picture[row, column] = np.array(colour.getRgb())
            number.setText(str(counts[row, column]), look.text)
            number.setPos(column + 0.5, row + 0.5)
            number.show()
        self._cells.setImage(picture, autoLevels=False)
