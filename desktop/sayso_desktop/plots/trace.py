"""How the voice score grew as the sentence went on."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sayso_desktop.plots.canvas import Canvas, threshold_pen
from sayso_desktop.theme import Colours, font

_MARGIN_PX = 12
_MOST_TICKS = 8


class TracePlot(Canvas):
    def __init__(self) -> None:
        super().__init__("Voice score over time", 52)
        self.show_trace([], 0)

    def show_trace(self, trace: Sequence[tuple[float, float]], threshold: float) -> None:
        points = np.array(trace).reshape(-1, 2)
        self._points, self._threshold = points[np.isfinite(points).all(axis=1)], threshold
        self.update()

    def draw(self, painter: QPainter, look: Colours) -> None:
        painter.setFont(font(0.85))
        (times_s, scores), threshold = self._points.T, self._threshold
        axis, end_s = self.height() - painter.fontMetrics().height() - 4, times_s.max(initial=1)
        ends = scores.min(initial=threshold - 0.5), scores.max(initial=threshold + 0.5)

        def point(time_s: float, score: float) -> QPointF:
            across = np.interp(time_s, (0, end_s), (_MARGIN_PX, self.width() - _MARGIN_PX))
            return QPointF(across, np.interp(score, ends, (0.9 * axis, 0.1 * axis)))

        painter.setPen(QColor(look.edge))
        painter.drawLine(0, axis, self.width(), axis)
        if not len(scores):
            return
        for second in range(1, int(end_s) + 1, 1 + int(end_s) // _MOST_TICKS):
            x = point(second, 0).x()
            painter.setPen(QColor(look.edge))
            painter.drawLine(QLineF(x, axis, x, axis + 3))
            painter.setPen(QColor(look.muted))
            painter.drawText(
                QRectF(x - 50, axis + 4, 100, axis), Qt.AlignmentFlag.AlignHCenter, f"{second} s"
            )
        painter.setPen(threshold_pen(look))
        painter.drawLine(point(0, threshold), point(end_s, threshold))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(look.accent), 2))
        painter.drawPolyline(list(map(point, times_s, scores)))
