"""The likeliest people as bars, against the threshold that one of them must pass."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from sayso.decision.verdict import Candidate, Ranking
from sayso_desktop.plots.canvas import Canvas, threshold_pen
from sayso_desktop.theme import Colours, faded, font

ROWS = 5
_NAME_PX = 120
_STEP = 5  # of the score between ticks; whole steps also keep the axis still while the bars move
_ALIGN = Qt.AlignmentFlag


class RankingPlot(Canvas):
    def __init__(self) -> None:
        super().__init__("People ranked by voice score", 60)
        self.show_ranking(None)

    def show_ranking(self, ranking: Ranking | None) -> None:
        self._ranking = ranking
        candidates = () if ranking is None else ranking.candidates
        self._shown: list[Candidate] = [each for each in candidates if np.isfinite(each.score)][:ROWS]
        self.setAccessibleDescription(", ".join(f"{each.name} {each.score:.1f}" for each in self._shown))
        self.update()

    def draw(self, painter: QPainter, look: Colours) -> None:
        painter.setFont(font())
        if self._ranking is None or not self._shown:
            painter.setPen(QColor(look.muted))
            painter.drawText(self.rect(), _ALIGN.AlignCenter, "They appear here as you speak.")
            return
        metrics, threshold = painter.fontMetrics(), self._ranking.threshold
        names = [metrics.elidedText(each.name, Qt.TextElideMode.ElideRight, _NAME_PX) for each in self._shown]
        line_px, left = metrics.height(), max(map(metrics.horizontalAdvance, names)) + 16
        area = QRectF(self.rect()).adjusted(left, 0, -16, -2.2 * line_px)
        values = [threshold, *(each.score for each in self._shown)]
        ticks = _STEP * np.arange((min(values) - 1) // _STEP, (max(values) + 3) // _STEP + 2)

        def x(score: float) -> float:
            return float(np.interp(score, ticks[[0, -1]], (area.left(), area.right())))

        row_px = (area.height() - line_px) / max(len(names), 4)
        painter.setPen(QColor(look.text))
        for row, (name, each) in enumerate(zip(names, self._shown, strict=True)):
            top = line_px + row * row_px
            painter.drawText(QRectF(0, top, left - 8, row_px), _ALIGN.AlignRight | _ALIGN.AlignVCenter, name)
            colour = QColor(look.good) if each.name == self._ranking.name else faded(look.muted, 0.45)
            painter.fillRect(QRectF(left, top + 0.22 * row_px, x(each.score) - left, 0.56 * row_px), colour)

        painter.setFont(font(0.85))
        painter.setPen(threshold_pen(look))
        painter.drawLine(QLineF(x(threshold), 0, x(threshold), area.bottom()))
        painter.setPen(QColor(look.edge))
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        painter.setPen(QColor(look.muted))
        painter.drawText(QRectF(x(threshold) + 5, 0, 200, line_px), "threshold")
        for tick in ticks[:: 1 + len(ticks) // 9]:
            place = QRectF(x(tick) - 30, area.bottom() + 3, 60, line_px)
            painter.drawText(place, _ALIGN.AlignHCenter, f"{tick:.0f}".replace("-", "−"))
        painter.drawText(
            area.adjusted(0, 0, 0, 2.2 * line_px), _ALIGN.AlignHCenter | _ALIGN.AlignBottom, "voice score"
        )
