"""One score against its threshold, over the spreads of right and wrong attempts."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sayso.decision.verdict import Gaussian, Score
from sayso_desktop.plots.canvas import Canvas, threshold_pen
from sayso_desktop.theme import Colours, faded, font

METHOD_NAMES = {
    "phoneme": "Phoneme models",
    "vowel": "Vowel models",
    "embedding": "Built-in network",
    "neural": "Neural model",
}

_TOP = 1.5  # of the plot, in heights of a bell, to leave room for the captions
_STEPS = np.linspace(-3, 3, 61)  # deviations from a bell's mean
_SKETCH = Score(0, 0, Gaussian(3, 1), Gaussian(-3, 1))  # drawn faintly where there is no score
_MARGIN_PX = 12
_MARKER_PX = 6


class ScorePlot(Canvas):
    def __init__(self, name: str, wrong: str, right: str) -> None:
        """`wrong` and `right` caption the two bells."""
        super().__init__(name, 40)
        self._captions = wrong, right
        self._score = _SKETCH

    def show_score(self, score: Score | None) -> None:
        self._score = score if score and np.isfinite([score.value, score.threshold]).all() else _SKETCH
        self.update()

    def draw(self, painter: QPainter, look: Colours) -> None:
        score, floor = self._score, self.height() - 2
        bells = [spread.mean + _STEPS * spread.deviation for spread in (score.nontarget, score.target)]
        shown = np.concatenate([*bells, [score.threshold, score.value]])

        def point(value: float, height: float) -> QPointF:
            across = np.interp(value, (shown.min(), shown.max()), (_MARGIN_PX, self.width() - _MARGIN_PX))
            return QPointF(across, floor * (1 - height / _TOP))

        painter.setPen(QColor(look.line))
        painter.drawLine(0, floor, self.width(), floor)
        painter.setOpacity(0.3 if score is _SKETCH else 1)
        painter.setFont(font(0.85))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        sides = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        for bell, caption, colour, side in zip(
            bells, self._captions, (look.muted, look.accent), sides, strict=True
        ):
            painter.setPen(QPen(faded(colour, 0.7), 0))
            painter.setBrush(faded(colour, 0.16))
            painter.drawPolygon(list(map(point, bell, np.exp(-0.5 * _STEPS**2))))
            painter.setPen(QColor(colour))
            painter.drawText(self.rect().adjusted(_MARGIN_PX, 0, -_MARGIN_PX, 0), side, caption)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(threshold_pen(look))
        painter.drawLine(point(score.threshold, 0), point(score.threshold, _TOP))
        if score is not _SKETCH:
            _draw_marker(painter, look, QLineF(point(score.value, 0), point(score.value, 0.6)), score.passed)


def _draw_marker(painter: QPainter, look: Colours, stem: QLineF, passed: bool) -> None:
    """A dot or a cross, so that colour is not all that tells them apart."""
    colour, head = QColor(look.good if passed else look.bad), stem.p2()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, 2))
    painter.drawLine(stem)
    if passed:
        painter.setPen(QColor(look.card))
        painter.setBrush(colour)
        painter.drawEllipse(head, _MARKER_PX + 0.5, _MARKER_PX + 0.5)
    else:
        painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.RoundCap))
        for arm in (QPointF(1, 1), QPointF(1, -1)):
            painter.drawLine(head - arm * (_MARKER_PX - 2), head + arm * (_MARKER_PX - 2))
