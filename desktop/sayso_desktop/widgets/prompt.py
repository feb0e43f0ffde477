"""The sentence in large type. Words light up as they are said; afterwards, missed ones are marked."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from sayso.acoustic.evidence import HeardWord
from sayso_desktop.theme import colours, faded, font
from sayso_desktop.widgets.labels import announce

SAID_OPACITY = 0.18  # of the tile behind a word that has been said
_SCALES = [4.4 * 0.95**step for step in range(28)]
_HINT_SCALES = (1.5, 1.2, 1.0)
_LINE_SPACING = 1.2
_WORD_SPACING = 1.5  # leaves room for the tile around each word


class Prompt(QWidget):
    pointed = Signal(int)  # the index of a word, or -1
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.text = ""  # empty while only a hint is shown
        self.said = 0
        self.missed: frozenset[int] = frozenset()
        self._words: list[str] = []
        self._boxes: list[QRectF] = []
        self._font = QFont()
        self._magnified = 1.0
        self.setMinimumHeight(50)
        self.setMouseTracking(True)

    def magnify(self, factor: float) -> None:
        self._magnified = factor
        self._arrange()
        self.update()

    def show_hint(self, hint: str) -> None:
        self._set("", hint)

    def show_sentence(self, text: str) -> None:
        self._set(text, text)
        announce(self, f"Say: {text}")

    def light(self, said: int) -> None:
        first, last = sorted((said, self.said))
        self.said = said
        for box in self._boxes[first:last]:  # large type is slow to paint, so only what has changed
            self.update(self._around(box).toAlignedRect())

    def mark(self, heard: Sequence[HeardWord]) -> None:
        if self.text and len(heard) == len(self._words):
            self.said = len(heard)
            self.missed = frozenset(index for index, word in enumerate(heard) if not word.passed)
            missed = ", ".join(word.word for word in heard if not word.passed)
            self.setAccessibleDescription(f"Missed: {missed}" if missed else "Every word was heard")
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._word_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._word_at(event.position())) >= 0:
            self.chosen.emit(index)
        event.ignore()  # a tap anywhere may mean something to the window

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(-1)

    def _word_at(self, place: QPointF) -> int:
        return next((index for index, box in enumerate(self._boxes) if self.text and box.contains(place)), -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = colours()
        weight = max(2.0, self._font.pointSizeF() / 10)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font)
            for index, (word, box) in enumerate(zip(self._words, self._boxes, strict=True)):
                if not self._around(box).intersects(event.rect()):
                    continue
                said, missed = bool(self.text) and index < self.said, index in self.missed
                colour = look.bad if missed else look.text if self.text else look.muted
                tile = box.adjusted(-1.2 * weight, 1, 1.2 * weight, 0)
                if missed:
                    painter.setPen(QPen(QColor(colour), weight / 1.5, Qt.PenStyle.DashLine))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(tile, 6, 6)
                elif said:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(faded(look.accent, SAID_OPACITY))
                    painter.drawRoundedRect(tile, 6, 6)
                painter.setPen(QColor(colour))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, word)

    def _around(self, box: QRectF) -> QRectF:
        margin = box.height() / 6  # holds the tile, and letters that overhang
        return box.adjusted(-margin, -margin, margin, margin)

    def _set(self, text: str, shown: str) -> None:
        self.text, self._words = text, shown.split()
        self.said, self.missed = 0, frozenset()
        self.setAccessibleName(shown)
        self.setAccessibleDescription("")
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        """Choose the largest type that fits on two lines, and centre each line."""
        for scale in _SCALES if self.text else _HINT_SCALES:
            self._font = font(
                scale * self._magnified, QFont.Weight.Medium if self.text else QFont.Weight.Normal
            )
            metrics = QFontMetricsF(self._font)
            space = metrics.horizontalAdvance(" ") * (_WORD_SPACING if self.text else 1)
            step = metrics.height() * _LINE_SPACING
            widths = [metrics.horizontalAdvance(word) for word in self._words]
            lines = _balanced(widths, space, self.width() - 24)
            if lines and len(lines) * step <= self.height():
                break
        top = (self.height() - len(lines or [widths]) * step) / 2
        self._boxes = []
        for line in lines or [widths]:
            left = (self.width() - _span(line, space)) / 2
            for width in line:
                self._boxes.append(QRectF(left, top + (step - metrics.height()) / 2, width, metrics.height()))
                left += width + space
            top += step


def _balanced(widths: list[float], space: float, room: float) -> list[list[float]]:
    """One line if it fits, else two of much the same length if they do, else none."""
    if _span(widths, space) <= room:
        return [widths]
    halves = min(
        ([widths[:cut], widths[cut:]] for cut in range(len(widths) + 1)),
        key=lambda lines: max(_span(line, space) for line in lines),
    )
    return halves if all(_span(line, space) <= room for line in halves) else []


def _span(widths: list[float], space: float) -> float:
    return sum(widths) + space * (len(widths) - 1)
