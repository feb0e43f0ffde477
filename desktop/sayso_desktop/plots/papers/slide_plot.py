"""The base of the Papers page's plots, whose type and lines grow with the window, for a projector."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QResizeEvent, QShowEvent

from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.plot import Plot
from sayso_desktop.theme import Colours, colours, font

Mark = tuple[float, float, str]  # x, y and text


class TextMarks(pg.GraphicsObject):  # type: ignore[misc]
    """Plain texts in one item, kept inside the plot. One that would overprint an earlier one is left out."""

    def __init__(
        self, marks: Iterable[Mark], face: QFont, colour: str, anchor: tuple[float, float], backed: bool
    ) -> None:
        super().__init__()
        self._backing = QColor(colours().card if backed else Qt.GlobalColor.transparent)
        self.marks, self._face, self._colour, self._anchor = list(marks), face, QColor(colour), anchor

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewTransformChanged(self) -> None:
        self.prepareGeometryChange()
        super().viewTransformChanged()

    def paint(self, painter: QPainter, *_: object) -> None:
        to_pixels, metrics = painter.transform(), QFontMetricsF(self._face)
        room = to_pixels.mapRect(self.boundingRect())
        painter.resetTransform()
        painter.setFont(self._face)
        painter.setPen(self._colour)
        last = QRectF()
        for x, y, text in self.marks:
            at, width, height = (
                to_pixels.map(QPointF(x, y)),
                metrics.horizontalAdvance(text),
                metrics.height(),
            )
            left = max(room.left(), min(at.x() - self._anchor[0] * width, room.right() - width))
            box = QRectF(left, at.y() - self._anchor[1] * height, width, height)
            if not box.intersects(last):
                painter.fillRect(box.adjusted(2, 1, 0, -1), self._backing)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
                last = box


class SlidePlot[Drawn](Plot):
    """Draws afresh whenever its figure, its size or the theme changes."""

    share = 2  # of the width, beside another plot

    def __init__(self, name: str, *, left: str | None = None, bottom: str | None = None) -> None:
        super().__init__(name, left=left, bottom=bottom)
        self.figure: Drawn | None = None
        self.zoom = 1.0
        self._axis_titles = {"left": left, "bottom": bottom}
        self.item.disableAutoRange()

    def draw(self, figure: Drawn, look: Colours) -> None:
        raise NotImplementedError

    def show_figure(self, figure: Drawn, zoom: float) -> None:
        self.figure, self.zoom = figure, zoom
        self._redraw()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def recolour(self, look: Colours) -> None:
        self._redraw()

    @property
    def line_px(self) -> float:
        return QFontMetricsF(self.face()).height()

    def face(self, scale: float = 1.0, *, bold: bool = False) -> QFont:
        return font(scale * self.zoom, QFont.Weight.DemiBold if bold else QFont.Weight.Normal)

    def title_axis(self, side: str, title: str) -> None:
        """pyqtgraph reads a title as HTML, so it must hold no user's text."""
        style = {"color": colours().muted, "font-size": f"{self.face(0.9).pointSizeF()}pt"}
        self.item.getAxis(side).setLabel(title, **style)

    def name_rows(self, rows: Sequence[tuple[float, str]], most_px: float) -> None:
        """Texts in place of the left axis's numbers."""
        metrics, axis = QFontMetricsF(self.face(0.9)), self.item.getAxis("left")
        ticks = [(y, metrics.elidedText(text, Qt.TextElideMode.ElideRight, most_px)) for y, text in rows]
        axis.setTicks([ticks])
        axis.setWidth(max(metrics.horizontalAdvance(text) for _, text in ticks) + 14)

    def frame(self, x_range: tuple[float, float], y_range: tuple[float, float]) -> None:
        self.item.setRange(xRange=np.array(x_range, float), yRange=np.array(y_range, float), padding=0)

    def write(
        self,
        marks: Iterable[Mark],
        colour: str,
        anchor: tuple[float, float] = (0.5, 0.5),
        face: QFont | None = None,
        *,
        backed: bool = False,
    ) -> None:
        """`anchor` is the point of a text that lies at its x and y, from (0, 0) at its top left to (1, 1).

        A `backed` text hides the lines behind it.
        """
        self.item.addItem(TextMarks(marks, face or self.face(), colour, anchor, backed), ignoreBounds=True)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str | QColor,
        width_px: float = 2,
        *,
        dashed: bool = False,
        **options: object,
    ) -> pg.PlotCurveItem:
        pen = scaled_pen(self, colour, width_px * self.zoom, dashed=dashed)
        curve = pg.PlotCurveItem(np.asarray(x, float), np.asarray(y, float), pen=pen, **options)
        self.item.addItem(curve)
        return curve

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str | QColor, size_px: float) -> pg.ScatterPlotItem:
        dots = pg.ScatterPlotItem(x, y, size=size_px * self.zoom, pen=None, brush=pg.mkBrush(colour))
        self.item.addItem(dots)
        return dots

    def boxes(self, x0: ArrayLike, x1: ArrayLike, y0: ArrayLike, y1: ArrayLike, colour: str | QColor) -> None:
        """Parted from their neighbours by a line of the background."""
        if np.size(x0):
            pen = pg.mkPen(colours().card)
            self.item.addItem(pg.BarGraphItem(x0=x0, x1=x1, y0=y0, y1=y1, pen=pen, brush=colour))

    def _redraw(self) -> None:
        if self.figure is None or not self.isVisible():
            return
        self.item.clear()
        for side, title in self._axis_titles.items():
            self.item.getAxis(side).setStyle(tickFont=self.face(0.9), maxTextLevel=0)
            if title:
                self.title_axis(side, title)
        if (bottom := self._axis_titles["bottom"]) is not None:
            self.item.getAxis("bottom").setHeight((2.3 if bottom else 1.3) * self.line_px)
        self.draw(self.figure, colours())
