"""Who was taken for whom: a row for each speaker, shaded by the share of their recordings."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sayso.arrays import Ints
from sayso.text.phrases import counted
from sayso_desktop.theme import colours, font

# A side. Beyond that neighbouring speakers share a cell, so that no mistake is too small to see.
_MOST_CELLS = 120
_FAINTEST = 0.35


class Confusion(QWidget):
    pointed = Signal(str)  # what the cell under the pointer says, or nothing

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confusion matrix")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)
        self.setMouseTracking(True)
        self.show_counts(("",), np.zeros((1, 1), int))

    def show_counts(self, speakers: Sequence[str], counts: Ints) -> None:
        """`counts` is (speaking, named)."""
        self._speakers, self._counts = speakers, counts
        rows, columns = np.nonzero(counts)
        self._cells = min(len(speakers), _MOST_CELLS)
        self._marks = np.array([rows, columns]) * self._cells // len(speakers)
        self._right = rows == columns
        self._shares = counts[rows, columns] / counts.sum(axis=1)[rows]
        self.setAccessibleDescription(f"{counted(int(counts.sum() - counts.trace()), 'recording')} misnamed")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, square = colours(), self._square()
        picture = np.zeros((self._cells, self._cells, 4), np.uint8)
        for chosen, colour in ((self._right, look.accent), (~self._right, look.bad)):
            rows, columns = self._marks[:, chosen]
            picture[rows, columns, :3] = np.array(QColor(colour).getRgb())[:3]
            picture[rows, columns, 3] = 255 * (_FAINTEST + (1 - _FAINTEST) * self._shares[chosen])
        with QPainter(self) as painter:
            painter.fillRect(square, QColor(look.window))
            painter.drawImage(
                square, QImage(picture.data, self._cells, self._cells, QImage.Format.Format_RGBA8888)
            )
            painter.setFont(font(0.85))
            painter.setPen(look.muted)
            below = QRectF(square.left(), square.bottom(), square.width(), self._margin_px)
            painter.drawText(below, Qt.AlignmentFlag.AlignCenter, "Who scored best")
            painter.translate(square.left() - self._margin_px, square.bottom())
            painter.rotate(-90)
            painter.drawText(
                QRectF(0, 0, square.height(), self._margin_px), Qt.AlignmentFlag.AlignCenter, "Who spoke"
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        square = self._square()
        at = (event.position() - square.topLeft()) * (len(self._speakers) / square.width())
        text = ""
        if min(at.x(), at.y()) >= 0 and max(at.x(), at.y()) < len(self._speakers):
            row, column = int(at.y()), int(at.x())
            times = f"{self._counts[row, column]:,} of {self._counts[row].sum():,}"
            text = f"{self._speakers[row]} as {self._speakers[column]}: {times}"
        self.pointed.emit(text)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit("")

    @property
    def _margin_px(self) -> int:
        return self.fontMetrics().height() + 6

    def _square(self) -> QRectF:
        side = min(self.width(), self.height()) - self._margin_px
        return QRectF((self.width() + self._margin_px - side) // 2, 0, side, side)
