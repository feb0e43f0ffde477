"""The base of the small plots around a verdict, which fill their room and place their own captions."""

from collections.abc import Iterable
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QSizePolicy

from sayso_desktop.plots.plot import Plot
from sayso_desktop.theme import Colours, font

Ticks = list[tuple[float, str]]


class Caption(NamedTuple):
    x: float
    y: float
    text: str
    colour: str
    anchor: tuple[float, float] = (0.5, 0.5)  # the share of its width and height that lies left and above


class _Bars(pg.BarGraphItem):  # type: ignore[misc]
    def pixelPadding(self) -> int:
        return 0  # they have no outline, and finding the size of a pixel for one is slow


class FittedPlot(Plot):
    """`redraw` is called whenever the size or the theme changes. Call it too when the data do."""

    def __init__(
        self, name: str, least_height_px: int, *, left: str | None = None, bottom: str | None = None
    ) -> None:
        super().__init__(name, left=left, bottom=bottom)
        self.setMinimumHeight(least_height_px)
        self.view.setMinimumSize(1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.item.layout.setContentsMargins(0, 0, 0, 0)
        self.box = self.item.getViewBox()
        self.box.disableAutoRange()
        self.box.sigResized.connect(self.redraw)
        self._captions: list[pg.TextItem] = []  # reused, since making one costs as much as a frame
        self._ticks: dict[str, Ticks] = {}
        self._font = font(0.85)
        self.metrics = QFontMetricsF(self._font)

    def redraw(self) -> None:
        raise NotImplementedError

    def recolour(self, look: Colours) -> None:
        self.redraw()

    def set_caption_font(self, caption_font: QFont) -> None:
        if caption_font != self._font:
            self._font, self.metrics = caption_font, QFontMetricsF(caption_font)
            for item in self._captions:
                item.setFont(caption_font)

    def set_ticks(self, side: str, ticks: Ticks) -> None:
        if ticks != self._ticks.get(side):  # an axis is slow to lay out
            self._ticks[side] = ticks
            self.item.getAxis(side).setTicks([ticks])

    def show_captions(self, captions: Iterable[Caption]) -> None:
        wanted = list(captions)
        while len(self._captions) < len(wanted):
            item = pg.TextItem()
            item.setFlag(item.GraphicsItemFlag.ItemSendsGeometryChanges, False)  # no range follows from it
            item.textItem.document().setDocumentMargin(0)
            item.setFont(self._font)
            self.box.addItem(item, ignoreBounds=True)
            self._captions.append(item)
        for item, caption in zip(self._captions, wanted, strict=False):
            item.setText(caption.text)
            if item.color.name() != caption.colour:
                item.setColor(caption.colour)
            if (item.anchor.x(), item.anchor.y()) != caption.anchor:
                item.setAnchor(caption.anchor)
            item.setPos(caption.x, caption.y)
        for place, item in enumerate(self._captions):
            item.setVisible(place < len(wanted))

    def spaced(self, captions: Iterable[Caption], px_per_unit: float) -> list[Caption]:
        """Of centred captions in a row from left to right, those that overprint no earlier one."""
        kept, free_from_px = [], 0.0
        left = self.box.viewRange()[0][0]
        for caption in captions:
            middle_px = (caption.x - left) * px_per_unit
            half_px = self.metrics.horizontalAdvance(caption.text) / 2 + 0.5
            if middle_px - half_px >= free_from_px:
                kept.append(caption)
                free_from_px = middle_px + half_px
        return kept

    def add_bars(self) -> pg.BarGraphItem:
        bars = _Bars(x0=[], x1=[], y0=0, y1=0, pen=pg.mkPen(None))
        self.box.addItem(bars)
        return bars

    def add_curve(self, **options: object) -> pg.PlotCurveItem:
        curve = pg.PlotCurveItem(**options)
        self.box.addItem(curve)
        return curve
