"""The lanes of a sound, with the mouse and keys that move through it and select parts of it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sayso_desktop.plots.lanes import Lanes, Overlays
from sayso_desktop.theme import colours, faded, font
from sayso_desktop.view_models.explore import Exploration, overlapping
from sayso_desktop.view_models.times import clock
from sayso_desktop.view_models.viewport import Span

_DRAG_PX = 4
_LEAST_LIVE_SCALE = 0.05  # or the hush before the first word would fill the picture
_LEAST_SCALE = 1e-4
_WHEEL_NOTCH = 120


class Timeline(QWidget):
    changed = Signal()  # the view or the selection
    segment_clicked = Signal()

    def __init__(self, exploration: Exploration) -> None:
        super().__init__()
        self.exploration = exploration
        self.overlays = Overlays()
        self.playing_at_s: float | None = None
        self._pressed_x: float | None = None
        self._dragging = False
        self._pointer: QPointF | None = None
        self.setAccessibleName("Waveform, spectrogram and tiers")
        self.setAccessibleDescription("Left and Right select a vowel, plus and minus zoom, and Space plays.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 200)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def lanes(self) -> Lanes:
        return Lanes(self.exploration, self.overlays, QRectF(self.rect()), self.fontMetrics().height())

    def zoom(self, factor: float) -> None:
        """Magnify around the selection if it is in view, else around the middle."""
        viewport, selection = self.exploration.viewport, self.exploration.selection
        around_s = (selection or viewport.span).at(0.5)
        seen = viewport.span.start_s <= around_s <= viewport.span.end_s
        viewport.zoom(factor, around_s if seen else viewport.span.at(0.5))
        self.changed.emit()

    def fit(self) -> None:
        self.exploration.viewport.frame(self.exploration.viewport.whole)
        self.changed.emit()

    def fit_selection(self) -> None:
        if self.exploration.selection:
            self.exploration.viewport.frame(self.exploration.selection)
            self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        lanes, look, selection = self.lanes, colours(), self.exploration.selection
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.card))
            lanes.paint(painter, _LEAST_SCALE if self.isEnabled() else _LEAST_LIVE_SCALE)
            painter.setClipRect(lanes.area)
            if selection:
                box = lanes.stretch(selection.start_s, selection.end_s, lanes.area)
                box = box.intersected(lanes.area.adjusted(-2, 0, 2, 0))
                painter.setPen(look.warning)
                painter.setBrush(faded(look.series[4], 0.14))
                painter.drawRect(box.adjusted(0, -1, 0, 1))
            if self.playing_at_s is not None:
                x = lanes.x(self.playing_at_s)
                painter.fillRect(QRectF(x - 1, 0, 2, lanes.area.height()), QColor(look.bad))
            if self._pointer is not None and lanes.area.contains(self._pointer):
                self._paint_pointer(painter, lanes, self._pointer)
            if self.hasFocus():
                painter.fillRect(QRectF(0, lanes.area.bottom() - 1, self.width(), 1), QColor(look.accent))

    def _paint_pointer(self, painter: QPainter, lanes: Lanes, at: QPointF) -> None:
        look, text = colours(), clock(lanes.time_s(at.x()), 3)
        painter.setPen(faded(look.muted, 0.6))
        painter.drawLine(QLineF(at.x(), 0, at.x(), lanes.area.bottom()))
        if lanes.spectrogram.contains(at):
            painter.drawLine(QLineF(lanes.area.left(), at.y(), lanes.area.right(), at.y()))
            text += f"   {lanes.hertz(at.y()):.0f} Hz"
        elif lanes.classes.contains(at):
            under = overlapping(self.exploration.classes, Span(*[lanes.time_s(at.x())] * 2))
            text += f"   {under[0].label if under else 'other'}"
        painter.setFont(font(0.85))
        box = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-6, -2, 6, 2)
        box.moveTopLeft(QPointF(min(at.x() + 1, lanes.area.right() - box.width()), 0))
        painter.fillRect(box, QColor(look.hover))
        painter.setPen(look.text)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_x, self._dragging = event.position().x(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, x = event.position(), event.position().x()
        if self._pressed_x is not None and (self._dragging or abs(x - self._pressed_x) > _DRAG_PX):
            self._dragging = True
            self.exploration.select(self.lanes.time_s(self._pressed_x), self.lanes.time_s(x))
            self.changed.emit()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed_x = self._pressed_x is not None and not self._dragging, None
        if not clicked:
            return
        lanes, exploration, at = self.lanes, self.exploration, event.position()
        tier = exploration.classes if lanes.classes.contains(at) else exploration.vowels
        exploration.select_segment(tier, lanes.time_s(at.x()))
        self.changed.emit()
        if exploration.selection and at.y() >= lanes.vowels.top():
            self.segment_clicked.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, down = event.angleDelta().x() / _WHEEL_NOTCH, event.angleDelta().y() / _WHEEL_NOTCH
        if abs(across) > abs(down) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.exploration.viewport.pan(-0.1 * (across + down))
        else:
            self.exploration.viewport.zoom(1.3**down, self.lanes.time_s(event.position().x()))
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        exploration, viewport, key = self.exploration, self.exploration.viewport, Qt.Key
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        actions: dict[int, Callable[[], None]] = {
            key.Key_Left: lambda: exploration.step(-1, extend),
            key.Key_Right: lambda: exploration.step(1, extend),
            key.Key_PageUp: lambda: viewport.pan(-0.8),
            key.Key_PageDown: lambda: viewport.pan(0.8),
            key.Key_Home: lambda: viewport.show(0, viewport.span.length_s),
            key.Key_End: lambda: viewport.show(viewport.whole.end_s, viewport.span.length_s),
            key.Key_Plus: lambda: self.zoom(2),
            key.Key_Equal: lambda: self.zoom(2),
            key.Key_Minus: lambda: self.zoom(0.5),
            key.Key_A: self.fit,
            key.Key_Z: self.fit_selection,
        }
        if action := actions.get(event.key()):
            action()
            self.changed.emit()
        else:
            super().keyPressEvent(event)
